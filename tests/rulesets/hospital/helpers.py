"""Tables written as play reads: `table("1/1, 3/5 taunt", "fanatic")`."""

import pytest

from ruleglass.core.errors import InputError
from ruleglass.core.scenario import scenario_from
from ruleglass.rulesets.hospital import Attack


def minions(text, prefix):
    """Their ids are a0, a1... for the computer's, and p0, p1... for the player's."""
    result = []
    for number, entry in enumerate(filter(None, text.split(", "))):
        first, *words = entry.split()
        minion = {"id": f"{prefix}{number}", "ready": "asleep" not in words}
        if "/" in first:
            attack, health = map(int, first.split("/"))
            keywords = [word for word in words if word != "asleep"]
            result.append(minion | {"attack": attack, "health": health, "keywords": keywords})
        else:
            result.append(minion | {"card": first})
    return result


def table(ours="", theirs="", ai=None, player=None, **top):
    return scenario_from(
        {
            "game": "hospital",
            "ai": {"minions": minions(ours, "a"), **(ai or {})},
            "player": {"minions": minions(theirs, "p"), **(player or {})},
            **top,
        }
    )


def attacks(scenario):
    """This turn's attacks, each as "attacker target rule"."""
    return [
        f"{each.action.attacker} {each.action.target} {each.rule.id}"
        for each in scenario.play(1)
        if isinstance(each.action, Attack)
    ]


def row(scenario, side):
    return [f"{each.attack}/{each.health}" for each in scenario.position.side(side).minions]


def hand(scenario, side):
    return [card.id for card in scenario.position.side(side).hand]


def error_of(attempt, *arguments, **options):
    with pytest.raises(InputError) as caught:
        attempt(*arguments, **options)
    return str(caught.value)
