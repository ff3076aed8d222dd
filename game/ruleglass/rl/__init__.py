"""Any game as a PettingZoo environment: `env("koumeiden", learners=["player"])`."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError(
        'The environments need PettingZoo. Install it with: pip install "ruleglass[rl]"',
        name="pettingzoo",
    )

from ruleglass.rl.environment import GameEnv, env

raw_env = GameEnv

__all__ = ["GameEnv", "env", "raw_env"]
