"""What the commands that draw share: the check on pygame, and `--size`."""

import importlib.util
import re
from pathlib import Path

import click

from ruleglass.core.errors import refuse

_SMALLEST, _LARGEST = (320, 200), 8192


def require_pygame_ce() -> None:
    """`pygame` and `pygame-ce` install into the same folder, and one overwrites the other."""
    spec = importlib.util.find_spec("pygame")
    packages = Path(spec.origin).parents[1] if spec and spec.origin else None
    if packages is None or any(packages.glob("pygame-[0-9]*-info")):
        cause = (
            "pygame is installed where Ruleglass needs pygame-ce"
            if packages
            else "pygame-ce is missing"
        )
        cure = (
            "python -m pip uninstall -y pygame pygame-ce, and then python -m pip install pygame-ce"
        )
        raise refuse("", cause, f"Run {cure}")


def _size(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"(\d{1,5})\s*[xX×]\s*(\d{1,5})", text.strip())
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(least <= each <= _LARGEST for least, each in zip(_SMALLEST, size, strict=True)):
        least = f"{_SMALLEST[0]}x{_SMALLEST[1]}"
        raise click.BadParameter(f"write it as 1440x900, from {least} up to {_LARGEST} a side.")
    return size


size_option = click.option("--size", metavar="WxH", callback=_size, help="By default, 1440x900.")
