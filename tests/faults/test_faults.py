"""The short form of `benchmarks/load/faults.py`, which also reports how soon play resumes."""

import asyncio

import pytest

from tests.support.faults import (
    CLOCK,
    freeze_redis,
    kill_server,
    kill_worker,
    play_through,
    restart_postgres,
    restart_redis,
)
from tests.support.sites import Site

pytestmark = [pytest.mark.waits, pytest.mark.timeout(900)]


def assert_nothing_lost(site, faults):
    report = asyncio.run(play_through(site, faults, people_games=4, engine_games=2))
    assert report.problems == []
    assert report.rated_games >= 4
    assert report.tournament_games >= 4
    assert report.arena_given_back >= CLOCK


def test_the_embedded_server_is_killed_for_longer_than_the_clocks_hold(tmp_path):
    with Site(tmp_path) as site:
        assert_nothing_lost(site, [(kill_server, CLOCK)])


@pytest.mark.scaled_only
def test_each_part_of_a_scaled_site_fails_in_turn(tmp_path):
    faults = [(kill_server, 0), (kill_worker, 0), (restart_redis, 1), (freeze_redis, 5)]
    with Site(tmp_path, scaled=True) as site:
        assert_nothing_lost(site, [*faults, (restart_postgres, CLOCK)])


def test_even_the_quickest_restart_is_given_back(tmp_path):
    deadline = "print(Room.objects.get().deadline)"
    with Site(tmp_path) as site:
        site.call("seed_rooms", count=1, clock=[300, 0])
        before = float(site.python(deadline))
        kill_server(site, 0)
        assert float(site.python(deadline)) > before
