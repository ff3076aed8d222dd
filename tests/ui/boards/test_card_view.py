"""The card table's renderer: what is drawn is what the mouse finds."""

from dataclasses import replace
from itertools import pairwise

import pygame
import pytest
from pygame import FRect, Vector2

from ruleglass.core.editor import Gem
from ruleglass.core.trace import Event
from ruleglass.scene.cards import CardFace, CardTable, Seat
from ruleglass.scene.marks import BLUE, RED, Arrow, SideStyle
from ruleglass.scene.presenter import Scene
from ruleglass.ui.boards.base import Beat, Look
from ruleglass.ui.boards.card_arrows import route
from ruleglass.ui.boards.card_faces import gem_spots
from ruleglass.ui.boards.card_layout import TableLayout
from ruleglass.ui.boards.card_motion import animated
from ruleglass.ui.boards.card_view import CardView
from ruleglass.ui.paint.canvas import Canvas

ROOM = FRect(0, 0, 760, 644)
GEMS = [Gem(3, "diamond", "#EEEEEE", "power"), Gem(4, "drop", "#CC3344", "life")]


def seat(name, colour, row, hand):
    return Seat(
        SideStyle(name, colour),
        CardFace(name, name, gems=GEMS[1:]),
        row=[CardFace(f"{name}{n}", "A long name, to be cut", gems=GEMS) for n in range(row)],
        row_places=[f"{name} row {n}" for n in range(7)],
        hand=[CardFace(f"{name} card {n}", "Card") for n in range(hand)],
        hand_places=[f"{name} hand {n}" for n in range(10)],
        deck_place=f"{name} deck",
    )


def table(row=3, hand=2):
    return CardTable(seat("N", RED, row, hand), seat("S", BLUE, row, hand))


def drawn(board, room=ROOM, **look):
    view, surface = CardView(), pygame.Surface(room.size)
    view.draw(Canvas(surface), room, Look(Scene(board), **look))
    return view, surface


@pytest.mark.parametrize("size", [(760, 644), (400, 400), (1500, 700)])
def test_a_full_table_fits_and_each_minion_can_be_pointed_at(size):
    board, room = table(7, 10), FRect((0, 0), size)
    view, cards = drawn(board, room)[0], TableLayout(board, room, ()).cards
    assert all(room.contains(laid.rect) for laid in cards.values())
    rows = [laid for laid in cards.values() if laid.kind != "hand"]
    assert [view.piece_at(laid.centre) for laid in rows] == [laid.face.id for laid in rows]


def test_the_wheel_finds_each_gem():
    view, laid = drawn(table())[0], TableLayout(table(), ROOM, ()).cards["S1"]
    left, right = sorted((at for _, at, _ in gem_spots(laid)), key=lambda at: at.x)
    assert (view.dial_at(left), view.dial_at(right)) == (("S1", "power"), ("S1", "life"))
    assert view.dial_at(laid.centre) is None


def test_a_card_lands_where_it_is_dropped():
    view, layout = drawn(table(), editing=True)[0], TableLayout(table(), ROOM, None)
    assert view.drop_at(layout.cards["N1"].centre) == "N row 1"
    assert view.drop_at(Vector2(layout.seats[1].gap.center)) == "S row 3"
    assert view.drop_at(layout.cards["S card 1"].centre) == "S hand 1"
    assert view.drop_at(Vector2(layout.seats[0].deck.center)) == "N deck"
    assert view.drop_at(Vector2(-50, 300)) is None


@pytest.mark.parametrize("row", range(1, 8))
def test_an_arrow_to_the_hero_passes_between_the_minions(row):
    layout = TableLayout(table(row), ROOM, ())
    in_the_way = [layout.cards[f"S{n}"].rect for n in range(row)]
    paths = route([Arrow((f"N{n}", "S")) for n in range(row)], layout)
    assert len(paths) == row
    for _, path in paths:
        segments = pairwise(path)
        assert not any(rect.clipline(*segment) for segment in segments for rect in in_the_way)


def test_an_attacker_flies_at_its_target_and_the_dead_fade():
    board = table()
    later = replace(board, bottom=replace(board.bottom, row=board.bottom.row[1:]))
    before, after = TableLayout(board, ROOM, ()), TableLayout(later, ROOM, ())
    hit, death = Event("hit", "", "N0", "S0", float_text="-3"), Event("leave", "", "S0")
    assert animated(before, after, [Beat(hit, 0.5)])["N0"].rect.colliderect(before.cards["S0"].rect)
    end = animated(before, after, [Beat(hit, 2), Beat(death, 1)])
    assert (end["N0"].centre, end["S0"].alpha) == (before.cards["N0"].centre, 0)
    assert end["S1"].centre == after.cards["S1"].centre
    frames = [drawn(board, beats=[Beat(hit, at)], after=later)[1] for at in (0.1, 0.9)]
    assert pygame.image.tobytes(frames[0], "RGB") != pygame.image.tobytes(frames[1], "RGB")
