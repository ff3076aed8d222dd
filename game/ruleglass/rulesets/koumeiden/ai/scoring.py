"""Scoring the tiles: lines 93-115 of the source."""

from collections.abc import Sequence
from typing import NamedTuple

from ruleglass.core.names import in_words
from ruleglass.core.rule import Rule
from ruleglass.core.trace import Term
from ruleglass.core.why import Why
from ruleglass.rulesets.koumeiden.ai import rules, weights
from ruleglass.rulesets.koumeiden.ai.attacks import Attacks
from ruleglass.rulesets.koumeiden.ai.deed import Deed, heaviest
from ruleglass.rulesets.koumeiden.ai.pulls import Pulls
from ruleglass.rulesets.koumeiden.ai.situation import Situation
from ruleglass.rulesets.koumeiden.ai.strategies import Strategies
from ruleglass.rulesets.koumeiden.battle import Action
from ruleglass.rulesets.koumeiden.flags import GATE_BONUS_FROM_START
from ruleglass.rulesets.koumeiden.movement import move_range
from ruleglass.rulesets.koumeiden.tables import Terrain
from ruleglass.rulesets.koumeiden.units import Unit


class Best(NamedTuple):
    score: float
    action: Action
    rule: Rule


class Scoring:
    def __init__(self, situation: Situation, why: Why) -> None:
        self._sees = situation
        self._why = why
        self._reserved: dict[int, Unit] = {}
        self._terrain_terms: dict[str, list[Term]] = {}
        self.pulls = Pulls(situation)
        self.attacks = Attacks(situation)
        self.strategies = Strategies(situation)
        self.best: Best | None = None
        self.last_rule: Rule | None = None

    def reserve_destination_of(self, target: Unit) -> None:
        """Lines 38-39."""
        if target.destination:
            self._reserved = {self._sees.field.grid.index(target.destination): target}

    def score_the_tiles(self, rule: Rule) -> None:
        """`rule` is the rung of the ladder that asks for it."""
        scores = {tile: self._score(tile, rule) for tile in self._sees.candidates}
        if self._sees.unit.is_low:  # Only a low unit can come to score them again.
            self.pulls.terms = {
                tile: [Term(rules.EARLIER_SCORE, score)] for tile, score in scores.items()
            }
        if self._why.on and self.last_rule is None:
            self._note_the_unscored()
        self.last_rule = rule

    def _score(self, tile: int, rule: Rule) -> float:
        sees, cell = self._sees, self._sees.field.grid.cell(tile)
        attacks: Sequence[Deed] = ()
        weighed: Sequence[Deed] = ()
        if sees.unit.policy != "flee":
            attacks = self.attacks.weigh_from(tile)
            weighed = [*attacks, *self.strategies.weigh_from(tile)]
        deed = heaviest(weighed)
        terms = [*self.pulls.terms.get(tile, ()), *(deed.terms if deed else ())]
        terms += self._for_terrain(sees.field.terrain(tile))
        if tile == sees.origin and heaviest(attacks) is None:
            terms.append(weights.STAY.term(sees.flags))
        if sees.difficulty == "hard" and (allies := sees.comrades_next_to(tile, sees.unit.side)):
            terms.append(weights.CROWDING.term(sees.flags, name=allies[0].name))
        if tile in self._reserved:
            total = sum(term.value for term in terms)
            terms.append(Term(rules.RESERVED, -total, {"name": self._reserved[tile].name}))
        score = self._why.candidate(
            cell,
            [term for term in terms if term.value],
            deed.label if deed else "Stay" if tile == sees.origin else "Move",
            children=[each.node for each in weighed] if self._why.on else (),
        )
        if score > (self.best.score if self.best else 0):
            self.best = Best(score, deed.action_from(cell) if deed else Action(cell), rule)
        return score

    def _for_terrain(self, terrain: Terrain) -> list[Term]:
        """Line 100."""
        if terrain.name not in self._terrain_terms:
            terms = [self._terrain_weight(terrain), *self._gate_bonus(terrain)]
            self._terrain_terms[terrain.name] = [term for term in terms if term.value]
        return self._terrain_terms[terrain.name]

    def _terrain_weight(self, terrain: Terrain) -> Term:
        """A setting that has been changed goes before the scenario's own table."""
        values = {"terrain": in_words(terrain.name).lower()}
        if (weight := weights.TERRAIN.get(terrain.name)) is None:
            return Term(rules.OWN_TERRAIN, terrain.weight, values)
        figure = self._sees.flags[weight.flag]
        return Term(
            weight.rule, terrain.weight if figure == weight.flag.default else figure, values
        )

    def _gate_bonus(self, terrain: Terrain) -> list[Term]:
        sees = self._sees
        starts_on_one, is_one = (
            sees.field.terrain(sees.origin).name == "gate",
            terrain.name == "gate",
        )
        if not (starts_on_one or is_one):
            return []
        if sees.flags[GATE_BONUS_FROM_START]:
            return [weights.GATE.term(sees.flags, starts_on_one, where="it starts on a gate")]
        return [weights.GATE.term(sees.flags, is_one, where="the tile is a gate")]

    def _note_the_unscored(self) -> None:
        """For "why not there?": the tiles and targets that were passed over."""
        sees, cell = self._sees, self._sees.field.grid.cell
        holds = sees.unit.policy == "hold"
        may_be_narrower = holds or sees.unit.ignores_zoc
        whole = move_range(sees.battle, sees.unit) if may_be_narrower else sees.reach
        for tile in sorted(whole.costs.keys() - sees.candidates):
            if other := sees.battle.by_tile.get(tile):
                self._why.reject(cell(tile), rules.OCCUPIED, name=other.name)
            else:
                self._why.reject(cell(tile), rules.MAY_NOT_MOVE if holds else rules.ZOC_FORGOTTEN)
        if sees.unit.policy == "flee":
            for other in sees.near(sees.unit.range[1]).values():
                if other.side != sees.unit.side:
                    self._why.reject(other.id, rules.FLEEING)
