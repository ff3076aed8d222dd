"""Puts the window together, with the chores that only a real one has."""

from ruleglass.opening import Opened
from ruleglass.ui.app import App
from ruleglass.ui.reloading import Reloader
from ruleglass.ui.window import Window
from ruleglass.workbench.preferences import Preferences
from ruleglass.workbench.watch import user_agents


def live_app(opened: Opened, encoding: str | None = None) -> App:
    app = App(opened, Preferences.load())
    app.encoding = encoding
    app.chores.append(Reloader())
    app.loader.load(user_agents(opened.scenario))
    if opened.path and not opened.is_shipped:
        app.preferences.remember(opened.path)
    return app


def run_window(opened: Opened, encoding: str | None, size: tuple[int, int] | None) -> None:
    Window(live_app(opened, encoding), size).run()
