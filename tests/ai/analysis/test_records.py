import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from ai.analysis.pasting import LARGE_READINGS, MAX_FILE_BYTES, MAX_GAMES

pytestmark = pytest.mark.django_db

BAD = "(;GM[4]SZ[15];B[hh];W[hh])"
GOOD = "(;GM[4]SZ[15]RU[Renju]PB[Éva]PW[<b>]RE[W+R];B[hh]C[hm](;W[ig];B[gg])(;W[hg]))"


def read(client, text, **form):
    file = SimpleUploadedFile("games", text.encode())
    return client.post("/api/position/read/", {"file": file, **form})


def write(client, **body):
    return client.post("/api/position/write/", body, "application/json")


def test_the_first_readable_game_is_shown_and_any_can_be_chosen(client):
    text = f"{BAD}{GOOD}(;GM[4]SZ[20];B[aa])"
    found = read(client, text).json()
    assert (found["variant"], found["pos"]) == ("15x15k5r", "h8i9g9")
    assert found["description"] == (
        "Read 3 moves and 1 variation. Left out these properties: C (comments)."
    )
    assert (found["record"]["number"], found["record"]["variations"]) == (2, [["h8", "h9"]])
    assert [game["summary"] for game in found["games"]] == [
        "Move 2: Square h8 is taken.",
        "Éva – <b> · White won · 3 moves",
        "1 move",
    ]
    assert read(client, text, game=3).json()["pos"] == "a20"
    assert read(client, text, game=1).json()["message"] == "Game 1: Move 2: Square h8 is taken."
    assert {read(client, text, game=game).status_code for game in (0, 4, "x")} == {400}


@pytest.mark.parametrize(
    ("board", "variant"), [("connect4", "15x15k5"), ("tictactoe", "15x15k5"), ("renju", "15x15k5r")]
)
def test_the_board_supplies_only_a_five_in_a_row_rule(client, board, variant):
    found = read(client, "https://example.org/#/h8i9g9", variant=board).json()
    assert (found["variant"], found["pos"]) == (variant, "h8i9g9")


def test_past_a_limit_the_answer_points_to_convert(client, settings):
    assert "inarow convert" in read(client, GOOD + " " * MAX_FILE_BYTES).json()["message"]
    found = read(client, "0,0, 1,1\n" * (MAX_GAMES + 1)).json()
    assert len(found["games"]) == MAX_GAMES
    assert "inarow convert" in found["description"]
    settings.INAROW_LIMIT_FACTOR = 1 / LARGE_READINGS.count
    assert [read(client, GOOD + " " * 40_000).status_code for _ in range(2)] == [200, 429]


def test_what_the_board_saves_it_opens_again(client):
    found = read(client, GOOD).json()
    lines = {"variant": found["variant"], "moves": found["moves"], **found["record"]}
    again = read(client, write(client, format="sgf", **lines).json()["text"]).json()
    assert again["record"] == {**found["record"], "notes": []}
    assert again["pos"] == found["pos"]


@pytest.mark.parametrize(
    ("variant", "moves", "cause"),
    [("connect4", ["4"], "gravity"), ("renju", ["h8", "h8"], "Move 2")],
)
def test_only_a_legal_game_without_gravity_is_saved(client, variant, moves, cause):
    assert cause in write(client, variant=variant, format="psq", moves=moves).json()["message"]
