"""One way to set up a ledger or a world, and to read a decision."""

from ruleglass.core.dice import Dice
from ruleglass.core.errors import InputError
from ruleglass.core.report import decision_json
from ruleglass.core.scenario import scenario_from
from ruleglass.core.trace import Check, Count, walk


class Loaded(Dice):
    """Dice that fall as they are told, and fail a test that draws more."""

    def __init__(self, *draws):
        self.left = list(draws)

    def below(self, sides):
        return self.left.pop(0)


def team(id, leader, cities, population, land, power, **more):
    sizes = {"cities": cities, "population": population, "land": land, "power": power}
    return {"id": id, "leader": leader, **sizes, **more}


AZTEC = team("aztec", "Montezuma", 7, 51, 120, 400)
INDIA = team("india", "Gandhi", 6, 55, 100, 400)
ROME = team("rome", "Julius Caesar", 5, 40, 90, 300)
"""Between the first two the stakes are 245 + 20 × success, and the power share 410 / 810."""


def war(attacker, defender, plan="limited", success=(0, 0), turns=25, **more):
    plans = [plan, "attacked"]
    return {
        "sides": [attacker, defender],
        "plans": plans,
        "success": success,
        "turns": turns,
        **more,
    }


def scenario(**keys):
    return scenario_from({"game": "civ4", **keys})


def ledger(aztec=None, india=None, *others, more_wars=(), **keys):
    """Montezuma against Gandhi. The keys of a war go to theirs; the rest, to the scenario."""
    of_war = {key: keys.pop(key) for key in ("plan", "success", "turns", "locked") if key in keys}
    teams = [AZTEC | (aztec or {}), INDIA | (india or {}), *others]
    return scenario(teams=teams, wars=[war("aztec", "india", **of_war), *more_wars], **keys)


def world(rows, cities, units=(), leaders=("Montezuma", "Gandhi"), teams=None, **keys):
    """Cities are (name, team, cell, keys) and units (team, kind, cell, keys); keys are optional."""

    def tables(names, entries):
        return [dict(zip(names, each, strict=False), **dict(*each[3:])) for each in entries]

    sides = [{"id": id, "leader": each} for id, each in zip(("red", "blue"), leaders, strict=True)]
    return scenario(
        terrain=rows,
        teams=[side | (teams or {}).get(side["id"], {}) for side in sides],
        cities=tables(("name", "team", "at"), cities),
        units=tables(("team", "kind", "at"), units),
        **keys,
    )


def explained(game):
    return decision_json(game.ruleset, game.decide())


def peaces(game):
    return [(peace.enemy, peace.route) for peace in game.decide().action.peace]


def checks(game):
    """The last check of each rule, by id."""
    nodes = walk(game.decide().trace.children)
    return {node.rule.id: node for node in nodes if isinstance(node, Check)}


def held(game, rule):
    return checks(game)[rule].held


def counts(game):
    nodes = walk(game.decide().trace.children)
    return {node.rule.id: node.number for node in nodes if isinstance(node, Count)}


def played(game, turns=None):
    *_, last = game.play(turns)
    return game.after(last)


def error_of(make, *arguments, **keys):
    try:
        make(*arguments, **keys)
    except InputError as error:
        return str(error)
    raise AssertionError("it was accepted")
