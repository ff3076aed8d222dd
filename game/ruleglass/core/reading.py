"""Reads a TOML or JSON file as people save it, and finds the line of a key in it."""

import codecs
import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from ruleglass.core.errors import InputError, KeyPath, Problem, refuse
from ruleglass.core.schema import Document

MOST_SCENARIO_BYTES = 1 << 20
MOST_NESTING = 32

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(?:#.*)?$")
_ASSIGNMENT = re.compile(r"""\s*([\w\-."' ]+?)\s*=""")


def read_bytes(path: Path, most: int, what: str) -> bytes:
    """A file's contents, or an `InputError` if it cannot be read or is past the limit."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise refuse("", "there is no such file", "Check the path.").in_file(path) from None
    except (OSError, ValueError) as error:
        reason = "it is a folder" if path.is_dir() else getattr(error, "strerror", error)
        raise refuse("", f"it cannot be read: {reason}").in_file(path) from None
    if len(data) > most:
        raise refuse("", f"it is past the limit of {most >> 20} MB for {what}").in_file(path)
    return data


def decode(data: bytes, encoding: str | None = None) -> str:
    """Text with plain newlines. A byte-order mark outranks `encoding`, and that UTF-8."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if marked is None and len(data) > 1 and 0 in data[:2]:
        marked = "utf-16-be" if data[0] == 0 else "utf-16-le"
    name = marked or encoding or "utf-8"
    try:
        text = data.decode(name)
        text.encode()  # Some codecs let half a surrogate pair through.
    except LookupError:
        raise refuse("--encoding", f'unknown encoding "{name}"') from None
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        mend = "Save it as UTF-8, or name its encoding: --encoding gb18030, cp932, cp949, cp1252."
        raise InputError(Problem("", f"this is not {name.upper()} text", mend, line)) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_json(text: str) -> bool:
    return text.lstrip().startswith("{")


def parse(text: str) -> Document:
    """A document from TOML or JSON, told apart by the first character."""
    try:
        document: Document = (
            json.loads(text, object_pairs_hook=_no_repeats)
            if is_json(text)
            else tomllib.loads(text)
        )
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg}"
        raise InputError(Problem(f"column {error.colno}", cause, line=error.lineno)) from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_toml_problem(str(error), text)) from None
    except RecursionError:
        raise refuse("", f"it is past the limit of {MOST_NESTING} levels of nesting") from None
    except ValueError:
        raise refuse("", "a number in it has too many digits") from None
    _check_values(document, ())
    return document


def _no_repeats(pairs: list[tuple[str, Any]]) -> Document:
    table: Document = {}
    for key, value in pairs:
        if key in table:
            raise refuse(f'key "{key}"', "it is given twice in one object", "Keep one.")
        table[key] = value
    return table


def _check_values(value: object, keys: KeyPath) -> None:
    if len(keys) > MOST_NESTING:
        raise refuse(keys[:3], f"it is past the limit of {MOST_NESTING} levels of nesting")
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_values(key, keys)
            _check_values(item, (*keys, key))
    elif isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise refuse(keys, "it holds half of a surrogate pair", "Write the character itself.")


def _toml_problem(message: str, text: str) -> Problem:
    found = _TOML_PLACE.search(message)
    lines = text.split("\n")
    line = int(found[1]) if found and found[1] else len(lines)
    source = lines[line - 1].strip()
    if "\\" in source:
        mend = "If that is a path, write it with forward slashes."
    elif re.search("[“”‘’＝，［］]", source):
        mend = "Use plain ASCII quotes, commas and brackets."
    else:
        mend = f"The line reads: {source[:80]}" if source else "Close the open quote or bracket."
    place = f"column {found[2]}" if found and found[2] else ""
    return Problem(place, f"this is not valid TOML: {_TOML_PLACE.sub('', message)}", mend, line)


def with_lines(error: InputError, text: str) -> InputError:
    """`error` with the line of each key that it names, where the text is TOML."""
    lines = {} if is_json(text) else _key_lines(text)

    def located(problem: Problem) -> Problem:
        keys = problem.place if isinstance(problem.place, tuple) else ()
        nearest = (lines[keys[:end]] for end in range(len(keys), 0, -1) if keys[:end] in lines)
        return replace(problem, line=problem.line or next(nearest, None))

    return InputError(*sorted(map(located, error.problems), key=lambda each: each.line or 0))


def _key_lines(text: str) -> dict[KeyPath, int]:
    lines: dict[KeyPath, int] = {}
    counts: dict[KeyPath, int] = {}
    table: KeyPath = ()
    array: KeyPath = ()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line):
            table = ()
            *parents, last = _split(header[2])
            for key in parents:
                table = (*table, key)
                table = (*table, counts[table]) if table in counts else table
            table = (*table, last)
            if header[1] == "[[":
                counts[table] = counts.get(table, -1) + 1
                table = (*table, counts[table])
            lines.setdefault(table, number)
        elif assignment := _ASSIGNMENT.match(line):
            array = (*table, *_split(assignment[1]))
            lines.setdefault(array, number)
        elif line.lstrip().startswith(("{", '"')):
            counts[array] = counts.get(array, -1) + 1
            lines.setdefault((*array, counts[array]), number)
    return lines


def _split(dotted: str) -> list[str]:
    return [part.strip(" \"'") for part in dotted.split(".")]
