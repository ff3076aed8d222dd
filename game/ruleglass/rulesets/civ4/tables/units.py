"""Units. Strength, power, cost and bonuses are the game's; the tech that each needs is ours."""

from typing import NamedTuple

from ruleglass.core.names import Names


class Kind(NamedTuple):
    strength: int
    power: int
    cost: int
    tech: str
    icon: str
    moves: int = 1
    city_defence: int = 0
    city_attack: int = 0
    first_strikes: int = 0
    withdrawal: int = 0
    damage_limit: int = 100


WORKER, NUKE = "worker", "icbm"

KINDS = {
    "warrior": Kind(2, 2, 15, "", "wood-club", city_defence=25),
    "archer": Kind(3, 3, 25, "Archery", "bow-arrow", city_defence=50, first_strikes=1),
    "spearman": Kind(4, 4, 35, "Hunting", "pikeman"),
    "axeman": Kind(5, 6, 35, "Bronze Working", "battle-axe"),
    "swordsman": Kind(6, 6, 40, "Iron Working", "swordman", city_attack=10),
    "chariot": Kind(4, 4, 30, "The Wheel", "chariot", moves=2, withdrawal=10),
    "horse_archer": Kind(6, 6, 50, "Horseback Riding", "cavalry", moves=2, withdrawal=20),
    "catapult": Kind(5, 5, 50, "Construction", "catapult", damage_limit=75),
    "war_elephant": Kind(8, 8, 60, "Construction", "elephant"),
    "longbowman": Kind(6, 6, 50, "Feudalism", "bowman", city_defence=25, first_strikes=1),
    "crossbowman": Kind(6, 7, 60, "Machinery", "crossbow", first_strikes=1),
    "pikeman": Kind(6, 6, 60, "Engineering", "pikeman"),
    "maceman": Kind(8, 9, 70, "Civil Service", "spartan-helmet"),
    "knight": Kind(10, 10, 90, "Guilds", "cavalry", moves=2),
    "trebuchet": Kind(4, 8, 80, "Engineering", "trebuchet", city_attack=100, damage_limit=75),
    "musketman": Kind(9, 9, 80, "Gunpowder", "musket"),
    "grenadier": Kind(12, 12, 100, "Military Science", "musket"),
    "rifleman": Kind(14, 14, 110, "Rifling", "musket"),
    "cavalry": Kind(15, 15, 120, "Military Tradition", "cavalry", moves=2, withdrawal=30),
    "cannon": Kind(12, 12, 100, "Steel", "cannon", damage_limit=80),
    "infantry": Kind(20, 20, 140, "Assembly Line", "brodie-helmet"),
    "tank": Kind(28, 30, 180, "Industrialism", "tank", moves=2),
    # These two never fight, and their figures are ours.
    WORKER: Kind(0, 0, 60, "", "spade"),
    NUKE: Kind(0, 40, 500, "Fission", "nuclear-bomb"),
}
KIND_NAMES = Names("unit", KINDS, {"nuke": NUKE})
WALLS_POWER = 2
WALLS_DEFENCE = 50
