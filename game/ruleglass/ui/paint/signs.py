"""Signs that boards and legends share: sides' shapes, arrows and badges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pygame import FRect, Vector2

from ruleglass.scene.marks import Shape, Tone
from ruleglass.ui.paint import lettering, theme
from ruleglass.ui.paint.canvas import Canvas, Point, around

_CASING = 1.5
_WIDTHS: dict[Tone, float] = {"chosen": 4, "attack": 3.5, "ghost": 2.5, "faint": 1.5}
_BADGES: dict[Tone, tuple[str, str, str]] = {
    "chosen": (theme.AMBER, "", theme.INK),
    "ghost": ("#123238", theme.CYAN, theme.CYAN),
    "good": (theme.INK, theme.PASSED, theme.PASSED),
    "bad": (theme.INK, theme.FAILED, theme.FAILED),
    "faint": ("#12141AD0", theme.DISABLED, theme.SECONDARY),
}


def side_shape(
    canvas: Canvas,
    shape: Shape,
    centre: Point,
    size: float,
    fill: str,
    rim: str = "",
    line: float = 1.5,
) -> None:
    """A side's circle, rounded square or hexagon, about `size` across."""
    if shape == "circle":
        canvas.circle(centre, size / 2, fill, rim, line)
    elif shape == "square":
        canvas.box(around(centre, size * 0.92), fill, size * 0.2, rim, line)
    else:
        corners = [Vector2(0, size * 0.55).rotate(60 * turn) for turn in range(6)]
        canvas.shape(centre, corners, fill, rim, line)


def rank(canvas: Canvas, name: str, centre: Point, size: float) -> None:
    """An officer's star or a commander's crown, on a disc."""
    disc, sign = (theme.RIM, theme.INK) if name == "crown" else (theme.INK, theme.RIM)
    canvas.circle(centre, size / 2, disc)
    canvas.icon(name, centre, size * 0.68, sign)


def curve(start: Point, end: Point, bend: float) -> list[Vector2]:
    """A line that bows to one side by a share of its length."""
    first, last = Vector2(start), Vector2(end)
    if not bend:
        return [first, last]
    control = (first + last) / 2 + (last - first).rotate(90) * bend * 2
    shares = [step / 14 for step in range(15)]
    return [first.lerp(control, share).lerp(control.lerp(last, share), share) for share in shares]


def rounded(points: Sequence[Point], radius: float) -> list[Vector2]:
    """A path with its corners eased."""
    path = [Vector2(point) for point in points]
    eased = path[:1]
    for before, corner, after in zip(path, path[1:], path[2:], strict=False):
        if abs((corner - before).cross(after - corner)) > 1:
            start, end = corner.move_towards(before, radius), corner.move_towards(after, radius)
            shares = [step / 4 for step in range(5)]
            eased += [
                start.lerp(corner, each).lerp(corner.lerp(end, each), each) for each in shares
            ]
    return eased + path[-1:]


def length(path: Sequence[Vector2]) -> float:
    return sum(start.distance_to(end) for start, end in pairwise(path))


def stretch(path: Sequence[Vector2], begin: float, finish: float) -> list[Vector2]:
    """The part of a path between two distances along it."""
    part: list[Vector2] = []
    gone = 0.0
    for start, end in pairwise(path):
        step = start.distance_to(end)
        if step and gone + step >= begin and gone <= finish:
            part = part or [start.move_towards(end, max(0.0, begin - gone))]
            part.append(start.move_towards(end, finish - gone))
        gone += step
    return part


def along(path: Sequence[Vector2], share: float) -> Vector2:
    return (stretch(path, 0, length(path) * share) or path)[-1]


def _dashes(path: Sequence[Vector2], dash: float) -> Iterator[list[Vector2]]:
    total = length(path)
    period = max(dash * 2, total / 80)
    for index in range(math.ceil(total / period)):
        yield stretch(path, index * period, index * period + period * 0.5)


def arrow(
    canvas: Canvas, path: Sequence[Vector2], tone: Tone, head: str = "arrow", weight: float = 1
) -> None:
    """An arrow along a path, on a dark casing. Ghosts and faint ones are dashed."""
    colour, width = theme.TONES[tone], max(1.2, _WIDTHS.get(tone, 3) * weight)
    head_size = {"arrow": 5 + width * 2, "ring": 3 + width * 1.5}.get(head, 0)
    shaft = stretch(path, 0, max(0.01, length(path) - head_size * 0.9))
    if len(shaft) < 2 or (shaft[-1] == path[-1] != path[-2] and head != "none"):
        return
    strokes = list(_dashes(shaft, 2.5 + width)) if tone in ("ghost", "faint") else [shaft]
    casing = () if tone == "faint" else ((theme.INK, _CASING),)
    for ink, grow in (*casing, (colour, 0)):
        for stroke in strokes:
            canvas.line(stroke, ink, width + 2 * grow)
        if head == "ring":
            canvas.circle(
                shaft[-1].lerp(path[-1], 0.5), head_size / 2 + grow, theme.INK, ink, width
            )
        elif head == "arrow" and shaft[-1] != path[-1]:
            way = (path[-1] - shaft[-1]).normalize()
            base, side = path[-1] - way * (head_size + grow), way.rotate(90)
            spread = side * (head_size * 0.5 + grow * 1.6)
            canvas.polygon([path[-1] + way * grow * 1.8, base + spread, base - spread], ink)


def badge_size(text: str, tone: Tone) -> tuple[float, float]:
    if tone == "plain":
        return min(150, lettering.width(text, theme.SMALL)) + 10, 17
    return min(260, lettering.width(text, theme.BADGE)) + 16, 21


def badge(canvas: Canvas, rect: FRect, text: str, tone: Tone, towards: Point | None = None) -> None:
    """A label in a rectangle of `badge_size`. A chosen one has a tip that points `towards`."""
    fill, edge, ink = _BADGES.get(tone, ("#12141AE6", "", theme.TEXT))
    canvas.box(rect.inflate(2, 2), "#12141A70", 6)
    if towards is not None and tone == "chosen":
        inner = (
            rect.inflate(-12, -2)
            if abs(towards[1] - rect.centery) > rect.h
            else rect.inflate(-2, -12)
        )
        root = Vector2(
            min(inner.right, max(inner.left, towards[0])),
            min(inner.bottom, max(inner.top, towards[1])),
        )
        if (way := Vector2(towards) - root).length() > 1:
            way.scale_to_length(6)
            canvas.polygon([root + way, root + way.rotate(100), root - way.rotate(80)], fill)
    canvas.box(rect, fill, 5, edge)
    style = theme.SMALL if tone == "plain" else theme.BADGE
    canvas.text(text, rect.center, style, ink, "centre", rect.width - 8)
