"""A fight between two units, round by round, as in CvUnit::resolveCombat."""

from typing import NamedTuple

from ruleglass.core.dice import Dice
from ruleglass.rulesets.civ4.tables.units import KINDS, WALLS_DEFENCE
from ruleglass.rulesets.civ4.world.pieces import City, Unit

_DIE, _DAMAGE = 1000, 20
_TERRAIN_DEFENCE = {"hills": 25, "forest": 50}


class Strength(NamedTuple):
    current: int
    firepower: int


def strength(base: int, modifier: int, hp: int) -> Strength:
    full = max(1, base * (100 + modifier) if modifier > 0 else 10_000 * base // (100 - modifier))
    current = full * hp // 100
    return Strength(current, (full + current + 1) // 2)


def city_defence(city: City) -> int:
    whole = max(WALLS_DEFENCE * city.walls, 20 * (city.culture_level - 1))
    return whole * (100 - city.bombarded) // 100


def defence(unit: Unit, attacker: str, terrain: str | None, city: City | None) -> Strength:
    """A defender's strength. The attacker's bonus against cities comes off its modifier."""
    kind = KINDS[unit.kind]
    modifier = 5 * unit.fortified
    if city:
        modifier += city_defence(city) + kind.city_defence - KINDS[attacker].city_attack
    if not (city and terrain == "forest"):  # Founding a city clears the forest.
        modifier += _TERRAIN_DEFENCE.get(terrain or "", 0)
    return strength(kind.strength, modifier, unit.hp)


def fight(attacker: Unit, defender: Unit, held: Strength, dice: Dice) -> tuple[int, int]:
    """The hit points that each has left. Both live if the attacker withdraws or hits its limit."""
    ours, theirs = KINDS[attacker.kind], KINDS[defender.kind]
    attack = strength(ours.strength, 0, attacker.hp)
    odds = _DIE * held.current // max(1, attack.current + held.current)
    mean = (attack.firepower + held.firepower + 1) // 2
    blow = max(1, _DAMAGE * (attack.firepower + mean) // (held.firepower + mean))
    wound = max(1, _DAMAGE * (held.firepower + mean) // (attack.firepower + mean))
    hp, their_hp, floor = attacker.hp, defender.hp, 100 - ours.damage_limit
    strikes, their_strikes = ours.first_strikes, theirs.first_strikes
    while hp and their_hp:
        if dice.below(_DIE) < odds:
            if strikes <= 0:
                if wound >= hp and dice.below(100) < ours.withdrawal:
                    break
                hp = max(0, hp - wound)
        elif their_strikes <= 0:
            if floor and their_hp - blow < floor:
                return hp, min(their_hp, floor)
            their_hp = max(0, their_hp - blow)
        strikes, their_strikes = strikes - 1, their_strikes - 1
    return hp, their_hp
