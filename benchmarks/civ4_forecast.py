"""Civilization IV's forecast against simulated ledger wars, and what the make-peace rand does.

python benchmarks/civ4_forecast.py [WARS]
"""

import math
import statistics
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

from ruleglass.core.dice import seeded
from ruleglass.core.scenario import scenario_from
from ruleglass.rulesets.civ4 import forecast
from ruleglass.rulesets.civ4.dice import STATES

WAR = ("aztec", "india")
_SIZES = {"cities": 6, "population": 50, "land": 100, "power": 400}


def ledger(plan, turns, success, aztec=None, india=None, rome=None, other_war=None):
    teams = [
        {"id": "aztec", "leader": "Montezuma", **_SIZES, **(aztec or {})},
        {"id": "india", "leader": "Gandhi", **_SIZES, **(india or {})},
    ]
    wars = [{"sides": list(WAR), "plans": [plan, "attacked"], "turns": turns, "success": success}]
    if other_war:
        teams.append({"id": "rome", "leader": "Catherine", **_SIZES, **(rome or {})})
        wars.append({"sides": other_war, "turns": 25})
    return {"game": "civ4", "turn_limit": 5000, "teams": teams, "wars": wars}


_HASTY = {"make_peace_rand": 10}
WARS = {
    "an even total war": ledger("total", 8, [10, 12]),
    "a stalemate with no deal": ledger("limited", 26, [9, 0], {"make_peace_rand": 20}),
    "a lottery of techs": ledger(
        "limited",
        18,
        [2, 0],
        _HASTY | {"techs": ["Writing", "Alphabet"]},
        {"techs": ["Fishing", "Mathematics", "Aesthetics"]},
    ),
    "a dogpile that waits for another war": ledger(
        "dogpile", 15, [50, 0], _HASTY, other_war=["rome", "india"]
    ),
}


def simulate(document, wars, turns=None):
    """For each war, the turn of its end (this one is 1) and the route; or None if it went on."""
    start = scenario_from(document)
    for number in range(wars):
        # Neighbouring seeds give related first draws in the game's generator, so they are hashed.
        game = replace(start, position=replace(start.position, rng=seeded(number) % STATES))
        ends = (each for each in game.play(turns, traced=False) if not each.after.at_war(*WAR))
        last = next(ends, None)
        yield last and (last.before.turn, last.action.peace[0].route)


def worst_gap(name, wars, turns):
    """The largest gap between forecast and simulation, over all turns, in total and by route;
    and the gap that sampling alone passes once in 100 tries (Dvoretzky-Kiefer-Wolfowitz)."""
    game, ends = scenario_from(WARS[name]), list(filter(None, simulate(WARS[name], wars, turns)))
    predicted = forecast(game.position, WAR, game.flags)
    gaps = []
    for route, chances in {None: predicted.total, **predicted.by_route}.items():
        lengths = [length for length, taken in ends if route in (None, taken)]
        for turn in range(turns):
            gaps.append(abs(sum(length <= turn + 1 for length in lengths) / wars - chances[turn]))
    return max(gaps), math.sqrt(math.log(2 / 0.01) / (2 * wars))


def lengths_by_rand(attacker, defender, wars):
    """The values are 110 and 210: too far apart for a deal, near enough for a stalemate."""
    rands = {"make_peace_rand": attacker}, {"make_peace_rand": defender}
    return [length for length, _ in simulate(ledger("limited", 31, [9, 0], *rands), wars)]


def main():
    wars = int(sys.argv[1]) if sys.argv[1:] else 10_000
    print(f"Forecast against {wars:,} simulated wars, over 60 turns")
    for name in WARS:
        gap, allowed = worst_gap(name, wars, turns=60)
        print(f"  {name}: largest gap {gap:.2%}; sampling allows {allowed:.2%}", flush=True)
    wars //= 5
    print(
        f"Turns to a stalemate once it is open, in {wars:,} wars; the attacker's rand predicts it"
    )
    for attacker, defender in ((10, 10), (10, 120), (40, 10), (40, 120), (80, 10)):
        lengths = lengths_by_rand(attacker, defender, wars)
        mean, error = statistics.mean(lengths), statistics.stdev(lengths) / math.sqrt(wars)
        print(f"  attacker {attacker}, defender {defender}: {mean:.1f} ± {error:.1f}", flush=True)


if __name__ == "__main__":
    main()
