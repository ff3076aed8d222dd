"""How a team at peace picks a war. Montezuma has a power of 400, and ratios of 130, 80 and 130."""

import pytest

from ruleglass.core.why import SILENT
from ruleglass.rulesets.civ4.ai.gates import Rolls
from ruleglass.rulesets.civ4.ai.plans import new_plan
from tests.rulesets.civ4.helpers import AZTEC, INDIA, ROME, Loaded, scenario, war

TOTAL, LIMITED, DOGPILE = (0, 0), (0, 1, 0), (0, 1, 1, 0)
"""The draws for the mood, and then for each kind of war until one succeeds."""
ELSEWHERE = [war("rome", "india")]


def planned(draws, aztec=None, power=100, near=True, **keys):
    relations = [
        {"team": "aztec", "toward": "india", "land_target": near},
        {"team": "aztec", "toward": "rome", "met": False},
    ]
    teams = [AZTEC | (aztec or {}), INDIA | {"power": power}, ROME]
    game = scenario(teams=teams, relations=relations, **keys)
    found = new_plan(game.position, "aztec", game.flags, Rolls(Loaded(*draws)), SILENT)
    return found and found[1]


@pytest.mark.parametrize(
    ("draws", "near", "strongest", "plan"),
    [
        (TOTAL, True, 779, "preparing_total"),  # Two thirds of it are under 520.
        (TOTAL, False, 479, "preparing_total"),  # Under 320.
        (LIMITED, True, 519, "preparing_limited"),
        (DOGPILE, True, 466, "dogpile"),  # One and a half times it is under 400 + 300.
    ],
)
def test_a_target_must_be_weak_enough_for_the_kind_of_war(draws, near, strongest, plan):
    keys = {"near": near, "wars": ELSEWHERE}
    assert planned((*draws, 99), power=strongest, **keys) == plan
    assert planned((*draws, 99), power=strongest + 1, **keys) is None


def test_a_dogpile_needs_a_war_to_pile_on():
    assert planned((*DOGPILE, 99)) is None


@pytest.mark.parametrize(("draws", "least"), [(TOTAL, 30), (LIMITED, 40), (DOGPILE, 50)])
def test_the_no_war_roll_must_reach_30_for_a_team_that_he_is_cautious_of(draws, least):
    assert planned((*draws, least), wars=ELSEWHERE)
    assert planned((*draws, least - 1), wars=ELSEWHERE) is None


def test_one_turn_in_four_he_is_not_in_the_mood_unless_the_ai_is_aggressive():
    assert planned((2, 0, 99))
    assert planned((3,)) is None
    assert planned((0, 99), flags={"aggressive_ai": True})


def test_only_a_warmonger_starts_a_war_when_broke():
    assert planned((*TOTAL, 99), {"financial_trouble": True, "max_war_rand": 99})
    assert planned((), {"financial_trouble": True, "max_war_rand": 100}) is None


def test_dagger_skips_the_preparing():
    assert planned((*TOTAL, 99), {"dagger": True}) == "total"
