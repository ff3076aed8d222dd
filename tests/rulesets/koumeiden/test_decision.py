import pytest

from ruleglass.core.report import decision_json
from ruleglass.rulesets.koumeiden import Action
from tests.rulesets.koumeiden.helpers import above_zero, ally, battle, foe, scores, step, unit

LANE = ["." * 14]


def walker(at=(0, 0), **keys):
    """Infantry that moves 4 and has no strategy."""
    return ally("a", at, **{"sp": 0, **keys})


def stays_unscored(scenario, rule):
    decision = scenario.decide()
    at_rest = Action(scenario.position.actor.at)
    return (decision.action, decision.candidates, decision.rule.id) == (at_rest, [], rule)


def test_a_confused_unit_stays():
    assert stays_unscored(battle(walker(statuses=["confused"]), foe("b", (1, 0))), "confused")


def test_a_unit_whose_target_has_retreated_attacks_but_only_once_that_is_played():
    scenario = battle(walker(policy="flee", target="x"), foe("b", (1, 0)), retreated=["x"])
    assert scenario.decide().action.attack == "b"
    assert unit(scenario, "a").policy == "flee"
    assert (unit(step(scenario), "a").policy, unit(step(scenario), "a").target) == ("attack", None)


def test_even_a_confused_unit_gives_up_a_retreated_target():
    lost = walker(policy="advance", target="x", destination=[3, 3], statuses=["confused"])
    assert unit(step(battle(lost, retreated=["x"])), "a").policy == "attack"


def test_out_of_contact_it_is_pulled_to_the_tile_nearest_the_enemy():
    assert above_zero(battle(walker(), foe("b", (9, 0)), terrain=LANE)) == {
        (0, 0): 1,
        (3, 0): 9,
        (4, 0): 10,
    }


def test_the_nearest_enemy_is_by_path_cost_and_then_by_roster():
    east, west = foe("east", (18, 0)), foe("west", (0, 0))
    assert battle(walker((9, 0)), east, west, terrain=["." * 19]).decide().action.to == (13, 0)
    assert battle(walker((9, 0)), west, east, terrain=["." * 19]).decide().action.to == (5, 0)
    wooded = ["." * 16 + "f.."]
    assert battle(walker((9, 0)), east, west, terrain=wooded).decide().action.to == (5, 0)


def test_of_tiles_equally_near_the_goal_the_cheapest_to_reach_is_the_centre():
    scenario = battle(
        walker(move=2, policy="flee", destination=[2, 2]), terrain=[".f.", ".#.", "..."]
    )
    assert scenario.decide().action.to == (0, 2)


def test_with_no_way_to_any_enemy_it_stays():
    assert stays_unscored(
        battle(walker(), foe("b", (9, 0)), terrain=["......#..."]), "search_stays"
    )
    assert stays_unscored(battle(walker()), "search_stays")


def test_an_enemy_on_ground_that_it_cannot_enter_is_still_reachable():
    scenario = battle(walker(), foe("b", (9, 0), "bandit"), terrain=[".........m"])
    assert scenario.decide().action.to == (4, 0)


def test_a_goal_in_range_spreads_twenty_ten_and_nine_on_top_of_ten_and_nine():
    scenario = battle(walker(policy="advance", destination=[4, 0]), terrain=LANE)
    assert above_zero(scenario) == {(0, 0): 1, (2, 0): 9, (3, 0): 19, (4, 0): 30}


def test_a_catapults_spread_has_only_its_centre():
    catapult = ally("a", (0, 0), "catapult", policy="advance", destination=[3, 0])
    assert above_zero(battle(catapult, terrain=LANE)) == {(0, 0): 1, (3, 0): 30}


def test_a_spread_on_hexes_reaches_six_neighbours():
    scenario = battle(walker((3, 3), move=1, policy="flee", destination=[3, 3]), grid="hex")
    ring = [(3, 2), (4, 2), (2, 3), (4, 3), (3, 4), (4, 4)]
    assert scores(scenario) == {(3, 3): 31, **dict.fromkeys(ring, 19)}


def test_an_unreachable_goal_still_pulls_before_the_default_search():
    scenario = battle(
        walker((6, 0), policy="advance", destination=[8, 0]),
        foe("b", (0, 0)),
        terrain=[".......#.."],
        flags={"weight_pull_goal": 20},
    )
    assert above_zero(scenario) == {(2, 0): 10, (3, 0): 9, (6, 0): 9 + 1}


def test_in_contact_an_advance_is_pulled_to_its_target():
    scenario = battle(walker(policy="advance", target="b"), foe("b", (5, 0)), terrain=LANE)
    assert above_zero(scenario) == {(0, 0): 1, (3, 0): 9, (4, 0): 10 + 16}


def test_a_fleeing_unit_weighs_no_attack_even_when_low():
    victim = foe("b", (5, 0), troops=1)
    assert above_zero(battle(walker(policy="flee", target="b"), victim, terrain=LANE))[4, 0] == 10
    low = walker(policy="flee", target="b", troops=1)
    assert above_zero(battle(low, victim, terrain=LANE)) == {(0, 0): 1}


def test_the_destination_of_its_target_is_kept_free():
    ward = ally("b", (2, 0), policy="flee", destination=[3, 0])
    scenario = battle(walker(policy="advance", target="b"), ward, terrain=LANE)
    assert scores(scenario) == {(0, 0): 10, (1, 0): 19, (3, 0): 0, (4, 0): 9}


def test_a_defender_waits_until_it_could_step_into_an_enemys_range():
    guard = walker(policy="defend")
    assert stays_unscored(battle(guard, foe("b", (6, 0)), terrain=LANE), "defend_waits")
    assert battle(guard, foe("b", (5, 0)), terrain=LANE).decide().action == Action((4, 0), "b")


def test_a_holder_scores_only_its_own_tile_even_when_low():
    scenario = battle(walker(policy="hold", troops=1), foe("b", (2, 1)), terrain=[".V.", "..."])
    assert scores(scenario) == {(0, 0): 1}


@pytest.mark.parametrize(
    ("rank", "troops", "is_low"),
    [("generic", 48, True), ("generic", 49, False), ("officer", 96, True), ("officer", 97, False)],
)
def test_recovery_terrain_pulls_a_low_unit(rank, troops, is_low):
    scenario = battle(walker(rank=rank, troops=troops), foe("b", (9, 0)), terrain=[".V........"])
    assert scores(scenario)[1, 0] == 5 + 50 * is_low


def test_a_low_unit_falls_back_on_its_commander_and_ignores_its_policy():
    low = walker((6, 0), troops=1, policy="advance", destination=[9, 0])
    scenario = battle(low, ally("boss", (0, 0), rank="commander"), terrain=LANE)
    assert above_zero(scenario) == {(2, 0): 10, (3, 0): 9, (6, 0): 1}


def test_a_low_commander_is_drawn_to_its_own_tile():
    scenario = battle(walker(troops=1, rank="commander"), terrain=LANE)
    assert above_zero(scenario) == {(0, 0): 21, (1, 0): 10, (2, 0): 9}


def test_as_laid_out_the_first_scores_become_pulls_for_the_policy():
    low = walker((6, 0), troops=1, policy="advance", destination=[9, 0])
    flags = {"low_troops_then_policy": True}
    scenario = battle(low, ally("boss", (0, 0), rank="commander"), terrain=LANE, flags=flags)
    expected = {(2, 0): 10, (3, 0): 9, (6, 0): 2, (7, 0): 9, (8, 0): 19, (9, 0): 30, (10, 0): 19}
    assert above_zero(scenario) == expected


def test_as_laid_out_a_later_stay_changes_nothing():
    low, flags = walker((6, 0), troops=1, policy="defend"), {"low_troops_then_policy": True}
    scenario = battle(low, ally("boss", (0, 0), rank="commander"), terrain=LANE, flags=flags)
    assert (scenario.decide().action.to, scenario.decide().rule.id) == ((2, 0), "seek_commander")


@pytest.mark.parametrize(("symbol", "bonus"), list(zip("BVFPCf", [4, 5, 6, 7, 8, 0], strict=True)))
def test_a_terrain_adds_its_weight(symbol, bonus):
    assert scores(battle(walker(policy="hold"), terrain=[symbol])) == {(0, 0): bonus + 1}


def test_a_changed_terrain_setting_goes_before_the_scenarios_table():
    keys = {"terrain": ["V"], "tables": {"terrain": {"village": {"weight": 20}}}}
    assert scores(battle(walker(policy="hold"), **keys)) == {(0, 0): 21}
    assert scores(battle(walker(policy="hold"), flags={"weight_village": 2}, **keys)) == {(0, 0): 3}


@pytest.mark.parametrize(
    ("row", "bug", "expected"),
    [
        ("G..", True, [7, 22]),
        (".G.", True, [1, 16]),
        ("G..", False, [7, 16]),
        (".G.", False, [1, 22]),
    ],
)
def test_the_gate_bonus_looks_at_the_start(row, bug, expected):
    flags = {"gate_bonus_from_start": bug}
    scenario = battle(walker(), foe("b", (2, 0)), terrain=[row], flags=flags)
    assert list(scores(scenario).values()) == expected


def test_staying_earns_one_beside_a_strategy_but_not_beside_an_attack():
    holder = ally("a", (0, 0), policy="hold")
    assert scores(battle(holder, foe("b", (2, 0)))) == {(0, 0): 20 + 1}
    assert scores(battle(holder, foe("b", (1, 0)))) == {(0, 0): 20}


def test_on_hard_a_tile_beside_allies_loses_one_and_a_zero_does_nothing():
    units = walker((1, 0), policy="hold"), ally("b", (0, 0)), ally("c", (2, 0))
    hard = battle(*units, flags={"difficulty": "hard"})
    assert (scores(battle(*units)), scores(hard)) == ({(1, 0): 1}, {(1, 0): 0})
    assert (hard.decide().action, hard.decide().winner) == (Action((1, 0)), None)


def test_ties_go_to_scan_order_then_the_roster_then_an_attack_then_the_table():
    first, second = foe("z", (3, 2)), foe("y", (1, 2))
    assert battle(walker((2, 2)), first, second).decide().action == Action((1, 1), "y")
    assert battle(walker((2, 2), policy="hold"), first, second).decide().action.attack == "z"
    caster = ally("a", (2, 2), policy="hold", strategies=["water_1", "fire_1"])
    assert battle(caster, first, second).decide().action == Action((2, 2), None, "fire_1", "z")
    assert battle(caster, first, flags={"weight_damage": 16}).decide().action.attack == "z"


@pytest.mark.parametrize(("bug", "to"), [(True, (0, 0)), (False, (4, 0))])
def test_the_threat_map_freezes_infantry_six_tiles_from_an_archer(bug, to):
    flags = {"threat_map_shortcut": bug}
    assert battle(walker(), foe("b", (6, 0), "archer"), flags=flags).decide().action.to == to


@pytest.mark.parametrize(("bug", "attack"), [(True, None), (False, "b")])
def test_the_threat_map_hides_infantry_from_a_defending_archer(bug, attack):
    archer, flags = walker(kind="archer", policy="defend"), {"threat_map_shortcut": bug}
    assert battle(archer, foe("b", (6, 0)), flags=flags).decide().action.attack == attack


@pytest.mark.parametrize("bug", [True, False])
def test_the_search_forgets_that_a_unit_ignores_zones_of_control(bug):
    units = walker(ignores_zoc=True), foe("b", (1, 1))
    decision = battle(*units, terrain=["....", "#.##"], flags={"search_obeys_zoc": bug}).decide()
    assert (decision.weighed[3, 0].score is None) == bug


def gains(scenario):
    return decision_json(scenario.ruleset, scenario.decide())["sp_gains"]


def adviser(**keys):
    return ally("a", (1, 0), "strategist", **{"strategies": ["advise"], **keys})


def test_each_weighing_leaks_sp_until_the_need_is_gone():
    units = adviser(), ally("b", (2, 0), max_sp=30, sp=0), foe("far", (11, 6))
    assert gains(battle(*units)) == {"b": 16}
    assert unit(step(battle(*units)), "b").sp == 16 + 8
    mended = battle(*units, flags={"scoring_restores_sp": False})
    assert (gains(mended), unit(step(mended), "b").sp) == ({}, 8)


def test_sp_leaks_even_where_the_weight_is_zero_and_stops_at_the_maximum():
    units = adviser(policy="hold"), ally("b", (2, 0), "supply_corps", max_sp=5, sp=1)
    assert gains(battle(*units)) == {"b": 4}


def test_a_caster_can_spend_what_it_leaked_to_itself():
    caster = adviser(policy="hold", sp=6, strategies=["ward", "advise"])
    units, hard = (caster, foe("b", (2, 0))), {"difficulty": "hard"}
    played = step(battle(*units, flags=hard))
    assert (unit(played, "a").sp, unit(played, "a").statuses) == (6 + 8 - 8, ("warded",))
    assert (
        battle(*units, flags=hard | {"scoring_restores_sp": False}).decide().action.target is None
    )
