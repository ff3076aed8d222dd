"""Errors that a user can mend: each names its file, its place and its cause."""

from dataclasses import dataclass, replace
from pathlib import Path

KeyPath = tuple[str | int, ...]
"""The way to a value in a document: `("units", 2, "class")`."""
_MOST_WITH_SUGGESTIONS = 20
_MOST_LISTED = 200


def format_keys(keys: KeyPath) -> str:
    """`("units", 2, "class")` as `units[2].class`."""
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


@dataclass(frozen=True)
class Problem:
    """One mistake. `place` is a path of keys, or words such as "layer Ground"."""

    place: KeyPath | str
    cause: str
    mend: str = ""
    line: int | None = None

    @property
    def advice(self) -> str:
        """The cause and the mend, without the place."""
        return f"{self.cause.rstrip('.')}. {self.mend}" if self.mend else self.cause

    def __str__(self) -> str:
        place = self.place if isinstance(self.place, str) else format_keys(self.place)
        where = ", ".join(filter(None, [f"line {self.line}" if self.line else "", place]))
        return f"{where}: {self.advice}" if where else self.advice


class InputError(Exception):
    """Bad input, with all of its mistakes. Commands print it and exit with status 2."""

    def __init__(self, *problems: Problem, file: Path | str | None = None) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.file = file

    def __str__(self) -> str:
        prefix = f"{self.file}: " if self.file else ""
        return "\n".join(f"{prefix}{problem}" for problem in self.listed)

    @property
    def listed(self) -> list[Problem]:
        """Its problems, but of a flood only the first."""
        more = len(self.problems) - _MOST_LISTED
        rest = [Problem("", f"{more:,} more mistakes are not listed")] if more > 0 else []
        return [*self.problems[:_MOST_LISTED], *rest]

    def in_file(self, file: Path | str | None) -> "InputError":
        """The same error, naming `file` unless it already names one."""
        return type(self)(*self.problems, file=self.file or file)


def refuse(place: KeyPath | str, cause: str, mend: str = "") -> InputError:
    """An error of one problem, to raise."""
    return InputError(Problem(place, cause, mend))


class Problems:
    """Collects a file's mistakes, so that all are reported at once."""

    def __init__(self) -> None:
        self.found: list[Problem] = []

    @property
    def are_many(self) -> bool:
        """Whether further ones should go without a suggestion, which compares every name."""
        return len(self.found) >= _MOST_WITH_SUGGESTIONS

    def add(self, place: KeyPath | str, cause: str, mend: str = "") -> None:
        self.found.append(Problem(place, cause, mend))

    def take(self, error: InputError, place: KeyPath | str) -> None:
        """Keep the problems of `error` as problems of `place`."""
        for problem in error.problems:
            if error.file:
                self.add(place, f"{error.file}: {problem}")
            else:
                self.found.append(replace(problem, place=place))

    def raise_if_any(self) -> None:
        if self.found:
            raise InputError(*self.found)


class IllegalActionError(Exception):
    """The rules refuse an action. The message says why."""


class AgentError(InputError):
    """A user's agent failed to load, raised an exception or chose an illegal action."""
