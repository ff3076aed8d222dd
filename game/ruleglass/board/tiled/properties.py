"""Custom properties, of every type. pytmx stops at classes, lists and names such as `id`."""

import math
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

from ruleglass.board.tiled.limits import Budget

_SWITCHES = {"true": True, "1": True, "false": False, "0": False}


def class_of(node: Element) -> str:
    """Tiled 1.9 calls it `class`; versions before and after, `type`."""
    return node.get("class") or node.get("type") or ""


def read_properties(node: Element, budget: Budget) -> dict[str, Any]:
    entries = [each for block in node.findall("properties") for each in block.findall("property")]
    budget.spend("properties", len(entries))
    return {each.get("name", ""): _value(each, budget) for each in entries}


def _value(node: Element, budget: Budget) -> Any:
    """A value that does not fit its type stays text, for whoever uses it to refuse."""
    kind, text = node.get("type"), node.get("value", node.text or "")
    if kind == "class":
        return read_properties(node, budget)
    if kind == "list":
        return [_value(item, budget) for item in node.findall("item")]
    if kind == "bool":
        return _SWITCHES.get(text.strip().lower(), text)
    with suppress(ValueError):
        if kind in ("int", "object"):
            return int(text)
        if kind == "float" and math.isfinite(float(text)):
            return float(text)
    return text
