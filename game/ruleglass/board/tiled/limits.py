"""How large a map may be. Past a limit, the refusal is quick and names it."""

from collections import Counter
from typing import Literal

from ruleglass.board.grid import MOST_CELLS_A_SIDE
from ruleglass.core.errors import InputError, Problem

MOST_FILE_BYTES = 16 << 20
MOST_ENTITY_BYTES = 1 << 20
MOST_ENTITIES = 100
MOST_IMAGE_SIDE = 16384
MOST_IMAGE_PIXELS = 8192 * 8192
MOST_TILE_SIDE = 4096

Counted = Literal[
    "bytes in the map, its tilesets and its templates",
    "elements",
    "layers",
    "cells of layer data",
    "cells in all layers",
    "different tiles",
    "cells covered by outsized tiles",
    "tilesets",
    "tiles described in tilesets",
    "objects",
    "properties",
    "pixels in all images",
]

MOST: dict[Counted, int] = {
    "bytes in the map, its tilesets and its templates": 2 * MOST_FILE_BYTES,
    "elements": 1_500_000,
    "layers": 1000,
    "cells of layer data": 64 * MOST_CELLS_A_SIDE**2,
    "cells in all layers": 64 * MOST_CELLS_A_SIDE**2,
    "different tiles": 2 * MOST_CELLS_A_SIDE**2,
    "cells covered by outsized tiles": 256 * MOST_CELLS_A_SIDE**2,
    "tilesets": 1000,
    "tiles described in tilesets": 100_000,
    "objects": 50_000,
    "properties": 500_000,
    "pixels in all images": 100_000_000,
}


class PastLimitError(InputError):
    """Ends the reading at once, where another mistake lets it go on to find the rest."""


def past_limit(limit: str, place: str = "", line: int | None = None) -> PastLimitError:
    return PastLimitError(Problem(place, f"it is past the limit of {limit}", line=line))


class Budget:
    """Counts what a map and the files that it names add up to."""

    def __init__(self) -> None:
        self._spent: Counter[Counted] = Counter()

    def left(self, what: Counted) -> int:
        return MOST[what] - self._spent[what]

    def spend(self, what: Counted, amount: int = 1) -> None:
        self._spent[what] += amount
        if self._spent[what] > MOST[what]:
            raise past_limit(f"{MOST[what]:,} {what}")
