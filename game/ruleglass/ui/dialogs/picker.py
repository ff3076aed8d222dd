"""The scenario picker: the games, and what ships with each."""

from functools import partial

from pygame import FRect

from ruleglass.core import registry
from ruleglass.core.ruleset import AnyRuleset
from ruleglass.opening import Shelved, shelf
from ruleglass.ui import filing
from ruleglass.ui.app import App
from ruleglass.ui.dialogs import frame
from ruleglass.ui.kit.column import Column, scrolling
from ruleglass.ui.kit.screen import Zone
from ruleglass.ui.paint import lettering, theme

_GAMES_WIDTH = 230


class Picker:
    def __init__(self, game: str) -> None:
        self.rulesets = registry.all_rulesets()
        self.choose(registry.find_ruleset(game))

    def choose(self, ruleset: AnyRuleset) -> None:
        self.ruleset, self.shelf = ruleset, shelf(ruleset.name)

    def draw(self, app: App) -> None:
        room = frame.draw_frame(app, "Scenarios", 880, 680)
        height = room.height - frame.FOOTER - 4
        with scrolling(
            app.screen, "games", FRect(room.topleft, (_GAMES_WIDTH, height)), frame.PADDING
        ) as column:
            for each in self.rulesets:
                zone = Zone(each.title, column.row(0), partial(self.choose, each))
                _entry(column, zone, each.title, each.description, 3, each is self.ruleset)
        body = FRect(room.left + _GAMES_WIDTH, room.top, room.width - _GAMES_WIDTH, height)
        with scrolling(app.screen, ("shelf", self.ruleset.name), body, frame.PADDING) as column:
            for scenario in self.shelf:
                self._scenario(app, column, scenario)
            column.gap(8)
            column.paragraph(self.ruleset.credit, theme.DETAIL, theme.HINT)
        frame.draw_buttons(
            app,
            room,
            [
                (f"New {self.ruleset.title} scenario", partial(filing.new, app, self.ruleset)),
                ("Open a file…", partial(filing.browse, app)),
            ],
        )

    def _scenario(self, app: App, column: Column, scenario: Shelved) -> None:
        zone = Zone(scenario.title, column.row(0), partial(filing.open_path, app, scenario.path))
        _entry(
            column, zone, scenario.title, scenario.description, 2, scenario.path == app.bench.path
        )


def _entry(column: Column, zone: Zone, title: str, about: str, most: int, is_current: bool) -> None:
    lines = lettering.wrapped(" ".join(about.split()), theme.DETAIL, column.width, most)
    row = column.row(32 + 15 * len(lines))
    zone.rect = row.inflate(20, -2)
    box = zone.rect.copy()
    if column.screen.add(zone) or is_current:
        column.canvas.box(box, theme.HOVER if is_current else theme.CONTROL)
    ink = theme.AMBER if is_current else theme.TEXT
    column.canvas.text(title, (row.left, row.top + 16), theme.STRONG, ink, room=row.width)
    for index, line in enumerate(lines):
        column.canvas.text(line, (row.left, row.top + 33 + 15 * index), theme.DETAIL, theme.HINT)
