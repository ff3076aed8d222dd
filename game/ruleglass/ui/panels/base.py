"""What every panel's renderer is given."""

from collections.abc import Callable
from dataclasses import dataclass

from ruleglass.core.trace import Place
from ruleglass.ui.kit.screen import Screen


@dataclass(frozen=True)
class PanelHost:
    """Draw on `screen.canvas`. A zone with a `place` lights that place on the board."""

    screen: Screen
    select: Callable[[Place | None], object]
    """Make a piece or place `Focus.selected`."""
    toggle: Callable[[str], object]
    """Add a key to `Focus.opened`, or take it out."""
    selected: Place | None = None
    lit: Place | None = None
    inquire: Callable[[Place], object] | None = None
    """Ask why a place was not chosen."""
