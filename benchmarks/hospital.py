"""Hospital Stone: the decks' balance, the lookahead agent's strength, and the speed of play.

python benchmarks/hospital.py [balance] [lookahead] [speed]
"""

import importlib.util
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

from ruleglass.core.agent import Choice
from ruleglass.core.flags import Flags
from ruleglass.core.play import Step
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.why import SILENT
from ruleglass.opening import load

SIDES = ("ai", "player")


def new_game(seed: int, first: str) -> AnyScenario:
    game = load("hospital/full-game").with_seed(seed)
    return game.edited(lambda document: document.update(opening="deal", active=first))[0]


def winner_of(game: AnyScenario) -> str | None:
    *_, last = game.play(traced=False)
    outcome = game.after(last).outcome
    if outcome is None:
        raise SystemExit(f"The game with seed {game.seed} did not end.")
    return outcome.winner


def balance(games: int = 1000) -> None:
    wins: Counter[str | None] = Counter()
    for seed in range(games):
        first = SIDES[seed % 2]
        winner = winner_of(new_game(seed, first))
        wins.update([winner, "first"] if winner == first else [winner])
    print(
        f"{games:,} games, all ended: the gang deck won {wins['ai'] / games:.1%}, the ward deck"
        f" {wins['player'] / games:.1%}, and {wins[None]} were drawn;"
        f" the side that went first won {wins['first'] / games:.1%}"
    )


def lookahead(games: int = 400) -> None:
    """Each deal is played twice, with the agents swapped."""
    wins: Counter[str] = Counter()
    for seed in range(games // 2):
        for side in SIDES:
            game = new_game(seed, SIDES[seed % 2]).with_agent(side, "lookahead")
            wins[side] += winner_of(game) == side
    print(
        f"lookahead won {wins.total()} of {games} games ({wins.total() / games:.1%}):"
        f" {wins['ai']} with the gang deck and {wins['player']} with the ward deck"
    )


def _per_second(work: Callable[[], int]) -> float:
    """The best of three runs, in things done for each second of CPU time."""
    rates = []
    for _ in range(3):
        start = time.process_time()
        rates.append(work() / (time.process_time() - start))
    return max(rates)


def _random_play(games: list[AnyScenario]) -> int:
    pick, flags, actions = random.Random(0).choice, Flags(), 0
    for game in games:
        play, position = game.ruleset.play, game.position
        while play.outcome(position) is None:
            steps: list[Step] = []
            while options := play.options(position, steps):
                steps.append(pick(options))
            position = play.apply(position, Choice(play.action(position, steps)), flags, SILENT)
            actions += 1
    return actions


def _ai_play(games: list[AnyScenario], traced: bool) -> int:
    return sum(len(list(game.play(traced=traced))) for game in games)


def _connect_four(games: int = 200) -> int:
    from pettingzoo.classic import connect_four_v3

    env: Any = connect_four_v3.raw_env()
    pick, actions = random.Random(0).choice, 0
    for seed in range(games):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            mask = env.observe(env.agent_selection)["action_mask"]
            env.step(pick([column for column, legal in enumerate(mask) if legal]))
            actions += 1
    return actions


def speed() -> None:
    games = [new_game(seed, SIDES[seed % 2]) for seed in range(200)]
    ours = _per_second(lambda: _random_play(games))
    print(f"random play: {ours:,.0f} actions a second")
    if importlib.util.find_spec("pettingzoo"):
        peer = _per_second(_connect_four)
        print(f"  {ours / peer:.1f} times PettingZoo's unwrapped connect four ({peer:,.0f})")
    plain, traced = (_per_second(partial(_ai_play, games[:40], on)) for on in (False, True))
    print(f"the original AI: {plain:,.0f} decisions a second; tracing costs {plain / traced:.1f}x")


def main() -> None:
    parts = {"balance": balance, "lookahead": lookahead, "speed": speed}
    for name in [name for name in parts if name in sys.argv[1:]] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
