"""A Koumeiden agent that tries each deed before it chooses, with two figures to tune.

ruleglass batch koumeiden/river-crossing -n 40 --agent enemy=examples/keen.py --against focus=50
"""

from ruleglass import Agent, Dice, Flag, Flags, Why
from ruleglass.rulesets.koumeiden import RULESET, Action, Battle

FEAR = Flag("fear", 6, description="What each enemy within three tiles costs.", bounds=(0, 100))
FOCUS = Flag("focus", 0, description="The most that a worn target adds.", bounds=(0, 999))
WORTH = {"generic": 100, "officer": 100, "commander": 1000}


class Keen(Agent[Battle, Action]):
    flags = (FEAR, FOCUS)

    def decide(self, view: Battle, flags: Flags, dice: Dice, why: Why) -> Action:
        enemies = [unit.at for unit in view.units if unit.side != view.active]
        is_commander = view.actor == view.commander(view.active)

        def lead(battle: Battle) -> int:
            worths = ((unit.side, unit.troops + WORTH[unit.rank]) for unit in battle.units)
            return sum(worth if side == view.active else -worth for side, worth in worths)

        actions = [move.action for move in RULESET.play.legal_moves(view)]
        deeds = {action[1:]: action for action in actions}  # Each is tried from just one tile.
        after = {deed: RULESET.play.try_action(view, each, flags) for deed, each in deeds.items()}
        gains = {deed: lead(battle) - lead(view) for deed, battle in after.items()}
        best = {action.to: action for action in sorted(actions, key=lambda each: gains[each[1:]])}

        def score(action: Action) -> float:
            distances = [view.field.grid.distance(action.to, at) for at in enemies]
            target = view.by_id.get(action.attack or action.target or "")
            wear = 1 - target.troops / target.max_troops if target else 0
            return why.score(
                action.to,
                gain=gains[action[1:]],
                focus=round(flags[FOCUS] * wear),
                distance=0 if is_commander else -min(distances, default=0),
                crowd=-flags[FEAR] * sum(each <= 3 for each in distances),
                guard=-50 * sum(each <= 6 for each in distances) if is_commander else 0,
            )

        return max(best.values(), key=score)
