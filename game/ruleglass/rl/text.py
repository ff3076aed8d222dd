"""A position as text, from the same scene that the window draws."""

from collections.abc import Iterator

from ruleglass.core.report import outcome_sentence
from ruleglass.core.scenario import AnyScenario
from ruleglass.core.text import visible
from ruleglass.core.wording import plain
from ruleglass.scene.cards import CardFace, CardTable, Seat
from ruleglass.scene.presenter import Focus
from ruleglass.scene.tiles import TileBoard, Token

_WIDEST_GRID = 60


def position_text(scenario: AnyScenario) -> str:
    ruleset, position = scenario.ruleset, scenario.position
    scene = ruleset.presenter.scene(position, None, Focus(scenario.flags))
    lines = [f"{ruleset.title}: {ruleset.wording.stage(position)}"]
    if isinstance(scene.board, TileBoard):
        lines += [*_grid(scene.board), *_tokens(scenario, scene.board)]
    elif isinstance(scene.board, CardTable):
        lines += [line for seat in scene.board.seats for line in _seat(seat)]
    if outcome := scenario.outcome:
        lines.append(plain(outcome_sentence(outcome)))
    elif actor := scenario.actor:
        lines.append(f"To act: {actor.name} ({actor.side})")
    return "\n".join(map(visible, lines))


def _grid(board: TileBoard) -> Iterator[str]:
    """Each token as its side's initial, for a board whose tokens stand on cells."""
    grid = board.layout.grid
    on_cells = [token for token in board.tokens if not isinstance(token.place, str)]
    if len(on_cells) < len(board.tokens) or grid.width > _WIDEST_GRID:
        return
    marks = {token.place: token.side.name[:1] for token in on_cells}
    for start in range(0, grid.size, grid.width):
        cells = [grid.cell(index) for index in range(start, start + grid.width)]
        indent = " " * (grid.stagger_axis == "y" and grid.is_shifted(cells[0]))
        yield indent + " ".join(marks.get(cell, ".") for cell in cells)


def _tokens(scenario: AnyScenario, board: TileBoard) -> Iterator[str]:
    def worded(token: Token) -> str:
        where = scenario.ruleset.wording.place_name(scenario.position, token.place)
        strength = "" if token.bar is None else f" ({token.bar:.0%})"
        return f"{token.name or token.id} at {where}{strength}"

    named = [token for token in board.tokens if token.name or isinstance(token.place, str)]
    for side in dict.fromkeys(token.side.name for token in named):
        yield f"{side}: {'; '.join(worded(each) for each in named if each.side.name == side)}"


def _seat(seat: Seat) -> Iterator[str]:
    left, most = seat.supply
    yield f"{_card(seat.hero)}, {seat.supply_name.lower()} {left}/{most}, deck {seat.deck}"
    yield f"  table: {', '.join(map(_card, seat.row)) or 'empty'}"
    yield f"  hand: {', '.join(map(_card, seat.hand)) or 'empty'}"


def _card(face: CardFace) -> str:
    figures = "/".join(str(gem.value) for gem in face.gems)
    return " ".join(filter(None, [face.name, figures, *(f"[{tag}]" for tag in face.tags)]))
