"""One renderer for each kind of panel that a scene can hold.

The window draws a panel's card, title and note. The renderer draws the rest, in the rectangle
that it is given; `ui.kit.column.scrolling` helps where that may be too small.
"""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from ruleglass.scene.funnel import Funnel
from ruleglass.scene.listing import Listing
from ruleglass.scene.presenter import Panel
from ruleglass.scene.tree import Tree
from ruleglass.ui.panels.base import PanelHost
from ruleglass.ui.panels.funnel import draw_funnel
from ruleglass.ui.panels.rows import draw_listing, draw_tree

RENDERERS: dict[type[Panel], Callable[[PanelHost, FRect, Any], None]] = {
    Funnel: draw_funnel,
    Listing: draw_listing,
    Tree: draw_tree,
}
