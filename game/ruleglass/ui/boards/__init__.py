"""One renderer for each kind of board that a scene can hold."""

from collections.abc import Callable

from ruleglass.scene.cards import CardTable
from ruleglass.scene.tiles import TileBoard
from ruleglass.ui.boards.base import BoardView
from ruleglass.ui.boards.card_view import CardView
from ruleglass.ui.boards.tile_view import TileView

VIEWS: dict[type, Callable[[], BoardView]] = {
    TileBoard: TileView,
    CardTable: CardView,
}
