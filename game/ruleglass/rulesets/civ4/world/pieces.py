"""What stands on a world's map."""

from typing import NamedTuple

from ruleglass.board.grid import Cell
from ruleglass.board.ground import Ground

TERRAIN = {
    "ocean": "~",
    "coast": "-",
    "grassland": ".",
    "plains": ",",
    "desert": "d",
    "tundra": "t",
    "forest": "F",
    "hills": "h",
    "peak": "^",
}
WATER = frozenset({"ocean", "coast", None})
IMPASSABLE = WATER | {"peak"}
MOST_UNITS = 2000
MOST_POPULATION = 40
_CULTURE_LEVELS = (0, 10, 100, 500, 5000, 50_000)


class City(NamedTuple):
    name: str
    team: str
    at: Cell
    population: int = 1
    capital: bool = False
    walls: bool = False
    culture: tuple[tuple[str, int], ...] = ()
    """Each team's points on its tile, by team id."""
    once_owned_by: tuple[str, ...] = ()
    food: int = 0
    hammers: int = 0
    bombarded: int = 0
    """The percent of its defence that siege units have knocked down."""

    @property
    def culture_level(self) -> int:
        """From 1, poor, to 6, legendary."""
        points = dict(self.culture).get(self.team, 0)
        return sum([points >= needed for needed in _CULTURE_LEVELS])


class Unit(NamedTuple):
    id: int
    team: str
    kind: str
    at: Cell
    hp: int = 100
    fortified: int = 0
    """Turns without moving, up to 5."""


class World(NamedTuple):
    ground: Ground
    cities: tuple[City, ...] = ()
    units: tuple[Unit, ...] = ()


def city_piece(city: City) -> str:
    """Its id as a token and in the editor."""
    return f"city {city.name}"


def unit_piece(unit: Unit) -> str:
    return f"unit {unit.id}"
