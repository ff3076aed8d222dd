"""The timeline: a tree of moments, whose edges are decisions, edits and flag changes."""

import io
import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ruleglass.core.report import summary
from ruleglass.core.rule import Rule
from ruleglass.core.ruleset import AnyDecision
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.wording import plain

Kind = Literal["start", "decision", "edit", "flag", "stage"]
"""How a moment was reached. A `stage` is a step of an imported game, which gives no reasons."""


@dataclass(eq=False, slots=True)
class Moment:
    """A scenario, and what led to it from its parent."""

    scenario: AnyScenario
    kind: Kind = "start"
    label: str = ""
    parent: "Moment | None" = field(default=None, repr=False)
    side: str | None = None
    rule: str = ""
    """The title of the rule that decided."""
    happened: str = ""
    """The decision's messages, or else its last notable event, or else its last."""
    notable: bool = False
    depth: int = 0
    decisions: int = 0
    """How many were played to get here."""
    children: list["Moment"] = field(default_factory=list, repr=False)
    next: "Moment | None" = field(default=None, repr=False)
    """The child last visited, which continues the line."""
    undone: bool = False
    packed: bytes = field(default=b"", repr=False)

    @property
    def is_play(self) -> bool:
        return self.kind in ("decision", "stage")

    def path(self) -> list["Moment"]:
        """From the start to here."""
        moments = [self]
        while parent := moments[-1].parent:
            moments.append(parent)
        return moments[::-1]

    def onward(self) -> Iterator["Moment"]:
        """The rest of its line."""
        moment = self.next
        while moment:
            yield moment
            moment = moment.next


class _Packer:
    """Keeps past traces compressed, with each rule held once. These bytes never reach a file."""

    def __init__(self) -> None:
        self._rules: list[Rule] = []
        self._numbers: dict[Rule, int] = {}

    def _number(self, value: object) -> int | None:
        if type(value) is not Rule:
            return None
        if value not in self._numbers:
            self._numbers[value] = len(self._rules)
            self._rules.append(value)
        return self._numbers[value]

    def pack(self, decision: AnyDecision) -> bytes:
        file = io.BytesIO()
        number = self._number

        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> int | None:
                return number(value)

        Pickler(file, pickle.HIGHEST_PROTOCOL).dump(replace(decision, before=None, after=None))
        return zlib.compress(file.getvalue(), 3)

    def unpack(self, packed: bytes) -> AnyDecision:
        rules = self._rules

        class Unpickler(pickle.Unpickler):
            def persistent_load(self, number: Any) -> Rule:
                return rules[int(number)]

        decision: AnyDecision = Unpickler(io.BytesIO(zlib.decompress(packed))).load()
        return decision


class Timeline:
    """Nothing is ever dropped: a change in the past starts a branch, and both lines stay."""

    def __init__(self, scenario: AnyScenario) -> None:
        self.root = self.now = Moment(scenario, label="The start")
        self.added = [self.root]
        """Every moment of every branch, in the order in which they were made."""
        self._packer = _Packer()
        self._line: list[Moment] | None = None

    @property
    def line(self) -> list[Moment]:
        """The past, the present and the future last visited. A moment's depth is its index."""
        if self._line is None:
            self._line = [self.root, *self.root.onward()]
        return self._line

    def add(self, scenario: AnyScenario, kind: Kind, label: str) -> Moment:
        """Continue from now with a changed scenario."""
        parent = self.now
        moment = Moment(scenario, kind, label, parent, depth=parent.depth + 1)
        moment.decisions = parent.decisions + moment.is_play
        if self._line is not None:
            self._line[moment.depth :] = [moment]
        parent.children.append(moment)
        self.now = parent.next = moment
        self.added.append(moment)
        return moment

    def play(self, decision: AnyDecision, label: str | None = None) -> Moment:
        """Continue from now with a decision. `label` is by default its summary."""
        scenario = self.now.scenario
        label = plain(summary(scenario.ruleset, decision)) if label is None else label
        moment = self.add(scenario.after(decision), "decision", label)
        told = [event for event in decision.events if event.text]
        notable = [event for event in told if event.notable]
        moment.side = decision.actor.side if decision.actor else None
        moment.rule = decision.rule.title if decision.rule else ""
        messages = [event.text for event in notable if event.kind == "message"]
        moment.happened = " ".join(messages) or ((notable or told)[-1].text if told else "")
        moment.notable = bool(notable)
        moment.packed = self._packer.pack(decision)
        return moment

    def decision_into(self, moment: Moment) -> AnyDecision | None:
        """The decision that led to a moment, with its reasons."""
        if not moment.packed or moment.parent is None:
            return None
        before, after = moment.parent.scenario.position, moment.scenario.position
        return replace(self._packer.unpack(moment.packed), before=before, after=after)

    def decisions_into(self, moments: Iterable[Moment]) -> Iterator[AnyDecision]:
        """All that led to some moments. For a stage, its written actions are played out."""
        for moment in moments:
            if decision := self.decision_into(moment):
                yield decision
            elif moment.kind == "stage" and moment.parent:
                before = moment.parent.scenario
                if before.actor and before.ruleset.play.script(before.position):
                    yield from before.play(1)

    def go(self, moment: Moment) -> None:
        """Make any moment the present, and its line the one that is followed."""
        line, child = self.line, moment
        while child.parent and not (child.depth < len(line) and line[child.depth] is child):
            child.parent.next, child.undone = child, False
            child, self._line = child.parent, None
        self.now, moment.undone = moment, False

    def undo(self) -> bool:
        """Take back one edge of any kind."""
        if self.now.parent is None:
            return False
        self.now.undone, self.now = True, self.now.parent
        return True

    def redo(self) -> bool:
        if self.now.next is None:
            return False
        self.go(self.now.next)
        return True

    def back(self) -> bool:
        """Go to just before the last decision that was played."""
        moment = self.now
        while moment.parent and not moment.is_play:
            moment = moment.parent
        if moment.parent:
            self.now = moment.parent
        return moment.parent is not None

    def replay(self) -> bool:
        """Follow the decision played here before, and the edits made after it, if there is one."""
        if self.now.next is None or not self.now.next.is_play:
            return False
        self.redo()
        while (edit := self.now.next) and not edit.is_play and not edit.undone:
            self.redo()
        return True
