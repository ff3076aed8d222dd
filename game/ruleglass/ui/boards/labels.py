"""Finds room on a board for badges and names, so that they cover as little as can be."""

from pygame import FRect, Vector2

from ruleglass.scene.marks import Tone
from ruleglass.ui.paint import signs
from ruleglass.ui.paint.canvas import Canvas, around

# Above, below, right, left, then the corners.
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -1), (-0.8, -1), (0.8, 1), (-0.8, 1))


class Labels:
    def __init__(self, canvas: Canvas, bounds: FRect) -> None:
        self._canvas, self._bounds = canvas, bounds.inflate(-4, -4)
        self._rects: list[FRect] = []
        self._costs: list[float] = []

    def keep_clear(self, rect: FRect, cost: float) -> None:
        """Covering a point of this rectangle is this bad."""
        self._rects.append(rect)
        self._costs.append(cost)

    def _cost(self, rect: FRect) -> float:
        covered = ((rect.clip(self._rects[i]), i) for i in rect.collidelistall(self._rects))
        return sum(part.width * part.height * self._costs[index] for part, index in covered)

    def put(
        self, text: str, tone: Tone, at: Vector2, reach: float, most_cost: float = 1e12
    ) -> None:
        """A label about `reach` from a point, unless even the best spot costs over `most_cost`."""
        if not self._bounds.inflate(reach, reach).collidepoint(at):
            return
        width, height = signs.badge_size(text, tone)
        reach += 5 if tone == "chosen" else 1
        spots = [
            around(at + (x * (reach + width / 2), y * (reach + height / 2)), width, height)
            for x, y in _WAYS
        ]
        spots = [spot.clamp(self._bounds) for spot in spots]
        cost, index = min(
            (self._cost(spot) + index * 12, index) for index, spot in enumerate(spots)
        )
        if cost <= most_cost:
            signs.badge(self._canvas, spots[index], text, tone, at)
            self.keep_clear(spots[index].inflate(4, 4), 12)
