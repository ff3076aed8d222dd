"""One game, advanced a step at a time for the sides that learn. The others play themselves."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from ruleglass.core.agent import Choice
from ruleglass.core.errors import IllegalActionError
from ruleglass.core.play import Step
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.why import SILENT


class Episode:
    def __init__(self, start: AnyScenario, learners: Collection[str], turns: int | None) -> None:
        self._start, self._play, self._learners = start, start.ruleset.play, learners
        self._turns_left = turns
        self.position = start.position
        self.side: str | None = None
        """The learner to move. None once the game is over, stuck or out of turns."""
        self.taken: list[Step] = []
        """The steps so far of that side's action."""
        self.options: dict[int, Step] = {}
        """Its legal next steps, by slot."""
        self._play_the_others()

    @property
    def scenario(self) -> AnyScenario:
        return replace(self._start, position=self.position, expect={})

    def take(self, slot: int) -> None:
        if (step := self.options.get(slot)) is None:
            legal = f"The action mask allows {sorted(self.options)[:20]}"
            raise IllegalActionError(f"Action {slot} is not legal for {self.side}. {legal}.")
        self.taken.append(step)
        if not self._offer():
            self._finish_action()
            self._play_the_others()

    def _offer(self) -> bool:
        self.options = {step.slot: step for step in self._play.options(self.position, self.taken)}
        return bool(self.options)

    def _finish_action(self) -> None:
        choice = Choice(self._play.action(self.position, self.taken))
        self.taken = []
        self._move_to(self._play.apply(self.position, choice, self._start.flags, SILENT))

    def _move_to(self, position: Any) -> None:
        if self._turns_left and self._play.turn(position) != self._play.turn(self.position):
            self._turns_left -= 1
        self.position = position

    def _play_the_others(self) -> None:
        """Play on until a learner has something to choose."""
        play, self.side = self._play, None
        while self._turns_left != 0:
            actor = play.actor(self.position)
            if actor and actor.side in self._learners and not play.script(self.position):
                if self._offer():
                    self.side = actor.side
                    return
                self._finish_action()
                continue
            after = self.scenario.decide(traced=False).after
            if actor is None and after == self.position:
                return
            self._move_to(after)
