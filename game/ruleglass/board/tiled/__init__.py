"""Tiled's files. The code that does the work is loaded on first use, as few scenarios need it."""

from pathlib import Path
from typing import TYPE_CHECKING

from ruleglass.board.tilemap import TileMap, Tileset

if TYPE_CHECKING:
    from ruleglass.board.ground import Ground


def read_map(path: Path) -> TileMap:
    """Any map that Tiled saves, XML or JSON. Raises `InputError`, naming file, place and cause."""
    from ruleglass.board.tiled import maps

    return maps.read_map(path)


def read_tileset(path: Path, first_gid: int = 1) -> Tileset:
    """A tileset's own file, to build a `TileMap` with."""
    from ruleglass.board.tiled import maps

    return maps.read_tileset(path, first_gid)


def write_map(tilemap: TileMap, path: Path) -> None:
    """Write a map that was built in code as a new `.tmx`, whole or not at all."""
    from ruleglass.board.tiled import saving

    saving.write_map(tilemap, path)


def save_map(ground: "Ground", path: Path, game: str | None = None) -> None:
    """Save a ground with its painted cells and assigned terrain, whole or not at all.

    A Tiled map keeps its form and all else in it. An inline one becomes a new `.tmx`. `game` is
    then kept as its property.
    """
    from ruleglass.board.tiled import saving

    saving.save_map(ground, path, game)
