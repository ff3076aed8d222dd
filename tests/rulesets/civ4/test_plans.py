"""Declaring war, and the ageing of plans."""

import pytest

from ruleglass.core.errors import IllegalActionError
from ruleglass.rulesets.civ4 import Diplomacy, Peace, Terms
from tests.rulesets.civ4.helpers import AZTEC, INDIA, ROME, ledger, scenario, war

GAUL = ROME | {"id": "gaul"}


def plans_after_declaring(*others, india=INDIA, **keys):
    after = scenario(teams=[AZTEC, india, *others], **keys).apply(Diplomacy(declare=("india",)))
    return {pair: each.plan for pair, each in after.position.stances.items() if each.plan != "none"}


def test_a_pact_partner_joins_in_a_chosen_war():
    plans = plans_after_declaring(
        ROME, relations=[{"team": "rome", "toward": "india", "pact": True}]
    )
    assert (plans["rome", "aztec"], plans["aztec", "rome"]) == ("dogpile", "attacked_recent")


def test_vassals_are_drawn_in_on_both_sides():
    plans = plans_after_declaring(ROME | {"master": "aztec"}, GAUL | {"master": "india"})
    assert plans["aztec", "india"] == plans["aztec", "gaul"] == "limited"
    assert plans["rome", "india"] == plans["rome", "gaul"] == "dogpile"


def test_declaring_on_a_vassal_is_declaring_on_its_master():
    assert (
        plans_after_declaring(ROME, india=INDIA | {"master": "rome"})["aztec", "rome"] == "limited"
    )


def test_the_declarer_keeps_its_plan_and_the_victim_drops_its_others():
    relations = [
        {"team": "aztec", "toward": "india", "plan": "total"},
        {"team": "india", "toward": "rome", "plan": "preparing_limited"},
    ]
    assert plans_after_declaring(ROME, relations=relations) == {
        ("aztec", "india"): "total",
        ("india", "aztec"): "attacked_recent",
    }


@pytest.mark.parametrize(("is_near", "last"), [(False, 3), (True, 9)])
def test_an_attack_stays_recent_for_longer_between_neighbours(is_near, last):
    relations = [{"team": "aztec", "toward": "india", "land_target": is_near}]
    for turns, plan in ((last, "attacked_recent"), (last + 1, "attacked")):
        wars = [war("aztec", "india", turns=turns, plans=["total", "attacked_recent"])]
        game = scenario(teams=[AZTEC, INDIA], wars=wars, relations=relations, active="india")
        assert game.decide().after.stances["india", "aztec"].plan == plan


@pytest.mark.parametrize(
    ("plan", "ready", "speed", "last", "then"),
    [
        ("preparing_limited", True, "normal", 5, "limited"),
        ("preparing_limited", True, "quick", 3, "limited"),
        ("preparing_total", True, "normal", 10, "total"),
        ("preparing_total", True, "marathon", 16, "total"),
        ("preparing_total", False, "epic", 26, "none"),
    ],
)
def test_a_preparation_ends(plan, ready, speed, last, then):
    for age, expected in ((last, plan), (last + 1, then)):
        relation = {
            "team": "aztec",
            "toward": "rome",
            "plan": plan,
            "plan_age": age,
            "ready": ready,
        }
        game = ledger({}, {}, ROME, turns=1, speed=speed, relations=[relation])
        assert game.decide().after.stances["aztec", "rome"].plan == expected


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Diplomacy((Peace("rome", "cease_fire"),)), "not at war"),
        (Diplomacy((Peace("india", "capitulation"),)), "Feudalism"),
        (Diplomacy((Peace("india", "brokered"),)), "no broker"),
        (Diplomacy((Peace("india", "deal", Terms("india", gold=10)),)), "cannot give 10 gold"),
        (Diplomacy(declare=("india",)), "already at war"),
        (Diplomacy(declare=("atlantis",)), "no such team"),
        (Diplomacy(accept=("india",)), "none stands"),
    ],
)
def test_an_illegal_action_says_why(action, why):
    with pytest.raises(IllegalActionError, match=why):
        ledger({}, {}, ROME).apply(action)


def test_a_human_can_accept_an_offer_in_its_turn():
    game = ledger({}, {"human": True}, rolls={"deal": 0})
    game = game.after(game.decide())
    (step,) = [
        each for each in game.ruleset.play.options(game.position, []) if "Accept" in each.label
    ]
    assert game.apply(step.value).position.stances["india", "aztec"].treaty_until == 11


def test_a_declarer_that_was_preparing_gets_a_limited_war():
    relations = [{"team": "aztec", "toward": "india", "plan": "preparing_total"}]
    assert plans_after_declaring(relations=relations)["aztec", "india"] == "limited"


def test_the_victim_keeps_its_plan_in_a_war_that_it_is_fighting():
    plans = plans_after_declaring(ROME, wars=[war("india", "rome", "total")])
    assert plans["india", "rome"] == "total"
