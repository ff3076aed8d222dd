"""Water, roads, walls and shores: a tile for each way of joining the cells around.

`joins` has a bit for each side, in the order of `Layout.outline`, and above those a bit for each
corner that is filled, corner n lying between sides n and n + 1.
"""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from art.canvas import Canvas, Field, below, curve, shade
from art.ground import BLEED, ripple
from ruleglass.board.layout import Point

CENTRE = (0.0, 0.0)
SHALLOWS, DEEP = "#27506A", "#1B3349"


def every_join(count: int, fills: bool = True) -> Iterator[int]:
    for sides in range(1 << count):
        between = sides & (sides >> 1 | sides << count - 1)
        if not fills:
            yield sides
        elif count == 6:  # three hexes meet at a corner, so the two sides settle it
            yield sides | between << count
        else:
            yield from (sides | each << count for each in range(16) if each & between == each)


def spine(canvas: Canvas, joins: int, tightness: int = 1) -> list[Point]:
    """The polygon, often with no area, that a river or wall is a thickening of."""
    count = len(canvas.sides)
    joined = [side for side in range(count) if joins >> side & 1]
    if len(joined) < 2:
        return [CENTRE, *(canvas.middles[side] for side in joined)]
    points: list[Point] = []
    for side, following in pairwise((*joined, joined[0])):
        start, end = canvas.middles[side], canvas.middles[following]
        if joins >> count + side & 1:
            points += [start, canvas.sides[side][1]]
        else:
            points += curve(start, *[CENTRE] * tightness, end) if tightness else [start, CENTRE]
    return points


def distance_to_spine(canvas: Canvas, joins: int, tightness: int = 1) -> Field:
    return np.maximum(canvas.distance_to_shape(spine(canvas, joins, tightness)), 0)


def water(canvas: Canvas, joins: int) -> None:
    half = 34 if len(canvas.sides) == 4 else 27
    distance = distance_to_spine(canvas, joins) - half + 3.6 * _wobble(canvas, joins, 26)
    canvas.wash("#4C5C3A", below(distance, 10, 5) * 0.7)
    canvas.wash("#9A9068", below(distance, 6, 2.5))
    canvas.wash("#6F7059", below(distance, 1.6))
    canvas.wash("#5C8FA0", below(distance, 0))
    canvas.wash("#42789A", below(distance, -4, 6))
    canvas.wash("#35668C", below(distance, -16, 16))
    with canvas.pen() as pen:
        for x, y in canvas.scatter(9, 9, 24):
            if distance[(canvas.x == x) & (canvas.y == y)][0] < -13 and pen.random.random() < 0.7:
                ripple(pen, x, y, "#6497B6")
    canvas.keep(_own_part(canvas, joins))


def ocean(canvas: Canvas, joins: int) -> None:
    """Goes over shallow water."""
    half = 40 if len(canvas.sides) == 4 else 26
    distance = distance_to_spine(canvas, joins) - half + 5 * _wobble(canvas, joins, 30)
    canvas.wash("#214259", below(distance, 2, 8))
    canvas.wash(DEEP, below(distance, -12, 10))
    if canvas.random.random() < 0.4:
        with canvas.pen() as pen:
            x, y = (canvas.random.uniform(-12, 12) for _ in range(2))
            ripple(pen, x, y, shade(DEEP, 1.3), 11)
    canvas.keep(_own_part(canvas, joins))


def _wobble(canvas: Canvas, joins: int, grain: float) -> Field:
    """Noise that dies away at each joined side, where the next tile must match."""
    return canvas.noise(grain) * _own_part(canvas, joins, bleed=-9, softness=18)


def _own_part(canvas: Canvas, joins: int, bleed: float = BLEED - 1, softness: float = 1) -> Field:
    """All but what lies beyond a joined side, which the next tile draws."""
    cover = np.ones_like(canvas.x)
    for side, (x, y) in enumerate(canvas.middles):
        if joins >> side & 1:
            length = math.hypot(x, y)
            cover *= below((canvas.x * x + canvas.y * y) / length, length + bleed, softness)
    return cover


def road(canvas: Canvas, joins: int) -> None:
    middle = distance_to_spine(canvas, joins)
    distance = middle + 2.2 * canvas.inner_noise(9)
    canvas.wash("#75734C", below(distance, 16, 5))
    canvas.wash("#907E5A", below(distance, 12.5, 3))
    canvas.wash("#7E6D4D", below(np.abs(middle - 5.5), 1.2, 2) * (0.6 + 0.4 * canvas.noise(12)))
    canvas.wash("#A6956F", below(distance, 11) * below(canvas.noise(3.5), -0.8, 0.2))
    canvas.keep(_own_part(canvas, joins))


def wall(canvas: Canvas, joins: int) -> None:
    half, height = 21, 17
    points = spine(canvas, joins, tightness=0)
    count = len(canvas.sides)
    # Run on past the cell, or the wall's face would end in a curve at each side.
    arms = [(x * 1.7, y * 1.7) for side, (x, y) in enumerate(canvas.middles) if joins >> side & 1]
    fills = [
        [(x * 1.7, y * 1.7) for x, y in (CENTRE, a, canvas.sides[side][1], b)]
        for side, (a, b) in enumerate(pairwise((*canvas.middles, canvas.middles[0])))
        if joins >> count + side & 1
    ]
    line = [CENTRE, CENTRE, *(point for arm in arms for point in (arm, CENTRE))]

    def lowered(down: float, right: float = 0) -> tuple[Field, Field]:
        distance, along = canvas.distance_to_line([(x + right, y + down) for x, y in line])
        for shape in (points, *fills):
            inside = canvas.distance_to_shape([(x + right, y + down) for x, y in shape])
            distance = np.minimum(distance, np.maximum(inside, 0))
        return distance, along

    top, along = lowered(-height / 2)
    face = below(np.minimum(lowered(0)[0], lowered(height / 2)[0]), half)
    canvas.wash("#0C140C", below(lowered(height / 2 + 3, 6)[0], half, 5) * 0.36)
    canvas.wash("#6B665B", face)
    course = (canvas.y + 96) // 6
    mortar = ((canvas.y + 96) % 6 < 1) | ((canvas.x + 96 + course % 2 * 8) % 16 < 1)
    canvas.wash("#524E46", face * mortar)
    canvas.wash("#4A463F", below(top, half + 1.2))
    canvas.wash("#9C9686", below(top, half))
    merlons = below(np.abs((np.abs(along) + 8) % 16 - 8), 4.8)
    canvas.wash("#C4BEAC", below(top, half) * merlons)
    canvas.wash("#6E695E", below(top, half - 7))
    canvas.wash("#8E887A", below(top, half - 9))
    canvas.keep(_own_part(canvas, joins, bleed=2) * below(canvas.outside, 13))


def shore(canvas: Canvas, joins: int) -> None:
    """Goes over a land cell, and washes away what lies outside the coastline."""
    half = 40 if len(canvas.sides) == 4 else 29
    land = distance_to_spine(canvas, joins, tightness=2) - half + 4.5 * _wobble(canvas, joins, 24)
    canvas.wash("#A59A6C", below(-land, 0, 3))
    canvas.wash(shade(SHALLOWS, 1.75), below(-land, -6, 1.5))
    canvas.wash(shade(SHALLOWS, 1.22), below(-land, -8.5, 2))
    canvas.wash(SHALLOWS, below(-land, -17, 10))
    canvas.keep(_own_part(canvas, joins, bleed=2) * below(canvas.outside, 11, 10))


def bridge(canvas: Canvas, joins: int) -> None:
    """It runs from the one joined side to the side opposite."""
    x, y = canvas.middles[joins.bit_length() - 1]
    reach, half = math.hypot(x, y) + 2, 23 if len(canvas.sides) == 4 else 20
    # Turned so that its shadow falls down or to the right.
    turn = (math.atan2(y, x) + math.pi / 2 + 0.01) % math.pi - math.pi / 2 - 0.01
    with canvas.pen(turn=turn) as pen:
        pen.shadow((-reach, 0), (reach, 0), (reach, half + 8), (-reach, half + 8))
        pen.box("#4F3822", -reach, -half, reach, half)
        width = reach * 2 / 11
        for plank in range(11):
            left = -reach + plank * width
            wood = shade("#A27B4C", pen.random.uniform(0.88, 1.1))
            pen.box(wood, left + 0.6, -half, left + width - 0.6, half)
        for rail in (-half, half):
            pen.box("#4A331F", -reach, rail - 2, reach, rail + 3.5)
            pen.box("#7E5834", -reach, rail - 2.5, reach, rail + 1)
            for post in (-reach + 4, -reach / 3, reach / 3, reach - 4):
                pen.box("#422D1B", post - 3.5, rail - 4, post + 3.5, rail + 5)
                pen.box("#B58E5C", post - 3, rail - 4.5, post + 3, rail + 1.5)
