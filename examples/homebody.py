"""The Diplomacy bot, with one more pruning rule.

ruleglass diplomacy --agent all=examples/homebody.py:Homebody
"""

from ruleglass.rulesets.diplomacy import Option, Situation, TreeBot, pruning_rule


@pruning_rule(
    "Deserters",
    switch="Guard centres",
    hint="Never leave one under threat",
    detail="{threats} could enter {centre}",
)
def deserts_a_centre(option: Option, situation: Situation) -> dict[str, object] | None:
    """A unit may not move out of a centre of its own that an enemy could enter."""
    here = option.unit.province
    is_own_centre = situation.position.owner_of.get(here) == situation.power
    if option.is_move and is_own_centre and situation.threats[here]:
        return {"centre": here, "threats": situation.threats[here]}
    return None


class Homebody(TreeBot):
    pruning = (*TreeBot.pruning, deserts_a_centre)
