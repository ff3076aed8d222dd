"""What a Tiled map's tiles say about terrain."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ruleglass.board.tilemap import TILE_BITS, TileMap, lookup
from ruleglass.core.errors import Problems
from ruleglass.core.names import Names, suggest

Assigned = tuple[tuple[str, str], ...]
"""Kinds of tile, each with the terrain that a scenario gives it."""

TERRAIN_OF = "terrain of "
"""With a kind of tile after it, the name of a map's property that gives that tile a terrain."""

_MOST_NAMED = 5


@dataclass(frozen=True)
class Vocabulary:
    """A game's terrains, in a form that can be a cache's key."""

    symbols: tuple[tuple[str, str], ...]
    default: str
    aliases: tuple[tuple[str, str], ...] = ()

    @cached_property
    def names(self) -> Names:
        return Names("terrain", dict(self.symbols), dict(self.aliases))


@dataclass(frozen=True)
class Survey:
    vocabulary: Vocabulary
    terrain: tuple[str | None, ...]
    stated: Mapping[int, str]
    """By gid, the terrain that the map itself gives a tile."""
    assigned: Mapping[int, str]
    """By gid, the terrain that the scenario gives a tile. It outranks the map's."""
    unassigned: tuple[str, ...]
    warnings: tuple[str, ...]


def gid_of_kind(tilemap: TileMap, kind: str) -> int | None:
    label, _, number = kind.rpartition(":")
    if label not in tilemap.tileset_labels or not number.isdecimal() or len(number) > 9:
        return None
    gid = tilemap.tilesets[tilemap.tileset_labels.index(label)].first_gid + int(number)
    return gid if gid <= TILE_BITS and tilemap.kind(gid) == kind else None


def assigned_kinds(tilemap: TileMap, kinds: Assigned, names: Names, problems: Problems) -> Assigned:
    """A scenario's `tile_terrain`, checked and in order."""
    assigned = {}
    for kind, typed in kinds:
        place = ("tile_terrain", kind)
        if gid_of_kind(tilemap, kind) is None:
            tilesets = ", ".join(tilemap.tileset_labels[:_MOST_NAMED]) or "none"
            mend = f'Write "TILESET:ID". The map\'s tilesets: {tilesets}.'
            problems.add(place, "the map has no such tile", mend)
        assigned[kind] = names.check(typed, place, problems) or typed
    return tuple(sorted(assigned.items()))


@lru_cache(maxsize=8)
def survey(tilemap: TileMap, kinds: Assigned, vocabulary: Vocabulary) -> Survey:
    """A cell's terrain is that of its topmost tile, in a visible layer, that has one."""
    names = vocabulary.names
    stated, unknown = _stated(tilemap, names)
    assigned = {gid: name for kind, name in kinds if (gid := gid_of_kind(tilemap, kind))}
    deciding = _deciding_gids(tilemap, meanings := stated | assigned)
    bare = set(deciding) - meanings.keys() - {0}
    by_gid = {0: None, **dict.fromkeys(bare, vocabulary.default), **meanings}
    warnings = [
        f'the tile {kind} has the unknown terrain "{typed}". {suggest(typed, names.known)}'
        for typed, kind in list(unknown.items())[:_MOST_NAMED]
    ]
    if bare:
        warnings.append(
            f"the map has tiles with no terrain, which count as {vocabulary.default}. Give them a "
            "terrain property in Tiled, or paint one of each kind in Edit mode."
        )
    elif not any(deciding):
        warnings.append("the map shows no tiles, so only cells that are painted are on the board")
    unassigned = tuple(tilemap.kind(gid) for gid in sorted(bare))
    terrain = tuple(map(by_gid.__getitem__, deciding))
    return Survey(vocabulary, terrain, stated, assigned, unassigned, tuple(warnings))


def _stated(tilemap: TileMap, names: Names) -> tuple[dict[int, str], dict[str, str]]:
    """The terrain of each tile that has one; and a kind of tile for each name that is unknown."""
    stated: dict[int, str] = {}
    unknown: dict[str, str] = {}
    for tileset in tilemap.tilesets:
        for tile in tileset.tiles.values():
            gid = tileset.first_gid + tile.id
            if tilemap.tileset_of(gid) is not tileset:
                continue  # The tileset has grown into the next one's gids.
            typed = str(lookup(tile.properties, "terrain") or "")
            if name := names.find(typed) or names.find(tile.class_name):
                stated[gid] = name
            if typed and not names.find(typed):
                unknown.setdefault(typed, tilemap.kind(gid))
    for key, value in tilemap.properties.items():
        kind = key.removeprefix(TERRAIN_OF)
        if kind != key and (named := gid_of_kind(tilemap, kind)):
            if name := names.find(str(value)):
                stated[named] = name
            else:
                unknown.setdefault(str(value), kind)
    return stated, unknown


def _deciding_gids(tilemap: TileMap, meanings: Mapping[int, str]) -> list[int]:
    """For each cell, its topmost tile with a terrain, or else its topmost tile, or else 0."""
    deciding = [0] * tilemap.grid.size
    for layer in reversed(tilemap.visible_tile_layers):
        deciding = [
            gid
            if (gid := raw & TILE_BITS) and (gid in meanings or below not in meanings)
            else below
            for raw, below in zip(layer.cells, deciding, strict=True)
        ]
    return deciding
