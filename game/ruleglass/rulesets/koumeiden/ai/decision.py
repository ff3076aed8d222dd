"""One unit's decision: lines 22-58 and 72-79 of the source, in their order."""

from ruleglass.core.agent import Agent, Choice
from ruleglass.core.dice import Dice
from ruleglass.core.flags import Flags
from ruleglass.core.rule import Rule
from ruleglass.core.why import Why
from ruleglass.rulesets.koumeiden.ai import rules, weights
from ruleglass.rulesets.koumeiden.ai.pulls import Goal
from ruleglass.rulesets.koumeiden.ai.scoring import Scoring
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.battle import Action, Battle, SideEffects
from ruleglass.rulesets.koumeiden.flags import LOW_TROOPS_THEN_POLICY
from ruleglass.rulesets.koumeiden.fray import STATUS_WORDS
from ruleglass.rulesets.koumeiden.units import Unit, name_from

_FIRST = (rules.TARGET_RETREATED, rules.CONFUSED, rules.LOW_TROOPS)
_SEARCH = (rules.SEARCH_IN_CONTACT, rules.SEARCH_APPROACH, rules.SEARCH_STAYS)
_BY_POLICY: dict[str, tuple[Rule, ...]] = {
    "attack": _SEARCH,
    "hold": (rules.HOLD,),
    "defend": (rules.DEFEND_IN_CONTACT, rules.DEFEND_WAITS),
    "advance": (rules.ADVANCE_IN_CONTACT, rules.ADVANCE, rules.SEARCH_IN_CONTACT),
    "flee": (rules.FLEE_IN_CONTACT, rules.FLEE, rules.SEARCH_IN_CONTACT),
}


class OriginalAI(Agent[Battle, Action]):
    """The battle AI of Sangokushi Koumeiden."""

    quick = True

    def decide(self, view: Battle, flags: Flags, dice: Dice, why: Why) -> Choice[Action]:
        unit = view.actor
        assert unit is not None
        is_reset = _has_lost_its_target(view, unit, why)
        if is_reset:
            unit = unit.with_policy("attack")
        why.ladder((*_FIRST, *_BY_POLICY[unit.policy]))
        why.fact("policy", unit.policy)
        mind = _Mind(Situation(view, unit, flags), why)
        mind.decide()
        gains = mind.scoring.strategies.sp_gains(why)
        effects = SideEffects(is_reset, gains) if is_reset or gains else None
        if best := mind.scoring.best:
            return Choice(best.action, best.rule, best.action.to, effects)
        if mind.scoring.last_rule:
            why.check(rules.NOTHING_SCORES, True)
        return Choice(Action(unit.at), mind.scoring.last_rule or mind.stayed_by, None, effects)


def _has_lost_its_target(battle: Battle, unit: Unit, why: Why) -> bool:
    if unit.target is None:
        return why.check(rules.TARGET_RETREATED, False, finding="It has no target")
    if target := battle.by_id.get(unit.target):
        return why.check(rules.TARGET_RETREATED, False, finding=f"{target.name} is on the field")
    finding = f"{name_from(unit.target)} is gone, so its policy is now attack"
    return why.check(rules.TARGET_RETREATED, True, finding=finding)


class _Mind:
    def __init__(self, situation: Situation, why: Why) -> None:
        self.sees = situation
        self.unit = situation.unit
        self.why = why
        self.scoring = Scoring(situation, why)
        self.pulls = self.scoring.pulls
        self.stayed_by: Rule | None = None

    def decide(self) -> None:
        statuses = ", ".join([STATUS_WORDS[each] for each in self.unit.statuses]).capitalize()
        is_confused = "confused" in self.unit.statuses
        if self.why.check(rules.CONFUSED, is_confused, statuses=statuses or "No status"):
            self.stayed_by = rules.CONFUSED
            return
        if self._wants_to_recover():
            self._fall_back()
            if not self.sees.flags[LOW_TROOPS_THEN_POLICY]:
                return
        match self.unit.policy:
            case "advance":
                self._go_to_goal(rules.ADVANCE_IN_CONTACT, rules.ADVANCE)
            case "flee":
                self._go_to_goal(rules.FLEE_IN_CONTACT, rules.FLEE)
            case "attack":
                self._default_search()
            case "hold":
                self.why.check(rules.HOLD, True)
                self.scoring.score_the_tiles(rules.HOLD)
            case "defend":
                if self._is_in_contact(rules.DEFEND_IN_CONTACT):
                    self.scoring.score_the_tiles(rules.DEFEND_IN_CONTACT)
                else:
                    self._stay(rules.DEFEND_WAITS)

    def _wants_to_recover(self) -> bool:
        unit = self.unit
        return self.why.check(
            rules.LOW_TROOPS,
            unit.is_low and unit.policy != "hold",
            troops=unit.troops,
            max_troops=unit.max_troops,
            percent=unit.low_percent,
            unless=", but it holds" if unit.is_low and unit.policy == "hold" else "",
        )

    def _fall_back(self) -> None:
        """Lines 28-33."""
        self.pulls.towards_recovery()
        if (commander := self.sees.battle.commander(self.unit.side)) is None:
            self.why.check(rules.SEEK_COMMANDER, False, finding="Its side has no commander")
        elif self._approach_if_reachable(rules.SEEK_COMMANDER, self._goal_at(commander)):
            return
        self._default_search()

    def _go_to_goal(self, in_contact: Rule, approach: Rule) -> None:
        """Lines 35-49."""
        if self.unit.target:
            target = self.sees.battle.by_id[self.unit.target]
            goal = self._goal_at(target)
            self.scoring.reserve_destination_of(target)
            if self._is_in_contact(in_contact):
                self.pulls.spread(goal, weights.PULL_TARGET)
                self.scoring.score_the_tiles(in_contact)
                return
        else:
            assert self.unit.destination is not None
            goal = Goal(self.sees.field.grid.index(self.unit.destination), "its destination")
            self.why.check(in_contact, False, finding="It has a destination, and no target")
        self.pulls.spread(goal, weights.PULL_GOAL)
        if not self._approach_if_reachable(approach, goal):
            self._default_search()

    def _default_search(self) -> None:
        """Lines 72-79."""
        if self._is_in_contact(rules.SEARCH_IN_CONTACT):
            self.scoring.score_the_tiles(rules.SEARCH_IN_CONTACT)
        elif nearest := self.sees.paths.nearest(list(self.sees.enemies), self.sees.origin):
            enemy = self.sees.enemies[nearest.tile]
            finding = f"{enemy.name}, at a path cost of {nearest.cost}"
            self.why.check(rules.SEARCH_APPROACH, True, finding=finding)
            self.pulls.approach(self._goal_at(enemy))
            self.scoring.score_the_tiles(rules.SEARCH_APPROACH)
        else:
            finding = "There is no way to any enemy" if self.sees.enemies else "There is no enemy"
            self.why.check(rules.SEARCH_APPROACH, False, finding=finding)
            self._stay(rules.SEARCH_STAYS)

    def _approach_if_reachable(self, rule: Rule, goal: Goal) -> bool:
        reachable = self.sees.paths.connected(self.sees.origin, goal.tile)
        finding = f"There is {'a' if reachable else 'no'} way to {goal.name}"
        if self.why.check(rule, reachable, finding=finding):
            self.pulls.approach(goal)
            self.scoring.score_the_tiles(rule)
        return reachable

    def _is_in_contact(self, rule: Rule) -> bool:
        held = self.sees.contact is not None
        self.why.fact("in_contact", held)
        return self.why.check(rule, held, finding=self.sees.contact_in_words)

    def _stay(self, rule: Rule) -> None:
        self.why.check(rule, True)
        self.stayed_by = rule

    def _goal_at(self, unit: Unit) -> Goal:
        name = "its own tile" if unit.id == self.unit.id else unit.name
        return Goal(self.sees.battle.tile_of(unit), name)
