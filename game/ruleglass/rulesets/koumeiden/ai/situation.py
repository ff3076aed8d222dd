"""What one unit knows as it decides: where it can go, who is near, whether it is in contact."""

from functools import cached_property

from ruleglass.board.paths import Reach
from ruleglass.core.flags import Flags
from ruleglass.rulesets.koumeiden.battle import Battle
from ruleglass.rulesets.koumeiden.flags import DIFFICULTY, SEARCH_OBEYS_ZOC, THREAT_MAP_SHORTCUT
from ruleglass.rulesets.koumeiden.movement import free_tiles, move_range
from ruleglass.rulesets.koumeiden.units import Unit


class Situation:
    """Each part is worked out when first needed, and once a decision."""

    def __init__(self, battle: Battle, unit: Unit, flags: Flags) -> None:
        self.battle = battle
        self.field = battle.field
        self.unit = unit
        self.flags = flags
        self.origin = battle.tile_of(unit)
        self.paths = battle.field.paths[unit.kind.moves_as]

    @cached_property
    def difficulty(self) -> str:
        return self.flags[DIFFICULTY]

    @cached_property
    def reach(self) -> Reach:
        """Its move range, as the AI sees it. Line 240."""
        if self.unit.policy == "hold":
            return Reach({self.origin: 0}, {})
        forgets = self.unit.ignores_zoc and self.flags[SEARCH_OBEYS_ZOC]
        return move_range(self.battle, self.unit, obeying_zoc=forgets)

    @cached_property
    def candidates(self) -> list[int]:
        return free_tiles(self.battle, self.unit, self.reach)

    @cached_property
    def enemies(self) -> dict[int, Unit]:
        """By tile, in roster order."""
        side = self.unit.side
        return {tile: unit for tile, unit in self.battle.by_tile.items() if unit.side != side}

    def near(self, reach: int) -> dict[int, Unit]:
        """The units that might lie within `reach` of some tile of the move range."""
        return self.battle.units_within(self.origin, self._farthest_step + reach)

    @cached_property
    def _farthest_step(self) -> int:
        return max(self.field.ruler.distances(self.origin, self.reach.costs))

    def comrades_next_to(self, tile: int, side: str) -> list[Unit]:
        """The units of a side around a tile, without the one that is deciding."""
        around = map(self.battle.by_tile.get, self.field.neighbours[tile])
        return [unit for unit in around if unit and unit.side == side and unit.id != self.unit.id]

    @cached_property
    def contact(self) -> Unit | None:
        """The first enemy that puts it in contact. Lines 241-242."""
        shortcut, ruler = self.flags[THREAT_MAP_SHORTCUT], self.field.ruler
        tiles = self.reach.costs if shortcut else self.candidates
        gaps = ruler.distances(self.origin, self.enemies)
        for (tile, enemy), gap in zip(self.enemies.items(), gaps, strict=True):
            nearest, farthest = enemy.range if shortcut else self.unit.range
            if gap <= self._farthest_step + farthest and any(
                nearest <= distance <= farthest for distance in ruler.distances(tile, tiles)
            ):
                return enemy
        return None

    @property
    def contact_in_words(self) -> str:
        if self.flags[THREAT_MAP_SHORTCUT]:
            whose = self.contact.name if self.contact else "No enemy"
            return f"{whose}'s range covers a tile that it can reach"
        return f"It could attack {self.contact.name if self.contact else 'nobody'}"
