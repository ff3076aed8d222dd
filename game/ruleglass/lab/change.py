"""One change to a scenario, as plain data."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ruleglass.core.editor import Editor
from ruleglass.core.scenario import AnyScenario

ChangeKind = Literal["flag", "weight", "figure", "removal"]


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    label: str
    key: str = ""
    """A flag's name, or a key of the piece's sheet."""
    value: Any = None
    piece: str | None = None
    """For a figure, None means the position as a whole."""

    def apply(self, scenario: AnyScenario) -> AnyScenario:
        """The scenario with this change. Raises `InputError` if the game refuses it."""
        scenario = replace(scenario, expect={})
        if self.kind in ("flag", "weight"):
            return scenario.with_flags({self.key: self.value})
        editor, position, piece = editor_of(scenario), scenario.position, self.piece
        if self.kind == "removal" and piece is not None:
            return scenario.edited(lambda document: editor.remove(document, position, piece))[0]
        return scenario.edited(
            lambda document: editor.change(document, position, piece, self.key, self.value)
        )[0]


def editor_of(scenario: AnyScenario) -> Editor[Any]:
    assert scenario.ruleset.editor is not None
    return scenario.ruleset.editor


def pieces_of(scenario: AnyScenario) -> list[str]:
    """None, in a game that has no editor."""
    editor = scenario.ruleset.editor
    return list(editor.pieces(scenario.position)) if editor else []


def removal(scenario: AnyScenario, piece: str) -> Change:
    name = editor_of(scenario).sheet(scenario.position, piece).title
    return Change("removal", f"{name} is removed", piece=piece)
