"""The AI's caches and short cuts change nothing: it agrees with the plainest way to write it."""

import pytest

from ruleglass.core.dice import Dice, seeded
from ruleglass.rulesets.koumeiden import RULESET
from tests.rulesets.koumeiden.helpers import outline
from tests.rulesets.koumeiden.plain_model import TABLES, Model


def random_case(seed):
    dice = Dice(seeded("plain model", seed))
    document = {"game": "koumeiden", **RULESET.generate(dice), "events": [], "retreated": ["gone"]}
    document["flags"] = {flag.name: dice.chance(0.5) for flag in RULESET.flags if flag.is_switch}
    document["flags"]["difficulty"] = dice.pick(["easy", "normal", "hard"])
    first, *rest = document["units"]
    document["active"] = first["side"]
    for unit in rest:
        unit["acted"] = unit["side"] == first["side"] and dice.chance(0.3)
    for unit in document["units"]:
        if dice.chance(0.3):
            unit["strategies"] = dice.shuffled(list(TABLES["strategies"]))[:12]
            unit |= {"max_sp": (most := dice.between(0, 60)), "sp": dice.between(0, most)}
        if dice.chance(0.3):
            unit["move"] = dice.between(0, 3)
        if "target" in unit and dice.chance(0.2):
            unit["target"] = "gone"
    return document


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 3000), marks=pytest.mark.slow)], ids=str
)
def test_random_positions_under_random_flags_are_decided_alike(seeds):
    for seed in seeds:
        document = random_case(seed)
        assert outline(document) == Model(document).decide(), f"seed {seed}"
