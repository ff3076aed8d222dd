"""Decisions worked out by a separate model of the same rules."""

from tests.outside import cases, needs_outside_data
from tests.rulesets.koumeiden.helpers import outline


@needs_outside_data
def test_every_decision_matches_tile_for_tile():
    all_cases = cases("koumeiden/decisions.jsonl")
    assert all_cases
    for line, case in enumerate(all_cases, start=1):
        assert outline(case["scenario"]) == case["expected"], f"line {line}"
