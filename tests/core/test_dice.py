from collections import Counter

from ruleglass.core.dice import Dice, seeded


def test_the_state_alone_decides_what_comes_next():
    dice = Dice(seeded(7))
    dice.below(6)
    twin = Dice(dice.state)
    assert [dice.below(1000) for _ in range(20)] == [twin.below(1000) for _ in range(20)]


def test_labels_give_separate_streams():
    assert len({seeded(1), seeded(2), seeded(1, "ai"), seeded("1")}) == 4


def test_a_die_is_fair_and_reaches_both_ends():
    dice = Dice(seeded(0))
    counts = Counter(dice.between(1, 6) for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert chi_squared < 20.5  # The 99.9th percentile, at five degrees of freedom.


def test_a_shuffle_gives_each_order_alike():
    dice = Dice(seeded(0))
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


def test_certain_chances_are_certain():
    dice = Dice(seeded(0))
    assert all(dice.chance(1) and not dice.chance(0) for _ in range(200))
