"""Guesses at what the other powers will order: each is imagined to be a DumbBot.

The guesses are drawn with the guesser's own dice, from the board alone. A *mask* has one bit for
each guess, so that a plan can be tried against all of them at once.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ruleglass.core.dice import Dice
from ruleglass.rulesets.diplomacy.opponents.dumbbot import DumbOrders
from ruleglass.rulesets.diplomacy.opponents.dumbbot_values import Survey
from ruleglass.rulesets.diplomacy.play.movement import Movement
from ruleglass.rulesets.diplomacy.play.orders import Order
from ruleglass.rulesets.diplomacy.play.position import Position

Ladder = list[int]
"""At index n, the mask of guesses in which a strength is above n."""


class Forecast:
    def __init__(self, position: Position, power: str, dice: Dice, size: int) -> None:
        survey = Survey(position)
        rivals = [
            DumbOrders(survey, each)
            for each, units in position.forces.items()
            if units and each != power
        ]
        self.size, self.all = size, (1 << size) - 1
        self.guesses: list[dict[str, Order]] = [{} for _ in range(size)]
        self._attacks: defaultdict[str, Ladder] = defaultdict(list)
        self._defences: defaultdict[str, Ladder] = defaultdict(list)
        self._marches: defaultdict[str, defaultdict[str, Ladder]] = defaultdict(
            lambda: defaultdict(list)
        )
        for number, orders in enumerate(self.guesses):
            for rival in rivals:
                orders.update(rival.draw(dice))
            self._note(Movement(position, orders), 1 << number)

    def _note(self, movement: Movement, bit: int) -> None:
        """From what would happen if the guesser held."""
        for start in movement.orders:
            strength = movement.strength(start)
            if end := movement.ends.get(start):
                _raise(self._attacks[end], strength, bit)
                _raise(self._marches[end][start], strength, bit)
                strength = 0 if movement.has_moved(start) else 1
            _raise(self._defences[start], strength, bit)

    def attacks(self, province: str) -> Sequence[int]:
        return self._attacks[province]

    def defences(self, province: str) -> Sequence[int]:
        return self._defences[province]

    def marches(self, start: str, end: str) -> Sequence[int]:
        return self._marches[end][start]

    def cuts(self, supporter: str, aim: str) -> int:
        """The guesses in which a support into a province is cut."""
        mask = 0
        for start, ladder in self._marches[supporter].items():
            if ladder:
                mask |= above(ladder, start == aim)
        return mask

    def share(self, mask: int) -> float:
        return mask.bit_count() / self.size


def _raise(ladder: Ladder, strength: int, bit: int) -> None:
    ladder += [0] * (strength - len(ladder))
    for rung in range(strength):
        ladder[rung] |= bit


def above(ladder: Sequence[int], strength: int) -> int:
    return ladder[strength] if strength < len(ladder) else 0


def stronger(own: Sequence[int], theirs: Sequence[int]) -> int:
    """The guesses in which one ladder's strength is above the other's."""
    mask = 0
    for rung, reached in enumerate(own):
        mask |= reached & ~above(theirs, rung)
    return mask


def backed(everywhere: int, supports: Iterable[int]) -> Ladder:
    """A unit's ladder, from the guesses in which it counts and those in which each support does."""
    ladder = [everywhere]
    for given in supports:
        ladder = [
            ladder[0],
            *(low & given | high for low, high in zip(ladder, [*ladder[1:], 0], strict=True)),
        ]
    return ladder
