"""One frame: where each part of the window goes."""

import pygame
from pygame import FRect

from ruleglass.ui.app import App
from ruleglass.ui.commands import TEXT_SIZES
from ruleglass.ui.kit import popups
from ruleglass.ui.paint import theme
from ruleglass.ui.paint.canvas import Canvas
from ruleglass.ui.parts import inspector, side_panel, stage, timeline_bar, top_bar

SMALLEST = (1024, 640)
USUAL = (1440, 900)
_LEAST_ROOM = (880, 540)
_TOP, _BOTTOM = 48, 72


def text_size(app: App, window: tuple[float, float]) -> float:
    """As the user chose, or else in step with the window; never more than leaves room."""
    spare = min(window[0] / 1600, window[1] / 900)
    wanted = app.preferences.text_size or max(each for each in TEXT_SIZES if each <= max(1, spare))
    return max(0.5, min(wanted, window[0] / _LEAST_ROOM[0], window[1] / _LEAST_ROOM[1]))


def draw_frame(app: App, surface: pygame.Surface, density: float = 1, *, tips: bool = True) -> None:
    """`density` is the surface's pixels to one of the window's."""
    size = text_size(app, (surface.width / density, surface.height / density))
    canvas = Canvas(surface, size * density)
    screen, whole = app.screen, canvas.rect
    app.keep_up()
    screen.begin(canvas)
    is_narrow = whole.width < 1240
    widths = (232, 316) if is_narrow else (264, 360)
    middle = FRect(0, _TOP, whole.width, whole.height - _TOP - _BOTTOM)
    left = FRect(0, _TOP, widths[0] * ("left" not in app.folded), middle.height)
    right = FRect(0, _TOP, widths[1] * ("right" not in app.folded), middle.height)
    right.right = whole.right
    stage.draw(app, FRect(left.right, _TOP, right.left - left.right, middle.height))
    for rect, edge, part in ((left, left.right - 1, side_panel), (right, right.left, inspector)):
        if rect.width:
            canvas.fill(rect, theme.PANEL)
            part.draw(app, rect)
            canvas.fill(FRect(edge, rect.top, 1, rect.height), theme.LINE)
    top_bar.draw(app, FRect(0, 0, whole.width, _TOP))
    timeline_bar.draw(app, FRect(0, middle.bottom, whole.width, _BOTTOM), widths[1])
    stage.draw_carried(app)
    if app.dialog:
        app.dialog.draw(app)
    stage.draw_notice(app, FRect(left.right, _TOP, right.left - left.right, middle.height))
    popups.draw_menu(screen)
    under = screen.zone_at(screen.mouse)
    if tips and under and under.tip and not screen.drag:
        popups.draw_tip(screen, under.tip)
