import pytest

from ruleglass.board.grid import Grid

GRIDS = [Grid(7, 6, origin=(-3, -1))] + [
    Grid(7, 6, shape, axis, index, (-3, -1))
    for shape in ("hex", "staggered")
    for axis in "xy"
    for index in ("odd", "even")
]


@pytest.mark.parametrize(
    ("grid", "neighbours"),
    [
        (Grid(5, 5), {(2, 0), (1, 1), (3, 1), (2, 2)}),
        (Grid(5, 5, "hex", "y", "odd"), {(2, 0), (3, 0), (1, 1), (3, 1), (2, 2), (3, 2)}),
        (Grid(5, 5, "hex", "y", "even"), {(1, 0), (2, 0), (1, 1), (3, 1), (1, 2), (2, 2)}),
        (Grid(5, 5, "hex", "x", "odd"), {(1, 0), (1, 1), (2, 0), (2, 2), (3, 0), (3, 1)}),
        (Grid(5, 5, "hex", "x", "even"), {(1, 1), (1, 2), (2, 0), (2, 2), (3, 1), (3, 2)}),
        (Grid(5, 5, "staggered", "y", "odd"), {(2, 0), (3, 0), (2, 2), (3, 2)}),
    ],
)
def test_the_neighbours_of_column_2_row_1(grid, neighbours):
    assert set(grid.around((2, 1))) == neighbours


@pytest.mark.parametrize("grid", GRIDS)
def test_distance_counts_steps_and_within_agrees(grid):
    steps = {(0, 1): 0}
    for distance in range(1, 16):
        steps = {other: distance for cell in steps for other in grid.around(cell)} | steps
    cells = [grid.cell(index) for index in range(grid.size)]
    assert [grid.distance((0, 1), cell) for cell in cells] == [steps[cell] for cell in cells]
    assert sorted(grid.within((0, 1), 2, 3)) == sorted(
        cell for cell in cells if 2 <= steps[cell] <= 3
    )
    assert sorted(grid.within((0, 1), 0, 999)) == sorted(cells)


def test_indexes_count_row_by_row_from_the_origin_and_stop_at_the_edge():
    grid = Grid(3, 2, origin=(-1, 5))
    assert (grid.index((0, 6)), grid.cell(2), (2, 5) in grid) == (4, (1, 5), False)
    assert sorted(grid.neighbours[2]) == [1, 5]
