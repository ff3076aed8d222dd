"""Breakpoints: when play should pause by itself."""

from collections.abc import Sequence

from ruleglass.core.scenario import AnyScenario
from ruleglass.core.schema import Breakpoint
from ruleglass.core.trace import Candidate, Node, rules_that_held, walk
from ruleglass.workbench.preview import Preview


def toggled(breakpoints: Sequence[Breakpoint], breakpoint: Breakpoint) -> tuple[Breakpoint, ...]:
    if breakpoint in breakpoints:
        return tuple(each for each in breakpoints if each != breakpoint)
    return (*breakpoints, breakpoint)


def _fired(preview: Preview) -> set[str]:
    """The rules that held. Of all the terms weighed, only the winner's count as having fired."""
    decision = preview.decision
    assert decision is not None
    winner, fired = decision.winner, {decision.rule.id} if decision.rule else set()
    nodes: list[Node] = [*decision.trace.children, *decision.played.children]
    for node in walk(nodes, into_candidates=False):
        if not isinstance(node, Candidate) or node is winner or node.rejected_by:
            fired.update(rule.id for rule in rules_that_held([node], deep=False))
    return fired


def first_hit(breakpoints: Sequence[Breakpoint], preview: Preview) -> Breakpoint | None:
    """The first breakpoint that the previewed decision meets. Flag ones need its flips answered."""
    decision = preview.decision
    if not breakpoints or decision is None or decision.actor is None:
        return None
    fired = _fired(preview)
    for each in breakpoints:
        holds = each.rule in fired or (each.flag and preview.would_change(each.flag))
        if holds and each.actor in (None, decision.actor.id):
            return each
    return None


def title_of(breakpoint: Breakpoint, scenario: AnyScenario) -> str:
    titles = {rule.id: rule.title for rule in scenario.rule_catalogue}
    titles |= {flag.name: flag.label for flag in scenario.flag_catalogue}
    name, actor = breakpoint.rule or breakpoint.flag or "", breakpoint.actor
    whom = f", for {scenario.ruleset.wording.place_name(scenario.position, actor)}" if actor else ""
    return titles.get(name, name) + whom
