"""The ground of a tile game: a grid with a terrain in each cell, inline or from a Tiled map."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ruleglass.board.grid import MOST_CELLS_A_SIDE, Cell, Grid, Shape
from ruleglass.board.terrain import Assigned, Survey, Vocabulary, assigned_kinds, survey
from ruleglass.board.tiled import read_map
from ruleglass.board.tilemap import TileMap
from ruleglass.core.editor import set_key
from ruleglass.core.errors import Problems, refuse
from ruleglass.core.files import Files
from ruleglass.core.names import Names
from ruleglass.core.schema import AnyCase, Document, Model, Whole

OFF_BOARD = " "
"""In a row of symbols, a cell that is no part of the board."""

Symbols = Mapping[str, str]
"""Each terrain's name, and the one character that stands for it."""
Painted = tuple[tuple[Cell, str], ...]

_MOST_REPORTED = 20
_INLINE_KEYS = ("grid", "terrain", "stagger_axis", "stagger_index", "origin")
_Coordinate = Annotated[Whole, Field(ge=-(1 << 31), le=1 << 31)]


def _as_rows(value: object) -> object:
    return value.strip("\n").split("\n") if isinstance(value, str) else value


class GroundKeys(Model):
    """The scenario keys that describe the ground. Mix it into a game's model."""

    map: str | None = Field(None, description="A Tiled map, from the scenario's folder.")
    grid: Annotated[Shape, AnyCase] | None = Field(None, description="An inline map's cells.")
    terrain: Annotated[list[str], BeforeValidator(_as_rows)] | None = Field(
        None, description="An inline map: rows of symbols. A space is off the board."
    )
    stagger_axis: Annotated[Literal["x", "y"], AnyCase] | None = Field(
        None, description="y shifts every other row right; x, every other column down."
    )
    stagger_index: Annotated[Literal["odd", "even"], AnyCase] | None = Field(
        None, description="Which rows or columns are shifted."
    )
    origin: tuple[_Coordinate, _Coordinate] | None = Field(
        None, description="The column and row of an inline map's top left cell."
    )
    paint: dict[str, list[tuple[_Coordinate, _Coordinate]]] = Field(
        default_factory=dict, description="By terrain, the cells repainted over the map."
    )
    tile_terrain: dict[str, str] = Field(
        default_factory=dict, description='The terrain of kinds of tile, such as "meadow:12".'
    )


@dataclass(frozen=True)
class Ground:
    grid: Grid
    terrain: tuple[str | None, ...] = field(repr=False)
    """By cell index, a terrain's name, or None off the board."""
    tilemap: TileMap | None = field(default=None, repr=False)
    painted: Painted = ()
    """Cells whose terrain is not the Tiled map's, each with its own, in order."""
    tile_terrain: Assigned = ()
    """The terrain that the scenario gives to kinds of tile."""
    survey: Survey | None = field(default=None, repr=False, compare=False)
    """What the Tiled map's tiles say, before any painting."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.grid, self.terrain))

    def __getstate__(self) -> dict[str, Any]:
        """Without the hash, which differs from one process to the next."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def at(self, cell: Cell) -> str | None:
        return self.terrain[self.grid.index(cell)] if cell in self.grid else None

    @property
    def unassigned(self) -> tuple[str, ...]:
        """The kinds of tile that lie on top in cells with no terrain."""
        return self.survey.unassigned if self.survey else ()


def load_ground(
    model: GroundKeys,
    files: Files,
    symbols: Symbols,
    default: str,
    aliases: Mapping[str, str] | None = None,
) -> Ground:
    """The ground that a scenario describes. `default` is for tiles that have no terrain."""
    vocabulary = Vocabulary(tuple(symbols.items()), default, tuple((aliases or {}).items()))
    _check_keys(model)
    strokes = tuple((name, tuple(cells)) for name, cells in model.paint.items())
    if model.map is None:
        rows = tuple(model.terrain or ())
        return _inline_ground(_inline_grid(model, rows), rows, strokes, vocabulary)
    tilemap = files.load(model.map, ("map",), read_map)
    ground = _map_ground(tilemap, tuple(model.tile_terrain.items()), strokes, vocabulary)
    for warning in (*tilemap.warnings, *(ground.survey.warnings if ground.survey else ())):
        files.warn(warning)
    return ground


def _check_keys(model: GroundKeys) -> None:
    problems = Problems()
    if model.map is not None:
        for key in _INLINE_KEYS:
            if getattr(model, key) is not None:
                problems.add((key,), "it is for an inline map", 'Remove either it or "map".')
    elif not model.terrain or not any(model.terrain):
        mend = 'Name a Tiled map with map = "FILE.tmx", or give rows: terrain = ["...", "..."].'
        problems.add(("terrain",), "there is no map", mend)
    elif model.tile_terrain:
        problems.add(("tile_terrain",), "an inline map has no tiles", "Remove it.")
    problems.raise_if_any()


def _inline_grid(model: GroundKeys, rows: tuple[str, ...]) -> Grid:
    width, most = max(map(len, rows)), MOST_CELLS_A_SIDE
    if max(width, len(rows)) > most:
        cause = f"{width}×{len(rows)} is past the limit of {most}×{most} cells"
        raise refuse(("terrain",), cause)
    shape, origin = model.grid or "square", model.origin or (0, 0)
    if shape == "square" and (model.stagger_axis or model.stagger_index):
        raise refuse(("grid",), "a square grid has no stagger", 'Set grid = "hex", or remove it.')
    axis, index = model.stagger_axis or "y", model.stagger_index or "odd"
    return Grid(len(rows[0]), len(rows), shape, axis, index, origin)


_Strokes = tuple[tuple[str, tuple[Cell, ...]], ...]


@lru_cache(maxsize=16)
def _inline_ground(
    grid: Grid, rows: tuple[str, ...], strokes: _Strokes, vocabulary: Vocabulary
) -> Ground:
    meanings: dict[str, str | None] = {OFF_BOARD: None}
    meanings |= {symbol: name for name, symbol in vocabulary.symbols if symbol}
    legend = ", ".join(f"{symbol} {name}" for name, symbol in vocabulary.symbols if symbol)
    problems = Problems()
    for number, row in enumerate(rows):
        if len(row) != grid.width and len(problems.found) < _MOST_REPORTED:
            cause = f"this row has {len(row)} symbols, but the first has {grid.width}"
            problems.add(("terrain", number), cause, "A space is a cell off the board.")
        for symbol in sorted(set(row) - meanings.keys(), key=row.index):
            plain = unicodedata.normalize("NFKC", symbol)
            if plain not in meanings and len(problems.found) < _MOST_REPORTED:
                cause = f"unknown symbol {symbol!r} in column {row.index(symbol)}"
                problems.add(("terrain", number), cause, f"Use: {legend}.")
            meanings[symbol] = meanings.get(plain)
    painted = _painted(grid, strokes, vocabulary.names, problems)
    problems.raise_if_any()
    terrain = tuple(map(meanings.__getitem__, "".join(rows)))
    return Ground(grid, _covered(grid, terrain, painted))


@lru_cache(maxsize=16)
def _map_ground(
    tilemap: TileMap, kinds: Assigned, strokes: _Strokes, vocabulary: Vocabulary
) -> Ground:
    grid, problems = tilemap.grid, Problems()
    assigned = assigned_kinds(tilemap, kinds, vocabulary.names, problems)
    painted = _painted(grid, strokes, vocabulary.names, problems)
    problems.raise_if_any()
    found = survey(tilemap, assigned, vocabulary)
    return Ground(grid, _covered(grid, found.terrain, painted), tilemap, painted, assigned, found)


def reloaded(ground: Ground, tilemap: TileMap) -> Ground:
    """The ground on a newer reading of its map, less any paint that the map now has itself."""
    assert ground.survey is not None
    kinds, vocabulary = ground.tile_terrain, ground.survey.vocabulary
    bare = _map_ground(tilemap, kinds, (), vocabulary)
    strokes = tuple((name, (cell,)) for cell, name in ground.painted if bare.at(cell) != name)
    return _map_ground(tilemap, kinds, strokes, vocabulary)


def _painted(grid: Grid, strokes: _Strokes, names: Names, problems: Problems) -> Painted:
    painted: dict[Cell, str] = {}
    for typed, cells in strokes:
        name = names.check(typed, ("paint", typed), problems) or typed
        for number, cell in enumerate(cells):
            if cell not in grid:
                problems.add(("paint", typed, number), f"{list(cell)} is off the map")
            elif painted.setdefault(cell, name) != name:
                cause = f"{list(cell)} is also painted {painted[cell]}"
                problems.add(("paint", typed, number), cause, "Keep one.")
    return tuple(sorted(painted.items()))


def _covered(
    grid: Grid, terrain: tuple[str | None, ...], painted: Painted
) -> tuple[str | None, ...]:
    if not painted:
        return terrain
    cells = list(terrain)
    for cell, name in painted:
        cells[grid.index(cell)] = name
    return tuple(cells)


def dump_ground(ground: Ground, files: Files, symbols: Symbols, inline: bool = False) -> Document:
    """The scenario keys that load as `ground`. With `inline`, they name no file."""
    if inline or ground.tilemap is None or ground.tilemap.path is None:
        rows, painted = _rows(ground, tuple(symbols.items()))
        document = {**_grid_keys(ground.grid), "terrain": list(rows)}
    else:
        painted = ground.painted
        document = {"map": files.name_for(ground.tilemap.path)}
        set_key(document, "tile_terrain", dict(ground.tile_terrain) or None)
    set_key(document, "paint", _strokes(painted) or None)
    return document


def _grid_keys(grid: Grid) -> Document:
    keys: Document = {"grid": grid.shape}
    if grid.shape != "square" and grid.stagger_axis != "y":
        keys["stagger_axis"] = grid.stagger_axis
    if grid.shape != "square" and grid.stagger_index != "odd":
        keys["stagger_index"] = grid.stagger_index
    if grid.origin != (0, 0):
        keys["origin"] = list(grid.origin)
    return keys


@lru_cache(maxsize=16)
def _rows(ground: Ground, symbols: tuple[tuple[str, str], ...]) -> tuple[tuple[str, ...], Painted]:
    """Rows of symbols, and the cells of any terrain that has no symbol of its own."""
    owners = {symbol: name for name, symbol in symbols if len(symbol) == 1}
    spelling: dict[str | None, str] = {name: symbol for symbol, name in owners.items()}
    spelling[None] = OFF_BOARD
    grid, cells = ground.grid, enumerate(ground.terrain)
    text = "".join([spelling.get(name, OFF_BOARD) for name in ground.terrain])
    rest = tuple((grid.cell(index), name) for index, name in cells if name and name not in spelling)
    return tuple(text[at : at + grid.width] for at in range(0, grid.size, grid.width)), rest


def _strokes(painted: Painted) -> Document:
    strokes: Document = {}
    for cell, name in painted:
        strokes.setdefault(name, []).append(list(cell))
    return dict(sorted(strokes.items()))


def paint(document: Document, ground: Ground, cell: Cell, terrain: str, symbols: Symbols) -> None:
    """Give a cell a terrain, in a document that holds a fresh dump of `ground`.

    Where the map says nothing of the cell's tiles, every tile of the topmost's kind gets it.
    """
    if cell not in ground.grid:
        raise refuse(("paint",), f"{list(cell)} is off the map")
    index = ground.grid.index(cell)
    if "map" not in document or ground.tilemap is None or ground.survey is None:
        cells = (*ground.terrain[:index], terrain, *ground.terrain[index + 1 :])
        document.pop("paint", None)
        document.update(dump_ground(Ground(ground.grid, cells), Files(), symbols))
        return
    painted = dict(ground.painted)
    painted.pop(cell, None)
    gids = ground.tilemap.gids_at(cell)
    is_unspoken = gids and not any(gid in ground.survey.stated for gid in gids)
    if is_unspoken and (kind := ground.tilemap.kind(gids[0])) not in dict(ground.tile_terrain):
        document["tile_terrain"] = dict(sorted([*ground.tile_terrain, (kind, terrain)]))
    elif terrain != ground.survey.terrain[index]:
        painted[cell] = terrain
    set_key(document, "paint", _strokes(tuple(sorted(painted.items()))) or None)
