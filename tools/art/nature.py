"""Trees, peaks and hills, lit from the upper left."""

from art.canvas import Canvas, Pen, curve, oval, shade
from art.ground import stone


def upright(canvas: Canvas) -> Pen:
    """A pen for what stands on a cell: smaller where the cell has no corners to fill."""
    return canvas.pen(1.0 if canvas.layout.grid.shape == "square" else 0.9)


def pine(pen: Pen, x: float, y: float, height: float) -> None:
    green = shade("#2F6142", pen.random.uniform(0.88, 1.12))
    pen.shadow(*oval(x + 5, y - 1, height * 0.36, height * 0.13))
    pen.box("#43301F", x - 2, y - 9, x + 2, y)
    for foot, top, spread in ((0.14, 0.66, 0.34), (0.38, 0.84, 0.27), (0.62, 1.04, 0.19)):
        low, tip, half = y - foot * height, (x, y - top * height), spread * height
        pen.shape(shade(green, 0.55), (x - half, low + 1), tip, (x + half, low + 1), (x, low + 4))
        pen.shape(shade(green, 1.12 + foot * 0.3), (x - half, low), tip, (x + 1, low + 2.5))
        pen.shape(shade(green, 0.74), (x + half, low), tip, (x + 1, low + 2.5))


def broadleaf(pen: Pen, x: float, y: float, height: float) -> None:
    green = shade(pen.random.choice(("#3F6E3A", "#4A7438")), pen.random.uniform(0.92, 1.08))
    pen.shadow(*oval(x + 5, y - 1, height * 0.4, height * 0.14))
    pen.box("#4A3522", x - 2.2, y - 14, x + 2.2, y)
    lobes = ((0, 0.68, 0.24), (-0.18, 0.46, 0.21), (0.18, 0.45, 0.21), (0, 0.4, 0.2))
    for light, shift, share in ((0.6, 0, 1), (0.95, 1.6, 0.82), (1.24, 3.4, 0.42)):
        for across, up, radius in lobes:
            centre = x + across * height - shift, y - up * height - shift
            pen.oval(shade(green, light), *centre, radius * height * share)


def forest(canvas: Canvas) -> None:
    dice = canvas.random
    spots = ((-24, -10), (3, -15), (27, -8), (-11, 14), (16, 16), (-28, 37), (1, 42), (28, 38))
    gap = dice.randrange(len(spots) + 3)
    with upright(canvas) as pen:
        for number, (x, y) in enumerate(spots):
            tree = broadleaf if dice.random() < 0.25 else pine
            if number != gap:
                tree(pen, x + dice.uniform(-4, 4), y + dice.uniform(-3, 3), dice.uniform(35, 45))


def peak(pen: Pen, x: float, y: float, half: float, height: float, snow: bool = False) -> None:
    lean = pen.random.uniform(-0.12, 0.12) * half

    def at(across: float, up: float, rough: float = 0.05) -> tuple[float, float]:
        jitter = pen.random.uniform(-rough, rough)
        return x + (across + jitter) * half + lean * up, y - up * height

    top = at(0, 1, 0)
    left = [at(-1, 0), at(-0.68, 0.36), at(-0.52, 0.42), at(-0.27, 0.74)]
    right = [at(0.26, 0.72), at(0.46, 0.6), at(0.7, 0.26), at(1, 0)]
    ridge = [at(0.07, 0.7), at(-0.08, 0.5), at(0.16, 0.26), at(0.06, -0.07)]
    pen.shadow(left[0], at(0.5, 0.4), at(1.2, 0.02), at(0.3, -0.12))
    pen.shape("#5A5857", *left, top, *right, ridge[-1])
    pen.shape("#9A9484", *left, top, *ridge)
    pen.shape("#837E72", left[2], at(-0.36, 0.2), at(-0.42, -0.03), at(-0.62, -0.02))
    pen.shape("#ADA796", ridge[1], at(-0.2, 0.2), ridge[3], ridge[2])
    pen.shape("#6B6864", right[1], at(0.36, 0.3), at(0.52, -0.03), at(0.58, 0.2))
    if snow:
        pen.shape("#E2E1D8", left[3], top, ridge[0], at(-0.04, 0.62, 0), at(-0.13, 0.74, 0))
        pen.shape("#A3A9B2", ridge[0], top, right[0], at(0.18, 0.64, 0))


def mountain(canvas: Canvas) -> None:
    dice = canvas.random
    side = dice.choice((-1, 1))
    with upright(canvas) as pen:
        peak(pen, side * 22, dice.uniform(4, 14), 28, dice.uniform(42, 54))
        height = dice.uniform(64, 86)
        peak(pen, -side * dice.uniform(3, 9), 33, 42, height, snow=height > 70)
        peak(pen, side * dice.uniform(20, 27), 42, 22, dice.uniform(26, 38))
        stone(pen, -side * dice.uniform(20, 34), 42, 5, "#9A9484")


def hills(canvas: Canvas) -> None:
    side = canvas.random.choice((-1, 1))
    with upright(canvas) as pen:
        for x, y, half in ((side * 13.0, 0, 31), (-side * 10.0, 30, 35)):
            x += canvas.random.uniform(-4, 4)
            left, right, top = (x - half, y), (x + half, y), y - half * 1.25
            foot = curve(right, (x, y + 8), left)
            pen.shadow(*oval(x + 5, y, half, 7))
            pen.shape("#5E6340", *curve(left, (x - 9, top), (x + 9, top), right), *foot)
            lit = curve(left, (x - 9, top), (x + 14, top - 1), (x + 8, y + 3))
            pen.shape("#939260", *lit, (x - 10, y + 3.5))
