"""Rewrite the manual's tables of rules, flags and keys from the code.

    python tools/write_tables.py

A table goes between `<!-- generated: NAME -->` and `<!-- end -->`. A game's page is named after it.
"""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "game"))

from ruleglass.core.flags import Flag, format_value  # noqa: E402
from ruleglass.core.registry import find_ruleset  # noqa: E402
from ruleglass.core.rule import Source  # noqa: E402
from ruleglass.ui import commands  # noqa: E402

_BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.S)
_LONGEST_OPEN_TABLE = 12


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]], name: str = "") -> str:
    """With a name, a long table is folded under it."""
    cells = [headings, *([re.sub(r"[|<*]", r"\\\g<0>", cell) for cell in row] for row in rows)]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    text = "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]]) + "\n"
    if name and len(lines) > _LONGEST_OPEN_TABLE:
        return f"<details><summary>All {len(lines) - 1} {name}</summary>\n\n{text}\n</details>\n"
    return text


def _whose(source: Source) -> str:
    if source.is_ours:
        return f"Ours: {source.ours}" if source.ours else "Ours"
    return " ".join(str(source).removeprefix("Source: ").split())


def _sentences(*texts: str) -> str:
    return " ".join(text if text.endswith(".") else f"{text}." for text in texts if text)


def rules(page: Path) -> str:
    rows = (
        (f"`{rule.id}`", _sentences(rule.title, rule.sentence), _whose(rule.source))
        for rule in find_ruleset(page.stem).rules
    )
    return _table(("Rule", "What it is", "Source"), rows, "rules")


def _about(flag: Flag[Any]) -> str:
    choices = f"One of {', '.join(f'`{each}`' for each in flag.choices)}" if flag.choices else ""
    shown = f"Shown by `{flag.scenario}`" if flag.scenario else ""
    return _sentences(flag.about, choices, shown)


def flags(page: Path) -> str:
    tables = []
    for kind in ("bug", "reading", "setting"):
        rows = [
            (f"`{flag.name}`", format_value(flag.default), _about(flag), _whose(flag.source))
            for flag in find_ruleset(page.stem).flags
            if flag.kind == kind
        ]
        headings = (kind.capitalize(), "Default", "What it does", "Source")
        tables += [_table(headings, rows, f"{kind}s")] if rows else []
    return "\n".join(tables)


def keys(page: Path) -> str:
    listed = (each for each in commands.ALL if each.strokes)
    rows = ((each.keys.replace("Cmd", "Ctrl"), each.does or each.name) for each in listed)
    return _table(("Key", "Does"), rows)


_TABLES: dict[str, Callable[[Path], str]] = {"rules": rules, "flags": flags, "keys": keys}


def rewritten(page: Path) -> str:
    def fill(block: re.Match[str]) -> str:
        return block[1] + _TABLES[block[2]](page) + block[3] if block[2] in _TABLES else block[0]

    return _BLOCK.sub(fill, page.read_text("utf-8"))


def main() -> None:
    for page in sorted((ROOT / "docs").rglob("*.md")):
        if (text := rewritten(page)) != page.read_text("utf-8"):
            page.write_text(text, "utf-8", newline="\n")
            print(f"Rewrote {page.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
