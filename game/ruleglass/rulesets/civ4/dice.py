"""The game's own random generator, CvRandom. AI decisions and combat share its one stream."""

from ruleglass.core.dice import Dice

STATES = 1 << 32
MOST_SIDES = 0xFFFF


class GameDice(Dice):
    """The state starts as the seed. A draw scales the top 16 bits; it takes no remainder."""

    def below(self, sides: int) -> int:
        self.state = (1103515245 * self.state + 12345) % STATES
        return (self.state >> 16) * sides >> 16


def after_draws(state: int, draws: int) -> int:
    dice = GameDice(state)
    for _ in range(draws):
        dice.below(0)
    return dice.state
