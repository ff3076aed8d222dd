"""Connect Four: a whole game for Ruleglass, with an AI that explains itself."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import ruleglass as rg

GRID = rg.Grid(7, 6)
SIDES = {"red": rg.SideStyle("Red", "#D24B3C", "square"), "blue": rg.SideStyle("Blue", "#3B7BDD")}
STRAIGHT, DIAGONAL = ((1, 0), (0, 1)), ((1, 1), (1, -1))


class Board(NamedTuple):
    """The position. An action is a column's number."""

    discs: tuple[rg.Cell, ...]  # In the order played: Red's are the even ones.
    seed: int

    def side(self, ahead: int = 0) -> str:
        return [*SIDES][(len(self.discs) + ahead) % 2]

    def landing(self, column: int) -> rg.Cell:
        return column, GRID.height - 1 - sum(disc[0] == column for disc in self.discs)

    def line(self, cell: rg.Cell, side: str, ways: Sequence[rg.Cell] = STRAIGHT + DIAGONAL) -> int:
        """The longest line that a disc of this side would make there."""
        own, (x, y) = set(self.discs[side == "blue" :: 2]), cell

        def run(dx: int, dy: int) -> int:
            return next(n for n in range(7) if (x + dx * (n + 1), y + dy * (n + 1)) not in own)

        return max(1 + run(dx, dy) + run(-dx, -dy) for dx, dy in ways)


class Rules(rg.Play[Board, int]):
    def sides(self, board: Board) -> Sequence[str]:
        return [*SIDES]

    def actor(self, board: Board) -> rg.Actor | None:
        side = board.side()
        return None if self.outcome(board) else rg.Actor(side, side, SIDES[side].name)

    def outcome(self, board: Board) -> rg.Outcome | None:
        if board.discs and board.line(board.discs[-1], board.side(-1)) >= 4:
            return rg.Outcome(board.side(-1), "four in a row")
        return rg.Outcome(None, "the board is full") if len(board.discs) == GRID.size else None

    def options(self, board: Board, partial: Sequence[rg.Step]) -> Sequence[rg.Step]:
        cells = [] if partial or self.outcome(board) else map(board.landing, range(GRID.width))
        return [rg.Step(x, f"Column {x}", (x, y)) for x, y in cells if y >= 0]

    def action(self, board: Board, steps: Sequence[rg.Step]) -> int:
        return steps[0].slot

    def step_count(self, board: Board) -> int:
        return GRID.width

    def apply(self, board: Board, choice: rg.Choice[int], flags: rg.Flags, why: rg.Why) -> Board:
        if choice.action not in [step.slot for step in self.options(board, [])]:
            raise rg.IllegalActionError(f"No disc can be dropped in column {choice.action}.")
        return board._replace(discs=(*board.discs, board.landing(choice.action)))


PLAY = Rules()
WIN = rg.Rule("win", "Make four", "Finish a line of four.")
BLOCK = rg.Rule("block", "Block four", "Take the cell where the other side would make four.")
BEST = rg.Rule("best_cell", "The best cell", "Otherwise take the cell with the highest score.")
LINE = rg.Rule("line", "Own line", "3 for each disc in the longest line that it makes.")
CENTRE = rg.Rule("centre", "Centre", "1 for each column in from the edge.")
BLIND = rg.Flag(
    "misses_diagonals",
    default=True,
    kind="bug",
    description="It never blocks a diagonal.",
    scenario="connect4/blind-spot",
)


class Greedy(rg.Agent[Board, int]):
    """Wins if it can, blocks if it must, and otherwise builds its lines."""

    quick = True

    def decide(self, view: Board, flags: rg.Flags, dice: rg.Dice, why: rg.Why) -> rg.Choice[int]:
        why.ladder([WIN, BLOCK, BEST])
        cells = dice.shuffled(view.landing(step.slot) for step in PLAY.options(view, []))
        seen = STRAIGHT if flags[BLIND] else STRAIGHT + DIAGONAL
        for rule, side, ways in (
            (WIN, view.side(), STRAIGHT + DIAGONAL),
            (BLOCK, view.side(1), seen),
        ):
            fours = [cell for cell in cells if view.line(cell, side, ways) >= 4]
            if why.check(rule, bool(fours)):
                return rg.Choice(fours[0][0], rule)

        def score(cell: rg.Cell) -> float:
            line, centre = 3 * view.line(cell, view.side()), 3 - abs(cell[0] - 3)
            return why.candidate(cell, [rg.Term(LINE, line), rg.Term(CENTRE, centre)])

        best = max(cells, key=score)
        why.check(BEST, True)
        return rg.Choice(best[0], BEST, best)


class File(rg.ScenarioModel):
    drops: tuple[rg.Whole, ...] = ()  # The columns played so far.


class Format(rg.Schema[Board, File]):
    model = File

    def load(self, model: File, files: rg.Files) -> Board:
        board = Board((), model.seed)
        for index, column in enumerate(model.drops):
            try:
                board = PLAY.try_action(board, column, rg.Flags())
            except rg.IllegalActionError as error:
                raise rg.refuse(("drops", index), str(error), "Columns are 0 to 6.") from None
        return board

    def dump(self, board: Board, files: rg.Files) -> rg.Document:
        return {"drops": [column for column, _ in board.discs]}


class Words(rg.Wording[Board, int]):
    def summary(self, decision: rg.Decision[Board, int]) -> rg.Sentence:
        name = SIDES[decision.before.side()].name
        return [rg.Span(name, "name"), rg.Span(f" drops a disc in column {decision.action}.")]

    def stage(self, board: Board) -> str:
        return f"Round {len(board.discs) // 2 + 1}"


class Look(rg.Presenter[Board, int]):
    def sides(self, board: Board) -> dict[str, rg.SideStyle]:
        return SIDES

    def scene(
        self, board: Board, decision: rg.Decision[Board, int] | None, focus: rg.Focus[Board]
    ) -> rg.Scene:
        styles = [*SIDES.values()]
        tokens = [rg.Token(f"disc-{n}", at, styles[n % 2]) for n, at in enumerate(board.discs)]
        chosen = decision.after.discs[len(board.discs) :] if decision else ()
        rings = [rg.Arrow((cell,)) for cell in chosen]
        return rg.Scene(rg.TileBoard(rg.Layout(GRID, 64, 64), tokens=tokens), arrows=rings)


def generate(dice: rg.Dice) -> rg.Document:
    board = Board((), 0)
    for _ in range(dice.below(20)):
        after = PLAY.try_action(board, dice.pick(PLAY.options(board, [])).slot, rg.Flags())
        board = board if PLAY.outcome(after) else after
    return Format().dump(board, rg.Files())


def observe(board: Board, side: str) -> list[int]:
    signs = {cell: 1 if (n % 2) == (side == "blue") else -1 for n, cell in enumerate(board.discs)}
    return [signs.get(GRID.cell(index), 0) for index in range(GRID.size)]


RULESET = rg.Ruleset(
    name="connect4",
    title="Connect Four",
    description="Drop discs into columns, and be the first to line up four.",
    play=PLAY,
    schema=Format(),
    wording=Words(),
    presenter=Look(),
    agents={"greedy": Greedy},
    flags=[BLIND],
    rules=[WIN, BLOCK, BEST, LINE, CENTRE],
    scenarios=Path(__file__).parent / "scenarios",
    generate=generate,
    observe=observe,
)
