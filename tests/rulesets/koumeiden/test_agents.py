"""What any agent is offered, and the baseline that ships."""

from itertools import product

import pytest

from ruleglass.core.decision import differ
from ruleglass.core.errors import IllegalActionError
from ruleglass.lab.contract import generated
from ruleglass.rulesets.koumeiden import RULESET, Action
from tests.rulesets.koumeiden.helpers import ally, battle, foe

PLAY = RULESET.play


def is_legal(scenario, action):
    try:
        scenario.apply(action)
    except IllegalActionError:
        return False
    return True


@pytest.mark.parametrize("seed", range(6))
def test_the_options_are_exactly_the_legal_actions_each_in_a_slot_of_its_own(seed):
    scenario = generated(RULESET, seed)
    position, grid = scenario.position, scenario.position.field.grid
    stays = [Action(grid.cell(tile)) for tile in range(grid.size)]
    tiles = [action.to for action in stays if is_legal(scenario, action)]
    deeds = [(None, None, None), *((id, None, None) for id in position.by_id)]
    deeds += [(None, *each) for each in product(position.actor.strategies, position.by_id)]
    legal = {a for to in tiles for deed in deeds if is_legal(scenario, a := Action(to, *deed))}
    moves = list(PLAY.legal_moves(position))
    assert {move.action for move in moves} == legal
    slots = {tuple(step.slot for step in move.steps) for move in moves}
    assert len(slots) == len(legal)
    assert max(map(max, slots)) < PLAY.step_count(position)


def test_a_view_hides_the_generator():
    first, second = (battle(ally("a", (0, 0)), seed=seed).position for seed in (1, 2))
    assert first != second
    assert PLAY.view(first, "player") == PLAY.view(second, "player")


def test_the_observation_and_the_mask_keep_their_length_as_units_come_and_go():
    relief = {"kind": "condition", "retreated": ["b"], "enter": [foe("c", (5, 0), troops=1)]}
    decisions = list(battle(ally("a", (0, 0)), foe("b", (1, 0), troops=1), events=[relief]).play())
    positions = [decisions[0].before, *(decision.after for decision in decisions)]
    assert len({(len(RULESET.observe(p, "enemy")), PLAY.step_count(p)) for p in positions}) == 1
    figures = RULESET.measure(decisions)
    assert (figures["retreats"], figures["enemy_troops_left"]) == (2, 0)


@pytest.mark.parametrize(
    "bug", [flag for flag in RULESET.flags if flag.kind == "bug"], ids=lambda flag: flag.name
)
def test_random_battles_soon_show_each_bug(bug):
    def shows(seed):
        scenario = generated(RULESET, seed).with_flags(bug.needs)
        mended = scenario.with_flags({bug.name: False})
        return any(map(differ, scenario.play(4, traced=False), mended.play(4, traced=False)))

    assert any(map(shows, range(150)))


def test_the_look_ahead_sees_that_a_kill_wins_the_battle():
    units = foe("b", (1, 0), troops=1), foe("boss", (0, 3), troops=1, rank="commander")
    scenario = battle(ally("a", (0, 0), sp=0), *units, flags={"weight_commander": 0})
    assert scenario.decide().action.attack == "b"
    assert scenario.with_agent("player", "lookahead").decide().after.outcome.winner == "player"
