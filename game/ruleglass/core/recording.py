"""Recordings: a whole timeline, with its branches and reasons, as gzipped JSON Lines.

The first line names the format and the game. Each other line is a moment, or says which moment
is the present. Lines are only ever added, so the same format serves the autosave.
"""

import gzip
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from ruleglass.core import registry
from ruleglass.core.decision import Decision
from ruleglass.core.errors import InputError, Problem, refuse
from ruleglass.core.files import MAPS, Files
from ruleglass.core.plain_data import PlainData
from ruleglass.core.report import decision_json
from ruleglass.core.ruleset import AnyDecision, AnyRuleset
from ruleglass.core.saving import write_atomically
from ruleglass.core.scenario import AnyScenario, scenario_from
from ruleglass.core.schema import Breakpoint, Document
from ruleglass.core.timeline import Kind, Moment, Timeline
from ruleglass.core.user_agent import names_code

SUFFIX = ".rgrec"
RECORDING_VERSION = 1
MOST_MOMENTS = 100_000
_MOST_LINE_BYTES = 32 << 20
_MOST_EXPANSION = 250
_MARK = "ruleglass_recording"
_GZIP = b"\x1f\x8b"
_REASONS = ("actor", "choice", "trace", "facts", "played", "events", "flags_read")
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, RecursionError, ArithmeticError)


def is_recording(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except (OSError, ValueError):
        return False
    return start.startswith(_GZIP) or _MARK.encode() in start


def _changes(old: Document, new: Document) -> dict[str, Any]:
    """What turns one document into the other: keys set, keys dropped, and items of lists."""
    changes: dict[str, Any] = {"set": {}, "items": {}, "drop": sorted(old.keys() - new.keys())}
    for key, value in new.items():
        was = old.get(key)
        if isinstance(value, list) and isinstance(was, list) and len(value) == len(was):
            if items := [[i, item] for i, item in enumerate(value) if item != was[i]]:
                changes["items"][key] = items
        elif value != was:
            changes["set"][key] = value
    return {name: part for name, part in changes.items() if part}


def _changed(old: Document, changes: Mapping[str, Any]) -> Document:
    new = {key: value for key, value in old.items() if key not in changes.get("drop", ())}
    for key, items in changes.get("items", {}).items():
        new[key] = list(new[key])
        for index, item in items:
            new[key][index] = item
    return {**new, **changes.get("set", {})}


class Recorder:
    """Makes the lines of one recording. If `alone`, a user's maps are written into it."""

    def __init__(self, timeline: Timeline, *, alone: bool) -> None:
        self._timeline, self._alone = timeline, alone
        self._ruleset = timeline.root.scenario.ruleset
        self._data = PlainData(self._ruleset)
        self._numbers: dict[Moment, int] = {}
        self._last: tuple[AnyScenario, Document] | None = None

    def header(self, **more: object) -> dict[str, Any]:
        return {_MARK: RECORDING_VERSION, "game": self._ruleset.name, **more}

    def _document(self, scenario: AnyScenario) -> Document:
        if self._last is None or self._last[0] is not scenario:
            has_own_files = any(not path.is_relative_to(MAPS) for path in scenario.files.paths)
            self._last = scenario, scenario.document(alone=self._alone and has_own_files)
        return self._last[1]

    def moment(self, moment: Moment) -> dict[str, Any]:
        """Its parent must have had its line. A second line for a moment replaces the first."""
        parent = moment.parent
        before = self._document(parent.scenario) if parent else {}
        line: dict[str, Any] = {
            "moment": self._numbers.setdefault(moment, len(self._numbers)),
            "parent": self._numbers[parent] if parent else None,
            "kind": moment.kind,
            "label": moment.label,
            "scenario": _changes(before, self._document(moment.scenario)),
        }
        if decision := self._timeline.decision_into(moment):
            reasons = {name: self._data.write(getattr(decision, name)) for name in _REASONS}
            line |= {"rules": self._data.new_rules(), "decision": reasons}
        return line

    def present(self, breakpoints: Sequence[Breakpoint]) -> dict[str, Any]:
        return {
            "now": self._numbers[self._timeline.now],
            "line_end": self._numbers[self._timeline.line[-1]],
            "breakpoints": [each.model_dump(exclude_none=True) for each in breakpoints],
        }


def packed(lines: Sequence[Mapping[str, Any]]) -> bytes:
    """Lines as one gzip member; members joined end to end are still one file."""
    text = "".join(json.dumps(line, separators=(",", ":"), default=str) + "\n" for line in lines)
    return gzip.compress(text.encode(), 6, mtime=0)


def save_recording(timeline: Timeline, path: Path, breakpoints: Sequence[Breakpoint] = ()) -> None:
    recorder = Recorder(timeline, alone=True)
    members, lines = [], [recorder.header()]
    for moment in timeline.added:
        lines.append(recorder.moment(moment))
        if len(lines) == 200:
            members.append(packed(lines))
            lines = []
    write_atomically(path, b"".join([*members, packed([*lines, recorder.present(breakpoints)])]))


@dataclass(frozen=True)
class Recording:
    timeline: Timeline
    header: Mapping[str, Any]
    breakpoints: tuple[Breakpoint, ...]


def _lines(path: Path, files: Files) -> Iterator[bytes]:
    with path.open("rb") as raw:
        allowed = _MOST_LINE_BYTES + path.stat().st_size * _MOST_EXPANSION
        file = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(_GZIP) else raw
        try:
            while line := file.readline(_MOST_LINE_BYTES + 1):
                allowed -= len(line)
                if allowed < 0 or len(line) > _MOST_LINE_BYTES:
                    limit = f"32 MB a line, or {_MOST_EXPANSION} times its packed size"
                    raise refuse("", f"it is past the limit of {limit}")
                yield line
        except EOFError:
            files.warn("The recording is cut short; all that it holds was opened.")


class _Reader:
    def __init__(self, ruleset: AnyRuleset, files: Files) -> None:
        self.ruleset, self.files, self.data = ruleset, files, PlainData(ruleset)
        self.timeline: Timeline | None = None
        self.moments: list[tuple[Moment, Document]] = []
        self.present: Mapping[str, Any] = {}

    def take(self, line: Mapping[str, Any]) -> None:
        if "now" in line:
            self.present = line
            return
        if len(self.moments) >= MOST_MOMENTS:
            raise refuse("", f"it is past the limit of {MOST_MOMENTS:,} moments")
        parent, before = self.moments[line["parent"]] if line["moment"] else (None, {})
        document = _changed(before, line["scenario"])
        scenario, label = self._scenario(document), str(line["label"])
        if line["moment"] < len(self.moments):
            moment = self.moments[line["moment"]][0]
            moment.scenario, moment.label = scenario, label
            self.moments[line["moment"]] = moment, document
            return
        if self.timeline is None or parent is None:
            self.timeline = Timeline(scenario)
        else:
            self.timeline.go(parent)
            self._add(self.timeline, scenario, label, line)
        self.moments.append((self.timeline.now, document))

    def _add(
        self, timeline: Timeline, scenario: AnyScenario, label: str, line: Mapping[str, Any]
    ) -> None:
        if "decision" in line and (
            decision := self._decision(line, timeline.now.scenario, scenario)
        ):
            timeline.play(decision, label)
            return
        kind: Kind = "stage" if line["kind"] == "decision" else line["kind"]
        if kind not in get_args(Kind):
            raise ValueError(f"unknown kind {kind!r}")
        timeline.add(scenario, kind, label)

    def _scenario(self, document: Document) -> AnyScenario:
        """Without the agents and flags that are not here any more. Code is still refused."""
        agents, flags = document.get("agents", {}), document.get("flags", {})
        known = [*registry.agent_names(self.ruleset), registry.HUMAN] if agents else []
        kept = {side: name for side, name in agents.items() if name in known or names_code(name)}
        whole = {**document, "game": self.ruleset.name, "agents": kept, "flags": {}}
        scenario = scenario_from(whole, self.files)
        names = {flag.name for flag in scenario.flag_catalogue} if flags else set()
        for gone in {agents[side] for side in agents.keys() - kept.keys()} | flags.keys() - names:
            self.files.warn(f'"{gone}" is not here any more. What was recorded is unchanged.')
        return scenario.with_flags({name: flags[name] for name in flags if name in names})

    def _decision(
        self, line: Mapping[str, Any], before: AnyScenario, after: AnyScenario
    ) -> AnyDecision | None:
        self.data.learn_rules(line["rules"])
        try:
            reasons = {name: self.data.read(line["decision"][name]) for name in _REASONS}
            decision: AnyDecision = Decision(before.position, after.position, **reasons)
            decision_json(self.ruleset, decision)  # Whatever can be worded can be shown.
        except _MALFORMED:
            self.files.warn("Some reasons could not be read; their positions were.")
            return None
        return decision


def _header(line: Any) -> Mapping[str, Any]:
    if not isinstance(line, dict) or _MARK not in line:
        raise refuse("", "this is not a Ruleglass recording", "Unpack it, if it holds a scenario.")
    if line[_MARK] > RECORDING_VERSION:
        cause = f"it is from a newer Ruleglass (format {line[_MARK]}; ours is {RECORDING_VERSION})"
        raise refuse("", cause, "Upgrade Ruleglass to open it.")
    return line


def read_recording(path: Path) -> Recording:
    files, number = Files(path.parent), 1
    try:
        lines = _lines(path, files)
        header = _header(json.loads(next(lines, b"null")))
        reader = _Reader(registry.find_ruleset(header["game"]), files)
        for line in lines:
            number += 1
            reader.take(json.loads(line))
        if (timeline := reader.timeline) is None:
            raise refuse("", "the recording holds no position")
        for key in ("line_end", "now"):
            timeline.go(reader.moments[reader.present.get(key, -1)][0])
        breakpoints = tuple(Breakpoint(**each) for each in reader.present.get("breakpoints", ()))
    except InputError as error:
        problems = (replace(each, line=each.line or number) for each in error.problems)
        raise InputError(*problems, file=error.file or path) from None
    except (*_MALFORMED, OSError, zlib.error) as error:
        cause = f"the recording is damaged ({type(error).__name__}: {str(error)[:80]})"
        raise InputError(Problem("", cause, "Record it again.", number), file=path) from None
    return Recording(timeline, header, breakpoints)
