from contextlib import suppress
from io import BytesIO
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import CONNECT4, Position, RulesError, Variant, format_moves
from games.rules.reading import Reading, read_each, read_position

VARIANTS = st.sampled_from(
    [
        Variant.parse(name)
        for name in [
            "7x6k4g",
            "3x3k3",
            "3x3k3g",
            "4x4k3g",
            "5x4k3gp3",
            "5x5k3p3",
            "10x3k3g",
            "12x12k5g",
            "15x15k5",
        ]
    ]
)


@st.composite
def games(draw, variants=VARIANTS, least=0):
    position = Position.start(draw(variants))
    rng = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(least, position.variant.size))):
        if position.outcome is None:
            position = position.play(rng.choice(position.legal_moves()))
    return position


def picture(board, variant, symbols=".XOT", between=" "):
    starts = range(variant.size - variant.width, -1, -variant.width)
    rows = (board[start : start + variant.width] for start in starts)
    return "\n".join(between.join(symbols[owner] for owner in row) for row in rows)


def both_readings(text, variant):
    [(_, streamed)] = read_each(BytesIO(text.encode()), variant)
    assert isinstance(streamed, Reading), streamed
    return streamed.position, read_position(text, variant).position


@given(games(), st.sampled_from([None, " ", ",", ", ", "-"]))
def test_written_moves_are_read_back(game, separator):
    written = (separator or "").join(game.moves)
    text = written if separator and written else format_moves(game.variant, game.moves)
    assert both_readings(text, game.variant) == (game, game)


@given(games(), st.sampled_from([".XOT", "_xoz", "0123", "⚪🔴🟡🟢"]), st.sampled_from(" |,"))
def test_the_grid_of_any_game_is_read_back_with_its_outcome(game, symbols, between):
    text = picture(game.board, game.variant, symbols, between)
    if game.variant.gravity and "0" in symbols and all(game.board):
        text = text.replace("1", "X").replace("2", "O").replace("3", "T")
    for position in both_readings(text, game.variant):
        assert (position.board, position.outcome) == (game.board, game.outcome)


def test_a_grid_is_accepted_exactly_when_some_game_reaches_it():
    variant = Variant.parse("3x3k3g")
    reachable, frontier = set(), [Position.start(variant)]
    while frontier:
        position = frontier.pop()
        if position.board not in reachable:
            reachable.add(position.board)
            frontier += map(position.play, position.legal_moves())
    stacks = [(*discs, 0, 0, 0)[:3] for n in range(4) for discs in product((1, 2), repeat=n)]
    accepted = set()
    for columns in product(stacks, repeat=3):
        board = bytes(column[row] for row in range(3) for column in columns)
        with suppress(RulesError):
            text = picture(board, variant, ".123")
            accepted.add(read_position(text, variant).position.board)
            assert board in accepted
    assert accepted == reachable


SCRAPS = st.sampled_from(
    [
        *'0123479abdxXoORY.-_|+/,;:[](){}"#?!=& \t\n\r\0²٣🔴⚪',
        *("1. ", "2) ", "?pos=", "variant=", "Moves: ", '"board":', "9x9k99", "3x3k3", "my game"),
        *(". . .\n", "| X |", "0 0 1 2\n", ".......\n", "1 2 3\n", "---\n", "10", "\n\n"),
    ]
)


@settings(max_examples=300)
@given(
    st.lists(SCRAPS, max_size=30).map("".join) | st.text() | st.binary(), VARIANTS, st.booleans()
)
def test_any_input_is_read_or_refused_with_a_rules_error(source, variant, from_zero):
    with suppress(RulesError):
        position = read_position(source, variant, from_zero=from_zero).position
        assert Position.start(position.variant).play_all(position.moves) == position
    data = source if isinstance(source, bytes) else source.encode()
    numbers = [entry.line for entry in read_each(BytesIO(data), variant, from_zero=from_zero)]
    assert all(1 <= number <= len(data) for number in numbers)


@given(games(st.just(CONNECT4), least=2), st.integers(-18, 18))
def test_a_line_with_its_score_is_never_read_as_another_game(game, score):
    with suppress(RulesError):
        assert read_position(f"{''.join(game.moves)} {score}", CONNECT4).position == game
