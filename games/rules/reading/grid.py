"""A picture of a board, as a position."""

from collections import Counter
from dataclasses import replace

from games.rules.position import Position
from games.rules.reading.errors import ImpossibleGridError, UnreadableError
from games.rules.reading.order import move_order
from games.rules.reading.result import Reading, counted, quoted
from games.rules.reading.rows import Row
from games.rules.reading.symbols import EMPTY, PIECES, pieces_among, playing_orders
from games.rules.variant import CONNECT4, GOMOKU, TICTACTOE, Variant

_USUAL_GAMES = {(game.width, game.height): game for game in (CONNECT4, TICTACTOE, GOMOKU)}


def read_grid(rows: list[Row], variant: Variant, *, adapt: bool) -> Reading:
    """`rows` has the top row first. With `adapt`, a grid of another size changes the variant."""
    _check_shape(rows)
    cells = [cell for row in reversed(rows) for cell in row]
    pieces = pieces_among(set(cells))
    size = (len(rows[0]), len(rows))
    notes = []
    if adapt and (fitted := _fit(variant, *size, len(pieces))) != variant:
        variant = fitted
        notes.append(f"To suit the grid, the game is now {variant.title}.")
    if size != (variant.width, variant.height):
        raise UnreadableError(
            f"The grid has {counted(size[0], 'column')} and {counted(size[1], 'row')}, but "
            f"{variant} has {variant.width} and {variant.height}."
        )
    refusals = []
    for order in playing_orders(pieces, Counter(cells), variant.players):
        board = bytes(order.index(cell) + 1 if cell in order else 0 for cell in cells)
        try:
            history = move_order(variant, board, order)
        except ImpossibleGridError as error:
            refusals.append(error)
            continue
        if order[: len(pieces)] != pieces:
            notes.append(f"Only with {order[0]} moving first does a game lead to this grid.")
        first = f", with {order[0]} moving first, in one possible order of moves" if history else ""
        return Reading(
            Position.start(variant).play_all(map(variant.move_to, history)),
            f"a {size[0]}×{size[1]} grid of {counted(len(history), 'piece')}, top row first{first}",
            tuple(notes),
        )
    raise refusals[0]


def _check_shape(rows: list[Row]) -> None:
    if not rows:
        raise UnreadableError("The grid has borders but no cells.")
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for number, row in enumerate(rows, start=1):
        if len(row) != usual:
            raise UnreadableError(
                f"Row {number} from the top has {counted(len(row), 'cell')}, but others have "
                f"{usual}."
            )
    for number, row in enumerate(rows, start=1):
        if strange := set(row) - EMPTY - PIECES:
            raise UnreadableError(
                f"Row {number} from the top has {quoted(min(strange))}, which is not a piece."
            )


def _fit(variant: Variant, width: int, height: int, kinds: int) -> Variant:
    if (width, height) != (variant.width, variant.height):
        k = min(variant.k, max(width, height))
        variant = _USUAL_GAMES.get((width, height)) or Variant(width, height, k, variant.gravity)
    return replace(variant, players=3) if kinds == 3 else variant
