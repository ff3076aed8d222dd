"""`ruleglass run`: play without a window."""

from typing import Any

import click

from ruleglass.cli.options import Setup, json_option, setup_options
from ruleglass.cli.output import for_each_file, print_json
from ruleglass.core.report import decision_json, outcome_sentence, summary
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.text import visible
from ruleglass.core.wording import plain


def narrate(scenario: AnyScenario, turns: int | None = None) -> None:
    """Play in the terminal, a line for each decision."""
    ruleset, stage = scenario.ruleset, ""
    for decision in scenario.play(turns):
        if stage != (stage := ruleset.wording.stage(decision.before)):
            print(visible(stage))
        print(f"  {visible(plain(summary(ruleset, decision)))}")
        for event in decision.events:
            if event.notable:
                print(f"    {visible(event.text)}")
        scenario = scenario.after(decision)
    if outcome := scenario.outcome:
        print(visible(plain(outcome_sentence(outcome))))
    else:
        print(f"Stopped: {visible(ruleset.wording.stage(scenario.position))}.")


def _game_json(scenario: AnyScenario, turns: int | None) -> dict[str, Any]:
    decisions = []
    for decision in scenario.play(turns):
        if decision.actor:
            decisions.append(decision_json(scenario.ruleset, decision))
        scenario = scenario.after(decision)
    outcome = scenario.outcome._asdict() if scenario.outcome else None
    return {"decisions": decisions, "outcome": outcome, "position": scenario.document()}


@click.command("run", epilog="Example: ruleglass run FILE --turns 2 --seed 7")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--turns",
    type=click.IntRange(min=0),
    help="Stop after this many turns, the one under way being the first.",
)
@setup_options
@json_option
def command(files: tuple[str, ...], turns: int | None, setup: Setup, as_json: bool) -> None:
    """Play without a window, to the end or for some turns."""

    def run(file: str) -> None:
        scenario = setup.open(file).scenario
        if as_json:
            print_json({"file": file, **_game_json(scenario, turns)})
            return
        if len(files) > 1:
            print(f"\n{visible(file)}")
        narrate(scenario, turns)

    for_each_file(files, as_json, run)
