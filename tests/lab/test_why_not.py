import pickle
import re

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from ruleglass import Agent, Choice, decision_json, load, why_not, would_win_if
from ruleglass.core import registry
from ruleglass.lab.contract import generated
from ruleglass.rulesets.hospital import Attack, EndTurn
from ruleglass.rulesets.koumeiden import Action
from tests.lab.helpers import GAMES, field, lines_of, run, table


def ask(scenario, place):
    return why_not(scenario, scenario.decide(), place)


def skirmish():
    """The infantry can attack from the village at 1, 0 or from the plain at 2, 1."""
    units = ("foot", "enemy", "infantry", [1, 1]), ("prey", "player", "infantry", [2, 0])
    return field([".V...", ".....", "....~"], *units)


def test_the_tile_and_the_target_that_were_chosen_say_so():
    assert ask(skirmish(), (1, 0)).kind == "chosen"
    assert ask(skirmish(), "prey").kind == "chosen"


def test_a_tile_loses_by_the_terms_that_it_lacks():
    answer = ask(skirmish(), (2, 1))
    assert answer.kind == "outscored"
    assert [(gap.title, gap.own, gap.winners) for gap in answer.gaps] == [("Terrain", 0, 5)]


def test_an_equal_score_loses_the_tie_break():
    units = ("foot", "enemy", "infantry", [1, 1]), ("prey", "player", "infantry", [2, 0])
    scenario = field([".V.", "..V"], *units)
    kinds = {ask(scenario, tile).kind for tile in [(1, 0), (2, 1)]}
    assert kinds == {"chosen", "tie"}


def test_the_rules_of_play_answer_for_a_tile_that_was_never_weighed():
    answer = ask(skirmish(), (40, 40))
    assert answer.kind == "illegal"
    assert "off the board" in answer.sentence


def test_a_target_is_followed_to_the_tile_from_which_it_would_be_attacked():
    scenario = load("koumeiden/river-crossing")
    answer = ask(scenario, "wei-yan")
    assert answer.kind == "outscored"
    assert sum(gap.winners - gap.own for gap in answer.gaps) > 0


def test_a_minion_behind_a_stronger_one_was_never_examined():
    answer = ask(table(["me 2/2"], ["big 3/9", "small 1/1"]), "small")
    assert (answer.kind, answer.rule.id) == ("excluded", "not_strongest")


def test_a_minion_that_was_examined_shows_the_check_that_failed():
    answer = ask(table(["me 2/2"], ["big 3/9"]), "big")
    assert (answer.kind, answer.rule.id) == ("excluded", "4-4a")


class Stubborn(Agent):
    def decide(self, view, flags, dice, why):
        why.score("first", worth=1)
        why.score("second", worth=9)
        return Choice(Attack("me", "first"), place="first")


def test_any_agent_can_be_asked():
    scenario = table(["me 2/2"], ["first 1/1", "second 1/1", "third 1/1"]).with_agent(
        "ai", Stubborn()
    )
    assert ask(scenario, "second").kind == "overruled"
    assert ask(scenario, "third").kind == "unexamined"


def test_the_changes_are_of_different_kinds_and_as_small_as_can_be():
    """The small one is a safe kill, but is examined only once nobody has more attack."""
    changes = would_win_if(table(["me 2/5"], ["small 1/2", "big 5/9"]), "small", seconds=None)
    assert {each.kind: (each.piece, each.key, each.value) for each in changes} == {
        "flag": (None, "only_strongest_considered", False),
        "figure": ("big", "attack", 1),
        "removal": ("big", "", None),
    }


def test_nothing_need_change_for_the_winner():
    assert would_win_if(skirmish(), (1, 0)) == []


def test_a_target_in_reach_only_from_a_tile_that_was_ruled_out_gets_that_rule():
    answer = ask(load("koumeiden/river-crossing"), "ma-su")
    assert (answer.kind, answer.rule.id) == ("excluded", "zoc_forgotten")


class Still(Agent):
    def decide(self, view, flags, dice, why):
        return Action((1, 1))


def test_a_target_that_an_agent_never_weighed_is_not_called_illegal():
    units = ("foot", "enemy", "infantry", [1, 1]), ("near", "player", "infantry", [1, 0])
    scenario = field(["...."] * 3, *units, ("far", "player", "infantry", [3, 2]))
    scenario = scenario.with_agent("enemy", Still())
    assert [ask(scenario, each).kind for each in ("near", "far")] == ["unexamined"] * 2
    assert "in reach from" in ask(scenario, "far").sentence


def test_a_province_is_chosen_if_an_order_is_directed_at_it():
    scenario = load("diplomacy/spain-is-a-retreat")
    assert ask(scenario, "SPA").rule.id == "is_retreating"
    assert ask(scenario.with_preset("mended"), "SPA").kind == "chosen"
    changes = would_win_if(scenario, "SPA", seconds=None, tries=30)
    assert "distance_ignores_centres" in [each.key for each in changes]


def provinces_and_orders(action):
    """From the text of each order: its last province is the one that it is directed at."""
    ends = [re.findall(r"\b(?!VIA)[A-Z]{3}\b", order)[-1] for order in action["orders"]]
    return [*action["orders"], *ends]


def minions_and_cards(action):
    cards = [f"{side}:hand:{action.get('index')}" for side in ("ai", "player")]
    return [action.get("attacker"), action.get("target"), *cards]


def teams_dealt_with(action):
    peace = [each["with"] for each in [*action["peace"], *action.get("offers", ())]]
    return [*peace, *action.get("accept", ()), *action.get("declare", ())]


# What an action chooses, read from its JSON, and so not by the lab's own test of winning.
CHOSEN_BY = {
    "koumeiden": lambda action: [tuple(action["to"]), action["attack"], action["target"]],
    "hospital": minions_and_cards,
    "diplomacy": provinces_and_orders,
    "civ4": teams_dealt_with,
}


def chosen_in(scenario):
    action = decision_json(scenario.ruleset, scenario.decide())["action"]
    return CHOSEN_BY[scenario.ruleset.name](action) if action else []


def losers_in(scenario):
    """Each candidate and its spot, less the names of whole tactics."""
    decision, chosen = scenario.decide(), chosen_in(scenario)
    candidates = [*decision.ranked, *decision.weighed.values()]
    places = [place for each in candidates for place in (each.place, each.spot)]
    is_tactic = re.compile("The chosen|with ").match
    return [e for e in dict.fromkeys(places) if e not in chosen and not is_tactic(str(e))]


@pytest.mark.parametrize("examples", [6, pytest.param(40, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_every_would_win_if_does_win(game, examples):
    ruleset, confirmed = registry.find_ruleset(game), []

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(seed=st.integers(0, 10_000), pick=st.integers(0, 5))
    def holds(seed, pick):
        scenario = generated(ruleset, seed)
        losers = losers_in(scenario)
        assume(losers)
        place = losers[pick % len(losers)]
        assert ask(scenario, place).kind != "chosen"
        changes = would_win_if(scenario, place, seconds=None, tries=40)
        assert len(changes) <= 3
        for change in changes:
            changed = pickle.loads(pickle.dumps(change)).apply(scenario)
            assert place in chosen_in(changed)
            assert ask(changed, place).kind == "chosen"
            confirmed.append(change)

    holds()
    assert confirmed


def test_explain_answers_why_not():
    result = run("explain", "hospital/hidden-threat", "--why-not", "hong", "--json")
    answer = lines_of(result)[0]["why_not"]
    assert answer["rule"] == "not_strongest"
    assert answer["would_win_if"][0]["key"] == "only_strongest_considered"
    assert "It would win if" in run("explain", "hospital/hidden-threat", "--why-not", "hong").stdout
    assert run("explain", "hospital/hidden-threat", "--why-not", "hnog").exit_code == 2


@pytest.mark.parametrize(
    ("best", "kind"), [(3, "outscored"), (5, "tie"), (8, "overruled"), ("far", "excluded")]
)
def test_a_part_known_only_by_its_best_score_lost_on_score(best, kind):
    class Mine(Agent):
        def decide(self, view, flags, dice, why):
            why.reject("foe", "outscored", best=best, chosen=5)
            return dice.pick(
                m for m in scenario.ruleset.play.legal_moves(view) if not m.place
            ).action

    scenario = table(["me 3/3"], ["foe 1/1"]).with_agent("ai", Mine())
    assert why_not(scenario, scenario.decide(), "foe").kind == kind


def test_a_target_is_still_legal_when_the_agent_ends_its_turn():
    class Idle(Agent):
        def decide(self, view, flags, dice, why):
            return EndTurn()

    scenario = table(["me 3/3"], ["guard 1/1 taunt", "foe 1/1"]).with_agent("ai", Idle())
    guard, foe = (why_not(scenario, scenario.decide(), each) for each in ("guard", "foe"))
    assert (guard.kind, foe.kind) == ("unexamined", "illegal")
    assert "taunt" in foe.sentence


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("hospital/hidden-threat", "hero"),
        ("koumeiden/bug-frozen-swordsman", "1,0"),
        ("diplomacy/spain-is-a-retreat", "a mar-spa"),
        ("civ4/wiki-disagrees", "Gandhi"),
    ],
)
def test_python_reads_a_place_as_the_command_does(name, typed):
    scenario = load(name)
    place = scenario.ruleset.wording.parse_place(scenario.position, typed)
    assert place != typed
    decision = scenario.decide()
    assert why_not(scenario, decision, typed) == why_not(scenario, decision, place)
    assert would_win_if(scenario, typed, tries=20) == would_win_if(scenario, place, tries=20)


def test_text_that_names_nothing_is_not_called_allowed():
    scenario = load("diplomacy/spain-is-a-retreat")
    assert why_not(scenario, scenario.decide(), "nonsense").kind == "illegal"
