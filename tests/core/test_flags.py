import pytest

from ruleglass.core.errors import InputError
from ruleglass.core.flags import Flag, Flags

BUG = Flag("sees_through_walls", True, "bug")
DEPTH = Flag("depth", 3, bounds=(1, 9))
SHARE = Flag("share", 0.5, bounds=(0, 1))
STYLE = Flag("style", "per_unit", "reading", choices=("per_unit", "per_tactic"))
ALL = [BUG, DEPTH, SHARE, STYLE]


@pytest.mark.parametrize(
    ("flag", "typed", "value"),
    [
        (BUG, "OFF", False),
        (BUG, " yes ", True),
        (BUG, False, False),
        (DEPTH, "５", 5),
        (DEPTH, 9.0, 9),
        (DEPTH, "1", 1),
        (SHARE, "0.25", 0.25),
        (STYLE, "Per Tactic", "per_tactic"),
    ],
)
def test_a_value_is_read_as_people_type_it(flag, typed, value):
    assert flag.parse(typed) == value
    assert type(flag.parse(typed)) is type(value)


@pytest.mark.parametrize(
    ("flag", "typed", "advice"),
    [
        (BUG, "maybe", "on or off"),
        (DEPTH, 0, "from 1 to 9"),
        (DEPTH, 10, "from 1 to 9"),
        (DEPTH, 2.5, "whole number"),
        (DEPTH, True, "whole number"),
        (SHARE, "nan", "from 0 to 1"),
        (STYLE, "per_tactik", "per_tactic"),
    ],
)
def test_a_bad_value_says_what_would_do(flag, typed, advice):
    with pytest.raises(InputError, match=advice):
        flag.parse(typed)


def test_only_the_flags_that_were_read_are_recorded():
    flags = Flags({"depth": 5})
    assert flags[DEPTH] == 5
    assert flags.read == {"depth"}
    assert flags.unread().read == set()


def test_a_flag_set_back_to_its_default_is_no_longer_changed():
    assert Flags().with_value(DEPTH, 5).with_value(DEPTH, 3) == Flags()


def test_all_mistakes_among_flags_are_reported_at_once():
    with pytest.raises(InputError) as caught:
        Flags().with_values(ALL, {"dept": 2, "share": 7, "Sees through-walls": "off"}, ("flags",))
    assert len(caught.value.problems) == 2
    assert "depth" in caught.value.problems[0].advice


def test_two_spellings_of_one_flag_are_refused():
    with pytest.raises(InputError, match="names the same flag"):
        Flags().with_values(ALL, {"depth": 2, "Depth": 4}, ("flags",))
