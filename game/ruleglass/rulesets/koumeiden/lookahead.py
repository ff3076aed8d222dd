"""A baseline that tries each deed before it chooses. It uses nothing that your agent could not."""

from collections.abc import Sequence

from ruleglass.core.agent import Agent, Choice
from ruleglass.core.dice import Dice
from ruleglass.core.flags import Flags
from ruleglass.core.play import Play, Step
from ruleglass.core.rule import Rule
from ruleglass.core.trace import Term
from ruleglass.core.why import SILENT, Why
from ruleglass.rulesets.koumeiden.battle import Action, Battle
from ruleglass.rulesets.koumeiden.combat import strike_damage
from ruleglass.rulesets.koumeiden.units import Unit

LOOKS_AHEAD = Rule("looks_ahead", "Look ahead", "It plays each deed out, and takes the best tile.")
GAIN = Rule("lookahead_gain", "Gain", "What the deed wins when it is tried, less what it loses.")
DANGER = Rule("lookahead_danger", "Danger", "The damage that enemies could deal it there.")
PROGRESS = Rule("lookahead_progress", "Progress", "How far the tile is on the way to its goal.")

VICTORY = 10_000
ALIVE = 120
"""What a unit is worth beside its troops. Raising it makes finishing blows count for more."""
CAUTION = 0.12
"""The share of possible damage that it expects. Raising it makes it hang back."""
A_STEP = 8
"""The worth of one step towards the goal. Raising it makes it press on."""


class LookAhead(Agent[Battle, Action]):
    rules = (LOOKS_AHEAD, GAIN, DANGER, PROGRESS)

    def __init__(self, play: Play[Battle, Action]) -> None:
        self._play = play

    def decide(self, view: Battle, flags: Flags, dice: Dice, why: Why) -> Choice[Action]:
        unit, play = view.actor, self._play
        assert unit is not None
        why.check(LOOKS_AHEAD, True)
        tried: dict[object, float] = {}

        def worth_after(action: Action) -> float:
            # The same deed comes to the same from any tile at the same distance.
            target = view.by_id.get(action.attack or "")
            key = (action[1:], target and view.field.grid.distance(action.to, target.at))
            if key not in tried:
                tried[key] = _balance(play.apply(view, Choice(action), flags, SILENT), unit.side)
            return tried[key]

        idle, moves = worth_after(Action(unit.at)), play.options(view, [])
        ahead = _best_way_ahead(view, unit, moves)
        scored = []
        for move in moves:
            deeds = {play.action(view, [move, each]): each for each in play.options(view, [move])}
            action = max(deeds, key=worth_after)
            terms = [
                Term(GAIN, round(worth_after(action) - idle)),
                Term(DANGER, -round(_danger(view, unit._replace(at=action.to)))),
                Term(PROGRESS, -A_STEP * view.field.ruler.distance(move.slot, ahead)),
            ]
            scored.append((why.candidate(action.to, terms, deeds[action].label), action))
        _, best = max(scored, key=lambda each: each[0])
        return Choice(best, LOOKS_AHEAD, best.to)


def _balance(battle: Battle, side: str) -> float:
    if (outcome := battle.outcome) and outcome.winner:
        return VICTORY if outcome.winner == side else -VICTORY
    return sum(_worth(unit) if unit.side == side else -_worth(unit) for unit in battle.units)


def _worth(unit: Unit) -> float:
    # The fewer troops it has, the more each counts, so that blows gather on the weak.
    share = unit.troops / unit.max_troops
    worth = ALIVE + unit.troops * (1.5 - share / 2) + unit.sp / 2
    worth += 8 * (unit.attack_stage + unit.defense_stage) - 60 * ("confused" in unit.statuses)
    return worth * (2 if unit.rank == "commander" else 1)


def _danger(battle: Battle, unit: Unit) -> float:
    distance = battle.field.grid.distance
    damage = sum(
        strike_damage(battle, enemy, unit)
        for enemy in battle.units
        if enemy.side != unit.side and distance(enemy.at, unit.at) <= enemy.move + enemy.range[1]
    )
    if unit.rank == "commander":
        return damage * (3 if damage >= unit.troops * 0.6 else 0.5)
    return damage * CAUTION * (2 if damage >= unit.troops else 1)


def _best_way_ahead(battle: Battle, unit: Unit, moves: Sequence[Step]) -> int:
    """The tile of this turn that is nearest its destination, or else the nearest enemy."""
    paths, own = battle.field.paths[unit.kind.moves_as], battle.tile_of(unit)
    goals = [battle.tile_of(each) for each in battle.units if each.side != unit.side]
    if unit.policy == "flee" and unit.destination:
        goals = [battle.field.grid.index(unit.destination)]
    goal = paths.nearest(goals, own)
    way = goal and paths.nearest([move.slot for move in moves], goal.tile)
    return way.tile if way else own
