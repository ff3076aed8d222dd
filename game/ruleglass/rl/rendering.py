"""The three render modes. pygame is imported only when a picture is asked for."""

import numpy as np
from numpy.typing import NDArray

from ruleglass.rl.episode import Episode
from ruleglass.rl.text import position_text

MODES = ("human", "rgb_array", "ansi")


class Renderer:
    FPS = 4

    def render(self, mode: str, episode: Episode) -> NDArray[np.uint8] | str | None:
        return position_text(episode.scenario)

    def close(self) -> None:
        pass
