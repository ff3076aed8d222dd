import pytest

from tests.rulesets.koumeiden.helpers import ally, battle, foe, weight

CASTER = {"kind": "strategist", "policy": "hold", "intelligence": 40, "max_sp": 99}
FIGURES = {"max_troops": 200, "max_sp": 100, "intelligence": 40}
EVERY_ELEMENT = {"terrain": {"plain": {"elements": ["fire", "water", "earth"]}}}
CONTACT = foe("contact", (1, 2))


def weigh(strategy, target, caster=None, others=(), weather="clear", **flags):
    own = ally("a", (2, 2), **{**CASTER, "strategies": [strategy], **(caster or {})})
    units = [own, *([target] if target else []), *others]
    flags = {"difficulty": "hard", **flags}
    scenario = battle(*units, flags=flags, weather=weather, tables=EVERY_ELEMENT)
    return weight(scenario, "b" if target else "a")


def enemy(**keys):
    return foe("b", (4, 2), **{**FIGURES, **keys})


def friend(at=(4, 2), **keys):
    return ally("b", at, **{**FIGURES, **keys})


@pytest.mark.parametrize(
    ("strategy", "target", "expected"),
    [
        ("fire_1", {}, 20),
        ("fire_1", {"troops": 22}, 80),
        ("fire_1", {"troops": 23}, 20),
        ("fire_1", {"troops": 12, "statuses": ["warded"]}, 20),
        ("fire_1", {"troops": 11, "statuses": ["warded"]}, 80),
        ("water_1", {"intelligence": 100}, 20),
        ("earth_1", {"intelligence": 101}, 0),
        ("scout", {"intelligence": 80, "sp": 1}, 17),
        ("scout", {"intelligence": 81}, 0),
        ("scout", {"sp": 0}, 0),
        ("pressure", {"intelligence": 60, "attack_stage": -1}, 18),
        ("pressure", {"intelligence": 61}, 0),
        ("pressure", {"attack_stage": -2}, 0),
        ("jeer", {"intelligence": 60, "defense_stage": -1}, 19),
        ("jeer", {"intelligence": 61}, 0),
        ("jeer", {"defense_stage": -2}, 0),
        ("false_report", {"intelligence": 80, "troops": 80}, 22),
        ("false_report", {"intelligence": 81}, 0),
        ("false_report", {"troops": 79}, 0),
        ("false_report", {"statuses": ["confused"]}, 0),
        ("restrain", {"attack_speed": 8, "troops": 80, "intelligence": 999}, 23),
        ("restrain", {"attack_speed": 7}, 0),
        ("restrain", {"attack_speed": 8, "troops": 79}, 0),
        ("restrain", {"attack_speed": 20, "statuses": ["attack_slowed"]}, 0),
        ("seal", {"kind": "band", "troops": 80}, 24),
        ("seal", {}, 0),
        ("seal", {"kind": "band", "troops": 79}, 0),
        ("seal", {"kind": "band", "statuses": ["sealed"]}, 0),
        ("pin_down", {"troops": 80}, 25),
        ("pin_down", {"troops": 79}, 0),
        ("pin_down", {"statuses": ["move_slowed"]}, 0),
        ("fire_1", {"rank": "officer"}, 26),
        ("fire_1", {"rank": "commander"}, 30),
        ("scout", {"rank": "commander", "sp": 0}, 0),
    ],
)
def test_a_harmful_strategy_at_the_bounds_of_its_needs(strategy, target, expected):
    assert weigh(strategy, enemy(**target)) == expected


def test_rain_rules_out_only_fire():
    assert weigh("fire_1", enemy(), weather="rain") == 0
    assert weigh("water_1", enemy(), weather="rain") == 20


@pytest.mark.parametrize(
    ("strategy", "target", "expected"),
    [
        ("supply", {"troops": 81}, 0),
        ("supply", {"troops": 80}, 30),
        ("supply", {"troops": 41}, 30),
        ("supply", {"troops": 40}, 34),
        ("great_supply", {"troops": 40}, 36),
        ("great_supply", {"troops": 39}, 34),
        ("counsel", {"sp": 41}, 0),
        ("counsel", {"sp": 40}, 28),
        ("counsel", {"sp": 21}, 28),
        ("counsel", {"sp": 20}, 32),
        ("counsel", {"max_sp": 30, "sp": 10}, 30),
        ("counsel", {"max_sp": 30, "sp": 9}, 28),
        ("counsel", {"max_sp": 20, "sp": 7}, 30),
        ("counsel", {"max_sp": 20, "sp": 8}, 26),
        ("counsel", {"max_sp": 0}, 0),
        ("counsel", {"kind": "supply_corps", "sp": 0}, 0),
        ("cure", {}, 0),
        ("cure", {"statuses": ["sealed"]}, 0),
        ("cure", {"statuses": ["confused"]}, 32),
        ("cure", {"statuses": ["drain", "confused"]}, 31),
        ("cure", {"statuses": ["confused", "attack_slowed", "drain"]}, 27),
        ("cure", {"statuses": ["move_slowed", "confused", "attack_slowed"]}, 26),
    ],
)
def test_a_helpful_strategy_at_the_bounds_of_its_needs(strategy, target, expected):
    assert weigh(strategy, friend(**target)) == expected


@pytest.mark.parametrize(
    ("strategy", "target", "on_hard", "on_normal"),
    [
        ("rally", {"attack_stage": -2}, 31, 31),
        ("rally", {"attack_stage": -1, "kind": "band"}, 29, 29),
        ("rally", {"attack_stage": 0}, 12, 0),
        ("rally", {"attack_stage": 1}, 12, 0),
        ("rally", {"attack_stage": 2}, 0, 0),
        ("rally", {"kind": "band"}, 0, 0),
        ("harden", {"defense_stage": -2}, 29, 29),
        ("harden", {"defense_stage": -1}, 27, 27),
        ("harden", {"defense_stage": 1, "kind": "band"}, 11, 0),
        ("harden", {"defense_stage": 2}, 0, 0),
        ("ward", {}, 13, 0),
        ("ward", {"statuses": ["warded"]}, 0, 0),
    ],
)
def test_raises_and_wards_need_contact(strategy, target, on_hard, on_normal):
    assert weigh(strategy, friend(**target), others=[CONTACT]) == on_hard
    assert weigh(strategy, friend(**target), others=[CONTACT], difficulty="normal") == on_normal
    assert weigh(strategy, friend(**target)) == 0


def test_on_itself_a_heal_gains_one_a_raise_loses_one_and_sp_weighs_nothing():
    assert weigh("supply", None, {"troops": 64}) == 31
    assert weigh("harden", None, others=[CONTACT]) == 10
    assert weigh("rally", None, {"attack_stage": -1}, [CONTACT]) == 28
    assert weigh("advise", None, {"sp": 6}) == 0


@pytest.mark.parametrize("strategy", ["scout", "pressure", "jeer", "false_report", "restrain"])
def test_easy_bans_the_subtle_strategies(strategy):
    assert weigh(strategy, enemy(attack_speed=8), difficulty="easy") == 0
    assert weigh(strategy, enemy(attack_speed=8), difficulty="normal") > 0


@pytest.mark.parametrize("difficulty", ["easy", "normal"])
def test_only_hard_seals_but_any_pins_down(difficulty):
    assert weigh("seal", enemy(kind="band"), difficulty=difficulty) == 0
    assert weigh("pin_down", enemy(), difficulty=difficulty) == 25


@pytest.mark.parametrize(
    ("kind", "expected"), [("infantry", 0), ("archer", 0), ("qiang", 0), ("bandit", 20)]
)
def test_on_easy_three_classes_light_no_fire(kind, expected):
    caster = {"kind": kind, "range": [1, 1]}
    assert weigh("fire_1", enemy(), caster, difficulty="easy") == expected
    assert weigh("water_1", enemy(), caster, difficulty="easy") == 20


def test_a_strategy_that_cannot_be_used_is_not_weighed():
    assert weigh("fire_1", enemy(), {"sp": 3}) is None
    assert weigh("fire_1", enemy(), {"sp": 4}) == 20
    assert weigh("fire_1", enemy(), {"statuses": ["sealed"]}) is None
    assert weigh("fire_1", foe("b", (5, 2))) is None
    assert weigh("fire_1", friend()) is None
    assert weigh("refresh", None, refresh_never_used=False) is None


def test_the_area_term_of_a_harmful_strategy_counts_every_enemy_beside_the_target():
    around = [foe("c", (4, 1)), foe("d", (5, 2)), ally("e", (4, 3))]
    assert weigh("great_fire_1", enemy(rank="officer")) == 20 - 4 + 6
    assert weigh("great_fire_1", enemy(), others=around) == 20 + 20


def test_an_area_heal_counts_the_hurt_and_the_caster_among_them():
    around = [ally("c", (3, 1), troops=239), ally("d", (4, 2))]
    assert weigh("reinforce", friend((3, 2), troops=79), others=around) == 30 + 10
    assert weigh("reinforce", friend((3, 2), troops=79), {"troops": 159}, around) == 30 + 20
    assert weigh("reinforce", friend((3, 2), troops=79)) == 30


def test_the_caster_counts_where_it_is_imagined_and_not_where_it_stands():
    caster = ally("a", (2, 2), "ration_corps", strategies=["reinforce"], troops=100)
    scenario = battle(caster, friend((3, 2), troops=79), foe("far", (11, 6)))
    assert weight(scenario, "b", (3, 1)) == 30 + 10
    assert weight(scenario, "b", (1, 2)) == 30 - 4


def test_inspire_counts_those_below_the_top_stage():
    around = [CONTACT, ally("c", (4, 1), attack_stage=2), ally("d", (5, 2), attack_stage=1)]
    assert weigh("inspire", friend(), others=around) == 12 + 10


@pytest.mark.parametrize(("bug", "expected"), [(True, 11 + 10), (False, 11 + 20)])
def test_fortify_counts_backwards(bug, expected):
    around = [CONTACT, ally("c", (4, 1), defense_stage=2), ally("d", (5, 2)), ally("e", (4, 3))]
    assert weigh("fortify", friend(), others=around, fortify_area_inverted=bug) == expected


@pytest.mark.parametrize(
    ("missing", "bug", "expected"), [(42, True, 32), (42, False, 28), (43, False, 32)]
)
def test_an_oversized_heal_loses_four_only_when_mended(missing, bug, expected):
    target = friend(max_troops=60, troops=60 - missing)
    assert weigh("supply", target, overheal_penalty_dead=bug) == expected


@pytest.mark.parametrize(
    ("acted", "bug", "expected"), [(True, True, 0), (True, False, 28), (False, False, 0)]
)
def test_refresh_has_a_weight_only_when_mended(acted, bug, expected):
    assert weigh("refresh", friend(acted=acted), refresh_never_used=bug) == expected


@pytest.mark.parametrize(
    ("strategy", "target", "keys", "expected"),
    [
        ("great_fire_1", enemy(intelligence=101, rank="commander"), {}, -4 + 10),
        ("fire_1", enemy(intelligence=101, rank="commander"), {}, 0),
        ("decoy_troops", enemy(rank="commander"), {"difficulty": "easy"}, 0),
        ("inspire", friend(rank="officer"), {"difficulty": "normal"}, -4 + 6),
        ("inspire", friend(rank="officer"), {"difficulty": "normal", "others": [CONTACT]}, 0),
        ("inspire", friend(rank="officer", attack_stage=2), {"others": [CONTACT]}, -4 + 6),
    ],
)
def test_as_laid_out_a_zero_still_earns_the_bonuses(strategy, target, keys, expected):
    assert weigh(strategy, target, area_bonus_on_zero=True, **keys) == expected
    assert weigh(strategy, target, area_bonus_on_zero=False, **keys) == 0


def test_as_laid_out_refused_sp_still_ends_at_zero_even_over_an_area():
    caster = ally("a", (2, 2), **CASTER, strategies=["counsel"])
    scenario = battle(
        caster,
        friend(kind="supply_corps", sp=0, rank="commander"),
        flags={"area_bonus_on_zero": True},
        tables={"strategies": {"counsel": {"area": True}}},
    )
    assert weight(scenario, "b") == 0
