"""A comparison's disagreements, as moments of the timeline."""

from dataclasses import dataclass, field, replace

from ruleglass.core.ruleset import AnyDecision
from ruleglass.core.timeline import Moment, Timeline
from ruleglass.lab.compare import Disagreement
from ruleglass.workbench.bench import Bench
from ruleglass.workbench.lab_jobs import ComparedGame


@dataclass
class Marks:
    game: ComparedGame | None = None
    timeline: Timeline | None = None
    at: dict[Moment, Disagreement] = field(default_factory=dict)
    _rivals: dict[Moment, AnyDecision] = field(default_factory=dict)

    @classmethod
    def laid(cls, game: ComparedGame, timeline: Timeline, start: Moment) -> "Marks":
        """Put the game on the timeline from `start`, along what is already there if it agrees."""
        timeline.go(start)
        moments = []
        for thought in game.own.values():
            now = timeline.now
            moments.append(now)
            decision = now.scenario.conclude(thought)
            after = now.scenario.after(decision)
            if same := [each for each in now.children if each.is_play and each.scenario == after]:
                timeline.go(same[0])
            else:
                timeline.play(decision)
        timeline.go(start)
        found = game.comparison.disagreements
        return cls(game, timeline, {moments[each.moment.number]: each for each in found})

    def on_line(self, timeline: Timeline) -> list[Moment]:
        """The marked moments of the line that is being followed, in order."""
        line = timeline.line
        return [each for each in self.at if each.depth < len(line) and line[each.depth] is each]

    def following(self, timeline: Timeline) -> Moment | None:
        """The next after the present; past the last, the first."""
        marked = self.on_line(timeline)
        later = [each for each in marked if each.depth > timeline.now.depth]
        return next(iter(later or marked), None)

    def rival_in(self, bench: Bench) -> AnyDecision | None:
        """The other setting's decision, if the present is a marked moment."""
        now = bench.timeline.now
        if self.game is None or now not in self.at or bench.scenario is not now.scenario:
            return None
        if now not in self._rivals:
            other = replace(self.game.against, position=now.scenario.position)
            self._rivals[now] = other.conclude(self.game.rivals[self.at[now].moment.number])
        return self._rivals[now]
