"""Flat ground: opaque bases, and patches whose edges melt into their neighbours."""

import numpy as np

from art.canvas import Canvas, Field, Pen, below, curve, oval, shade

BLEED = 4
"""How far a tile overlaps the next, so that no seam opens at any zoom."""
TURF = "#627549"


def mottled(canvas: Canvas, colour: str, contrast: float = 0.07) -> None:
    canvas.wash(colour, np.ones_like(canvas.x))
    blotches = canvas.inner_noise(30) + 0.45 * canvas.inner_noise(11)
    canvas.wash(shade(colour, 1 + contrast), below(-blotches, -0.35, 0.7))
    canvas.wash(shade(colour, 1 - contrast), below(blotches, -0.35, 0.7))


def ragged_edge(canvas: Canvas, reach: float = 4, softness: float = 14) -> Field:
    return below(canvas.outside + 4.5 * canvas.noise(13), reach, softness)


def tuft(pen: Pen, x: float, y: float, height: float, colour: str) -> None:
    half = max(1.2, height / 8)
    for lean in (-0.55, 0.0, 0.55):
        tip = x + lean * height + pen.random.uniform(-1, 1), y - height * (1 - abs(lean) * 0.4)
        pen.shape(colour, (x + lean * 3 - half, y), tip, (x + lean * 3 + half, y))


def stone(pen: Pen, x: float, y: float, size: float, colour: str) -> None:
    pen.shadow(*oval(x + size * 0.4, y, size * 1.2, size * 0.4))
    top, foot = (x - size * 0.1, y - size * 1.1), (x + size * 0.2, y + size * 0.2)
    pen.shape(colour, (x - size, y), (x - size * 0.7, y - size * 0.8), top, foot)
    pen.shape(shade(colour, 0.7), top, (x + size * 0.7, y - size * 0.7), (x + size, y), foot)


def plain(canvas: Canvas) -> None:
    dice = canvas.random
    mottled(canvas, shade(TURF, dice.uniform(0.985, 1.025)), 0.045)
    with canvas.pen() as pen:
        for x, y in canvas.scatter(dice.randint(2, 4), 12, 22):
            tuft(pen, x, y, dice.uniform(5, 7), shade(TURF, dice.choice((0.84, 1.2))))
        if dice.random() < 0.25:
            ((x, y),) = canvas.scatter(1, 20)
            petals = dice.choice(("#C5C49A", "#C2B266"))
            for _ in range(4):
                pen.oval(petals, x + dice.uniform(-8, 8), y + dice.uniform(-6, 6), 1.3)
    canvas.grid_line()
    canvas.keep(below(canvas.outside, BLEED))


def patch(canvas: Canvas, colour: str, grid: float = 0.17) -> None:
    mottled(canvas, colour)
    canvas.grid_line(grid)
    canvas.keep(ragged_edge(canvas))


def grass(canvas: Canvas) -> None:
    patch(canvas, "#54733F")
    with canvas.pen() as pen:
        for x, y in canvas.scatter(10, 11, 22):
            height = canvas.random.uniform(15, 20)
            tuft(pen, x + 2.5, y + 6, height, "#33542B")
            tuft(pen, x - 1, y + 6, height, canvas.random.choice(("#8CAC5A", "#9DB562", "#7FA350")))


def wasteland(canvas: Canvas) -> None:
    patch(canvas, "#8C7B58")
    dice = canvas.random
    with canvas.pen() as pen:
        for x, y in canvas.scatter(4, 19, 28):
            for dx, dy in ((-13, -4), (12, -7), (3, 11)):
                kink = x + dx / 2 + dice.uniform(-3, 3), y + dy / 2 + dice.uniform(-3, 3)
                pen.line("#594B35", 2, (x, y), kink, (x + dx, y + dy))
        for x, y in canvas.scatter(4, 14, 24):
            stone(pen, x, y + 3, dice.uniform(5, 10), "#BBAE90")


def yard(canvas: Canvas) -> None:
    """The trodden earth round a building."""
    mottled(canvas, "#86795A")
    canvas.keep(below(np.hypot(canvas.x, (canvas.y - 5) * 1.1) + 4 * canvas.noise(12), 42, 12))


def street(canvas: Canvas) -> None:
    canvas.wash("#55524A", np.ones_like(canvas.x))
    with canvas.pen() as pen:
        for row in range(-5, 5):
            for column in range(-4, 4):
                left, top = column * 24 + row % 2 * 12, row * 16
                slab = shade("#7D786D", canvas.random.uniform(0.94, 1.07))
                pen.box(shade(slab, 1.07), left + 1, top + 1, left + 23, top + 15)
                pen.box(slab, left + 1, top + 2.4, left + 23, top + 15)
    canvas.grid_line(0.26)
    canvas.keep(below(canvas.outside, 2.5))


def unknown(canvas: Canvas, colour: str, slant: int) -> None:
    """Open ground that claims to be nothing in particular."""
    canvas.wash(colour, np.ones_like(canvas.x))
    stripes = np.abs((canvas.x * slant + canvas.y) % 24 - 12)
    canvas.wash(shade(colour, 1.16), below(stripes, 3.5, 1.5))
    canvas.wash(shade(colour, 0.78), below(-canvas.outside, 5))
    canvas.keep(below(canvas.outside, -1.5))


def ripple(pen: Pen, x: float, y: float, colour: str, size: float = 6) -> None:
    left = curve((x - size, y), (x - size / 2, y + 2.4), (x, y - 1))
    right = curve((x, y - 1), (x + size / 2, y + 2.4), (x + size, y))
    pen.line(colour, 1.3, *left, *right)


def sea(canvas: Canvas, colour: str) -> None:
    canvas.wash(colour, np.ones_like(canvas.x))
    if canvas.random.random() < 0.4:
        with canvas.pen() as pen:
            for x, y in canvas.scatter(1, 20):
                ripple(pen, x, y, shade(colour, 1.25), 11)
    canvas.keep(below(canvas.outside, BLEED))


def desert(canvas: Canvas) -> None:
    patch(canvas, "#A08D62", 0.07)
    with canvas.pen() as pen:
        for x, y in canvas.scatter(3, 18, 30):
            crest = curve((x - 18, y + 4), (x, y - 10), (x + 18, y + 4))
            pen.shape("#917D52", *crest, *curve((x + 18, y + 4), (x, y - 1), (x - 18, y + 4)))


def tundra(canvas: Canvas) -> None:
    mottled(canvas, "#7D857A")
    canvas.wash("#A9B2AF", below(canvas.inner_noise(26), -0.3, 0.5) * 0.6)
    canvas.grid_line(0.07)
    canvas.keep(ragged_edge(canvas))


def meadow(canvas: Canvas, colour: str) -> None:
    patch(canvas, colour, 0.07)
    with canvas.pen() as pen:
        for x, y in canvas.scatter(3, 14, 26):
            tuft(pen, x, y + 4, 9, shade(colour, 1.17))
