import pytest

from ruleglass.core.play import Outcome
from tests.rulesets.koumeiden.helpers import act, actors, ally, foe, in_order, unit, wait


def staged(*events, a=None, b=None, **keys):
    units = ally("a", (0, 0), **a or {}), ally("c", (0, 5)), foe("b", (4, 0), **b or {})
    return in_order(*units, events=[{"id": f"e{n}", **e} for n, e in enumerate(events)], **keys)


@pytest.mark.parametrize(
    ("event", "fires"),
    [
        ({"kind": "tile", "at": [3, 0]}, True),
        ({"kind": "tile", "at": [2, 0]}, False),
        ({"kind": "tile", "at": [3, 0], "unit": "c"}, False),
        ({"kind": "tile", "at": [3, 0], "side": "enemy"}, False),
        ({"kind": "area", "area": [[3, 2], [1, 0]], "unit": "a"}, True),
        ({"kind": "area", "area": [[1, 1], [3, 2]]}, False),
        ({"kind": "duel", "between": ["b", "a"]}, True),
        ({"kind": "duel", "between": ["b", "c"]}, False),
        ({"kind": "condition", "round": 1, "turn": "player", "low": ["b"]}, True),
        ({"kind": "condition", "round": 2}, False),
        ({"kind": "condition", "turn": "enemy"}, False),
        ({"kind": "condition", "low": ["a", "b"]}, False),
        ({"kind": "condition", "retreated": ["gone"]}, True),
        ({"kind": "condition", "retreated": ["gone", "b"]}, False),
        ({"kind": "tile", "at": [3, 0], "round": 2}, False),
    ],
)
def test_an_event_fires_when_all_that_it_asks_for_holds(event, fires):
    after = act(staged(event, b={"troops": 9}, retreated=["gone"]), (3, 0))
    assert bool(after.position.fired) == fires


def test_one_event_fires_after_each_action_by_kind_and_only_once():
    scenario = staged(
        {"kind": "condition"},
        {"kind": "duel", "between": ["a", "b"]},
        {"kind": "area", "area": [[3, 0], [3, 0]]},
        {"kind": "tile", "at": [3, 0]},
    )
    assert act(scenario, (3, 0)).position.fired == ("e3",)
    assert wait(act(scenario, (3, 0)), 6).position.fired == ("e3", "e2", "e1", "e0")


def test_an_event_can_wait_for_another():
    scenario = staged({"kind": "condition", "after": "e1"}, {"kind": "condition"})
    assert wait(scenario, 2).position.fired == ("e1", "e0")


def test_an_event_shows_a_message_and_changes_the_weather_and_a_policy():
    orders = [{"unit": "b", "policy": "flee", "destination": [9, 0]}]
    event = {"kind": "condition", "message": "Run!", "weather": "rain", "policies": orders}
    decision = staged(event).decide()
    assert "Run!" in [each.text for each in decision.events if each.kind == "message"]
    fleeing = decision.after.by_id["b"]
    assert (decision.after.weather, fleeing.policy, fleeing.destination) == ("rain", "flee", (9, 0))


def test_a_unit_enters_beside_a_taken_tile_and_waits_for_its_sides_next_turn():
    after = wait(staged({"kind": "condition", "enter": [ally("new", (0, 0), policy="hold")]}))
    assert unit(after, "new").at == (1, 0)
    assert actors(after, 3) == ["c", "b", "a", "c", "new"]


def test_an_entrant_whose_target_has_yet_to_enter_attacks():
    first = {"kind": "condition", "enter": [foe("x", (9, 0), policy="advance", target="y")]}
    second = {"kind": "condition", "round": 9, "enter": [foe("y", (9, 1))]}
    assert unit(wait(staged(first, second)), "x").policy == "attack"


def test_reinforcements_come_before_the_end_is_checked():
    relief = {"kind": "condition", "retreated": ["b"], "enter": [foe("relief", (9, 0))]}
    assert act(staged(relief, b={"troops": 1}), (3, 0), attack="b").outcome is None


def test_removing_the_last_unit_ends_the_battle_and_a_removed_ally_loses_its_action():
    assert wait(staged({"kind": "condition", "remove": ["b"]})).outcome.winner == "player"
    assert wait(staged({"kind": "condition", "remove": ["c"]})).actor.id == "b"


@pytest.mark.parametrize(("winner", "expected"), [("enemy", "enemy"), ("nobody", None)])
def test_an_event_ends_the_battle_whoever_has_left(winner, expected):
    event = {"kind": "condition", "remove": ["b"], "winner": winner, "message": "He escaped"}
    assert wait(staged(event)).outcome == Outcome(expected, "He escaped")


def test_in_free_mode_officers_side_by_side_duel_if_no_event_fires():
    def troops_after(*events, rank="officer", free_mode=True):
        pair = {"a": {"rank": "officer"}, "b": {"rank": rank, "attack": 0}}
        scenario = staged(*events, **pair, free_mode=free_mode, duel_chance=100)
        return unit(act(scenario, (3, 0)), "b").troops

    assert troops_after() == 120
    assert troops_after({"kind": "condition"}) == 240
    assert troops_after(rank="generic") == 240
    assert troops_after(free_mode=False) == 240


def test_nobody_duels_at_a_chance_of_nothing_or_with_an_ally():
    officer = {"rank": "officer"}
    never = staged(a=officer, b=officer, free_mode=True, duel_chance=0)
    friends = ally("a", (0, 0), **officer), ally("c", (1, 0), **officer)
    for after in (act(never, (3, 0)), act(in_order(*friends, free_mode=True, duel_chance=100))):
        assert {each.troops for each in after.position.units} == {240}


def test_a_unit_that_has_just_fallen_is_neither_low_nor_a_duellist():
    events = {"kind": "condition", "low": ["a"]}, {"kind": "duel", "between": ["a", "b"]}
    scenario = staged(*events, a={"troops": 1}, free_mode=True)
    after = act(scenario, (3, 0), attack="b").position
    assert (after.retreated, after.fired) == (("a",), ())


@pytest.mark.parametrize("id", ["b", "gone"])
def test_a_unit_that_is_here_or_has_left_does_not_enter(id):
    after = wait(staged({"kind": "condition", "enter": [foe(id, (9, 0))]}, retreated=["gone"]))
    assert after.position.unit_at((9, 0)) is None


def test_an_entrant_keeps_a_target_that_is_on_the_field():
    event = {"kind": "condition", "enter": [foe("x", (9, 0), policy="advance", target="a")]}
    assert unit(wait(staged(event)), "x").target == "a"
