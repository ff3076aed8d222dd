"""Short ways to set up a battle and to read a decision."""

from ruleglass.core.report import decision_json
from ruleglass.core.scenario import scenario_from
from ruleglass.rulesets.koumeiden import Action

OPEN_FIELD = ["." * 12] * 7


def ally(id, at, kind="infantry", **keys):
    return {"id": id, "side": "player", "class": kind, "at": list(at), **keys}


def foe(id, at, kind="infantry", **keys):
    return {"id": id, "side": "enemy", "class": kind, "at": list(at), **keys}


def document(*units, terrain=OPEN_FIELD, **keys):
    return {"game": "koumeiden", "terrain": terrain, "units": list(units), **keys}


def battle(*units, **keys):
    """The first of the units acts first, whatever its troops or its tile."""
    state = {"first": units[0]["id"]} | keys.pop("state", {})
    return scenario_from(document(*units, state=state, **keys))


def in_order(*units, **keys):
    return scenario_from(document(*units, **keys))


def outline(document):
    scenario = scenario_from(document)
    decision = decision_json(scenario.ruleset, scenario.decide())
    scores = [{"at": each["at"], "score": each["score"]} for each in decision["candidates"]]
    return {key: decision[key] for key in ("actor", "action", "sp_gains")} | {"candidates": scores}


def scores(scenario):
    return {each.place: each.score for each in scenario.decide().candidates}


def above_zero(scenario):
    return {place: score for place, score in scores(scenario).items() if score > 0}


def weight(scenario, target, at=None):
    """Of the one deed on `target` that is weighed from a tile; None if there is none."""
    tile = scenario.decide().weighed[at or scenario.position.actor.at]
    deeds = [each for each in tile.children if each.place == target]
    assert len(deeds) <= 1
    return (deeds[0].score or 0) if deeds else None


def unit(scenario, id):
    return scenario.position.by_id[id]


def act(scenario, to=None, **deed):
    return scenario.apply(Action(to or scenario.position.actor.at, **deed))


def wait(scenario, times=1):
    for _ in range(times):
        scenario = act(scenario)
    return scenario


def step(scenario, times=1):
    for _ in range(times):
        scenario = scenario.after(scenario.decide())
    return scenario


def actors(scenario, turns=1):
    return [decision.actor.id for decision in scenario.play(turns) if decision.actor]
