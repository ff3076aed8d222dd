"""Each test of a capitulation, on both sides of its bound, worked by hand.

Mali counts as 200 × 120% = 240. Mongolia counts as 2 × 900 × 54 // 68 = 1429.
"""

import pytest

from ruleglass.core.trace import Check, walk
from tests.rulesets.civ4.helpers import ROME, checks, peaces, scenario, team, war

MALI = team("mali", "Mansa Musa", 4, 22, 55, 200)
MONGOLIA = team("mongolia", "Genghis Khan", 11, 80, 190, 900, techs=["Feudalism"])
NEIGHBOUR = [{"team": "rome", "toward": "mali", "land_target": True}]


def rout(mali=None, mongolia=None, *others, success=(54, 14), turns=16, wars=(), **keys):
    teams = [MALI | (mali or {}), MONGOLIA | (mongolia or {}), *others]
    wars = [war("mongolia", "mali", "total", success, turns), *wars]
    return scenario(teams=teams, wars=wars, rolls={"deal": 1, "make_peace": 1}, **keys)


def denial(*teams, **keys):
    """The test that denied it, or None."""
    game = rout(*teams, **keys)
    if ("mongolia", "capitulation") in peaces(game):
        return None
    nodes = walk(game.decide().trace.children)
    return next(node.rule.id for node in nodes if isinstance(node, Check) and not node.held)


def test_it_needs_no_roll_but_the_gates_of_a_deal():
    assert denial(turns=11) is None
    assert denial(turns=10) == "long_enough_to_deal"


def test_it_is_the_master_that_must_know_feudalism():
    assert denial({"techs": ["Feudalism"]}, {"techs": []}) == "knows_feudalism"


def test_a_treaty_or_a_lock_with_the_masters_enemy_bars_it():
    keys = {"wars": [war("mongolia", "rome")], "turn": 5}
    treaties = [{"treaties": [{"sides": ["mali", "rome"], "until": until}]} for until in (5, 6)]
    assert denial({}, {}, ROME, state=treaties[0], **keys) is None
    assert denial({}, {}, ROME, state=treaties[1], **keys) == "war_possible"
    locked = [{"team": "mali", "toward": "rome", "locked": True}]
    assert denial({}, {}, ROME, relations=locked, **keys) == "war_possible"


def test_a_war_that_it_cannot_leave_bars_it():
    assert denial({}, {}, ROME, wars=[war("rome", "mali")]) is None
    assert denial({}, {}, ROME, wars=[war("rome", "mali", locked=True)]) == "peace_possible"


def test_it_fears_a_stronger_neighbour_at_war_with_the_master():
    keys = {"wars": [war("mongolia", "rome")], "relations": NEIGHBOUR}
    assert denial({}, {}, ROME | {"power": 200}, **keys) is None
    assert denial({}, {}, ROME | {"power": 201}, **keys) == "safe_master"


@pytest.mark.parametrize(
    ("land", "population", "denied"), [(95, 40, "smaller"), (94, 40, None), (95, 39, None)]
)
def test_it_must_be_under_half_in_land_or_in_people(land, population, denied):
    assert denial({"land": land, "population": population}) == denied


def test_its_weighted_power_must_be_at_most_the_average():
    assert denial(world_average_power=240) is None
    assert denial(world_average_power=239) == "below_average"
    assert denial({"vassal_power_modifier": 50}, world_average_power=380) is None
    assert denial({"vassal_power_modifier": 50}, world_average_power=379) == "below_average"
    assert checks(rout({}, {}, ROME))["below_average"].values["average"] == 466


def test_neighbours_raise_the_average():
    def average(rome, **keys):
        game = rout({}, {}, ROME | rome, relations=NEIGHBOUR, world_average_power=100, **keys)
        return checks(game)["below_average"].values["average"]

    assert average({"power": 200}) == 100
    assert average({"power": 300}) == 120  # 2 × 100 × 300 // 500
    assert average({"power": 200}, wars=[war("rome", "mali")]) == 550  # 100 × 1100 // 200
    assert average({"power": 300}, wars=[war("rome", "mali")]) == 660


def test_it_must_be_at_most_two_thirds_of_the_master():
    assert denial({}, {"power": 227}, world_average_power=500) is None  # 454 × 54 // 68 = 360
    assert denial({}, {"power": 226}, world_average_power=500) == "outmatched"  # 358


def test_the_masters_power_is_weighted_by_success_and_by_hatred():
    def master(*others, **keys):
        return checks(rout({}, {}, *others, **keys))["outmatched"].values["master"]

    assert master(success=[40, 0]) == 1440  # Each success counts as at least 10.
    assert master(ROME, wars=[war("rome", "mali", success=[54, 0])]) == 1429
    assert master(ROME, wars=[war("rome", "mali", success=[76, 0])]) == 1080  # 14 grows by 22.
    hatred = {"team": "mali", "toward": "mongolia"}
    assert master(relations=[hatred | {"attitude": -2}]) == 1429
    assert master(relations=[hatred | {"attitude": "annoyed"}]) == 1071
    worse = {"team": "mali", "toward": "rome", "attitude": "furious"}
    assert master(ROME, relations=[hatred | {"attitude": -3}, worse]) == 1429


def test_it_holds_on_with_over_three_quarters_of_a_victory():
    victory = {"land_percent": 40, "world_land": 300}
    assert denial({"land": 90}, victory=victory) is None
    assert denial({"land": 91}, victory=victory) == "no_victory"
    victory = {"population_percent": 40, "world_population": 100}
    assert denial({"population": 30}, victory=victory) is None
    assert denial({"population": 31}, victory=victory) == "no_victory"


def test_the_master_must_lead_by_forty():
    assert denial(success=[54, 14]) is None
    assert denial(success=[53, 14]) == "behind"


@pytest.mark.parametrize(("cities", "lead"), [(1, 10), (3, 30), (4, 40), (9, 40)])
def test_mended_the_lead_is_ten_a_city_up_to_forty(cities, lead):
    flags = {"capitulation_lead_ignores_size": False}
    assert denial({"cities": cities}, success=[14 + lead, 14], flags=flags) is None
    assert denial({"cities": cities}, success=[13 + lead, 14], flags=flags) == "behind"


def test_a_colony_skips_to_the_last_test():
    assert denial({"power": 2000}) == "below_average"
    assert denial({"power": 2000, "parent": "mongolia"}) is None


def test_the_new_vassal_frees_its_own_joins_its_masters_wars_and_leaves_the_rest():
    others = [ROME, ROME | {"id": "gaul"}, team("ghana", "Asoka", 1, 2, 9, 5, master="mali")]
    wars = [war("mongolia", "rome"), war("gaul", "mali")]
    after = rout({}, {}, *others, wars=wars).decide().after
    assert (after.teams["mali"].master, after.teams["ghana"].master) == ("mongolia", None)
    assert after.enemies("mali") == ["rome", "ghana"]  # Ghana was freed before the peace.
    assert after.stances["mali", "rome"].plan == "dogpile"
    assert not after.stances["mali", "mongolia"].treaty_until


def test_an_enemy_of_both_bars_nothing_and_counts_only_for_its_power():
    wars = [war("rome", "mongolia"), war("rome", "mali", locked=True)]
    keys = {"wars": wars, "relations": NEIGHBOUR, "world_average_power": 200}
    assert denial({}, {}, ROME, **keys) is None
    assert checks(rout({}, {}, ROME, **keys))["below_average"].values["average"] == 240


@pytest.mark.parametrize("neighbour", ["mongolia", "rome"])
def test_neither_the_master_nor_a_barbarian_is_a_third_team(neighbour):
    relations = [{"team": neighbour, "toward": "mali", "land_target": True}]
    game = rout({}, {}, ROME | {"barbarian": True}, relations=relations, world_average_power=100)
    assert checks(game)["below_average"].values["average"] == 100


@pytest.mark.parametrize(("key", "percent"), [("land_percent", 30), ("population_percent", 29)])
def test_a_victory_is_measured_against_the_listed_teams_by_default(key, percent):
    """Mali has 55 of 245 tiles, and 22 of 102 people."""
    assert denial(victory={key: percent}) is None
    assert denial(victory={key: percent - 1}) == "no_victory"
