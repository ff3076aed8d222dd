"""What every route shares: gates that stop it, and rolls."""

from collections.abc import Mapping, Sequence
from typing import Any

from ruleglass.core.dice import Dice
from ruleglass.core.rule import Rule
from ruleglass.core.why import Why


class Gates:
    """Checks in a row. It remembers the one that stopped the route."""

    def __init__(self, why: Why, ladder: Sequence[Rule]) -> None:
        self.why = why
        self.stopped_by: Rule | None = None
        self.stopped_with: Mapping[str, Any] = {}
        why.ladder(ladder)

    def passes(self, rule: Rule, held: bool, /, **values: Any) -> bool:
        if not self.why.check(rule, held, **values):
            self.why.decisive()
            self.stopped_by, self.stopped_with = rule, values
        return held

    def fires(self, rule: Rule, /, **values: Any) -> None:
        """Record the end of a route that got through."""
        self.why.check(rule, True, **values)
        self.why.decisive()
        self.stopped_by = None


class Rolls:
    """Draws from the game's generator, and counts them. A forced roll still uses up its draw."""

    def __init__(self, dice: Dice, forced: Sequence[tuple[str, int]] = ()) -> None:
        self._dice = dice
        self.forced = dict(forced)
        self.draws = 0

    def roll(self, rule: Rule, sides: int, why: Why, name: str = "", /, **values: Any) -> int:
        """From 0 to `sides - 1`. `name` is its key under `[rolls]`."""
        self.draws += 1
        result = self.forced.get(name, self._dice.below(sides))
        return why.roll(rule, result, sides, name in self.forced, **values)

    def how(self, name: str) -> str:
        return "forced to" if name in self.forced else "rolled"

    def lottery(self, rule: Rule, names: Sequence[str], why: Why) -> str:
        """Each name draws a number, and the first of the highest wins."""
        return max(names, key=lambda name: self.roll(rule, 10_000, why, ticket=name))
