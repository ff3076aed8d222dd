"""One tile being drawn: washes of colour from distance fields, and shapes with a pen."""

import math
import random
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFilter

from ruleglass.board.layout import Layout, Point

Field = NDArray[np.float64]
"""A number for each pixel of a tile."""

MARGIN = 16
"""A tile is this much larger than its cell all round, so that ground can blend and trees lean."""
OVERSAMPLING = 4


def below(field: Field, level: float, softness: float = 1.0) -> Field:
    """1 where the field is below the level and 0 above it, with a smooth step between."""
    step = np.clip((level - field) / softness + 0.5, 0, 1)
    return step * step * (3 - 2 * step)


def shade(colour: str, factor: float) -> str:
    return "#" + "".join(f"{min(255, round(c * factor)):02X}" for c in ImageColor.getrgb(colour))


class Canvas:
    def __init__(self, layout: Layout, seed: str) -> None:
        self.layout = layout
        self.random = random.Random(seed)
        self.size = width, height = layout.tile_width + 2 * MARGIN, layout.tile_height + 2 * MARGIN
        self.x, self.y = np.meshgrid(
            np.arange(width) + 0.5 - width / 2, np.arange(height) + 0.5 - height / 2
        )
        self.image = Image.new("RGBA", self.size)
        corners = layout.outline
        self.sides = list(pairwise((*corners, corners[0])))
        self.middles = [((x1 + x2) / 2, (y1 + y2) / 2) for (x1, y1), (x2, y2) in self.sides]
        self.outside = self.distance_to_shape(corners)
        """How far each pixel is outside the cell; negative within it."""

    def distance_to_line(self, points: Sequence[Point]) -> tuple[Field, Field]:
        """The distance to a line of segments, and each pixel's place along the nearest one."""
        nearest, along = np.full(self.x.shape, np.inf), np.zeros(self.x.shape)
        for (x1, y1), (x2, y2) in pairwise(points):
            length = math.hypot(x2 - x1, y2 - y1)
            dx, dy = ((x2 - x1) / length, (y2 - y1) / length) if length else (1, 0)
            reach = np.clip((self.x - x1) * dx + (self.y - y1) * dy, 0, length)
            distance = np.hypot(self.x - x1 - reach * dx, self.y - y1 - reach * dy)
            along = np.where(distance < nearest, self.x * dx + self.y * dy, along)
            nearest = np.minimum(nearest, distance)
        return nearest, along

    def distance_to_shape(self, corners: Sequence[Point]) -> Field:
        """The distance to a polygon's edge; negative within it."""
        ring = (*corners, corners[0])
        inside = np.zeros(self.x.shape, dtype=bool)
        for (x1, y1), (x2, y2) in pairwise(ring):
            if y1 != y2:
                crossing = x1 + (self.y - y1) * (x2 - x1) / (y2 - y1)
                inside ^= ((y1 > self.y) != (y2 > self.y)) & (self.x < crossing)
        return np.where(inside, -1.0, 1.0) * self.distance_to_line(ring)[0]

    def noise(self, grain: float) -> Field:
        """Smooth noise from about -1 to 1, with bumps `grain` pixels apart."""
        columns, rows = (round(length / grain) + 1 for length in self.size)
        coarse = Image.new("F", (columns, rows))
        coarse.putdata([self.random.uniform(-1, 1) for _ in range(columns * rows)])
        return np.asarray(coarse.resize(self.size, Image.Resampling.BICUBIC), dtype=np.float64)

    def inner_noise(self, grain: float) -> Field:
        """Noise that dies away at the cell's edge, where the next tile must match."""
        return self.noise(grain) * below(self.outside, -9, 18)

    def scatter(self, count: int, inset: float, apart: float = 0) -> list[Point]:
        """Up to `count` points well within the cell, from the back to the front."""
        points: list[Point] = []
        for _ in range(count * 60):
            row, column = (self.random.randrange(length) for length in self.x.shape)
            point = float(self.x[row, column]), float(self.y[row, column])
            is_clear = all(math.dist(point, other) >= apart for other in points)
            if len(points) < count and self.outside[row, column] < -inset and is_clear:
                points.append(point)
        return sorted(points, key=lambda point: point[1])

    def wash(self, colour: str, cover: Field) -> None:
        layer = Image.new("RGBA", self.size, colour)
        layer.putalpha(Image.fromarray(np.uint8(np.clip(cover, 0, 1) * 255)))
        self.image.alpha_composite(layer)

    def keep(self, cover: Field) -> None:
        """Rub out all but the covered part."""
        alpha = np.asarray(self.image.getchannel("A")) * np.clip(cover, 0, 1)
        self.image.putalpha(Image.fromarray(np.uint8(alpha)))

    def grid_line(self, strength: float = 0.17) -> None:
        self.wash("#10180C", below(np.abs(self.outside), 1.0) * strength)

    def pen(self, scale: float = 1.0, turn: float = 0.0) -> "Pen":
        return Pen(self, scale, turn)


class Pen:
    """Draws oversampled shapes, which land on the canvas when its `with` block ends."""

    def __init__(self, canvas: Canvas, scale: float, turn: float) -> None:
        self.random = canvas.random
        self._canvas, self._scale, self._turn = canvas, scale, turn
        size = canvas.size[0] * OVERSAMPLING, canvas.size[1] * OVERSAMPLING
        self._ink, self._shadows = Image.new("RGBA", size), Image.new("L", size)
        self._draw = ImageDraw.Draw(self._ink)

    def __enter__(self) -> "Pen":
        return self

    def __exit__(self, *_: object) -> None:
        shadows = self._shadows.reduce(OVERSAMPLING).filter(ImageFilter.GaussianBlur(1.6))
        self._canvas.wash("#0C140C", np.asarray(shadows) / 255 * 0.36)
        self._canvas.image.alpha_composite(self._ink.reduce(OVERSAMPLING))

    def _placed(self, points: Sequence[Point]) -> list[Point]:
        zoom = self._scale * OVERSAMPLING
        cos, sin = math.cos(self._turn) * zoom, math.sin(self._turn) * zoom
        left, top = self._ink.width / 2, self._ink.height / 2
        return [(left + x * cos - y * sin, top + x * sin + y * cos) for x, y in points]

    def shape(self, colour: str, *points: Point) -> None:
        self._draw.polygon(self._placed(points), colour)

    def box(self, colour: str, left: float, top: float, right: float, bottom: float) -> None:
        self.shape(colour, (left, top), (right, top), (right, bottom), (left, bottom))

    def oval(self, colour: str, x: float, y: float, across: float, down: float = 0) -> None:
        self.shape(colour, *oval(x, y, across, down or across))

    def line(self, colour: str, width: float, *points: Point) -> None:
        thickness = round(width * self._scale * OVERSAMPLING)
        self._draw.line(self._placed(points), colour, thickness, joint="curve")
        for x, y in (points[0], points[-1]):
            self.oval(colour, x, y, width / 2)

    def shadow(self, *points: Point) -> None:
        ImageDraw.Draw(self._shadows).polygon(self._placed(points), 255)


def oval(x: float, y: float, across: float, down: float) -> list[Point]:
    angles = (step * math.tau / 32 for step in range(32))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def curve(*controls: Point) -> list[Point]:
    """Points along a Bézier curve."""

    def at(t: float) -> Point:
        points = list(controls)
        while len(points) > 1:
            points = [(a + (c - a) * t, b + (d - b) * t) for (a, b), (c, d) in pairwise(points)]
        return points[0]

    return [at(step / 12) for step in range(13)]
