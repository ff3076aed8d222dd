from hypothesis import given
from hypothesis import strategies as st

from ruleglass.board.grid import Grid
from ruleglass.board.paths import Paths, Ruler

FAR = 10**6


def paths_over(*rows):
    costs = [int(digit) for row in rows for digit in row]
    return Paths(Grid(len(rows[0]), len(rows)), costs.__getitem__)


@st.composite
def boards(draw):
    shape = draw(st.sampled_from(["square", "hex", "staggered"]))
    stagger = draw(st.sampled_from("xy")), draw(st.sampled_from(["odd", "even"]))
    grid = Grid(draw(st.integers(1, 6)), draw(st.integers(1, 6)), shape, *stagger, (-3, 2))
    cost = st.sampled_from([0, 1, 1, 1, 2, 3])
    return grid, draw(st.lists(cost, min_size=grid.size, max_size=grid.size))


def plain_costs(grid, costs, start, stops=()):
    """By relaxing every edge until nothing changes."""
    best = {start: 0}
    for _ in range(grid.size):
        for tile, spent in list(best.items()):
            for beyond in grid.neighbours[tile] if tile == start or tile not in stops else ():
                if costs[beyond] and spent + costs[beyond] < best.get(beyond, FAR):
                    best[beyond] = spent + costs[beyond]
    return best


def test_a_range_spends_its_budget_on_entering_tiles():
    assert paths_over("91213").reach(0, 4).costs == {0: 0, 1: 1, 2: 3, 3: 4}


def test_a_blocked_tile_is_walked_round():
    assert paths_over("111", "111").reach(0, 4, blocked={1}).path_to(2) == [0, 3, 4, 5, 2]


def test_a_stop_is_entered_but_left_only_at_the_start():
    assert paths_over("1111").reach(0, 3, stops={0, 2}).costs == {0: 0, 1: 1, 2: 2}


def test_the_last_step_costs_one_even_onto_a_wall():
    assert paths_over("1230").nearest([0], 3) == (0, 6)


def test_of_equally_near_tiles_the_first_given_wins():
    paths = paths_over("11111")
    assert (paths.nearest([4, 0], 2).tile, paths.nearest([0, 4], 2).tile) == (4, 0)


def test_a_walled_off_goal_has_no_path_and_no_cost_is_asked_twice():
    asked = []
    grid = Grid(30, 30)
    paths = Paths(grid, lambda tile: asked.append(tile) or int(tile not in (1, 30)))
    assert paths.nearest([899], 0) is None
    assert paths.nearest([450, 451], 0) is None
    assert len(asked) == len(set(asked))


def test_a_short_way_across_a_large_map_looks_at_little_of_it():
    asked = []
    paths = Paths(Grid(200, 200), lambda tile: asked.append(tile) or 1)
    assert paths.nearest([0], 30 * 200 + 30) == (0, 60)
    assert len(asked) < 200


def test_a_long_detour_is_still_found():
    paths = Paths(Grid(80, 80), lambda tile: int(tile % 80 != 40 or tile >= 79 * 80))
    assert paths.nearest([39], 41) == (39, 79 + 2 + 79)


@given(boards(), st.data())
def test_a_range_agrees_with_a_plain_search(board, data):
    grid, costs = board
    tiles = st.integers(0, grid.size - 1)
    start, budget, stops = data.draw(
        st.tuples(tiles, st.integers(0, 8), st.sets(tiles, max_size=4))
    )
    reach = Paths(grid, costs.__getitem__).reach(start, budget, stops=stops)
    expected = plain_costs(grid, costs, start, stops)
    assert reach.costs == {tile: cost for tile, cost in expected.items() if cost <= budget}
    for tile, cost in reach.costs.items():
        assert sum(costs[each] for each in reach.path_to(tile)[1:]) == cost


@given(boards(), st.data())
def test_the_nearest_tile_agrees_with_a_plain_search(board, data):
    grid, costs = board
    tile = st.integers(0, grid.size - 1)
    goal, tiles = data.draw(st.tuples(tile, st.lists(tile, max_size=5, unique=True)))
    last_step_is_one = [1 if each == goal else cost for each, cost in enumerate(costs)]
    ways = [(each, plain_costs(grid, last_step_is_one, each).get(goal)) for each in tiles]
    paths = Paths(grid, costs.__getitem__)
    found = [way for way in ways if way[1] is not None]
    nearest = min(found, key=lambda way: way[1], default=None)
    assert paths.nearest(tiles, goal) == nearest
    assert [paths.connected(each, goal) for each in tiles] == [way in found for way in ways]
    assert paths.nearest(tiles, goal) == nearest


@given(boards())
def test_the_ruler_agrees_with_the_grid(board):
    grid, _ = board
    expected = [grid.distance(grid.cell(0), grid.cell(tile)) for tile in range(grid.size)]
    assert Ruler(grid).distances(0, range(grid.size)) == expected
    assert [Ruler(grid).distance(tile, 0) for tile in range(grid.size)] == expected
