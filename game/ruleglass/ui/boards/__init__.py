"""One renderer for each kind of board that a scene can hold."""

from ruleglass.scene.tiles import TileBoard
from ruleglass.ui.boards.base import BoardView
from ruleglass.ui.boards.tile_view import TileView


def view_for(board: object) -> BoardView:
    if isinstance(board, TileBoard):
        return TileView()
    from ruleglass.ui.boards.card_view import CardView  # The first screen has no cards.

    return CardView()
