import pytest

from ruleglass.board.grid import Grid
from ruleglass.board.layout import Layout
from tests.board.test_grid import GRIDS

LAYOUTS = [Layout(grid, 40, 32, 12 if grid.shape == "hex" else 0) for grid in GRIDS]
LAYOUTS.append(Layout(GRIDS[0], 40, 32, isometric_rows=9))


def cells_of(layout):
    return [layout.grid.cell(index) for index in range(layout.grid.size)]


@pytest.mark.parametrize(
    ("layout", "corner"),
    [
        (Layout(Grid(5, 5), 40, 32), (120, 64)),
        (Layout(Grid(5, 5, "hex", "x", "odd"), 40, 32, 12), (78, 80)),
        (Layout(Grid(5, 5, "hex", "x", "even"), 40, 32, 12), (78, 64)),
        (Layout(Grid(5, 5, "hex", "y", "odd"), 40, 32, 12), (120, 44)),
        (Layout(Grid(5, 5, "hex", "y", "even"), 40, 32, 12), (140, 44)),
        (Layout(Grid(5, 5), 40, 32, isometric_rows=5), (100, 80)),
    ],
)
def test_where_tiled_puts_column_3_row_2(layout, corner):
    assert layout.corner((3, 2)) == corner


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_click_just_inside_any_corner_of_a_cell_finds_it(layout):
    for cell in cells_of(layout):
        x, y = layout.centre(cell)
        assert {layout.cell_at((x + dx * 0.97, y + dy * 0.97)) for dx, dy in layout.outline} == {
            cell
        }


@pytest.mark.parametrize("layout", LAYOUTS)
def test_cells_that_share_a_side_are_neighbours(layout):
    for cell in (0, 0), (-1, 1):
        assert sorted(each for each, _, _ in layout.edges(cell)) == sorted(layout.grid.around(cell))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_bounds_are_the_box_around_every_cell(layout):
    xs, ys = zip(*map(layout.corner, cells_of(layout)), strict=True)
    assert layout.bounds == (min(xs), min(ys), max(xs) - min(xs) + 40, max(ys) - min(ys) + 32)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_span_holds_every_cell_under_a_box(layout):
    x, y = layout.centre((0, 1))
    columns, rows = layout.span((x - 25, y - 20, 50, 40))
    under = {
        layout.cell_at((x + dx, y + dy)) for dx in range(-25, 26, 2) for dy in range(-20, 21, 2)
    }
    assert all(cell[0] in columns and cell[1] in rows for cell in under if cell in layout.grid)
