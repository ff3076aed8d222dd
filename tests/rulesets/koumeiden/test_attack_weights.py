import pytest

from tests.rulesets.koumeiden.helpers import ally, battle, foe, weight


def attack_weight(damage, attacker=None, target=None, others=(), **flags):
    """Of an attack from the next tile, on a target of 200 troops."""
    own = {"kind": "infantry", "strategies": [], "range": [1, 1], **(attacker or {})}
    scenario = battle(
        ally("a", (2, 2), **own),
        foe("b", (3, 2), **{"max_troops": 200, **(target or {})}),
        *others,
        damage=[{"attacker": "a", "target": "b", "amount": damage}],
        flags=flags,
    )
    return weight(scenario, "b")


TAMER = {"kind": "snake_tamer"}


@pytest.mark.parametrize(
    ("damage", "target", "expected"),
    [
        (200, {}, 75),
        (199, {}, 16),
        (200, TAMER, 80),
        (21, {}, 16),
        (21, TAMER, 20),
        (20, {}, 10),
        (20, TAMER, 10),
        (20, {"troops": 80}, 16),
        (20, {"troops": 80, **TAMER}, 16),
        (20, {"troops": 81}, 10),
        (21, {"rank": "officer"}, 22),
        (21, {"rank": "commander"}, 26),
    ],
)
def test_the_first_row_that_applies_gives_the_weight(damage, target, expected):
    assert attack_weight(damage, target=target) == expected


@pytest.mark.parametrize("policy", ["hold", "defend"])
def test_off_the_attack_policy_a_light_blow_is_worth_nothing_even_on_a_commander(policy):
    assert attack_weight(20, {"policy": policy}, {"rank": "commander"}) == 0
    assert attack_weight(21, {"policy": policy}) == 16


def test_a_support_class_gives_a_light_blow_nothing():
    assert attack_weight(20, {"kind": "band"}, weight_civil_threshold=0) == 0
    assert attack_weight(20, {"kind": "strategist"}, weight_civil_threshold=0) == 10


def test_only_hard_favours_a_confused_target_and_that_earns_the_rank_bonus():
    target = {"statuses": ["confused"], "rank": "officer", "range": [2, 2]}
    assert attack_weight(20, {"policy": "hold"}, target, difficulty="hard") == 8 + 6
    assert attack_weight(20, {"policy": "hold"}, target, difficulty="normal") == 0


def test_a_civil_unit_attacks_only_to_kill():
    assert attack_weight(199, {"kind": "strategist"}, {"rank": "commander"}) == 0
    assert attack_weight(200, {"kind": "strategist"}) == 75


def test_a_civil_unit_stops_at_zero_before_the_penalty_of_hard():
    assert attack_weight(199, {"kind": "strategist"}, difficulty="hard") == 0
    assert attack_weight(200, {"kind": "strategist"}, difficulty="hard") == 74


def test_a_tamer_adds_the_area_term_even_to_a_zero():
    crowd = [foe("c", (3, 1)), foe("d", (4, 2)), ally("e", (3, 3))]
    assert attack_weight(21, TAMER) == 16 - 4
    assert attack_weight(21, TAMER, others=crowd) == 16 + 20
    assert attack_weight(20, {"policy": "hold", **TAMER}, {"rank": "officer"}, crowd) == 20


@pytest.mark.parametrize(
    ("damage", "target", "expected"),
    [(21, {}, 15), (21, {"range": [2, 2]}, 16), (200, {"statuses": ["confused"]}, 75 + 8 - 1)],
)
def test_hard_takes_one_off_within_the_targets_range(damage, target, expected):
    assert attack_weight(damage, target=target, difficulty="hard") == expected


def test_a_weight_is_a_setting():
    assert (
        attack_weight(21, target={"rank": "officer"}, weight_attack_heavy=3, weight_officer=1) == 4
    )
