"""A short run of benchmarks/monkey.py."""

import pytest

from tests.ui.monkey import rampage


@pytest.mark.parametrize("events", [60, pytest.param(1000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", ["koumeiden", "hospital", "diplomacy", "civ4"])
def test_random_input_raises_nothing(game, events, tmp_path):
    assert rampage(game, events, events, tmp_path) >= events
