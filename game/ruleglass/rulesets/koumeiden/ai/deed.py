"""An attack or a strategy, weighed; and the terms that the two kinds share."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from ruleglass.board.grid import Cell
from ruleglass.core.flags import Flags
from ruleglass.core.trace import Candidate, Term
from ruleglass.rulesets.koumeiden.ai import weights
from ruleglass.rulesets.koumeiden.battle import Action
from ruleglass.rulesets.koumeiden.steps import deed_label
from ruleglass.rulesets.koumeiden.tables import Strategy
from ruleglass.rulesets.koumeiden.units import Unit


def total(terms: Iterable[Term]) -> float:
    return sum([term.value for term in terms])


class Deed:
    """With no strategy, it is an attack. One serves every tile from which it weighs the same."""

    def __init__(
        self, unit: Unit, strategy: Strategy | None, target: Unit, terms: Sequence[Term]
    ) -> None:
        self._unit = unit
        self.strategy = strategy
        self.target = target
        self.terms = terms
        self.weight = total(terms)

    def action_from(self, cell: Cell) -> Action:
        if self.strategy:
            return Action(cell, None, self.strategy.name, self.target.id)
        return Action(cell, self.target.id)

    @cached_property
    def label(self) -> str:
        return deed_label(self._unit, self.strategy, self.target)

    @cached_property
    def node(self) -> Candidate:
        """For the trace. If nothing gave it weight, its first term is the reason."""
        if terms := [term for term in self.terms if term.value]:
            return Candidate(self.target.id, self.weight, terms, self.label)
        reason = self.terms[0]
        return Candidate(self.target.id, None, (), self.label, reason.rule, reason.values)


def heaviest(deeds: Iterable[Deed]) -> Deed | None:
    """The first of the greatest weight, if that is above 0. Lines 111-115."""
    best, weight = None, 0.0
    for deed in deeds:
        if deed.weight > weight:
            best, weight = deed, deed.weight
    return best


def rank_bonus(flags: Flags, target: Unit, terms: Sequence[Term]) -> list[Term]:
    """Lines 128-129, and again 215-216."""
    if target.rank == "generic" or total(terms) == 0:
        return []
    bonus = weights.COMMANDER if target.rank == "commander" else weights.OFFICER
    return [bonus.term(flags, name=target.name)]


def area_term(
    flags: Flags, target: Unit, around: Sequence[Unit], counts: Callable[[Unit], bool]
) -> Term:
    """Lines 140-148."""
    if not around:
        return weights.AREA_ALONE.term(flags, name=target.name)
    count = sum(map(counts, around))
    return weights.AREA_EACH.term(flags, count, count=count, around=len(around), name=target.name)
