"""Rules: the named pieces of an AI, each declared once."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ruleglass.core.names import in_words


@dataclass(frozen=True, slots=True)
class Source:
    """Where a rule or a figure comes from. With neither a line nor a term, it is ours."""

    line: str = ""
    """Its place in the original write-up, in words: "line 240", "SDK, AI_endWarVal"."""
    term: str = ""
    """The original term: 无视ZOC."""
    ours: str = ""
    """What in it is our reading or our figure, where the source is silent."""

    @property
    def is_ours(self) -> bool:
        return not (self.line or self.term)

    def __str__(self) -> str:
        if self.is_ours:
            return f"Ours: {self.ours}" if self.ours else "Ours, not the original game's"
        cited = "  ".join(filter(None, [f"Source: {self.line}" if self.line else "", self.term]))
        return f"{cited}. Ours: {self.ours}" if self.ours else cited


OURS = Source()


@dataclass(frozen=True, slots=True)
class Rule:
    id: str
    title: str
    """A few words, for a row of the ladder or a badge."""
    sentence: str = ""
    """The rule in one plain sentence."""
    source: Source = OURS
    detail: str = ""
    """How to word the values recorded with it: "team attack {attack} ≥ health {health}"."""
    layer: str = ""
    """For a term of a score, the overlay that it counts towards. By default, its title."""
    setting: str = ""
    """The name of the flag that holds its figure, so that it can be tuned where it shows."""
    numbered: bool = False
    """Whether the id is the source's own number for it, and so worth showing."""
    listed: bool = False
    """Whether each place that it rejects gets a row of the ladder. For games with few places."""
    folded: bool = False
    """Whether the rows of its scope are a detail, shown on request."""

    def word(self, values: Mapping[str, object]) -> str:
        """The recorded values in words. Made only when shown."""
        if self.detail:
            try:
                return self.detail.format_map(values)
            except (KeyError, IndexError, ValueError, TypeError, AttributeError):
                pass  # Values that do not fit the template are still worth listing.
        return ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values.items())


@lru_cache(maxsize=1024)
def rule_named(name: str) -> Rule:
    """A rule made from a bare name, for agents that declare none."""
    return Rule(name, in_words(name))
