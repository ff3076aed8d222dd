"""A small random generator whose whole state is one integer, kept in the position."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

STATES = 1 << 53  # A saved state is then exact in TOML, and in every reader of JSON.
_MASK = (1 << 64) - 1
_STRIDE = 0x9E3779B97F4A7C15 % STATES | 1


def seeded(*parts: int | str) -> int:
    """A generator's state, hashed from a seed and any labels. The same in every process."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % STATES


class Dice:
    """SplitMix64's mixer over a counter. A game with its own generator overrides `below`."""

    def __init__(self, state: int) -> None:
        self.state = state

    def below(self, sides: int) -> int:
        """A whole number from 0 to `sides - 1`."""
        mixed = self.state = (self.state + _STRIDE) % STATES
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
        return (mixed ^ mixed >> 31) * sides >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        return self.below(1 << 30) < probability * (1 << 30)

    def pick(self, items: Iterable[T]) -> T:
        listed = items if isinstance(items, list | tuple) else list(items)
        return listed[self.below(len(listed))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
