"""What the shell offers at a Tab. Each takes click's context, the parameter and what is typed."""

import glob
from collections.abc import Iterable

import click
from click.shell_completion import CompletionItem

from ruleglass.core import registry


def _starting(names: Iterable[str], typed: str) -> list[CompletionItem]:
    return [CompletionItem(name) for name in dict.fromkeys(names) if name.startswith(typed)]


def games(context: click.Context, param: object, typed: str) -> list[CompletionItem]:
    return _starting(registry.game_names(), typed)


def scenarios(context: click.Context, param: object, typed: str) -> list[CompletionItem]:
    """A shell takes either a list or its own file names, so the list has the files too."""
    shipped = [name for game in registry.game_names() for name in registry.scenarios_of(game)]
    if typed and (named := _starting(shipped, typed)):
        return named + _starting(glob.glob(f"{glob.escape(typed)}*"), typed)  # noqa: PTH207
    return [CompletionItem(typed, type="file")]


def flags(context: click.Context, param: object, typed: str) -> list[CompletionItem]:
    names = (flag.name for ruleset in registry.all_rulesets() for flag in ruleset.flags)
    return _starting((f"{name}=" for name in names), typed)


def presets(context: click.Context, param: object, typed: str) -> list[CompletionItem]:
    return _starting((name for each in registry.all_rulesets() for name in each.all_presets), typed)
