"""The three render modes. pygame is imported only when a picture is asked for."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ruleglass.rl.episode import Episode
from ruleglass.rl.text import position_text

if TYPE_CHECKING:
    from ruleglass.ui.viewer import Viewer

MODES = ("human", "rgb_array", "ansi")


class Renderer:
    FPS = 4

    def __init__(self) -> None:
        self._viewer: Viewer | None = None

    def render(self, mode: str, episode: Episode) -> NDArray[np.uint8] | str | None:
        scenario = episode.scenario
        if mode == "ansi":
            return position_text(scenario)
        from pygame import surfarray

        from ruleglass.ui.viewer import Viewer

        self._viewer = self._viewer or Viewer()
        picture = self._viewer.picture(scenario, episode.taken)
        if mode == "rgb_array":
            return np.ascontiguousarray(surfarray.array3d(picture).swapaxes(0, 1), np.uint8)
        self._viewer.show(picture, scenario.ruleset.title, self.FPS)
        return None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()
