"""How wars end in seeded games of Civilization IV's five-leader world, and what tracing costs.

python benchmarks/civ4_worlds.py [WORLDS]
"""

import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

from ruleglass.core.files import shipped_scenarios
from ruleglass.opening import load


def endings(worlds):
    start, totals = load("civ4/five-leaders"), Counter()
    for seed in range(worlds):
        decisions = list(start.with_seed(seed).play(traced=False))
        totals.update(start.ruleset.measure(decisions))
        totals["teams_destroyed"] += len(start.position.living) - len(decisions[-1].after.living)
    del totals["war_length"]
    return totals


def tracing_cost():
    """The time of a traced decision over an untraced one's, for each shipped scenario."""

    def seconds(game, traced):
        started = time.process_time()
        for _ in range(200):
            game.decide(traced=traced)
        return time.process_time() - started

    games = [load(name) for name in shipped_scenarios("civ4")]
    return [seconds(game, True) / seconds(game, False) for game in games]


def main():
    worlds = int(sys.argv[1]) if sys.argv[1:] else 200
    print(f"In {worlds} worlds")
    for name, total in endings(worlds).items():
        print(f"  {name.replace('_', ' ')}: {total}")
    ratios = tracing_cost()
    print(f"A traced decision takes {min(ratios):.1f} to {max(ratios):.1f} times an untraced one")


if __name__ == "__main__":
    main()
