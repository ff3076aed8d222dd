from ruleglass import compare, coverage, load
from ruleglass.lab.coverage import rules_fired
from tests.lab.helpers import lines_of, run, table


def test_the_first_disagreement_names_both_rules():
    scenario = load("hospital/hidden-threat")
    result = compare(scenario, scenario.with_flags({"only_strongest_considered": "off"}), turns=1)
    first = result.disagreements[0]
    assert (result.differing, first.moment.number) == (1, 0)
    assert [rule.id for rule in first.cause.rules] == ["5", "4-1b"]


def test_a_changed_score_names_its_term():
    scenario = load("koumeiden/bug-gate-bonus")
    result = compare(scenario, scenario.with_flags({"gate_bonus_from_start": "off"}), turns=1)
    assert "Gate" in [rule.title for rule in result.disagreements[0].cause.rules]


def cause_in(name, flag):
    scenario = load(name)
    return compare(scenario, scenario.with_flags({flag: "off"}), turns=1).disagreements[0].cause


def test_a_pruned_order_names_the_rule_that_pruned_it():
    cause = cause_in("diplomacy/spain-is-a-retreat", "distance_ignores_centres")
    assert [rule.id for rule in cause.rules] == ["is_retreating"]
    assert "A MAR - SPA" in cause.sentence


def test_the_check_that_went_the_other_way_comes_before_the_rules_that_decided():
    cause = cause_in("civ4/too-small-to-surrender", "capitulation_lead_ignores_size")
    assert cause.rules[0].id == "behind"


def test_a_flag_that_another_keeps_from_showing_says_so():
    arguments = "koumeiden/bug-extra-pass", "--turns", 1, "--against", "rescan_after_devise=off"
    for command in (["compare"], ["batch", "-n", 1]):
        assert "refresh_never_used=off" in run(*command, *arguments, "--preset", "shipped").stderr
        assert "note" not in run(*command, *arguments, "--flag", "refresh_never_used=off").stderr


def test_a_flag_against_its_own_value_never_differs():
    arguments = "hospital/full-game", "--against", "only_strongest_considered=on", "--json"
    (line,) = lines_of(run("compare", *arguments, "-n", 2))
    assert (line["differing"], line["first"]) == (0, None)
    assert line["decisions"] > 20


def test_a_second_agent_is_asked_only_for_its_own_side():
    scenario = load("hospital/full-game")
    result = compare(scenario, scenario.with_agent("player", "random"))
    assert {each.scenario.actor.side for each in result.disagreements} == {"player"}


def test_compare_needs_something_to_compare_with():
    assert run("compare", "hospital/full-game").exit_code == 2
    assert run("compare", "hospital/full-game", "--against", "nonsense=1").exit_code == 2


def test_coverage_counts_decisions_that_reached_held_and_decided():
    """Two attackers pass rules 1 and 2, and each finds the hero within reach by rule 3."""
    result = coverage(table(["a 1/1", "b 1/1"], [], health=2), games=3)
    counts = {name: (e.reached, e.held, e.decided) for name, e in result.tallies.items()}
    assert (counts["2"], counts["3"], counts["5"]) == ((6, 0, 0), (6, 6, 6), (0, 0, 0))
    assert "2" in [rule.id for rule in result.never_held]
    assert "5" in [rule.id for rule in result.never_reached]


def test_a_rules_example_is_a_position_where_it_holds():
    result = coverage("hospital", games=5)
    held = [each for each in result.tallies.values() if each.held]
    assert len(held) > 5
    positions = result.starts.at_each(each.example for each in held)
    for each in held:
        assert each.rule in rules_fired(positions[each.example].decide())


def test_coverage_lists_the_rule_that_never_triggers_until_its_bug_is_mended():
    arguments = "coverage", "koumeiden/bug-refresh", "-n", 1, "--turns", 1, "--json"
    (shipped,) = lines_of(run(*arguments, "--preset", "shipped"))
    (mended,) = lines_of(run(*arguments, "--preset", "mended"))
    assert "refresh" in shipped["never_reached"] + shipped["never_held"]
    assert "refresh" not in mended["never_reached"] + mended["never_held"]
