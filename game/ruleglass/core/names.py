"""Names as people type them: any letter case, spaces or hyphens, or an original term."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ruleglass.core.errors import KeyPath, Problems, refuse

_MOST_LISTED = 12
_SEPARATORS = re.compile(r"[\s\-_]+")


def canonical(name: str) -> str:
    """`"Horse Archer"` and `"horse-archer"` as `"horse_archer"`."""
    return _SEPARATORS.sub("_", unicodedata.normalize("NFKC", name).strip().casefold())


@lru_cache(maxsize=1024)
def in_words(name: str) -> str:
    """`"horse_archer"` as `"Horse archer"`."""
    words = re.sub(r"\bai\b", "AI", name.replace("_", " ").replace("-", " "))
    return words[:1].upper() + words[1:]


def suggest(name: str, known: Iterable[str]) -> str:
    """How to mend an unknown name: the nearest known one, or else a list of them."""
    by_canonical = {canonical(each): each for each in known}
    if close := difflib.get_close_matches(canonical(name)[:100], by_canonical, n=1):
        return f'Did you mean "{by_canonical[close[0]]}"?'
    if not by_canonical:
        return "There is none to choose from."
    names = list(by_canonical.values())
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"Use one of: {', '.join(names[:_MOST_LISTED])}{more}."


class Names:
    """The known names of one kind of thing, with `aliases` from other spellings to them."""

    def __init__(
        self, kind: str, known: Iterable[str], aliases: Mapping[str, str] | None = None
    ) -> None:
        self.kind = kind
        self.known = tuple(known)
        self._exact = frozenset(self.known)
        self._loose = {canonical(alias): name for alias, name in (aliases or {}).items()}
        self._loose |= {canonical(name): name for name in self.known}

    def find(self, text: str) -> str | None:
        return text if text in self._exact else self._loose.get(canonical(text))

    def check(self, text: str, place: KeyPath | str, problems: Problems) -> str | None:
        """The name that `text` means, or None with a problem added."""
        name = self.find(text)
        if name is None:
            mend = "" if problems.are_many else suggest(text, self.known)
            problems.add(place, f'unknown {self.kind} "{text}"', mend)
        return name

    def require(self, text: str, place: KeyPath | str) -> str:
        """The name that `text` means, or an `InputError`."""
        name = self.find(text)
        if name is None:
            raise refuse(place, f'unknown {self.kind} "{text}"', suggest(text, self.known))
        return name
