"""The same search as the source's bot, with the pruning, scoring and look-ahead that play best."""

from collections.abc import Mapping, Sequence
from itertools import islice

from ruleglass.core.agent import Agent, Choice
from ruleglass.core.dice import Dice
from ruleglass.core.flags import Flags
from ruleglass.core.rule import Rule
from ruleglass.core.trace import Term
from ruleglass.core.why import Why
from ruleglass.rulesets.diplomacy.atlas.board import Unit
from ruleglass.rulesets.diplomacy.bot import record, rules
from ruleglass.rulesets.diplomacy.bot.deliberation import Deliberation
from ruleglass.rulesets.diplomacy.bot.options import Option
from ruleglass.rulesets.diplomacy.bot.plans import Tactic
from ruleglass.rulesets.diplomacy.bot.pruning import useless_support
from ruleglass.rulesets.diplomacy.bot.scoring import Scoring
from ruleglass.rulesets.diplomacy.bot.situation import Situation
from ruleglass.rulesets.diplomacy.bot.standing import retreat_or_adjust
from ruleglass.rulesets.diplomacy.opponents.forecast import Forecast, above, backed, stronger
from ruleglass.rulesets.diplomacy.opponents.outlook import Outlook, Weights
from ruleglass.rulesets.diplomacy.play.movement import Movement
from ruleglass.rulesets.diplomacy.play.orders import Orders, hold
from ruleglass.rulesets.diplomacy.play.phase import ADJUSTMENTS, MOVEMENT
from ruleglass.rulesets.diplomacy.play.position import Position

EXPECTED = Rule(
    "expected_worth",
    "Expected worth",
    "What a plan wins, keeps and loses, averaged over guesses at the enemy's orders.",
    detail="{order}: works in {chance:.0%} of guesses{helpers}",
)
PLAYED_OUT = Rule(
    "played_out",
    "Played out",
    "What the plans do to each other, as the adjudicator finds against the same guesses.",
    detail="against {guesses} guesses",
)
LOOK_AHEAD = Rule(
    "look_ahead",
    "Best when played out",
    "The best tactics are adjudicated against guesses at the enemy's orders.",
    detail="{tactics} tactics against {guesses} guesses",
)
RULES = (EXPECTED, PLAYED_OUT, LOOK_AHEAD)

_SEARCH_BUDGET = 150_000
_MOST_SUPPORTERS = 3


class ExpectedWorth(Scoring):
    """Scores each plan by itself, against all of a forecast's guesses."""

    def __init__(self, outlook: Outlook, forecast: Forecast) -> None:
        self.outlook, self.forecast = outlook, forecast

    def worth(self, kind: str, location: str) -> float:
        return self.outlook.worth(kind, location)

    def most_supporters(self, unit: Unit, end: str) -> int:
        strongest = max(len(self.forecast.attacks(end)), len(self.forecast.defences(end)))
        return min(_MOST_SUPPORTERS, strongest + (strongest > 0) - (end == unit.province))

    def _expect(self, unit: Unit, to: str, helpers: Sequence[Option]) -> tuple[float, int]:
        """The plan's average worth, and the guesses in which it works."""
        outlook, forecast, start = self.outlook, self.forecast, unit.province
        end, afloat = outlook.situation.board.province_of[to], forecast.all
        for fleet in (each.unit.province for each in helpers if each.is_convoy):
            afloat &= ~above(forecast.attacks(fleet), 1)
        own = backed(
            afloat, [~forecast.cuts(each.unit.province, end) for each in helpers if each.is_support]
        )
        attacks = forecast.attacks(end)
        kept_out = above(attacks, 0) & ~stronger(attacks, own)
        if end == start:
            works = forecast.all & ~stronger(attacks, own)
            return self._staying(unit, forecast.all, works), works
        defences = forecast.defences(end)
        works = (
            stronger(own, attacks)
            & stronger(own, defences)
            & stronger(own, forecast.marches(end, start))
        )
        empty = ~above(defences, 0)
        total = forecast.share(works) * outlook.worth(unit.kind, to)
        total += forecast.share(works & ~empty) * outlook.weights.dislodging
        total += forecast.share(works & ~empty | kept_out & (empty | works)) * outlook.losses.get(
            end, 0
        )
        bounced = forecast.all & ~works
        return total + self._staying(
            unit, bounced, bounced & ~above(forecast.attacks(start), 1)
        ), works

    def _staying(self, unit: Unit, stays: int, survives: int) -> float:
        outlook, share = self.outlook, self.forecast.share
        repels = survives & above(self.forecast.attacks(unit.province), 0)
        beaten = outlook.standing(unit.kind, unit.location) - outlook.weights.dislodged
        return (
            share(survives) * outlook.worth(unit.kind, unit.location)
            + share(repels) * outlook.losses.get(unit.province, 0)
            + share(stays & ~survives) * beaten
        )

    def score(self, unit: Unit, to: str, helpers: Sequence[Option]) -> int:
        return round(self._expect(unit, to, helpers)[0])

    def term(
        self, unit: Unit, to: str, helpers: Sequence[Option], words: Mapping[str, str]
    ) -> Term:
        total, works = self._expect(unit, to, helpers)
        return Term(
            EXPECTED, round(total), {**words, "chance": round(self.forecast.share(works), 3)}
        )


def _played_out(outlook: Outlook, forecast: Forecast, tactic: Tactic) -> int:
    """The average worth of the board after a tactic, as the adjudicator has it."""
    situation, weights = outlook.situation, outlook.weights
    own = {option.unit.province: option.order for plan in tactic.plans for option in plan.options}
    total = 0.0
    for guess in forecast.guesses:
        movement = Movement(situation.position, guess | own)
        for unit in situation.units:
            start = unit.province
            if movement.has_moved(start):
                total += outlook.worth(unit.kind, own[start].to)
                end = movement.ends[start]
                total += weights.dislodging * (
                    end in situation.enemies and not movement.has_moved(end)
                )
            elif start in movement.arrivals:
                total += outlook.standing(unit.kind, unit.location) - weights.dislodged
            else:
                total += outlook.worth(unit.kind, unit.location)
        for centre, loss in outlook.losses.items():
            holder = movement.arrivals.get(centre) or ("" if movement.has_moved(centre) else centre)
            total -= loss * (holder in situation.enemies)
    return round(total / forecast.size)


class Strategist(Agent[Position, Orders]):
    """It takes no notice of the pruning flags."""

    weights = Weights()
    guesses = 24
    finalists = 10

    def decide(self, view: Position, flags: Flags, dice: Dice, why: Why) -> Choice[Orders]:
        situation = Situation(view, view.active, Flags())
        outlook = Outlook(situation, self.weights)
        if why.on:
            why.fact("values", record.province_values(view.board, outlook.worth))
        if view.phase.kind != MOVEMENT:
            is_winter = view.phase.kind == ADJUSTMENTS
            return retreat_or_adjust(view, outlook.usefulness if is_winter else outlook.worth, why)
        forecast = Forecast(view, view.active, dice, self.guesses)
        scoring = ExpectedWorth(outlook, forecast)
        deliberation = Deliberation(situation, [useless_support], scoring, budget=_SEARCH_BUDGET)
        if why.on:
            record.record_pruning(why, deliberation)
            record.record_count(why, deliberation, _SEARCH_BUDGET)
        finalists = islice(deliberation.search.best_with_each_plan(), self.finalists)
        played = [(_played_out(outlook, forecast, each), each) for each in finalists]
        if not played:
            why.check(rules.ALL_HOLD, True)
            return Choice(tuple(map(hold, situation.units)), rules.ALL_HOLD)
        played.sort(key=lambda each: -each[0])
        chosen = played[0][1]
        why.check(LOOK_AHEAD, True, tactics=len(played), guesses=self.guesses)
        if why.on:
            weighed = []
            for score, tactic in played:
                balance = Term(PLAYED_OUT, score - tactic.score, {"guesses": self.guesses})
                weighed.append((tactic, [*record.plan_terms(tactic, scoring), balance]))
            record.record_the_rest(
                why, deliberation, chosen, record.record_tactics(why, chosen, weighed)
            )
        return Choice(chosen.orders, LOOK_AHEAD, record.CHOSEN)
