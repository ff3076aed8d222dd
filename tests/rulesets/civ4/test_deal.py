"""Each gate of the route with a deal, on both sides of its bound, worked by hand."""

import pytest

from ruleglass.rulesets.civ4 import Terms
from tests.rulesets.civ4.helpers import ROME, checks, counts, held, ledger, peaces, played, war

ROLLS = {"deal": 0, "make_peace": 1}
SIGNED = [("india", "deal")]
READER = {"techs": ["Writing"]}
TEACHER = {"techs": ["Writing", "Alphabet"]}
RICH = {"techs": ["Currency"], "gold": 5000}
MENDED = {"oversized_payment_sinks_deal": False}


def deal(*teams, **keys):
    return ledger(*teams, **{"rolls": ROLLS, **keys})


def terms(*teams, **keys):
    (peace,) = deal(*teams, **keys).decide().action.peace
    return peace.terms


@pytest.mark.parametrize(
    ("india", "keys"),
    [
        ({"master": "rome"}, {}),
        ({"minor": True}, {}),
        ({"barbarian": True}, {}),
        ({}, {"locked": True}),
        ({}, {"relations": [{"team": "india", "toward": "aztec", "met": False}]}),
    ],
)
def test_contact_is_barred(india, keys):
    assert peaces(deal({}, {}, ROME)) == SIGNED
    assert not held(deal({}, india, ROME, **keys), "contact")


@pytest.mark.parametrize("kind", [{"human": True}, {"master": "rome"}, {"minor": True}])
def test_some_teams_skip_it_all_and_draw_nothing(kind):
    decision = deal(kind, {}, ROME).decide()
    assert (decision.rule.id, decision.action.peace, decision.after.rng) == ("sits_out", (), 0)
    assert "india" in decision.facts["end_war_values"]


@pytest.mark.parametrize(
    ("success", "first_turn"),
    [([0, 0], 20), ([4, 9], 20), ([4, 10], 18), ([4, 19], 12)],  # 20 × (20 + 800 // b) // 100
)
def test_an_attacker_is_silent_for_twice_its_threshold_and_less_when_losing(success, first_turn):
    assert not held(deal(success=success, turns=first_turn - 1), "willing")
    assert held(deal(success=success, turns=first_turn), "willing")


def test_a_defender_is_silent_for_its_threshold_and_only_the_proposer_is_asked():
    bull = {"leader": "Sitting Bull"}
    assert peaces(deal({}, bull, active="india", turns=11)) == []
    assert peaces(deal({}, bull, active="india", turns=12)) == [("aztec", "deal")]


def test_the_counter_must_be_above_ten_also_as_the_wiki():
    assert peaces(deal(active="india", turns=10)) == []
    assert peaces(deal(active="india", turns=11)) == [("aztec", "deal")]
    assert peaces(deal(turns=10, flags={"wiki_always_willing": True})) == []
    assert peaces(deal(turns=11, flags={"wiki_always_willing": True})) == SIGNED


def test_only_a_roll_of_nought_draws_up_terms():
    assert peaces(deal(rolls={"deal": 1, "make_peace": 1})) == []
    assert peaces(ledger(seed=0)) == SIGNED  # The first draw of seed 0 is 0 of 20.
    assert checks(ledger(seed=1))["deal_roll"].values["roll"] == 5  # 16838 × 20 // 65536


@pytest.mark.parametrize("order", [1, -1])
def test_each_figure_must_be_above_three_fifths_of_the_other(order):
    assert peaces(deal(success=[7, 0][::order])) == SIGNED  # 120 > 3 × 190 // 5
    assert peaces(deal(success=[8, 0][::order])) == []  # 120 = 3 × 200 // 5


def test_equal_values_need_no_payment():
    assert terms(RICH, RICH) == Terms()


def test_gold_fills_the_gap_if_either_side_has_currency():
    assert terms({}, RICH, success=[8, 0]) == Terms("india", gold=80)
    assert terms(RICH, {"gold": 90}, success=[8, 0]) == Terms("india", gold=80)
    assert terms(RICH, {}, success=[0, 8]) == Terms("aztec", gold=80)
    assert peaces(deal({}, {"gold": 5000}, success=[8, 0])) == []


@pytest.mark.parametrize(
    ("india", "relation", "keys", "cap"),
    [
        ({}, {}, {}, 190),  # 55 × (25 + 10) × 10 // 100 = 192
        ({}, {"turns_known": 90}, {}, 550),
        ({}, {"gold_traded": 3}, {}, 180),
        ({"max_gold_trade_percent": 5}, {}, {}, 90),
        ({"gold": 129}, {}, {}, 120),
        ({"gold": 129, "budget": {"gold_rate": 5}}, {}, {}, 120),
        ({"gold": 129, "budget": {"costs": 5}}, {}, {}, 60),  # A reserve of 60.
        ({"gold": 129, "budget": {"costs": 5}}, {}, {"speed": "epic"}, 30),
        ({"gold": 50, "budget": {"costs": 5}}, {}, {}, None),
    ],
)
def test_the_gold_cap(india, relation, keys, cap):
    relations = [{"team": "india", "toward": "aztec", **relation}]
    game = deal({}, RICH | india, success=[100, 0], relations=relations, **keys)
    assert counts(game).get("pays_gold") == cap


def test_a_tech_needs_alphabet_on_one_side_and_a_receiver_who_could_research_it():
    def paid(aztec, india):
        return "pays_tech" in counts(deal({"techs": aztec}, {"techs": india}, success=[50, 0]))

    assert paid(["Writing"], ["Alphabet"])
    assert paid(["Alphabet"], ["Mining"])
    assert not paid([], ["Mining"])
    assert not paid([], ["Alphabet"])
    assert not paid(["Alphabet"], ["Alphabet"])


def test_a_tech_is_worth_more_the_fewer_know_it():
    def worth(*others, aztec=READER, **keys):
        return counts(deal(aztec, TEACHER, *others, success=[50, 0], **keys))["pays_tech"]

    assert worth() == worth(ROME | TEACHER) == 450
    assert worth(ROME) == 520  # 450 + 150 × 1 // 2
    assert worth(ROME, relations=[{"team": "aztec", "toward": "rome", "met": False}]) == 450
    assert worth(tech_trade_modifiers={"alphabet": 10}) == 490
    assert worth(aztec=READER | {"tech_costs": {"Alphabet": 101}}) == 150


def test_the_highest_draw_of_the_lottery_wins():
    """After the deal roll, seed 0 gives 82, 65 and 83 percent."""
    aztec, techs = {"techs": ["Alphabet"]}, ["Mysticism", "Fishing", "Mining"]
    assert terms(aztec, {"techs": techs[:2]}, success=[7, 0]).tech == "Mysticism"
    assert terms(aztec, {"techs": techs}, success=[7, 0]).tech == "Mining"


def test_our_own_tech_must_fit_the_gap():
    assert terms(TEACHER, READER, success=[0, 45]).tech == "Alphabet"  # 570 − 120 = 450
    assert "pays_tech" not in counts(deal(TEACHER, READER, success=[0, 44]))


def test_their_oversized_tech_sinks_a_deal_that_would_have_passed():
    assert checks(deal(READER, TEACHER, success=[1, 0]))["terms_meet"].values["ours"] == 570
    assert peaces(deal(READER, TEACHER, success=[1, 0])) == []
    assert terms(READER, TEACHER, success=[1, 0], flags=MENDED) == Terms()
    assert terms(READER, TEACHER, success=[45, 0], flags=MENDED).tech == "Alphabet"


def city(name, receiver, percent, owner, **more):
    culture = {receiver: percent, owner: 60}
    return {"name": name, "population": 4, "culture_level": 2, "culture": culture, **more}


@pytest.mark.parametrize(
    ("more", "worth"),
    [({}, 2790), ({"once_owned_by": ["aztec"]}, 1860), ({"resources": 3}, 2830)],
)
def test_a_citys_value(more, worth):
    """300 + 200 + 400 + (200 + 100 + 100) × 4 × 60 // 100 = 1860, and half again."""
    india = {"tradable_cities": [city("Agra", "aztec", 1, "india", **more)]}
    assert counts(deal({}, india, success=[1, 0], turn=100))["pays_city"] == worth


def test_the_city_with_most_of_the_receivers_culture_is_paid_and_the_first_wins_ties():
    shares = {"Agra": 10, "Goa": 30, "Pune": 30}
    india = {"tradable_cities": [city(name, "aztec", n, "india") for name, n in shares.items()]}
    assert terms({}, india, success=[250, 0]).city == "Goa"
    after = deal({}, india, success=[250, 0]).decide().after.teams
    assert [(each.cities, each.population) for each in after.values()] == [(8, 55), (5, 51)]


def test_no_city_is_paid_without_the_receivers_culture_or_once_the_gap_is_closed():
    foreign, mixed = ({"tradable_cities": [city("Agra", "aztec", n, "india")]} for n in (0, 1))
    assert terms({}, foreign, success=[1, 0]) == Terms()
    assert terms({}, mixed | RICH, success=[1, 0]) == Terms("india", gold=10)
    assert terms({}, mixed, success=[1, 0], flags=MENDED) == Terms()


def test_our_own_city_must_fit_the_gap():
    aztec = {"tradable_cities": [city("Tula", "india", 5, "aztec")]}
    assert terms(aztec, success=[0, 276], turn=100).city == "Tula"  # 2910 − 120 = 2790
    assert "pays_city" not in counts(deal(aztec, success=[0, 275], turn=100))


def test_a_deal_moves_the_payment_and_brings_a_treaty_of_ten_turns():
    india = {"techs": ["Alphabet", "Currency"], "gold": 100}
    game = deal(READER, india, ROME, success=[50, 0], more_wars=[war("rome", "india", locked=True)])
    after = game.decide().after  # 620 − 120 = 500; Alphabet is worth 520.
    assert "Alphabet" in after.teams["aztec"].techs
    assert played(game, 9).position.stances["aztec", "india"].treaty_until == 11
    assert played(game, 10).position.stances["aztec", "india"].treaty_until == 0
    paid = deal({}, india, success=[8, 0]).decide().after
    assert [each.gold for each in paid.teams.values()] == [80, 20]


def test_a_human_gets_an_offer_only_if_our_figure_is_at_least_theirs():
    human = {"human": True}
    assert not deal({}, human, success=[1, 0]).decide().action.offers
    decision = deal({}, human).decide()
    assert (len(decision.action.offers), decision.action.peace) == (1, ())
    assert decision.after.at_war("aztec", "india")


def test_after_an_offer_the_human_is_left_alone_for_ten_turns():
    game = deal({}, {"human": True})
    assert not held(played(game, 9), "timer")
    assert held(played(game, 10), "timer")
