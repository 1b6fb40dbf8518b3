"""What each release stored must open whole in this one. `record.py` says what that is."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings

from tests.support.clients import play
from tests.support.everything import find_everything
from tests.support.sites import DATABASE, Site

STORED = sorted(Path(__file__).parent.glob("*.zip"))
assert STORED


def migrations_in(backup, folder):
    with (
        ZipFile(backup) as archive,
        closing(sqlite3.connect(archive.extract(DATABASE, folder))) as db,
    ):
        return dict(db.execute("SELECT app, name FROM django_migrations ORDER BY id"))


@pytest.mark.both_profiles
@pytest.mark.parametrize("backup", STORED, ids=lambda path: path.stem)
def test_a_stored_site_opens_and_play_goes_on(tmp_path, backup):
    def prepare(site):
        site.manage("restore", str(backup))
        if site.scaled:
            # Restoring migrates in SQLite. This leaves PostgreSQL's rows for the server to migrate.
            site.call("migrate_back", latest=migrations_in(backup, tmp_path))

    site = Site(tmp_path, scaled=settings.INAROW_SCALED, servers=1, prepare=prepare)
    with site, site.client() as first, site.client() as second:
        first.sign_in("first")
        second.sign_in("second")
        (room,) = first.get("/api/rooms/").json()["rooms"]
        sockets = [second.enter(room["code"]), first.enter(room["code"])]
        assert [seat["wins"] for seat in sockets[0].state["seats"]] == [0, 1]
        assert (sockets[0].game["number"], sockets[0].game["moves"]) == (2, list("445"))
        assert sockets[0].ask("takeback") == "not_allowed"  # It is rated.
        assert sockets[0].state["policy"]["first_move_seconds"] == 30
        said = next(each for each in sockets[0].seen if each["type"] == "chat")["lines"]
        assert [line["author"]["name"] for line in said] == ["second"]
        assert "a4" in first.get(f"/r/{room['code']}/1/").raise_for_status().text
        assert "Hard" in first.get("/u/first/").raise_for_status().text

        play(sockets, "5647")
        assert sockets[1].until_finished()["winner"] == 0
        assert site.call("games_counted_in_ratings") == 4
        if backup.stem != "0.1.0":
            find_everything(first, second)
