"""A Koumeiden agent that closes in, strikes the weakest enemy in reach, and shuns crowds.

ruleglass koumeiden --agent all=examples/cautious.py:Cautious
"""

from ruleglass import Agent, Cell, Dice, Flag, Flags, Why
from ruleglass.rulesets.koumeiden import RULESET, Action, Battle

FEAR = Flag("fear", 4, description="What each enemy within two tiles costs.", bounds=(0, 100))


class Cautious(Agent[Battle, Action]):
    flags = (FEAR,)

    def decide(self, view: Battle, flags: Flags, dice: Dice, why: Why) -> Action:
        enemies = {unit.id: unit for unit in view.units if unit.side != view.active}
        actions = [move.action for move in RULESET.play.legal_moves(view)]
        attacks = [(enemies[each.attack].troops, each) for each in actions if each.attack]
        strikes = {action.to: action for _, action in sorted(attacks, reverse=True)}

        def score(tile: Cell) -> float:
            distances = [view.field.grid.distance(tile, enemy.at) for enemy in enemies.values()]
            return why.score(
                tile,
                closeness=20 - min(distances, default=0),
                strike=15 if tile in strikes else 0,
                crowd=-flags[FEAR] * sum(distance <= 2 for distance in distances),
            )

        best = max(dict.fromkeys(action.to for action in actions), key=score)
        return strikes.get(best, Action(best))
