"""How wars end in seeded games of Civilization IV's five-leader world, and what tracing costs.

python benchmarks/civ4_worlds.py [WORLDS]
"""

import sys
import time
import timeit
from collections import Counter
from functools import partial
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
        decide = partial(game.decide, traced=traced)
        return min(timeit.repeat(decide, timer=time.process_time, repeat=5, number=60))

    games = [load(name) for name in shipped_scenarios("civ4")]
    return [seconds(game, True) / seconds(game, False) for game in games]


def main():
    worlds = int(sys.argv[1]) if sys.argv[1:] else 200
    print(f"In {worlds} worlds (target: each of the four routes ends some wars)")
    for name, total in endings(worlds).items():
        print(f"  {name.replace('_', ' ')}: {total}")
    ratios = tracing_cost()
    spread = f"{min(ratios):.1f} to {max(ratios):.1f}"
    print(f"A traced decision takes {spread} times an untraced one (target: at most 3)")


if __name__ == "__main__":
    main()
