"""Koumeiden's speed, each figure beside its baseline.

python benchmarks/koumeiden.py
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import quantiles

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

from ruleglass.core.dice import Dice, seeded
from ruleglass.core.scenario import AnyScenario, scenario_from
from ruleglass.core.schema import Document
from ruleglass.opening import load

FRAME_MS = 1000 / 60
BATTLES = ("koumeiden/river-crossing", "koumeiden/siege", "koumeiden/escort")
ARMY = (
    *("infantry", "cavalry", "archer", "infantry", "strategist"),
    *("master_strategist", "horse_archer", "bandit", "ration_corps", "catapult"),
)


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time of several runs, after one to warm up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def battle(size: int, a_side: int, *, walled_off: bool = False, seed: int = 0) -> AnyScenario:
    """Two equal armies, in ranks 11 tiles apart, in the middle of a square map."""
    middle, file = size // 2, 10 if a_side <= 20 else 25
    rows = [[_terrain(x - middle, y - middle, seed) for x in range(size)] for y in range(size)]
    units = [
        {
            "id": f"{side}-{number}",
            "side": side,
            "class": ARMY[number % len(ARMY)],
            "rank": "commander" if number == 5 else "officer" if number < 2 else "generic",
            "policy": "defend" if number == 5 else "attack",
            "at": [front + back * (number // file), middle - file // 2 + number % file],
        }
        for side, front, back in (("player", middle - 6, -1), ("enemy", middle + 5, 1))
        for number in range(a_side)
    ]
    if walled_off:
        _wall_in(rows, units[a_side:])
    terrain = ["".join(row) for row in rows]
    return scenario_from({"game": "koumeiden", "seed": seed, "terrain": terrain, "units": units})


def _terrain(x: int, y: int, seed: int) -> str:
    """By the distance from the middle, so that it is mirrored and the same on any size."""
    return "." * (abs(x + 0.5) > 4) or Dice(seeded(seed, max(x, -1 - x), y)).pick(
        "." * 24 + ",,fffwmV"
    )


def _wall_in(rows: list[list[str]], units: Sequence[Document]) -> None:
    xs, ys = zip(*(unit["at"] for unit in units), strict=True)
    for y in range(min(ys) - 1, max(ys) + 2):
        for x in range(min(xs) - 1, max(xs) + 2):
            if x not in xs or y not in ys:
                rows[y][x] = "#"


def positions(scenario: AnyScenario, count: int) -> list[AnyScenario]:
    decisions = islice(scenario.play(traced=False), count - 1)
    return [scenario, *(scenario.after(each) for each in decisions if each.after.actor)]


def decision_ms(scenario: AnyScenario, count: int = 80, *, traced: bool = True) -> float:
    """The mean over a game's first decisions, each with the playing of it."""
    games = positions(scenario, count)
    return milliseconds(lambda: [each.decide(traced=traced).actor for each in games]) / len(games)


def show_ratio(title: str, figure: float, baseline: float, target: float) -> None:
    ratio = f"{figure / baseline:.2f}x (target: at most {target}x)"
    print(f"{title}: {figure:.2f} ms against {baseline:.2f} ms, {ratio}")


def drag(scenario: AnyScenario) -> None:
    """One frame's work, less the drawing: edit, decide, and decide again for each flag's dot."""
    editor, position = scenario.ruleset.editor, scenario.position
    assert editor is not None
    unit = position.units[0]
    edited, _ = scenario.edited(lambda document: editor.move(document, position, unit.id, unit.at))
    read = edited.decide().flags_read
    for flag in edited.ruleset.flags:
        if flag.kind != "setting" and flag.name in read:
            edited.with_flags({flag.name: not flag.default}).decide(traced=False)


def show_drag(title: str, scenario: AnyScenario) -> None:
    times = [milliseconds(partial(drag, each), 1) for each in positions(scenario, 150)]
    slow = quantiles(times, n=20)[-1]
    print(f"Dragging in {title}: 95% within {slow:.1f} ms, {slow / FRAME_MS:.0%} of a 60 Hz frame")


def show_random_play(scenario: AnyScenario) -> None:
    at_random = scenario.with_agent("all", "random")
    count = len(list(islice(at_random.play(traced=False), 400)))
    each = milliseconds(lambda: list(islice(at_random.play(traced=False), count))) / count
    original = decision_ms(scenario, traced=False)
    print(f"Random play: {2000 / each:,.0f} steps a second, {original / each:.1f}x the AI's pace")


def main() -> None:
    for title, walled in (("200x200 against 20x20", False), ("The same, walled off", True)):
        large, small = (decision_ms(battle(size, 10, walled_off=walled)) for size in (200, 20))
        show_ratio(title, large, small, 2)
    many, few = decision_ms(battle(60, 100), 800), decision_ms(battle(60, 10))
    show_ratio("200 units against 20", many, few, 5)
    thirty = battle(24, 15)
    show_ratio("Traced against not", decision_ms(thirty), decision_ms(thirty, traced=False), 3)
    show_drag("a battle of 30", thirty)
    for name in BATTLES:
        show_drag(name, load(name))
    show_random_play(load(BATTLES[0]))


if __name__ == "__main__":
    main()
