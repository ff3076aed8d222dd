"""Brokered peace and hired wars, worked by hand."""

import pytest

from tests.rulesets.civ4.helpers import AZTEC, INDIA, ROME, explained, ledger, scenario, war


def brokered(aztec=None, india=None, rome=None, **keys):
    request = {"broker": "rome", "enemy": "india"}
    return ledger(aztec, india, ROME | (rome or {}), request=request, **keys)


def answer(*teams, **keys):
    return brokered(*teams, **keys).decide().action.answer


@pytest.mark.parametrize(
    ("teams", "keys", "refusal"),
    [
        (({}, {"human": True, "master": "rome"}), {}, "contact them"),
        (({}, {"master": "rome"}), {}, "vassal"),
        (({"master": "rome"},), {}, "vassal"),
        ((), {"locked": True, "success": [0, 99]}, "vassal"),
        (({"land": 999},), {"success": [0, 13]}, "contact them"),  # 250 > 2 × 120
        ((), {"success": [0, 12]}, ""),
        (({"land": 226},), {}, "victory"),  # 251% of 90
        (({"land": 225},), {}, ""),
        (({"land": 51}, {}, {"land": 3}), {}, "victory"),
        (({"land": 50}, {}, {"land": 3}), {}, ""),
    ],
)
def test_the_refusals_in_order(teams, keys, refusal):
    assert answer(*teams, **keys)[:2] == (not refusal, refusal)


def test_as_the_wiki_the_land_is_compared_with_the_enemys():
    for land, agreed in ((250, True), (251, False)):
        decision = brokered({"land": land}, {}, {"land": 1}).with_preset("wiki").decide()
        assert decision.action.answer.agreed == agreed


@pytest.mark.parametrize(
    ("ours", "theirs", "price"),
    [
        ("furious", "annoyed", 1450),  # 254 × 500% = 1270, × 40 // 35 = 1451
        ("annoyed", "cautious", 870),
        ("cautious", "cautious", 580),
        ("pleased", "friendly", 430),
        ("friendly", "friendly", 290),
    ],
)
def test_the_price(ours, theirs, price):
    relations = [
        {"team": "aztec", "toward": "india", "attitude": ours},
        {"team": "india", "toward": "aztec", "attitude": theirs},
    ]
    assert answer(turn=100, relations=relations).price == price


def test_a_brokered_peace_is_a_cease_fire_even_on_the_first_turn():
    game = brokered(turns=1)
    assert explained(game)["action"]["peace"] == [{"with": "india", "route": "brokered"}]
    after = game.decide().after
    assert (after.wars, after.stances["aztec", "india"].treaty_until) == ((), 0)


def test_after_a_refusal_the_team_takes_its_turn():
    after = brokered({"land": 999}).decide().after
    assert (after.request, after.active, len(after.wars)) == (None, "aztec", 1)


def hired(rome=None, india=None, **keys):
    teams = [ROME | (rome or {}), AZTEC, INDIA | (india or {})]
    return scenario(teams=teams, request={"hire": "aztec", "enemy": "india"}, **keys).decide()


@pytest.mark.parametrize(
    ("rome", "wars", "plan"),
    [({}, [], "limited"), ({}, [war("aztec", "india")], "dogpile"), ({"human": True}, [], "total")],
)
def test_the_plan_of_a_hired_war(rome, wars, plan):
    stances = hired(rome, wars=wars).after.stances
    assert (stances["rome", "india"].plan, stances["india", "rome"].plan) == (
        plan,
        "attacked_recent",
    )
    assert stances["rome", "india"].counter == stances["india", "rome"].counter == 1


@pytest.mark.parametrize(
    ("keys", "rule"),
    [
        ({"wars": [war("aztec", "rome")]}, "no_plan"),
        (
            {"relations": [{"team": "rome", "toward": "aztec", "plan": "preparing_total"}]},
            "no_plan",
        ),
        ({"state": {"treaties": [{"sides": ["rome", "india"], "until": 2}]}}, "may_declare"),
        ({"rome": {"master": "aztec"}}, "may_declare"),
        ({"india": {"power": 601}}, "hired"),
        ({"india": {"power": 602}}, "strong_enough"),
        ({"relations": [{"team": "rome", "toward": "aztec", "attitude": 3}]}, "hired"),
        ({"relations": [{"team": "rome", "toward": "aztec", "attitude": 2}]}, "likes_asker"),
        ({"relations": [{"team": "rome", "toward": "india", "attitude": 9}]}, "hired"),
        ({"relations": [{"team": "rome", "toward": "india", "attitude": 10}]}, "dislikes_target"),
    ],
)
def test_who_can_be_hired(keys, rule):
    decision = hired(**keys)
    assert (decision.rule.id, decision.after.at_war("rome", "india")) == (rule, rule == "hired")
