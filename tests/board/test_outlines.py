from itertools import product

from ruleglass.board.grid import Grid
from ruleglass.board.layout import Layout
from ruleglass.board.outlines import outline_of

SQUARES = Layout(Grid(5, 5), 10, 10)


def test_two_neighbours_are_one_shape_of_six_sides():
    outline = outline_of(SQUARES, frozenset({(0, 0), (1, 0)}))
    (loop,) = outline.loops
    assert loop[0] == loop[-1]
    assert sorted(loop[1:]) == [*product((0, 10, 20), (0, 10))]
    assert outline.solids == [loop]


def test_a_ring_has_an_inner_loop_and_its_hole_is_not_filled():
    ring = frozenset(product(range(3), range(3))) - {(1, 1)}
    outline = outline_of(SQUARES, ring)
    assert sorted(len(loop) - 1 for loop in outline.loops) == [4, 12]
    assert {min(solid) for solid in outline.solids} == {(10 * x, 10 * y) for x, y in ring}
