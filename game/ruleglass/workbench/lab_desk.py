"""The lab as the window holds it: what is asked, what is under way, and what was found."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ruleglass.core.errors import refuse
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.timeline import Moment, Timeline
from ruleglass.lab.coverage import GAMES, coverage
from ruleglass.lab.hunt import TRIES, hunt
from ruleglass.lab.starts import Starts
from ruleglass.lab.workers import Workers
from ruleglass.workbench import lab_choices, lab_jobs
from ruleglass.workbench.bench import Bench
from ruleglass.workbench.lab_choices import Pick
from ruleglass.workbench.lab_marks import Marks
from ruleglass.workbench.lab_run import Run
from ruleglass.workbench.worker import Worker

TABS = COMPARE, HUNT, COVERAGE, BATCH = ("Compare", "Hunt", "Coverage", "Batch")
_EVERY_CORE = Workers(jobs=None)


@dataclass
class Order:
    """One tab's settings."""

    count: int = 1
    """Games, or tries."""
    turns: int | None = None
    pick: Pick | None = None
    typed: str = ""
    from_random: bool = False
    vary: str | None = None


@dataclass
class Study:
    """One run, and where it was started."""

    scenario: AnyScenario
    timeline: Timeline
    moment: Moment
    result: Any = None
    error: str | None = None


@dataclass
class Desk:
    """It outlives the scenario, so that one result after another can be opened."""

    tab: str = COMPARE
    orders: dict[str, Order] = field(default_factory=dict)
    studies: dict[str, Study] = field(default_factory=dict)
    marks: Marks = field(default_factory=Marks)
    run: Run | None = None
    running: str = ""
    """The tab of the run under way."""
    _worker: Worker = field(default_factory=Worker)
    _then: Callable[[Any, str | None], object] | None = None
    _shown: tuple[int, int] = (0, 0)
    _hunts: int = 0

    def __post_init__(self) -> None:
        self.orders = {
            COMPARE: Order(),
            HUNT: Order(TRIES, from_random=True),
            COVERAGE: Order(GAMES),
            BATCH: Order(100),
        }

    @property
    def is_busy(self) -> bool:
        return self.run is not None

    def picks(self, scenario: AnyScenario) -> list[Pick]:
        """What this tab's menu offers. A pick that no longer applies gives way to the first."""
        scenario, order = lab_choices.without_humans(scenario), self.orders[self.tab]
        offered = (lab_choices.goals if self.tab == HUNT else lab_choices.rivals)(scenario)
        if order.pick not in offered:
            usual = (each for each in offered if each.kind != "expect")
            order.pick = None if self.tab == BATCH else next(usual, None)
        order.vary = order.vary if order.vary in scenario.sides else None
        order.from_random &= scenario.ruleset.generate is not None
        return offered

    def start(self, bench: Bench, on_end: Callable[[str], object]) -> None:
        """Run the present tab from the present moment, or from the start of a game that is over."""
        timeline, tab = bench.timeline, self.tab
        moment = timeline.root if bench.scenario.outcome else timeline.now
        study = Study(lab_choices.without_humans(moment.scenario), timeline, moment)

        def keep(result: Any, error: str | None) -> None:
            study.result, study.error = result, error
            on_end(tab)

        self.begin(self._job(study.scenario, self.orders[tab]), keep)
        self.studies[tab] = study

    def _job(self, scenario: AnyScenario, order: Order) -> Callable[..., object]:
        starts = Starts.random(scenario) if order.from_random else Starts(scenario)
        if self.tab == HUNT:
            return self._hunt(starts, order)
        options: dict[str, Any] = {"turns": order.turns, "workers": _EVERY_CORE}
        if self.tab == COVERAGE:
            return partial(coverage, starts, games=order.count, **options)
        against = lab_choices.variants(scenario, order.pick, order.typed) if order.pick else {}
        if self.tab == BATCH:
            return partial(lab_jobs.played_batch, starts, order.count, against=against, **options)
        if len(against) != 1:
            raise refuse("", "a comparison takes one other value", "A batch can take several.")
        (other,) = against.values()
        return partial(lab_jobs.compared_game, scenario, other, order.turns)

    def _hunt(self, starts: Starts, order: Order) -> Callable[..., object]:
        """Each hunt has another seed, so that running it again finds another position."""
        assert order.pick is not None
        goal, vary = lab_choices.goal(starts.scenario, order.pick), order.vary
        if starts.are_random:
            if goal is None:
                raise refuse("", "an [expect] is about this position", 'Choose "This position".')
            vary = None
        seeded = replace(starts.scenario, seed=starts.scenario.seed + self._hunts)
        self._hunts += 1
        options: dict[str, Any] = {"vary": vary, "tries": order.count, "workers": _EVERY_CORE}
        return partial(hunt, replace(starts, scenario=seeded), goal, **options)

    def begin(self, job: Callable[..., object], then: Callable[[Any, str | None], object]) -> None:
        """In place of whatever is under way. `then` is given the result or the error."""
        self._drop()
        self.run, self.running, self._then = Run(self._worker, job), self.tab, then

    def work(self) -> bool:
        """Returns whether there is something new to draw."""
        if (run := self.run) is None:
            return False
        if (result := run.poll()) is None:
            shown, self._shown = self._shown, run.progress
            return shown != self._shown
        then = None if run.is_cancelled else self._then
        self._drop()
        if then:
            then(result.value, result.error)
        return True

    def _drop(self) -> None:
        if self.run:
            self.run.finish()
        self.run, self.running = None, ""

    def close(self) -> None:
        self._drop()
        self._worker.stop()
