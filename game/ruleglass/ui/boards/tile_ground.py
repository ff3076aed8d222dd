"""The still part of a tile board: its map and regions, redrawn only on a change."""

from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Vector2

from ruleglass.board.grid import Cell
from ruleglass.board.layout import Layout, Point
from ruleglass.core.trace import Place
from ruleglass.scene.tiles import TileBoard
from ruleglass.ui.boards.camera import Camera
from ruleglass.ui.map_art import MapArt
from ruleglass.ui.paint import theme
from ruleglass.ui.paint.canvas import Canvas

_PLAIN_CELLS = ("#232833", "#282E3A")


@lru_cache(maxsize=8192)
def _edges(layout: Layout, cell: Cell) -> tuple[tuple[Cell, Point, Point], ...]:
    return tuple(layout.edges(cell))


@lru_cache(maxsize=512)
def border(layout: Layout, cells: frozenset[Cell]) -> tuple[tuple[Point, Point], ...]:
    """The sides of these cells that face other cells, in the map's pixels."""
    edges = (edge for cell in cells for edge in _edges(layout, cell))
    return tuple((start, end) for beyond, start, end in edges if beyond not in cells)


def draw_border(
    canvas: Canvas, camera: Camera, cells: frozenset[Cell], colour: str, width: float
) -> None:
    scale, (left, top) = camera.scale * canvas.scale, camera.origin * canvas.scale
    thickness = max(1, round(width * canvas.scale))
    for (x1, y1), (x2, y2) in border(camera.layout, cells):
        start, end = (left + x1 * scale, top + y1 * scale), (left + x2 * scale, top + y2 * scale)
        if x1 == x2 or y1 == y2 or thickness > 1:
            pygame.draw.line(canvas.surface, colour, start, end, thickness)
        if x1 != x2 and y1 != y2:
            pygame.draw.aaline(canvas.surface, colour, start, end)


class GroundPicture:
    def __init__(self) -> None:
        self._art: tuple[object, MapArt] | None = None
        self._picture: pygame.Surface | None = None
        self._key: object = None

    def draw(
        self, canvas: Canvas, camera: Camera, board: TileBoard, tints: Mapping[Place, str]
    ) -> None:
        """`tints` are the colours that heat gives to regions."""
        area = canvas.pixels(camera.view)
        key = (area.size, tuple(camera.origin - camera.view.topleft), camera.scale, canvas.scale)
        if self._picture is None or self._picture.size != area.size:
            self._picture = pygame.Surface(area.size, 0, 32)
        if self._key != (drawn := (key, id(board.art), board.art, board.regions, dict(tints))):
            self._key = drawn
            self._redraw(Canvas(self._picture, canvas.scale), camera, board, tints)
        canvas.surface.blit(self._picture, area)

    def _redraw(
        self, canvas: Canvas, camera: Camera, board: TileBoard, tints: Mapping[Place, str]
    ) -> None:
        shift = Vector2(camera.view.topleft)
        camera.origin -= shift  # The picture starts at the view's corner.
        canvas.surface.fill(theme.GROUND)
        if board.art is None:
            self._plain_cells(canvas, camera)
        else:
            if self._art is None or self._art[0] is not board.art:
                self._art = (board.art, MapArt(board.art))
            x, y = camera.origin * canvas.scale
            # Art may overhang its cell, which would fray a straight edge.
            is_straight = board.layout.grid.shape == "square" and not board.layout.isometric_rows
            with canvas.clipped(camera.map_rect if is_straight else canvas.rect):
                self._art[1].draw(canvas.surface, (x, y), camera.scale * canvas.scale)
        if board.regions:
            self._regions(canvas, camera, board, tints)
        camera.origin += shift

    def _plain_cells(self, canvas: Canvas, camera: Camera) -> None:
        left, top = camera.to_map(Vector2())
        box = (left, top, canvas.rect.width / camera.scale, canvas.rect.height / camera.scale)
        columns, rows = camera.layout.span(box)
        outline = camera.outline(1)
        for row in rows:
            for column in columns:
                canvas.shape(
                    camera.centre((column, row)), outline, _PLAIN_CELLS[(column + row) % 2]
                )

    def _regions(
        self, canvas: Canvas, camera: Camera, board: TileBoard, tints: Mapping[Place, str]
    ) -> None:
        # Filled on a layer of their own, so that translucent cells neither overlap nor leave seams.
        layer = pygame.Surface(canvas.surface.size, pygame.SRCALPHA)
        corners = [corner * canvas.scale for corner in camera.outline()]
        for region in board.regions:
            fill = tints.get(region.place) or (
                region.fill and theme.faded(region.fill, region.opacity)
            )
            for cell in region.cells if fill else ():
                centre = camera.centre(cell) * canvas.scale
                pygame.draw.polygon(layer, fill, [centre + corner for corner in corners])
        canvas.surface.blit(layer, (0, 0))
        for region in board.regions:
            if region.border:
                draw_border(canvas, camera, region.cells, region.border, region.border_width)
