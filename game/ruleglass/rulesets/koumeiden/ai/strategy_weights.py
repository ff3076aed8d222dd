"""The weight of a strategy: lines 140-238 of the source, in their order."""

from collections.abc import Callable, Sequence

from ruleglass.core.flags import Flags
from ruleglass.core.trace import Term
from ruleglass.rulesets.koumeiden.ai import rules, weights
from ruleglass.rulesets.koumeiden.ai.deed import area_term, rank_bonus, total
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.combat import is_rained_off, strategy_damage
from ruleglass.rulesets.koumeiden.flags import (
    AREA_BONUS_ON_ZERO,
    FORTIFY_AREA_INVERTED,
    OVERHEAL_PENALTY_DEAD,
    REFRESH_NEVER_USED,
)
from ruleglass.rulesets.koumeiden.fray import STATUS_WORDS
from ruleglass.rulesets.koumeiden.tables import CURABLE, STATUS_GIVEN, Strategy
from ruleglass.rulesets.koumeiden.units import TOP_STAGE, Unit

NEEDY_PERCENT = 40
URGENT_PERCENT = 20
WORTH_HINDERING_PERCENT = 40
WORTH_SLOWING_SPEED = 7

_BANNED_ON_NORMAL = ("ward", "seal")
_BANNED_ON_EASY = ("drain_sp", "attack_down", "defense_down", "confuse", "slow_attack")
_NO_FIRE_ON_EASY = ("infantry", "archer", "qiang")
_OUT_OF_CONTACT = "the caster is not in contact"


def weigh_strategy(
    sees: Situation, strategy: Strategy, target: Unit, around: Sequence[Unit]
) -> list[Term]:
    """`around` are the other units of the target's side next to it."""
    flags = sees.flags
    if _is_banned(sees, strategy):
        return [Term(rules.BANNED, 0, {"difficulty": sees.difficulty})]
    terms = _BASE_WEIGHTS[strategy.effect](sees, strategy, target)
    if terms[0].rule in (rules.SP_REFUSED, rules.RAISE_REFUSED):  # Lines 182 and 186 return.
        return terms
    if strategy.area and (total(terms) != 0 or flags[AREA_BONUS_ON_ZERO]):
        terms.append(area_term(flags, target, around, lambda unit: _counts(flags, strategy, unit)))
    return terms + rank_bonus(flags, target, terms)


def _counts(flags: Flags, strategy: Strategy, neighbour: Unit) -> bool:
    """Lines 144-147."""
    match strategy.effect:
        case "heal":
            return neighbour.troops < neighbour.max_troops
        case "attack_up":
            return neighbour.attack_stage < TOP_STAGE
        case "defense_up" if flags[FORTIFY_AREA_INVERTED]:
            return neighbour.defense_stage == TOP_STAGE
        case "defense_up":
            return neighbour.defense_stage < TOP_STAGE
    return strategy.harmful


def _is_banned(sees: Situation, strategy: Strategy) -> bool:
    """Lines 151-157."""
    if sees.difficulty == "easy":
        if strategy.effect in _BANNED_ON_EASY:
            return True
        if strategy.element == "fire" and sees.unit.kind.name in _NO_FIRE_ON_EASY:
            return True
    return sees.difficulty != "hard" and strategy.effect in _BANNED_ON_NORMAL


def _unmet(because: str) -> list[Term]:
    return [Term(rules.NOT_NEEDED, 0, {"because": because})]


def _not_clever_enough(caster: Unit, strategy: Strategy, target: Unit) -> list[Term]:
    """Nothing, if it has at least an even chance."""
    factor, own, theirs = strategy.factor, caster.intelligence, target.intelligence
    if not factor or factor * own >= 2 * theirs:
        return []
    values = {"factor": factor, "intelligence": own, "theirs": theirs}
    return [Term(rules.NOT_CLEVER_ENOUGH, 0, values)]


def _damage(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 158-160."""
    if is_rained_off(sees.battle, strategy):
        return _unmet("fire fails in the rain")
    if refusal := _not_clever_enough(sees.unit, strategy, target):
        return refusal
    damage = strategy_damage(sees.battle, sees.unit, strategy, target)
    weight = weights.DAMAGE_KILLS if damage >= target.troops else weights.DAMAGE
    return [weight.term(sees.flags, damage=damage, troops=target.troops)]


def _drain_sp(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 161-162."""
    if not target.sp:
        return _unmet("it has no SP")
    refusal = _not_clever_enough(sees.unit, strategy, target)
    return refusal or [weights.DRAIN_SP.term(sees.flags, sp=target.sp)]


def _lower(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 163-166."""
    is_attack = strategy.effect == "attack_down"
    stage = target.attack_stage if is_attack else target.defense_stage
    if stage == -TOP_STAGE:
        return _unmet("its stage can go no lower")
    weight = weights.ATTACK_DOWN if is_attack else weights.DEFENSE_DOWN
    return _not_clever_enough(sees.unit, strategy, target) or [weight.term(sees.flags, stage=stage)]


def _hinder(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 167-175."""
    if (status := STATUS_GIVEN[strategy.effect]) in target.statuses:
        return _unmet(f"it is {STATUS_WORDS[status]} already")
    if not target.troops_at_least(WORTH_HINDERING_PERCENT):
        return _unmet(f"it has under {WORTH_HINDERING_PERCENT}% of its troops")
    match strategy.effect:
        case "confuse":
            weight, refusal = weights.CONFUSE, _not_clever_enough(sees.unit, strategy, target)
        case "slow_attack" if target.attack_speed <= WORTH_SLOWING_SPEED:
            return _unmet(f"its attack speed is not above {WORTH_SLOWING_SPEED}")
        case "slow_attack":
            weight, refusal = weights.SLOW_ATTACK, []
        case "seal":
            weight, refusal = weights.SEAL, [] if target.kind.civil else _unmet("it is not civil")
        case _:
            weight, refusal = weights.SLOW_MOVE, []
    return refusal or [weight.term(sees.flags, name=target.name)]


def _heal(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 177-178, 220-226 and 236-237."""
    if not target.troops_at_most(NEEDY_PERCENT):
        return _unmet(f"it has over {NEEDY_PERCENT}% of its troops")
    flags, amount, missing = sees.flags, strategy.amount, target.max_troops - target.troops
    weight = weights.HEAL_FULLY if amount >= missing else weights.HEAL_PARTLY
    terms = [weight.term(flags, amount=amount, missing=missing)]
    if _is_oversized(amount, missing) and not flags[OVERHEAL_PENALTY_DEAD]:
        terms.append(weights.HEAL_OVERSIZED.term(flags, amount=amount, missing=missing))
    if target.troops_at_most(URGENT_PERCENT):
        terms.append(weights.HEAL_URGENT.term(flags, left=target.troops, most=target.max_troops))
    if target.id == sees.unit.id:
        terms.append(weights.HEAL_ITSELF.term(flags))
    return terms


def needs_sp(unit: Unit) -> bool:
    return unit.max_sp > 0 and 100 * unit.sp <= NEEDY_PERCENT * unit.max_sp


def _restore_sp(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 179-182 and 227-235."""
    if not needs_sp(target):
        return _unmet(f"it has {target.sp} of {target.max_sp} SP")
    if target.kind.refuses_sp or target.id == sees.unit.id:
        return [Term(rules.SP_REFUSED, 0, {"name": target.name})]
    flags, amount, missing = sees.flags, strategy.amount, target.max_sp - target.sp
    weight = weights.SP_FULLY if amount >= missing else weights.SP_PARTLY
    terms = [weight.term(flags, amount=amount, missing=missing)]
    if _is_oversized(amount, missing):
        terms.append(weights.SP_OVERSIZED.term(flags, amount=amount, missing=missing))
    if 100 * target.sp <= URGENT_PERCENT * target.max_sp:
        terms.append(weights.SP_URGENT.term(flags, left=target.sp, most=target.max_sp))
    return terms


def _is_oversized(amount: int, missing: int) -> bool:
    return 3 * amount >= 5 * missing


def _raise(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 183-199."""
    flags, is_attack = sees.flags, strategy.effect == "attack_up"
    stage = target.attack_stage if is_attack else target.defense_stage
    if sees.contact is None:
        return _unmet(_OUT_OF_CONTACT)
    if stage == TOP_STAGE:
        return _unmet("its stage can go no higher")
    if stage < 0:
        weight = weights.ATTACK_BACK_UP if is_attack else weights.DEFENSE_BACK_UP
    elif sees.difficulty != "hard":
        return [Term(rules.RAISE_REFUSED, 0, {"because": f"stage {stage}, and not on hard"})]
    elif is_attack and target.kind.civil:
        return [Term(rules.RAISE_REFUSED, 0, {"because": f"{target.name} is civil"})]
    else:
        weight = weights.ATTACK_UP if is_attack else weights.DEFENSE_UP
    terms = [weight.term(flags, stage=stage)]
    if stage == -TOP_STAGE:
        terms.append(weights.LOWEST_STAGE.term(flags, stage=stage))
    if target.id == sees.unit.id:
        terms.append(weights.RAISE_ITSELF.term(flags))
    return terms


def _cure(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 200-208. Each test overwrites the one before, so the last status counts."""
    if ailments := [status for status in CURABLE if status in target.statuses]:
        return [weights.CURES[ailments[-1]].term(sees.flags)]
    return _unmet("there is nothing to cure")


def _ward(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 209-210."""
    if "warded" in target.statuses:
        return _unmet("it is warded already")
    if sees.contact is None:
        return _unmet(_OUT_OF_CONTACT)
    return [weights.WARD.term(sees.flags, name=target.name)]


def _refresh(sees: Situation, strategy: Strategy, target: Unit) -> list[Term]:
    """Lines 211-212."""
    if not target.acted:
        return _unmet("it has not acted yet")
    if sees.flags[REFRESH_NEVER_USED]:
        return [Term(rules.REFRESH_UNUSED, 0)]
    return [weights.REFRESH.term(sees.flags, name=target.name)]


_BASE_WEIGHTS: dict[str, Callable[[Situation, Strategy, Unit], list[Term]]] = {
    "damage": _damage,
    "drain_sp": _drain_sp,
    "attack_down": _lower,
    "defense_down": _lower,
    "confuse": _hinder,
    "slow_attack": _hinder,
    "seal": _hinder,
    "slow_move": _hinder,
    "heal": _heal,
    "restore_sp": _restore_sp,
    "attack_up": _raise,
    "defense_up": _raise,
    "cure": _cure,
    "ward": _ward,
    "refresh": _refresh,
}
