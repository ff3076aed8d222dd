"""Writes scenario files: whole or not at all, and keeping the user's comments and order."""

import json
import os
import shutil
from collections.abc import Mapping, MutableMapping, MutableSequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from ruleglass.core.errors import InputError, refuse
from ruleglass.core.files import Files
from ruleglass.core.reading import is_json, parse
from ruleglass.core.scenario import AnyScenario, scenario_from
from ruleglass.core.schema import Document

_WIDEST_INLINE = 72


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(0, "the file is read-only")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            draft.unlink()
        cause = f"it cannot be written: {getattr(error, 'strerror', None) or error}"
        raise refuse("", cause, "Choose another folder or name.").in_file(path) from None


def save_scenario(
    scenario: AnyScenario, path: Path, original: str | None = None, *, alone: bool = False
) -> str:
    """Write a scenario, as JSON if the name says so. `original` is the text it was opened from."""
    document = scenario.document(path.parent, alone=alone)
    if path.suffix.lower() == ".json":
        text = json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    else:
        text = _rewritten(scenario, document, original, path.parent) or to_toml(document)
    write_atomically(path, text.encode())
    return text


def to_toml(document: Document) -> str:
    page = tomlkit.document()
    entries = {key: _item(value, 0) for key, value in _without_nulls(document).items()}
    for key in sorted(entries, key=lambda key: _is_section(entries[key])):
        page[key] = entries[key]
    return tomlkit.dumps(page)


def _is_section(item: object) -> bool:
    return isinstance(item, tomlkit.items.Table | AoT)


def _without_nulls(value: Any) -> Any:
    """TOML has no null, so such keys are left out."""
    if isinstance(value, Mapping):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list | tuple) else value


def _item(value: Any, depth: int) -> Any:
    """A value as we lay it out: sections near the top, and one line for what is short."""
    is_long = len(repr(value)) > _WIDEST_INLINE
    if isinstance(value, dict) and (depth == 0 or is_long):
        table = tomlkit.table()
        # Sections go last, so rows keep their order only if all are sections or none is.
        rows = [each for each in value.values() if isinstance(each, dict)]
        inner = 0 if any(len(repr(each)) > _WIDEST_INLINE for each in rows) else depth + 1
        entries = {
            key: _item(each, inner if isinstance(each, dict) else depth + 1)
            for key, each in value.items()
        }
        for key in sorted(entries, key=lambda key: _is_section(entries[key])):
            table[key] = entries[key]
        return table
    if isinstance(value, list) and value:
        if depth == 0 and all(isinstance(each, dict) for each in value):
            return AoT([_item(each, 0) for each in value])
        is_grid = depth == 0 and len(value) > 2 and _are_rows(value)
        return _inline(value).multiline(is_grid or (is_long and not isinstance(value[0], int)))
    return _inline(value)


def _are_rows(items: list[Any]) -> bool:
    return all(isinstance(each, str) and len(each) == len(items[0]) for each in items)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(each) for key, each in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(_inline(each) for each in value)
        return array
    # Spelled as JSON does, since tomlkit uses escapes that tomllib refuses.
    if isinstance(value, str):
        return tomlkit.value(json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f"))
    return value


def _rewritten(
    scenario: AnyScenario, document: Document, original: str | None, folder: Path
) -> str | None:
    """`original` with only what has changed since, if that loads as the scenario."""
    if original is None or is_json(original):
        return None
    new = _without_nulls(document)
    try:
        typed = parse(original)
        meant = scenario_from(typed, scenario.files).document(scenario.files.folder)
    except InputError:
        return None
    # Against what the text meant, its own spellings survive; against the text, its comments do.
    for old in (_without_nulls({**meant, "version": typed.get("version")}), typed):
        with suppress(InputError, TOMLKitError, ValueError, TypeError, KeyError):
            page = tomlkit.parse(original)
            _merge(page, old, new, 0)
            text = tomlkit.dumps(page)
            if _without_nulls(scenario_from(parse(text), Files(folder)).document(folder)) == new:
                return text
    return None


def _merge(page: MutableMapping[str, Any], old: Document, new: Document, depth: int) -> None:
    for key in old.keys() - new.keys():
        page.pop(key, None)
    for key, value in new.items():
        was, held = old.get(key), page.get(key)
        if was == value:
            continue
        if isinstance(value, dict) and isinstance(held, MutableMapping):
            _merge(held, was if isinstance(was, dict) else {}, value, depth + 1)
        elif _are_entries(value) and _are_entries(was) and _are_entries(held):
            _merge_entries(page[key], old[key], value)
        elif isinstance(page, tomlkit.items.InlineTable):
            page[key] = _inline(value)
        else:
            page[key] = _item(value, depth)


def _are_entries(value: object) -> bool:
    """Whether this is a list of tables that can be told apart by their ids."""
    return isinstance(value, list) and all(isinstance(e, dict) and "id" in e for e in value)


def _merge_entries(page: MutableSequence[Any], old: list[Document], new: list[Document]) -> None:
    was = {str(entry["id"]): entry for entry in old}
    held = {str(entry["id"]): entry for entry in page}
    wanted = [str(entry["id"]) for entry in new]
    for name, entry in zip(wanted, new, strict=True):
        if name in held:
            _merge(held[name], was.get(name, {}), entry, 1)
        else:
            held[name] = _item(entry, 0) if isinstance(page, AoT) else _inline(entry)
    # Entries are moved only where the order changed, since a move can shift a comment.
    for index, name in enumerate(wanted):
        while index < len(page) and str(page[index]["id"]) not in wanted[index:]:
            del page[index]
        if index == len(page) or str(page[index]["id"]) != name:
            page.insert(index, held[name])
    del page[len(wanted) :]
