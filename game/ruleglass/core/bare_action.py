"""Finds the winning candidate and the deciding rule of an agent that returned only its action."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from itertools import islice
from typing import Generic

from ruleglass.core.agent import A, Choice, P
from ruleglass.core.play import Move, Play, Step
from ruleglass.core.rule import Rule
from ruleglass.core.trace import Candidate, Check, Place, walk
from ruleglass.core.why import Why

BEST_SCORE = Rule("best_score", "The best score", "No other candidate scored more.")

_MOST_MOVES_TRIED = 1000
_DEEPEST_PART = 3

Scores = Mapping[Place, float]


def choice_of(play: Play[P, A], view: P, action: A, why: Why) -> Choice[A]:
    """The winner is the candidate that the action carries out, whatever its score."""
    nodes = walk(why.root.children, into_candidates=False)
    weighed = {node.place: node.score for node in nodes if isinstance(node, Candidate)}
    scores = {place: score for place, score in weighed.items() if score is not None}
    places = _places_of(play, view, action, why, scores) if scores else []
    winner = max(places, key=scores.__getitem__, default=None)
    last = why.root.children[-1] if why.root.children else None
    if isinstance(last, Check) and last.held:  # It returned as soon as this held.
        return Choice(action, last.rule, winner)
    is_best = winner is not None and scores[winner] == max(scores.values())
    return Choice(action, BEST_SCORE if is_best else None, winner)


def _places_of(play: Play[P, A], view: P, action: A, why: Why, scores: Scores) -> list[Place]:
    """The candidates that are the action: as a move, as one of its steps, or as a part of it."""
    scored = why.options.items()
    if moves := [name for name, each in scored if isinstance(each, Move) and each.action == action]:
        return [name for name in moves if name in scores]
    search = _StepSearch(play, view, {e: name for name, e in scored if isinstance(e, Step)}, scores)
    if places := search.places_of(action):
        return places
    parts = list(_parts(action, _DEEPEST_PART))
    return [place for place in scores if place in parts]


class _StepSearch(Generic[P, A]):
    """Tries the best-scored steps first, and so finds a greedy agent's among 10¹² at once."""

    def __init__(
        self, play: Play[P, A], view: P, names: Mapping[Step, Place], scores: Scores
    ) -> None:
        self._play, self._view, self._names, self._scores = play, view, names, scores

    def places_of(self, action: object) -> list[Place]:
        tried = islice(self._whole_actions(()), _MOST_MOVES_TRIED)
        steps = next((each for each in tried if self._play.action(self._view, each) == action), ())
        return [place for step in steps if (place := self._place(step)) is not None]

    def _whole_actions(self, partial: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
        if not (options := self._play.options(self._view, partial)):
            yield partial
        for step in sorted(options, key=self._score, reverse=True):
            yield from self._whole_actions((*partial, step))

    def _place(self, step: Step) -> Place | None:
        known = (self._names.get(step), step.label, step.place)
        return next((place for place in known if place in self._scores), None)

    def _score(self, step: Step) -> float:
        return float("-inf") if (place := self._place(step)) is None else self._scores[place]


def _parts(value: object, depth: int) -> Iterator[object]:
    """An action's fields, and theirs, each also as it is written: a unit's id, an order."""
    yield from (value, str(value))
    if is_dataclass(value):
        value = [getattr(value, each.name) for each in fields(value)]
    if depth and isinstance(value, tuple | list | frozenset):
        for part in value:
            yield from _parts(part, depth - 1)
