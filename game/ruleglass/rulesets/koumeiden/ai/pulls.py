"""What draws a unit to a tile before the tile is scored: lines 81-91 of the source."""

from functools import lru_cache
from typing import NamedTuple

from ruleglass.core.names import in_words
from ruleglass.core.trace import Term
from ruleglass.rulesets.koumeiden.ai import weights
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.ai.weights import Weight

_FADES_BY = 10
_STOPS_AT = 8


class Goal(NamedTuple):
    tile: int
    name: str


@lru_cache(maxsize=64)
def rings(weight: int) -> tuple[int, ...]:
    """A spread's pull at distance 0, 1, 2 and so on: 20 gives 20, 10 and 9."""
    pulls = []
    while weight > _STOPS_AT:
        pulls.append(weight)
        weight -= _FADES_BY if weight > _FADES_BY else 1
    return tuple(pulls)


class Pulls:
    """Only candidates are ever scored, so only they are given a pull."""

    def __init__(self, situation: Situation) -> None:
        self._sees = situation
        self.terms: dict[int, list[Term]] = {}

    def towards_recovery(self) -> None:
        sees = self._sees
        for tile in sees.candidates:
            if (terrain := sees.field.terrain(tile)).heal:
                name = in_words(terrain.name).lower()
                self._add(tile, weights.PULL_RECOVERY.term(sees.flags, terrain=name))

    def approach(self, goal: Goal) -> None:
        """Lines 81-85. The goal must be reachable."""
        sees = self._sees
        if goal.tile in sees.reach.costs:
            self.spread(goal, weights.PULL_IN_RANGE)
            return
        cheapest_first = sorted(sees.candidates, key=sees.reach.costs.__getitem__)
        nearest = sees.paths.nearest(cheapest_first, goal.tile)
        assert nearest is not None
        self.spread(Goal(nearest.tile, f"the tile nearest {goal.name}"), weights.PULL_ON_THE_WAY)

    def spread(self, centre: Goal, weight: Weight) -> None:
        """Lines 87-91."""
        sees = self._sees
        pulls = rings(sees.flags[weight.flag])
        if sees.unit.kind.catapult:
            pulls = pulls[:1]
        distances = sees.field.ruler.distances(centre.tile, sees.candidates)
        for tile, distance in zip(sees.candidates, distances, strict=True):
            if distance < len(pulls):
                values = {"distance": distance, "centre": centre.name}
                self._add(tile, Term(weight.rule, pulls[distance], values))

    def _add(self, tile: int, term: Term) -> None:
        self.terms.setdefault(tile, []).append(term)
