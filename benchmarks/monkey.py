"""The long run of the tests' monkey: python benchmarks/monkey.py [GAME...] [--events N] [--seed N]

Exits with status 1 if the window raised anything.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "game"), str(ROOT)]
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

EVENTS_A_WINDOW = 1000


def errors_in_one_window(game: str, seed: int, events: int) -> int:
    from tests.ui.monkey import rampage

    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as folder:
        os.environ["RULEGLASS_HOME"] = home
        try:
            rampage(game, seed, events, Path(folder))
        except Exception:
            print(f"{game}, seed {seed}:\n{traceback.format_exc()}", flush=True)
            return 1
    return 0


def main() -> None:
    from ruleglass.core.registry import game_names

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=game_names())
    parser.add_argument("--events", type=int, default=20_000, help="for each game")
    parser.add_argument("--seed", type=int, default=0)
    options, failed = parser.parse_args(), False
    for game in options.games:
        start = time.process_time()
        errors = sum(
            errors_in_one_window(game, seed, min(EVENTS_A_WINDOW, options.events - done))
            for seed, done in enumerate(range(0, options.events, EVENTS_A_WINDOW), options.seed)
        )
        seconds = time.process_time() - start
        print(f"{game}: {options.events:,} events, {errors} errors, {seconds:.0f} s", flush=True)
        failed |= errors > 0
    sys.exit(failed)


if __name__ == "__main__":
    main()
