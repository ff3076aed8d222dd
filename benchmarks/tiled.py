"""Reading and drawing large Tiled maps, each beside the plain way of doing it."""

import random
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

import pygame
import pytmx

from ruleglass.board.dressing import picture
from ruleglass.board.grid import Grid, Shape
from ruleglass.board.ground import Ground
from ruleglass.board.tiled import read_map, write_map
from ruleglass.board.tilemap import TileMap
from ruleglass.ui.map_art import MapArt

SCREEN = 1440, 900
TERRAINS = ("plain", "plain", "grass", "forest", "mountain", "river")


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def landscape(side: int, shape: Shape) -> TileMap:
    terrain = tuple(random.Random(0).choices(TERRAINS, k=side * side))
    return picture(Ground(Grid(side, side, shape), terrain), "battlefield")


def reading() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.tmx"
        write_map(landscape(512, "square"), path)
        ours, plain = milliseconds(read_map, path), milliseconds(pytmx.TiledMap, str(path))
        tracemalloc.start()
        read_map(path)
        peak = tracemalloc.get_traced_memory()[1] >> 20
        tracemalloc.stop()
    print(
        f"512×512, 4 layers: read in {ours:.0f} ms and {peak} MB, {ours / plain:.1f}× pytmx alone"
    )


def draw_plainly(tilemap: TileMap, screen: pygame.Surface, scale: float) -> None:
    """Every tile in view, already scaled, copied one by one."""
    layout, tileset = tilemap.layout, tilemap.tilesets[0]
    size = round(tileset.tile_width * scale), round(tileset.tile_height * scale)
    tile = pygame.Surface(size, pygame.SRCALPHA)
    columns, rows = layout.span((0, 0, SCREEN[0] / scale, SCREEN[1] / scale))
    for cell in ((column, row) for row in rows for column in columns):
        x, y = layout.corner(cell)
        for _ in tilemap.gids_at(cell):
            screen.blit(tile, (x * scale, y * scale))


def drawing(shape: Shape) -> None:
    tilemap, screen = landscape(200, shape), pygame.Surface(SCREEN)
    print(f"\n200×200 {shape} cells, 4 layers, at 1440×900; ms a frame, median (worst)")
    print("cell px   first        pan       zoom   plain")
    for cell in 4, 8, 16, 40, 90, 200:
        scale, art = cell / tilemap.layout.tile_width, MapArt(tilemap)
        first = milliseconds(art.draw, screen, (0, 0), scale)
        pan = [milliseconds(art.draw, screen, (-9 * n, -5 * n), scale) for n in range(40)]
        zoom = [milliseconds(art.draw, screen, (0, 0), scale * 1.02**n) for n in range(1, 41)]
        spread = (f"{statistics.median(each):5.1f} ({max(each):3.0f})" for each in (pan, zoom))
        plain = milliseconds(draw_plainly, tilemap, screen, scale)
        print(f"{cell:7} {first:7.0f}", *spread, f"{plain:5.0f}")


def main() -> None:
    reading()
    drawing("square")
    drawing("hex")


if __name__ == "__main__":
    main()
