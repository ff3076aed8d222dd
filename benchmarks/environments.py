"""Random play in our PettingZoo environments, beside PettingZoo's own, all unwrapped.

python benchmarks/environments.py      (needs the extra [rl], and the package `chess`)
"""

import importlib
import importlib.util
import random
import sys
import time
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "game"))

# Our game, its peer, and the least ratio of steps a second that we aim for.
PAIRS = (("koumeiden", "chess", 3.0), ("hospital", "connect_four", 0.5))
SECONDS, ROUNDS = 0.6, 5


def steps_per_second(env: Any, seed: int) -> float:
    """Whole games for about `SECONDS` of CPU time. Resets and observations count as work."""
    pick, steps, start = random.Random(seed).choice, 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        env.reset(seed=pick(range(10**6)))
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                break
            env.step(int(pick(observation["action_mask"].nonzero()[0])))
            steps += 1
    return steps / spent


def steps_an_action(env: Any) -> float:
    """Our actions are split into steps, where the peers' are one step each."""
    pick, steps, actions = random.Random(0).choice, 0, 0
    for seed in range(3):
        env.reset(seed=seed)
        while env.episode.side:
            env.step(pick([*env.episode.options]))
            steps, actions = steps + 1, actions + (not env.episode.taken)
    return steps / actions


def best_rates(*envs: Any) -> list[float]:
    """The environments take turns, so that a busy moment of the machine hits them alike."""
    rounds = [[steps_per_second(env, seed) for env in envs] for seed in range(ROUNDS)]
    return [max(rates) for rates in zip(*rounds, strict=True)]


def main() -> None:
    if not all(map(importlib.util.find_spec, ["pettingzoo", "chess"])):
        print('environments: skipped. Install the peers with: pip install "ruleglass[rl]" chess')
        return
    from ruleglass.rl import raw_env

    for game, peer, target in PAIRS:
        module = importlib.import_module(f"pettingzoo.classic.{peer}.{peer}")
        ours, theirs = best_rates(raw_env(game), module.raw_env())
        verdict = "met" if ours >= target * theirs else "NOT MET"
        print(
            f"{game}: {ours:,.0f} steps a second, {ours / theirs:.2f} times PettingZoo's"
            f" {peer} ({theirs:,.0f}); the target of {target} is {verdict}."
            f" In whole actions: {ours / theirs / steps_an_action(raw_env(game)):.2f} times"
        )


if __name__ == "__main__":
    main()
