"""What people have built, seen from the front and lit from the left."""

import math

from art.canvas import Canvas, Pen, curve, oval, shade
from art.nature import broadleaf, peak, upright

SLATE, PLASTER, LACQUER = "#3D5570", "#DDD3BA", "#9C3A2E"
STONE, TIMBER, GOLD, DARK = "#A09A8A", "#8A653C", "#D9B457", "#2B231D"


def roof(pen: Pen, x: float, eaves: float, half: float, height: float, colour: str) -> None:
    """A tiled roof whose corners turn up."""
    top, ridge = eaves - height, half * 0.52
    left = curve((x - half, eaves - 4), (x - ridge - 3, eaves - 4), (x - ridge, top))
    right = curve((x + ridge, top), (x + ridge + 3, eaves - 4), (x + half, eaves - 4))
    edge = curve((x + half, eaves - 4), (x + half - 4, eaves + 1), (x + half * 0.6, eaves))
    edge += curve((x - half * 0.6, eaves), (x - half + 4, eaves + 1), (x - half, eaves - 4))
    pen.shape(colour, *left, *right, *edge)
    for rib in range(-3, 4):
        ends = (x + rib * ridge / 3.4, top + 1), (x + rib * half / 4.4, eaves - 1)
        pen.line(shade(colour, 1.25 if rib < 1 else 0.8), 1.1, *ends)
    pen.line(shade(colour, 0.55), 1.8, *edge)
    pen.line(shade(colour, 1.55), 2.2, (x - ridge - 1, top), (x + ridge + 1, top))


def storey(pen: Pen, x: float, floor: float, half: float, height: float, bays: int) -> None:
    pen.box(PLASTER, x - half, floor - height, x + half, floor)
    pen.box(shade(PLASTER, 0.66), x - half, floor - height, x + half, floor - height + 3.5)
    for post in range(bays + 1):
        left = x - half + post * 2 * half / bays
        pen.box(LACQUER, left - 1.3, floor - height, left + 1.3, floor)


def masonry(pen: Pen, half: float, top: float, bottom: float, batter: float = 3) -> None:
    pen.shadow((-half, top + 4), (half + 6, top + 4), (half + 9, bottom + 4), (-half, bottom + 4))
    feet = (half + batter, bottom), (-half - batter, bottom)
    pen.shape(STONE, (-half, top), (half, top), *feet)
    for course, y in enumerate(range(round(top), round(bottom) - 2, 7)):
        pen.line(shade(STONE, 0.78), 0.9, (-half, y), (half, y))
        for x in range(round(-half) + 5 + course % 2 * 6, round(half), 12):
            pen.line(shade(STONE, 0.78), 0.9, (x, y), (x, min(y + 7, bottom - 1)))
    pen.shape(shade(STONE, 0.68), (half - 4, top), (half, top), feet[0], (half - 2, bottom))
    pen.box(shade(STONE, 1.22), -half - 1, top - 2, half + 1, top + 1.5)


def archway(pen: Pen, floor: float, half: float, height: float, colour: str) -> None:
    for grow, fill in ((2.5, shade(STONE, 1.25)), (0, DARK), (-1.6, colour)):
        width, spring = half + grow, floor - height + half
        pen.oval(fill, 0, spring, width)
        pen.box(fill, -width, spring, width, floor)
    pen.line(DARK, 1.2, (0, floor - height + 1), (0, floor - 0.6))


def banner(pen: Pen, x: float, foot: float, height: float) -> None:
    top = foot - height
    pen.line("#3C2C1C", 1.8, (x, foot), (x, top))
    pen.shape(GOLD, (x + 1, top), (x + 17, top + 3), (x + 11, top + 6), (x + 1, top + 12))


def cottage(pen: Pen, x: float, y: float, half: float, colour: str) -> None:
    pen.shadow((x - half, y - 14), (x + half + 7, y - 14), (x + half + 7, y + 3), (x - half, y + 3))
    pen.box(PLASTER, x - half, y - 16, x + half, y)
    pen.box(shade(PLASTER, 0.7), x - half, y - 16, x + half, y - 11.5)
    pen.box("#4A3422", x - half * 0.6, y - 10, x - half * 0.1, y)
    pen.box("#5D5446", x + half * 0.25, y - 9, x + half * 0.65, y - 4.5)
    roof(pen, x, y - 14, half + 6, 14, colour)


def village(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        broadleaf(pen, -31, 34, 27)
        cottage(pen, -19, -4, 14, "#9A5238")
        cottage(pen, 22, 5, 13, "#A88A48")
        cottage(pen, 1, 38, 17, "#9A5238")


def tent(pen: Pen, x: float, y: float, half: float) -> None:
    cloth, top, shoulder = "#E0D6BA", (x, y - half * 1.6), y - half * 0.55
    pen.shadow(*oval(x + 5, y - 1, half * 1.2, half * 0.35))
    for side, colour in ((-1, cloth), (1, shade(cloth, 0.72))):
        edge = x + side * half
        slope = curve(top, (x + side * half * 0.35, y - half), (edge - side, shoulder))
        pen.shape(colour, *slope, (edge, y), (x, y + 2))
        pen.line(LACQUER, 2.4, (edge - side * 1.5, shoulder), (x, shoulder + 2))
    pen.shape(DARK, (x - half * 0.3, y + 1.5), (x, shoulder - 1), (x + half * 0.3, y + 1.5))
    pen.line("#3C2C1C", 1.6, top, (x, top[1] - 3))


def barracks(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        banner(pen, 6, -4, 38)
        tent(pen, -21, 2, 19)
        tent(pen, 25, 12, 17)
        tent(pen, -3, 37, 23)


def fort(canvas: Canvas) -> None:
    def stakes(pen: Pen, steps: range, light: float) -> None:
        for step in steps:
            angle = step * math.tau / 36
            x, y = 38 * math.cos(angle), 17 + 22 * math.sin(angle)
            wood = shade(TIMBER, light * pen.random.uniform(0.9, 1.1) - x / 260)
            outline = (x - 3.4, y), (x - 3.4, y - 16), (x, y - 22), (x + 3.4, y - 16), (x + 3.4, y)
            pen.shape(wood, *outline)
            pen.line("#43301D", 0.9, *outline[2:])

    with upright(canvas) as pen:
        pen.shadow(*oval(4, 19, 43, 25))
        stakes(pen, range(18, 37), 0.85)
        for side in (-1, 1):
            pen.line("#5A3F24", 3.4, (side * 12, 20), (side * 9, -16))
            pen.line("#6E4E2D", 2, (side * 11, 14), (-side * 9, -10))
        pen.box(DARK, -11, -30, 11, -18)
        pen.box(shade(TIMBER, 1.3), -14, -21, 14, -10)
        roof(pen, 0, -29, 21, 13, "#6A5A48")
        stakes(pen, range(18), 1.22)
        pen.box("#4A331F", -10, 17, 10, 40)
        pen.box(DARK, -7, 22, 7, 40)


def mountain_pass(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        peak(pen, -27, 22, 23, 62)
        peak(pen, 27, 22, 23, 58)
        masonry(pen, 27, 8, 36, 1)
        archway(pen, 36, 9, 21, DARK)
        storey(pen, 0, 6, 14, 12, 3)
        roof(pen, 0, -5, 24, 13, "#3F7065")
        peak(pen, -35, 41, 14, 32)
        peak(pen, 35, 41, 14, 29)


def castle(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        masonry(pen, 36, 24, 42, 5)
        archway(pen, 42, 7, 14, LACQUER)
        for floor, half, bays in ((22, 28, 5), (-1, 20, 3), (-23, 12, 3)):
            storey(pen, 0, floor, half, 13, bays)
            roof(pen, 0, floor - 11, half + 14, 12, "#B98F36")
        pen.line(GOLD, 2.2, (0, -46), (0, -52))


def gate(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        masonry(pen, 37, -4, 38)
        archway(pen, 38, 16, 35, LACQUER)
        for x in (-9, -4.5, 4.5, 9):
            for y in (18, 25, 32):
                pen.oval(GOLD, x, y, 1.1)
        storey(pen, 0, -6, 28, 16, 5)
        roof(pen, 0, -20, 45, 21, SLATE)


def tower(canvas: Canvas) -> None:
    with upright(canvas) as pen:
        masonry(pen, 31, 14, 40, 2)
        pen.box("#4A463F", -33, -43, 33, 16.5)
        pen.box("#9C9686", -32, -42, 32, 15)
        for step in range(5):
            x, y = -32 + step * 13.75, -42 + step * 12
            for left, top in ((x, -42), (x, 6), (-32, y), (23, y)):
                pen.box("#CBC5B3", left, top, left + 9, top + 9)
        pen.box("#666156", -24, -34, 24, 7)
        pen.box("#8E887A", -21, -30, 24, 7)
        pen.box("#5B4630", -6, -17, 8, -5)
        pen.box(DARK, -2, 22, 2, 33)
