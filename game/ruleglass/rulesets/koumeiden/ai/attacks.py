"""The weight of an attack: lines 117-136 of the source."""

from functools import cached_property

from ruleglass.core.trace import Term
from ruleglass.rulesets.koumeiden.ai import weights
from ruleglass.rulesets.koumeiden.ai.deed import Deed, area_term, rank_bonus, total
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.combat import strike_damage
from ruleglass.rulesets.koumeiden.units import Unit

HEAVY_PERCENT = 10
WEAKENED_PERCENT = 40


class Attacks:
    def __init__(self, situation: Situation) -> None:
        self._sees = situation

    def weigh_from(self, tile: int) -> list[Deed]:
        """Each attack that could be made from a candidate, in roster order."""
        return self._by_tile.get(tile, [])

    @cached_property
    def _by_tile(self) -> dict[int, list[Deed]]:
        sees, unit = self._sees, self._sees.unit
        nearest, farthest = unit.range
        found: dict[int, list[Deed]] = {}
        for at, target in sees.near(farthest).items():
            if target.side == unit.side:
                continue
            by_distance: dict[int, Deed] = {}
            distances = sees.field.ruler.distances(at, sees.candidates)
            for tile, distance in zip(sees.candidates, distances, strict=True):
                if nearest <= distance <= farthest:
                    if distance not in by_distance:
                        terms = weigh_attack(sees, target, distance)
                        by_distance[distance] = Deed(unit, None, target, terms)
                    found.setdefault(tile, []).append(by_distance[distance])
        return found


def weigh_attack(sees: Situation, target: Unit, distance: int) -> list[Term]:
    flags, attacker, is_hard = sees.flags, sees.unit, sees.difficulty == "hard"
    terms = [_base_weight(sees, target)]
    if is_hard and "confused" in target.statuses:
        terms.append(weights.CONFUSED_TARGET.term(flags, name=target.name))
    terms += rank_bonus(flags, target, terms)
    if attacker.kind.civil:
        weight, threshold = total(terms), flags[weights.CIVIL_THRESHOLD.flag]
        if weight < threshold:
            values = {"weight": weight, "threshold": threshold}
            return [*terms, Term(weights.CIVIL_THRESHOLD.rule, -weight, values)]
    if attacker.kind.tamer:
        around = sees.comrades_next_to(sees.battle.tile_of(target), target.side)
        terms.append(area_term(flags, target, around, lambda _: True))
    if is_hard and target.has_in_range(distance):
        terms.append(weights.EXPOSED.term(flags, name=target.name))
    return terms


def _base_weight(sees: Situation, target: Unit) -> Term:
    """Lines 118-125."""
    flags, attacker, is_tamer = sees.flags, sees.unit, target.kind.tamer
    damage = strike_damage(sees.battle, attacker, target)
    if damage >= target.troops:
        weight = weights.ATTACK_KILLS_TAMER if is_tamer else weights.ATTACK_KILLS
        return weight.term(flags, damage=damage, troops=target.troops)
    if 100 * damage > HEAVY_PERCENT * target.max_troops:
        weight = weights.ATTACK_HEAVY_TAMER if is_tamer else weights.ATTACK_HEAVY
        return weight.term(flags, damage=damage, max_troops=target.max_troops)
    if target.troops_at_most(WEAKENED_PERCENT):
        troops = {"troops": target.troops, "max_troops": target.max_troops}
        return weights.ATTACK_WEAKENED.term(flags, **troops)
    if attacker.policy != "attack" or attacker.kind.support:
        who = "a support class" if attacker.kind.support else f"the policy {attacker.policy}"
        return weights.ATTACK_DECLINED.term(flags, damage=damage, who=who)
    return weights.ATTACK_LIGHT.term(flags, damage=damage)
