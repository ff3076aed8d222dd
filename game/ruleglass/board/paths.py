"""Path finding over a grid's flat indices, which are called tiles here."""

from collections.abc import Callable, Container, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from ruleglass.board.grid import Grid

_PATIENCE = 2000
"""How many tiles a search visits before it pays for labelling the map's connected regions."""


class Ruler(dict[int, tuple[int, int]]):
    """Distances between tiles, in steps. It holds the lattice point of each tile met so far."""

    def __init__(self, grid: Grid) -> None:
        super().__init__()
        self._grid = grid
        self._is_hex = grid.shape == "hex"

    def __missing__(self, tile: int) -> tuple[int, int]:
        point = self[tile] = self._grid.to_lattice(self._grid.cell(tile))
        return point

    def distance(self, start: int, end: int) -> int:
        (q1, r1), (q2, r2) = self[start], self[end]
        if self._is_hex:
            return (abs(q1 - q2) + abs(r1 - r2) + abs(q1 + r1 - q2 - r2)) // 2
        return abs(q1 - q2) + abs(r1 - r2)

    def distances(self, start: int, ends: Iterable[int]) -> list[int]:
        """As `distance` for each of `ends`, but several times as fast."""
        q1, r1 = self[start]
        points = map(self.__getitem__, ends)
        if self._is_hex:
            both = q1 + r1
            return [(abs(q1 - q) + abs(r1 - r) + abs(both - q - r)) // 2 for q, r in points]
        return [abs(q1 - q) + abs(r1 - r) for q, r in points]


class Reach(NamedTuple):
    """The tiles that a mover can get to, its own included."""

    costs: dict[int, int]
    came_from: dict[int, int]

    def path_to(self, tile: int) -> list[int]:
        """A cheapest way there, from the start."""
        path = [tile]
        while path[-1] in self.came_from:
            path.append(self.came_from[path[-1]])
        return path[::-1]


class Nearest(NamedTuple):
    tile: int
    cost: int


class Paths:
    """The ways across a grid for one kind of mover.

    `entry_cost` gives the cost of entering a tile, or 0 if it cannot be entered. It is asked
    once for each tile that a search meets, so a large map costs only what is visited.
    """

    def __init__(self, grid: Grid, entry_cost: Callable[[int], int]) -> None:
        self._neighbours = grid.neighbours
        self._ruler = Ruler(grid)
        self._costs = _Costs(entry_cost)
        self._regions: dict[int, int] = {}

    def reach(
        self, start: int, budget: int, blocked: Container[int] = (), stops: Container[int] = ()
    ) -> Reach:
        """Where `budget` leads. `blocked` tiles cannot be entered, and `stops` cannot be left."""
        neighbours, entry = self._neighbours, self._costs
        costs, came_from = {start: 0}, {}
        buckets: list[list[int]] = [[start], *([] for _ in range(budget))]
        for spent, bucket in enumerate(buckets[:budget]):
            for tile in bucket:
                if spent and tile in stops:
                    continue
                for beyond in neighbours[tile]:
                    # A tile costs the same from any side, so the first way in is the cheapest.
                    if beyond in costs or beyond in blocked:
                        continue
                    if spent < (total := spent + entry[beyond]) <= budget:
                        costs[beyond], came_from[beyond] = total, tile
                        buckets[total].append(beyond)
        return Reach(costs, came_from)

    def connected(self, start: int, goal: int) -> bool:
        """Whether there is a path. Its two ends may be tiles that cannot be entered."""
        if start == goal or goal in self._neighbours[start]:
            return True
        if not self._regions and self._search([start], goal, is_hasty=True):
            return True
        return self._share_a_region(start, goal)

    def _share_a_region(self, start: int, goal: int) -> bool:
        return not self._regions_around(start).isdisjoint(self._regions_around(goal))

    def nearest(self, tiles: Sequence[int], goal: int) -> Nearest | None:
        """The first of `tiles` with the least path cost to `goal`, if any has a path.

        A path costs the entry of each tile between its ends, and 1 for the last step whatever
        is there. It is therefore the same in both directions.
        """
        found = None if self._regions else self._search(tiles, goal, is_hasty=True)
        return found or self._search(tiles, goal, is_hasty=False)

    def _search(self, tiles: Sequence[int], goal: int, *, is_hasty: bool) -> Nearest | None:
        """A hasty search needs no regions, and may give up."""
        neighbours, entry, distance = self._neighbours, self._costs, self._ruler.distance
        # A* from all the tiles at once. Entries: estimate, whose path, distance left, tile.
        lefts = self._ruler.distances(goal, tiles)
        queue = [(left, origin, left, tiles[origin]) for origin, left in enumerate(lefts)]
        heapify(queue)
        done: set[int] = set()
        while queue and not (is_hasty and len(done) > _PATIENCE):
            estimate, origin, left, tile = heappop(queue)
            if left <= 1:
                return Nearest(tiles[origin], estimate)
            spent = estimate - left
            if tile in done or not (spent or is_hasty or self._share_a_region(tile, goal)):
                continue
            done.add(tile)
            for beyond in neighbours[tile]:
                if beyond not in done and (cost := entry[beyond]):
                    left = distance(beyond, goal)
                    heappush(queue, (spent + cost + left, origin, left, beyond))
        return None

    def _regions_around(self, tile: int) -> set[int]:
        return {self._region(each) for each in self._neighbours[tile] if self._costs[each]}

    def _region(self, tile: int) -> int:
        """A label shared by all the enterable tiles that are joined to this one."""
        if tile not in self._regions:
            neighbours, entry = self._neighbours, self._costs
            region, edge = {tile: tile}, [tile]
            while edge:
                for beyond in neighbours[edge.pop()]:
                    if beyond not in region and entry[beyond]:
                        region[beyond] = tile
                        edge.append(beyond)
            self._regions.update(region)
        return self._regions[tile]


class _Costs(dict[int, int]):
    def __init__(self, entry_cost: Callable[[int], int]) -> None:
        super().__init__()
        self._entry_cost = entry_cost

    def __missing__(self, tile: int) -> int:
        cost = self[tile] = self._entry_cost(tile)
        return cost
