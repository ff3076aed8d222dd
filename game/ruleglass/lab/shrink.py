"""Makes a position smaller while something stays true of it."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ruleglass.board.ground import GroundKeys
from ruleglass.core.errors import IllegalActionError, InputError, KeyPath
from ruleglass.core.scenario import AnyScenario, scenario_from
from ruleglass.core.schema import Document
from ruleglass.lab.change import pieces_of, removal

Holds = Callable[[AnyScenario], bool]


def shrunk(scenario: AnyScenario, holds: Holds) -> AnyScenario:
    """A scenario that needs no file, and from which no piece, list item or key can be dropped."""
    shrinker = _Shrinker(scenario, holds)
    while shrinker.drop_pieces() | shrinker.drop_parts():
        pass
    return shrinker.best


def _own_keys(scenario: AnyScenario) -> Document:
    return scenario.ruleset.schema.dump_alone(scenario.position)


def _loaded(scenario: AnyScenario, document: Document) -> AnyScenario:
    fresh = scenario_from({"game": scenario.ruleset.name, "seed": scenario.seed, **document})
    return replace(scenario, position=fresh.position, files=fresh.files)


def _size(scenario: AnyScenario) -> tuple[int, bool, int]:
    """Dropping a key may bring in a default that is larger, which is no gain."""
    saved = replace(scenario, title="", description="").document(alone=True)
    return len(pieces_of(scenario)), "state" in saved, len(json.dumps(saved, default=str))


class _Shrinker:
    def __init__(self, scenario: AnyScenario, holds: Holds) -> None:
        self.best, self.holds = _loaded(scenario, _own_keys(scenario)), holds
        self.size = _size(self.best)

    def _accepts(self, make: Callable[[], AnyScenario], *, is_piece: bool = False) -> bool:
        """A piece goes even if that takes more words; anything else must set a new record."""
        try:
            smaller = make()
            if smaller.position == self.best.position or not self.holds(smaller):
                return False
        except (InputError, IllegalActionError):
            return False
        if (size := _size(smaller)) >= self.size and not is_piece:
            return False
        self.best, self.size = smaller, min(size, self.size)
        return True

    def drop_pieces(self) -> bool:
        """From the last, since some pieces are known by their number in a list."""
        before = self.best
        for piece in reversed(pieces_of(before)):
            if piece in pieces_of(self.best):
                self._accepts(partial(removal(self.best, piece).apply, self.best), is_piece=True)
        return self.best is not before

    def drop_parts(self) -> bool:
        before = self.best
        document = _own_keys(before)
        for keys in list(_parts(document, ())):
            smaller = _without(document, keys)
            if smaller is not None and self._accepts(partial(_loaded, self.best, smaller)):
                document = _own_keys(self.best)
        return self.best is not before


def _parts(value: Any, keys: KeyPath) -> Iterator[KeyPath]:
    """The way to each key and list item: a whole before its parts, and the last item first."""
    if isinstance(value, Mapping):
        # The ground stays whole: without a row, every cell after it would be another.
        inner: list[Any] = [key for key in value if keys or key not in GroundKeys.model_fields]
    elif isinstance(value, list) and not all(isinstance(each, int | float) for each in value):
        inner = list(reversed(range(len(value))))
    else:
        return
    for key in inner:
        yield (*keys, key)
        yield from _parts(value[key], (*keys, key))


def _without(value: Any, keys: KeyPath) -> Any:
    """A copy without that part, or None if it is already gone."""
    key, rest = keys[0], keys[1:]
    is_there = key in value if isinstance(value, dict) else False
    if isinstance(value, list) and isinstance(key, int):
        is_there = key < len(value)
    if not is_there:
        return None
    copy = value.copy()
    if not rest:
        del copy[key]
    elif (inner := _without(value[key], rest)) is not None:
        copy[key] = inner
    else:
        return None
    return copy
