"""The paths of arrows on a card table: from edge to edge, and between the cards in their way."""

from collections.abc import Sequence

from pygame import FRect, Vector2

from ruleglass.scene.marks import Arrow
from ruleglass.ui.boards.card_layout import Laid, SeatLayout, TableLayout

Path = list[Vector2]


def route(arrows: Sequence[Arrow], layout: TableLayout) -> list[tuple[Arrow, Path]]:
    """Arrows that share a target end side by side on it, in the order of their tails."""
    drawn = [
        (arrow, tail, head)
        for arrow in arrows
        if len(arrow.through) > 1
        and (tail := layout.rect_of(arrow.through[0]))
        and (head := layout.rect_of(arrow.through[-1]))
    ]
    paths = []
    for arrow, tail, head in drawn:
        rivals = sorted({each.centerx for _, each, other in drawn if other == head})
        lane = (rivals.index(tail.centerx) + 0.5) / len(rivals) - 0.5
        target = layout.cards.get(arrow.through[-1])
        if target and target.kind == "hero":
            paths.append((arrow, _to_hero(tail, target, layout.seat_of(target))))
        elif target is None and abs(head.centerx - tail.centerx) > head.width:
            paths.append((arrow, _into_side(tail, head, layout.size)))
        else:
            paths.append((arrow, _across(tail, head, lane, layout.size)))
    return paths


def _sweep(start: Vector2, end: Vector2, arrival: Vector2 | None = None) -> Path:
    """A curve that leaves upright, and arrives upright or else heading along `arrival`."""
    rise = Vector2(0, (end.y - start.y) * 0.55)
    second, third = start + rise, end - (arrival * rise.length() if arrival else rise)
    return [
        start * (1 - t) ** 3
        + second * 3 * t * (1 - t) ** 2
        + third * 3 * t**2 * (1 - t)
        + end * t**3
        for t in (step / 20 for step in range(21))
    ]


def _exit(tail: FRect, head: FRect, size: float) -> Vector2:
    """The middle of the edge that faces the target."""
    below = head.centery > tail.centery
    return Vector2(tail.centerx, tail.bottom + 3 * size if below else tail.top - 3 * size)


def _across(tail: FRect, head: FRect, lane: float, size: float) -> Path:
    way, start = 1 if head.centery > tail.centery else -1, _exit(tail, head, size)
    end = Vector2(head.centerx + lane * head.width * 0.8, head.centery - way * head.height / 2)
    end.y -= way * 6 * size
    return _sweep(start, end, (end - start + (0, way * 90 * size)).normalize())


def _into_side(tail: FRect, head: FRect, size: float) -> Path:
    """To an empty place, from the side."""
    side = 1 if head.centerx > tail.centerx else -1
    end = Vector2(head.centerx - side * head.width * 0.3, head.centery)
    return _sweep(_exit(tail, head, size), end, Vector2(side, 0))


def _to_hero(tail: FRect, hero: Laid, seat: SeatLayout) -> Path:
    way, size, row = -seat.inward, hero.size, seat.row
    start = _exit(tail, hero.rect, size)
    path = [start]
    if seat.seat.row and (row.first.y - start.y) * way > 0:
        gaps = [row.centre(index).x - row.pitch / 2 for index in range(len(seat.seat.row) + 1)]
        x = min(gaps, key=lambda x: abs(x - start.x) + 1.5 * abs(x - hero.centre.x))
        reach = way * seat.gap.height / 2
        path = [*_sweep(start, Vector2(x, row.first.y - reach)), Vector2(x, row.first.y + reach)]
    slant = max(-1.0, min(1.0, (path[-1].x - hero.centre.x) / (260 * size))) * 1.2
    outward = Vector2(slant, -way).normalize()
    end = hero.centre + outward * (hero.rect.width / 2 + 7 * size)
    return path[:-1] + _sweep(path[-1], end, -outward)
