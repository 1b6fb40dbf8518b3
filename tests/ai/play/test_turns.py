"""The computer's moves, through a real Celery worker."""

import random
import subprocess
import sys

import pytest

from ai.play.thinking_time import SHORTEST, thinking_seconds
from games import timing
from games.models import Room
from tests.support.tables import EASY, new_room

pytestmark = pytest.mark.timeout(700)


@pytest.fixture
def player(site, visitor):
    site.wait_for_engines()
    return visitor()


def play_at_random(socket, seat):
    chance = random.Random(seat)
    while turn := socket.game["turn"]:
        if turn["seat"] == seat:
            socket.move(chance.choice(turn["legal"]))
        else:
            socket.receive()
    return socket.until_finished()


@pytest.mark.parametrize("variant", ["connect4", "tictactoe"])
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "impossible"])
def test_each_level_plays_a_whole_game_and_explains_its_moves(player, variant, level):
    socket = player.enter(player.create_room(variant, [level, "me"]))
    result = play_at_random(socket, seat=1)
    assert all(socket.game["notes"][0::2])
    assert not any(socket.game["notes"][1::2])
    if (variant, level) == ("connect4", "impossible"):
        assert result["winner"] == 0


def test_engines_alone_play_once_somebody_watches(player, visitor):
    code = player.create_room("3x3k3p3", ["easy", "medium", "hard"])
    watcher = visitor().enter(code)
    assert watcher.game["moves"] == []
    assert len(watcher.until_ply(3)["game"]["moves"]) == 3


def test_thinking_time_shrinks_as_the_queue_grows(guest, time):
    allowed = []
    for _ in range(30):
        new_room(EASY, guest())
        allowed.append(thinking_seconds(0.4))
    assert allowed[:2] == [0.4, 0.4]
    assert allowed == sorted(allowed, reverse=True)
    assert SHORTEST < allowed[-1] < 0.05
    time.passes(5)
    assert thinking_seconds(0.4) == SHORTEST


def test_the_client_in_the_docs_plays_a_game(player):
    command = [sys.executable, "docs/examples/client.py", player.url]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    assert done.stdout.splitlines()[-1] in ("You won.", "The computer won.", "A draw.")


def test_engines_alone_count_in_the_queue_only_once_asked(guest, time):
    for _ in range(30):
        new_room(EASY, EASY)
    assert thinking_seconds(0.4) == 0.4
    time.passes(timing.ENGINE_PACE)
    Room.objects.update(engine_due_at=time.now + timing.ENGINE_RETRY)
    assert thinking_seconds(0.4) < 0.05
