"""Results of the real SDK's functions, compiled and run."""

from ruleglass.core.flags import Flags
from ruleglass.core.why import SILENT
from ruleglass.rulesets.civ4.ai.value import Side, end_war_value
from ruleglass.rulesets.civ4.dice import GameDice
from tests.outside import cases, needs_outside_data
from tests.rulesets.civ4.helpers import scenario, team, war

pytestmark = needs_outside_data


def own(case, whose):
    return {key.removeprefix(whose): each for key, each in case.items() if key.startswith(whose)}


def test_the_generator_draws_what_the_game_draws():
    for case in cases("civ4/random.jsonl"):
        dice = GameDice(case["seed"])
        assert [dice.below(sides) for sides in case["ranges"]] == case["draws"]
        assert dice.state == case["final_state"]


def test_every_end_war_value_is_exact():
    for case in cases("civ4/end-war-values.jsonl"):
        sides = Side(**own(case, "our_")), Side(**own(case, "their_"))
        flags = Flags({"aggressive_ai": case["aggressive_ai"]})
        assert end_war_value(*sides, flags, SILENT.calculation("")) == case["end_war_val"], case


def as_ledger(case):
    """Each side's other enemies are bystanders, with whom no peace is possible."""
    sides = {"us": own(case, "our_"), "them": own(case, "their_")}
    teams, wars = [], []
    for name, side in sides.items():
        keys = {key: side[key] for key in side if not key.startswith(("war_", "is_", "end_war"))}
        teams.append({"id": name, "leader": "Gandhi", "human": side["is_human"], **keys})
        for number in range(side["war_count"] - case["at_war"]):
            wars.append(war(f"{name}-{number}", name, locked=True))
    teams += [team(each["sides"][0], "Asoka", 1, 1, 1, 1) for each in wars]
    if case["at_war"]:
        success, turns = [side["war_success"] for side in sides.values()], case["at_war_counter"]
        plans = [side["war_plan"] for side in sides.values()]
        locked = not case["can_contact"]
        wars.append(war("us", "them", success=success, turns=turns, plans=plans, locked=locked))
    rolls = {"make_peace": case["peace_roll"], "deal": 1}
    flags = {"aggressive_ai": case["aggressive_ai"]}
    return scenario(teams=teams, wars=wars, rolls=rolls, flags=flags)


def test_every_peace_without_a_deal_is_exact_as_a_ledger():
    for case in cases("civ4/no-deal-peace.jsonl"):
        decision = as_ledger(case).decide()
        routes = [peace.route for peace in decision.action.peace]
        assert routes == ([case["branch"]] if case["peace"] else []), case
        if case["at_war"]:
            values = [case["our_end_war_val"], case["their_end_war_val"]]
            assert decision.facts["end_war_values"]["them"] == values, case
