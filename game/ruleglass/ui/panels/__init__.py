"""One renderer for each kind of panel that a scene can hold.

The window draws a panel's card, title and note. The renderer draws the rest, in the rectangle
that it is given; `ui.kit.column.scrolling` helps where that may be too small.
"""

from collections.abc import Callable
from typing import Any

from pygame import FRect

from ruleglass.scene.chart import Chart
from ruleglass.scene.funnel import Funnel
from ruleglass.scene.listing import Listing
from ruleglass.scene.presenter import Panel
from ruleglass.scene.roster import Roster
from ruleglass.scene.tree import Tree
from ruleglass.scene.waterfall import Waterfalls
from ruleglass.ui.panels.base import PanelHost
from ruleglass.ui.panels.chart import draw_chart
from ruleglass.ui.panels.funnel import draw_funnel
from ruleglass.ui.panels.roster import draw_roster
from ruleglass.ui.panels.rows import draw_listing, draw_tree
from ruleglass.ui.panels.waterfall import draw_waterfalls

RENDERERS: dict[type[Panel], Callable[[PanelHost, FRect, Any], None]] = {
    Chart: draw_chart,
    Funnel: draw_funnel,
    Listing: draw_listing,
    Roster: draw_roster,
    Tree: draw_tree,
    Waterfalls: draw_waterfalls,
}
