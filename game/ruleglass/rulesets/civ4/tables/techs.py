"""The tech tree. Power is the game's; costs, order and prerequisites are recalled, not checked."""

import csv
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from ruleglass.core.names import Names

TRADES_TECHS = "Alphabet"
TRADES_GOLD = "Currency"
TAKES_VASSALS = "Feudalism"


class Tech(NamedTuple):
    name: str
    cost: int
    power: int
    all_of: tuple[str, ...]
    one_of: tuple[str, ...]

    def is_open_to(self, known: frozenset[str]) -> bool:
        """Whether a team that knows these techs lacks this one and could research it."""
        has_one = not self.one_of or not known.isdisjoint(self.one_of)
        return self.name not in known and has_one and known.issuperset(self.all_of)


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, text.split("|")))


@cache
def techs() -> Mapping[str, Tech]:
    """In tech order, which is the order of a deal's lottery."""
    _, *rows = csv.reader(Path(__file__).with_name("techs.csv").read_text("utf-8").splitlines())
    return {
        name: Tech(name, int(cost), int(power), _names(all_of), _names(one_of))
        for name, cost, power, all_of, one_of in rows
    }


@cache
def tech_names() -> Names:
    aliases = {f"tech {name}": name for name in techs()}
    return Names("tech", techs(), {**aliases, "Wheel": "The Wheel"})


@lru_cache(maxsize=512)
def open_to(known: frozenset[str]) -> tuple[Tech, ...]:
    return tuple(tech for tech in techs().values() if tech.is_open_to(known))


def with_prerequisites(names: Iterable[str]) -> frozenset[str]:
    known = set(names)
    waiting = sorted(known)
    while waiting:
        tech = techs()[waiting.pop()]
        needed = [*tech.all_of, *(tech.one_of[:1] if known.isdisjoint(tech.one_of) else ())]
        waiting += [name for name in needed if name not in known]
        known.update(needed)
    return frozenset(known)
