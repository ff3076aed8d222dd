"""Finds room on a board for badges and names, so that they cover as little as can be."""

from pygame import FRect, Vector2

from ruleglass.scene.marks import Tone
from ruleglass.ui.paint import signs, theme
from ruleglass.ui.paint.canvas import Canvas, around

# Above, below, right, left, then the corners.
_WAYS = ((0, -1), (0, 1), (1, 0), (-1, 0), (0.8, -1), (-0.8, -1), (0.8, 1), (-0.8, 1))
_STANDOFFS = (0, 26, 52)
_COST_OF_DISTANCE = 40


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
        best: tuple[float, FRect, float] | None = None
        # A name must touch its piece. A badge may stand off, on a line, where it is crowded.
        for away in _STANDOFFS[: 1 if tone == "plain" else None]:
            for index, (x, y) in enumerate(_WAYS):
                shift = (x * (reach + away + width / 2), y * (reach + away + height / 2))
                spot = around(at + shift, width, height).clamp(self._bounds)
                cost = self._cost(spot) + index * 12 + away * _COST_OF_DISTANCE
                best = best if best and best[0] <= cost else (cost, spot, away)
            if best and best[0] < _STANDOFFS[1] * _COST_OF_DISTANCE:
                break
        if best and best[0] <= most_cost:
            self._draw(text, tone, at, reach, *best[1:])

    def _draw(
        self, text: str, tone: Tone, at: Vector2, reach: float, spot: FRect, away: float
    ) -> None:
        if away:
            nearest = Vector2(around(at, 0).clamp(spot.inflate(-8, -8)).center)
            self._canvas.line([at.move_towards(nearest, reach - 4), nearest], theme.TONES[tone])
        signs.badge(self._canvas, spot, text, tone, None if away else at)
        self.keep_clear(spot.inflate(4, 4), 12)
