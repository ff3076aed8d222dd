"""Decisions worked out by a separate model of the same rules."""

from ruleglass.core.report import decision_json
from ruleglass.core.scenario import scenario_from
from tests.outside import cases, needs_outside_data


def outline(document):
    scenario = scenario_from(document)
    decision = decision_json(scenario.ruleset, scenario.decide())
    scores = [{"at": each["at"], "score": each["score"]} for each in decision["candidates"]]
    return {key: decision[key] for key in ("actor", "action", "sp_gains")} | {"candidates": scores}


@needs_outside_data
def test_every_decision_matches_tile_for_tile():
    all_cases = cases("koumeiden/decisions.jsonl")
    assert all_cases
    for line, case in enumerate(all_cases, start=1):
        assert outline(case["scenario"]) == case["expected"], f"line {line}"
