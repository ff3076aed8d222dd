import pytest

from ruleglass.core.play import Outcome
from tests.rulesets.koumeiden.helpers import (
    act,
    actors,
    ally,
    battle,
    foe,
    in_order,
    step,
    unit,
    wait,
)

FAR_FOE = foe("far", (11, 6), policy="hold")


def test_recovery_terrain_goes_first_then_the_low_then_the_roster():
    units = [
        ally("plain", (0, 0)),
        ally("low", (1, 0), troops=48),
        ally("resting", (2, 0)),
        ally("low-officer", (3, 0), troops=96, rank="officer"),
        ally("done", (4, 0), acted=True),
    ]
    assert actors(in_order(*units, terrain=["..V.."])) == ["resting", "low", "low-officer", "plain"]


def test_the_order_stands_when_a_unit_is_healed_during_the_turn():
    medic = ally("medic", (0, 0), "ration_corps")
    scenario = in_order(medic, ally("b", (2, 0)), ally("low", (1, 0), troops=9), terrain=["V.."])
    assert actors(act(scenario, strategy="full_supply", target="low")) == ["low", "b"]


def test_the_next_turns_order_is_made_after_recovery_and_drain():
    drained = foe("drained", (5, 5), troops=60, statuses=["drain"])
    assert wait(in_order(ally("a", (0, 0)), FAR_FOE, drained)).actor.id == "drained"


@pytest.mark.parametrize(
    ("symbol", "troops", "statuses", "expected"),
    [
        (".", 100, ["drain"], 76),
        (".", 5, ["drain"], 1),
        ("V", 5, ["drain"], 25),
        ("V", 240, ["drain"], 240),
        ("B", 100, [], 119),
        ("F", 100, [], 136),
        ("P", 100, [], 148),
        ("C", 200, [], 240),
    ],
)
def test_a_turn_starts_with_drain_and_then_recovery(symbol, troops, statuses, expected):
    keys = {"troops": troops, "statuses": statuses}
    scenario = in_order(ally("a", (0, 0), **keys), foe("b", (1, 0), **keys), terrain=[symbol * 2])
    assert [unit(wait(scenario), id).troops for id in "ab"] == [troops, expected]
    assert unit(wait(scenario, 2), "a").troops == expected


def test_a_status_ends_with_the_third_end_of_a_turn_of_its_side():
    scenario = in_order(ally("a", (0, 0), statuses=["sealed"]), FAR_FOE | {"statuses": ["warded"]})
    left = [[bool(unit(wait(scenario, n), id).statuses) for id in ("a", "far")] for n in (4, 5, 6)]
    assert left == [[True, True], [False, True], [False, False]]


def test_a_status_given_again_starts_afresh():
    caster = ally("a", (0, 0), strategies=["ward"], statuses=["warded", "drain"])
    after = act(wait(in_order(caster, FAR_FOE), 4), strategy="ward", target="a")
    assert unit(after, "a").status_ages == {"warded": 1}


def test_the_round_turns_over_after_the_enemy_and_the_limit_is_a_draw():
    scenario = in_order(ally("a", (0, 0), policy="hold"), FAR_FOE, turn_limit=2, active="enemy")
    assert actors(scenario, None) == ["far", "a", "far"]
    assert wait(scenario, 3).outcome == Outcome(None, "the turn limit was reached")
    assert wait(scenario, 3).actor is None


def test_when_all_have_acted_nobody_is_the_actor_and_the_turn_passes():
    scenario = in_order(ally("a", (0, 0), acted=True), FAR_FOE | {"acted": True})
    assert scenario.actor is None
    assert (step(scenario).actor.id, step(scenario, 2).actor.id) == ("far", "a")


def test_a_side_that_was_never_there_does_not_lose():
    assert actors(in_order(ally("a", (0, 0)), turn_limit=3), None) == ["a"] * 3


@pytest.mark.parametrize("policy", ["advance", "flee"])
def test_a_unit_on_its_destination_changes_to_defend_unless_confused(policy):
    going = ally("a", (0, 0), policy=policy, destination=[2, 0])
    arrived = unit(step(battle(going)), "a")
    assert (arrived.at, arrived.policy, arrived.destination) == ((2, 0), "defend", None)
    dazed = going | {"at": [2, 0], "statuses": ["confused"]}
    assert unit(step(battle(dazed)), "a").policy == policy
    assert unit(act(battle(going | {"target": "far"}, FAR_FOE), (2, 0)), "a").policy == policy


def corps(id, at, **keys):
    return ally(id, at, "supply_corps", **{"max_sp": 999, "policy": "hold", **keys})


@pytest.mark.parametrize(("bug", "following"), [(True, "far"), (False, "a")])
def test_refresh_grants_a_further_pass_only_when_mended(bug, following):
    units = ally("a", (0, 0)), corps("c", (1, 0)), FAR_FOE
    scenario = wait(in_order(*units, flags={"rescan_after_devise": bug}))
    assert act(scenario, strategy="refresh", target="a").actor.id == following


@pytest.mark.parametrize("bug", [True, False])
def test_after_both_refresh_and_devise_a_further_pass_follows_this_one(bug):
    units = ally("a", (0, 0)), corps("c", (1, 0)), corps("d", (2, 0)), ally("e", (5, 5)), FAR_FOE
    scenario = act(
        wait(in_order(*units, flags={"rescan_after_devise": bug})), strategy="refresh", target="a"
    )
    scenario = act(scenario, strategy="devise", target="a")
    assert (scenario.actor.id, wait(scenario).actor.id) == ("e", "a")
    assert wait(scenario, 2).actor.id == "far"


def test_devise_alone_changes_nothing_whichever_strategy_grants_the_pass():
    units = corps("c", (1, 0)), ally("a", (0, 0)), FAR_FOE
    games = [in_order(*units, flags={"rescan_after_devise": bug}) for bug in (True, False)]
    first, second = (act(game, strategy="devise", target="a") for game in games)
    assert (first.position, wait(first).position) == (second.position, wait(second).position)


def test_a_refreshed_unit_later_in_the_order_needs_no_further_pass():
    scenario = in_order(corps("c", (1, 0)), ally("a", (0, 0), acted=True), FAR_FOE)
    assert act(scenario, strategy="refresh", target="a").actor.id == "a"


def test_two_mended_supply_corps_refresh_each_other_only_once():
    mended = {"refresh_never_used": False, "rescan_after_devise": False}
    scenario = in_order(corps("c", (0, 0)), corps("d", (1, 0)), FAR_FOE, flags=mended)
    assert actors(scenario, 3) == ["c", "d", "c", "d", "far", "c", "d", "c", "d"]


def test_a_side_loses_with_its_commander():
    after = act(
        battle(ally("a", (0, 0)), foe("b", (1, 0), troops=1, rank="commander"), FAR_FOE), attack="b"
    )
    assert after.outcome == Outcome("player", "the enemy's commander retreated")
    assert (after.actor, after.position.retreated) == (None, ("b",))


def test_a_side_loses_with_its_last_unit_also_to_a_counter():
    units = ally("a", (0, 0), troops=1), foe("b", (1, 0))
    assert act(battle(*units), attack="b").outcome.winner == "enemy"
    assert act(battle(*units, ally("c", (5, 5))), attack="b").outcome is None


def test_two_commanders_falling_together_is_a_draw():
    tamer = ally("a", (0, 0), "elephant_tamer", troops=1, rank="commander")
    after = act(
        battle(tamer, foe("b", (1, 0)), foe("c", (2, 0), troops=1, rank="commander")), attack="b"
    )
    assert after.outcome == Outcome(None, "both sides were beaten at once")


@pytest.mark.parametrize(("limit", "troops"), [(1, 100), (2, 124)])
def test_the_last_round_begins_with_recovery_and_nothing_follows_it(limit, troops):
    units = ally("a", (0, 0), troops=100), foe("b", (2, 0))
    scenario = in_order(*units, terrain=["V#."], active="enemy", turn_limit=limit)
    assert unit(wait(scenario), "a").troops == troops


def test_refresh_on_an_ally_that_has_yet_to_act_does_not_use_up_its_one_refresh():
    scenario = in_order(corps("c", (1, 0)), ally("a", (0, 0)), FAR_FOE)
    assert not act(scenario, strategy="refresh", target="a").position.turn.refreshed
