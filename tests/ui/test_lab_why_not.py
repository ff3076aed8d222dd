"""From a surprising decision to a case that `check` guards, in each game."""

import pytest

from ruleglass import cases
from ruleglass.lab.why_not import why_not
from tests.lab.helpers import run
from tests.ui.driver import Driver


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "place", "flag"),
    [
        ("koumeiden/river-crossing", "ma-su", "search_obeys_zoc"),
        ("hospital/hidden-threat", "hong", "only_strongest_considered"),
        ("diplomacy/spain-is-a-retreat", "SPA", "distance_ignores_centres"),
        ("civ4/too-generous", "india", "oversized_payment_sinks_deal"),
    ],
)
def test_a_suggested_change_wins_and_the_case_is_kept(name, place, flag, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window = Driver(name, size=(1920, 1200))
    try:
        before = window.decision.action
        window.app.inquire(place)
        window.settle()
        window.click(next(label for label in window.labels if label.startswith("Apply: ")))
        window.settle()
        assert window.decision.action != before
        assert why_not(window.scenario, window.decision, place).kind == "chosen"

        window.key("ctrl z")
        window.settle()
        assert window.decision.action == before
        window.key("k")
    finally:
        window.app.close()
    (case,) = cases(tmp_path)
    assert run("check", case).exit_code == 0
    assert run("check", case, "--flag", f"{flag}=off").exit_code == 1
