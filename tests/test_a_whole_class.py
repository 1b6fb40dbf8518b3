"""Everybody at one instant, on one server: they may wait, but nobody is refused."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.clients import Client, play

PUPILS = 30


def all_at_once(action, people):
    start = threading.Barrier(len(people))

    def on_the_word(person):
        start.wait()
        return action(person)

    with ThreadPoolExecutor(len(people)) as threads:
        return list(threads.map(on_the_word, people))


def test_a_class_signs_up_and_plays_while_a_timed_game_goes_on(site):
    with ExitStack() as stack:
        ada, robin, *pupils = (
            stack.enter_context(Client(site.url, timeout=120)) for _ in range(PUPILS + 2)
        )
        robin.join(code := ada.create_room("gomoku", clock={"initial": 600}))
        sockets, over = [ada.enter(code), robin.enter(code)], threading.Event()
        for pupil in pupils:
            pupil.get("/accounts/signup/")

        def keep_moving():
            # Columns of pairs, in which no five can form.
            squares = [f"{column}{row}" for row in range(1, 16) for column in "acbdegfhikjl"]
            for square in squares[:48]:
                play(sockets, [square])
                if over.wait(0.2):
                    return

        def play_a_game(pair):
            pair[1].join(room := pair[0].create_room(rated=True, clock={"initial": 300}))
            play(seats := [pupil.enter(room) for pupil in pair], "1212121")
            return seats[1].until_finished()["winner"]

        with ThreadPoolExecutor(1) as thread:
            moving = thread.submit(keep_moving)
            try:
                names = all_at_once(Client.sign_up, pupils)
            finally:
                over.set()
            moving.result()
        assert [pupil.player["name"] for pupil in pupils] == names
        pairs = list(zip(pupils[::2], pupils[1::2], strict=True))
        assert all_at_once(play_a_game, pairs) == [0] * len(pairs)


def test_two_hundred_pages_at_once_are_all_served(site):
    with ExitStack() as stack:
        visitors = [stack.enter_context(Client(site.url, timeout=120)) for _ in range(200)]
        assert set(all_at_once(lambda each: each.get("/").status_code, visitors)) == {200}
