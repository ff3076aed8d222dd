"""The game's integer arithmetic. Where no figure can be negative, Python's `//` is the same."""


def divide(number: int, by: int) -> int:
    """Division that drops the fraction, toward zero."""
    whole = abs(number) // abs(by)
    return whole if (number < 0) == (by < 0) else -whole


def round_down(value: int) -> int:
    """To a multiple of 10, as every trade value is."""
    return 10 * divide(value, 10)
