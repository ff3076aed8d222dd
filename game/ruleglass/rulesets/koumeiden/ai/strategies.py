"""Weighing each strategy on each target from a tile, and the SP that doing so leaks."""

from functools import cached_property
from typing import NamedTuple

from ruleglass.core.why import Why
from ruleglass.rulesets.koumeiden.ai import rules
from ruleglass.rulesets.koumeiden.ai.deed import Deed
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.ai.strategy_weights import needs_sp, weigh_strategy
from ruleglass.rulesets.koumeiden.combat import unfit_target, usable_strategies
from ruleglass.rulesets.koumeiden.flags import SCORING_RESTORES_SP
from ruleglass.rulesets.koumeiden.tables import Strategy
from ruleglass.rulesets.koumeiden.units import Unit


class _Aim(NamedTuple):
    """A strategy, and the units that it may be used on if they are near enough."""

    strategy: Strategy
    targets: list[tuple[int, Unit]]
    """Each with its place among the near units."""
    varies: bool
    """Whether a weight can differ from one tile to the next."""
    weighed: dict[int, Deed]


class Strategies:
    def __init__(self, situation: Situation) -> None:
        self._sees = situation
        self._gainers: dict[str, Unit] = {}
        self._varying: dict[tuple[object, ...], Deed] = {}

    def weigh_from(self, tile: int) -> list[Deed]:
        """In table order, and then in roster order: with the bug, each can change the next."""
        if not self._aims:
            return []
        sees, deeds = self._sees, []
        imagined = [tile if at == sees.origin else at for at in self._near]
        distances = sees.field.ruler.distances(tile, imagined)
        for strategy, targets, varies, weighed in self._aims:
            if strategy.sp > self._gainers.get(sees.unit.id, sees.unit).sp:
                continue
            for number, target in targets:
                if distances[number] > strategy.reach:
                    continue
                if varies:
                    deeds.append(self._weigh_afresh(strategy, target, imagined[number], tile))
                    continue
                if number not in weighed:
                    weighed[number] = self._weigh(strategy, target, self._around(strategy, target))
                deeds.append(weighed[number])
        return deeds

    def sp_gains(self, why: Why) -> tuple[tuple[str, int], ...]:
        """What each unit has gained by being thought about."""
        before = self._sees.battle.by_id
        return tuple(
            (unit.id, why.count(rules.FREE_SP, unit.sp - before[unit.id].sp, name=unit.name))
            for unit in self._gainers.values()
        )

    @cached_property
    def _known(self) -> list[Strategy]:
        return usable_strategies(self._sees.battle, self._sees.unit)

    @cached_property
    def _near(self) -> dict[int, Unit]:
        return self._sees.near(max(strategy.reach for strategy in self._known))

    @cached_property
    def _aims(self) -> list[_Aim]:
        battle, caster, aims = self._sees.battle, self._sees.unit, []
        for strategy in self._known:
            targets = [
                (number, target)
                for number, target in enumerate(self._near.values())
                if not unfit_target(battle, caster, strategy, target)
            ]
            varies = strategy.effect == "restore_sp" or (strategy.area and not strategy.harmful)
            if targets:
                aims.append(_Aim(strategy, targets, varies, {}))
        return aims

    def _weigh(self, strategy: Strategy, target: Unit, around: list[Unit]) -> Deed:
        terms = weigh_strategy(self._sees, strategy, target, around)
        return Deed(self._sees.unit, strategy, target, terms)

    def _around(self, strategy: Strategy, target: Unit, at: int | None = None) -> list[Unit]:
        if not strategy.area:
            return []
        sees = self._sees
        return sees.comrades_next_to(sees.battle.tile_of(target) if at is None else at, target.side)

    def _weigh_afresh(self, strategy: Strategy, target: Unit, at: int, tile: int) -> Deed:
        """With the caster imagined on `tile`, and the SP as it stands by now."""
        sees = self._sees
        target = self._gainers.get(target.id, target)
        is_beside = strategy.area and tile in sees.field.neighbours[at]
        key = (strategy.name, target.id, target.sp, is_beside, at if strategy.area else None)
        if key not in self._varying:
            around = [*self._around(strategy, target, at), *([sees.unit] if is_beside else [])]
            self._varying[key] = self._weigh(strategy, target, around)
        if strategy.effect == "restore_sp" and needs_sp(target):
            self._leak_sp(target, strategy.amount)
        return self._varying[key]

    def _leak_sp(self, target: Unit, amount: int) -> None:
        """Line 229."""
        if amount and self._sees.flags[SCORING_RESTORES_SP]:
            self._gainers[target.id] = target._replace(sp=min(target.max_sp, target.sp + amount))
