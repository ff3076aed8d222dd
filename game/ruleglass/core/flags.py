"""Flags: bugs, readings and settings, each declared once and recorded when read."""

import math
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar, cast

from ruleglass.core.errors import InputError, KeyPath, Problems, refuse
from ruleglass.core.names import Names, canonical, in_words
from ruleglass.core.rule import OURS, Source

FlagValue = bool | int | float | str
T = TypeVar("T", bound=FlagValue)
Kind = Literal["bug", "reading", "setting"]

_SWITCH_WORDS = {
    **dict.fromkeys(["on", "true", "yes", "1"], True),
    **dict.fromkeys(["off", "false", "no", "0"], False),
}
_GROUPS = {"bug": "Quirks", "reading": "Readings", "setting": "Settings"}


@dataclass(frozen=True, eq=False)
class Flag(Generic[T]):
    """A typed handle. Read it with `flags[FLAG]`. A bug is on as the game shipped."""

    name: str
    default: T
    kind: Kind = "setting"
    title: str = ""
    description: str = ""
    """One short line under the title."""
    flipped: str = ""
    """For a switch, what the other value does, in a sentence."""
    source: Source = OURS
    group: str = ""
    """Its heading in the panel. "Buggy" is for what the source itself marks as a bug."""
    noticed_by: str = ""
    """For a bug that the source does not mark as one: who calls it so."""
    scenario: str = ""
    """For a bug, the shipped scenario that shows it."""
    needs: Mapping[str, FlagValue] = field(default_factory=dict)
    """Other flags' values without which this one cannot show."""
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] = (-1_000_000, 1_000_000)

    @property
    def label(self) -> str:
        return self.title or in_words(self.name)

    @property
    def about(self) -> str:
        """Its label, its description and what flipping it does, as sentences."""
        flipped = self.flipped and f"{'Off' if self.default else 'On'}: {self.flipped}"
        parts = filter(None, (self.label, self.description, flipped))
        return " ".join(f"{part.rstrip('.')}." for part in parts)

    @property
    def heading(self) -> str:
        return self.group or _GROUPS[self.kind]

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def parse(self, value: object, place: KeyPath | str = "") -> T:
        """A value as typed or saved, in this flag's type."""
        text = unicodedata.normalize("NFKC", str(value)).strip()
        if self.is_switch:
            if text.casefold() not in _SWITCH_WORDS:
                raise refuse(place, f'{self.name} is a switch, not "{value}"', "Use on or off.")
            return cast(T, _SWITCH_WORDS[text.casefold()])
        if isinstance(self.default, str):
            if not self.choices:
                return cast(T, text)
            word = format_value(value) if isinstance(value, bool) else text
            return cast(T, Names(self.name, self.choices).require(word, place))
        return cast(T, self._parse_number(text, place))

    def _parse_number(self, text: str, place: KeyPath | str) -> float:
        whole = isinstance(self.default, int)
        low, high = self.bounds
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not low <= number <= high or (whole and not number.is_integer()):
            wanted = f"Use a {'whole ' if whole else ''}number from {low:,} to {high:,}."
            raise refuse(place, f'{self.name} cannot be "{text}"', wanted)
        return int(number) if whole else number


def format_value(value: FlagValue) -> str:
    """A value as `--flag` takes it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


class Flags:
    """The values of all flags: those in `changed`, and the default for the rest."""

    __slots__ = ("changed", "read")

    def __init__(self, changed: Mapping[str, FlagValue] | None = None) -> None:
        self.changed: Mapping[str, FlagValue] = changed or {}
        self.read: set[str] = set()

    def __getitem__(self, flag: Flag[T]) -> T:
        self.read.add(flag.name)
        return self.changed.get(flag.name, flag.default)  # type: ignore[return-value]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Flags) and self.changed == other.changed

    def __hash__(self) -> int:
        return hash(frozenset(self.changed.items()))

    def __repr__(self) -> str:
        return f"Flags({self.changed!r})"

    def unread(self) -> "Flags":
        """The same values, with no reading recorded yet."""
        return Flags(self.changed)

    def with_value(self, flag: Flag[Any], value: FlagValue) -> "Flags":
        changed = {**self.changed, flag.name: value}
        if value == flag.default:
            del changed[flag.name]
        return Flags(changed)

    def with_values(
        self, catalogue: Iterable[Flag[Any]], values: Mapping[str, object], place: KeyPath | str
    ) -> "Flags":
        """These flags, changed by names and values as a user typed them."""
        if not values:
            return self
        by_name = {flag.name: flag for flag in catalogue}
        names, problems, result = Names("flag", by_name), Problems(), self
        seen: dict[str, str] = {}
        for text, value in values.items():
            where = place if isinstance(place, str) else (*place, text)
            if seen.setdefault(canonical(text), text) != text:
                problems.add(where, f'"{seen[canonical(text)]}" names the same flag', "Keep one.")
            elif name := names.check(text, where, problems):
                try:
                    result = result.with_value(by_name[name], by_name[name].parse(value))
                except InputError as error:
                    problems.take(error, where)
        problems.raise_if_any()
        return result
