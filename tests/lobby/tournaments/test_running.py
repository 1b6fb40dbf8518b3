import csv
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from games import limits, timing
from games.models import Block, Player, Room
from games.selectors.room_states import read_room
from games.selectors.snapshots import snapshot_of
from games.services import chat, moderation
from games.services.assistance import mark_assisted
from games.services.endings import close_room, resign
from games.services.outages import account_for_outage
from games.services.sweep import sweep_deadlines
from lobby.members import delete_account
from lobby.tournaments import entering
from lobby.tournaments.director import FORGOTTEN_AFTER, direct_all, end_forgotten
from lobby.tournaments.models import Pairing
from lobby.tournaments.pairing import REPEAT_AFTER
from lobby.tournaments.results import BREAK
from tests.support.accounts import sign_in, sign_up
from tests.support.clients import PASSWORD
from tests.support.events import Person
from tests.support.rooms import new_room, play_moves, refused

FIRST_WINS = "1212121"


class Evening:
    def __init__(self, host, time, size, start=True, **options):
        self.host, self.time = host, time
        self.code = host.organise(**options)["code"]
        self.people = [self.arrive() for _ in range(size)]
        if start:
            self.ask(host, "start")
            self.passes(0)

    def ask(self, person, verb, **body):
        return person.post(f"/api/tournaments/{self.code}/{verb}/", **body)

    def order(self, action, **fields):
        return self.ask(self.host, "manage", action=action, **fields)

    def view(self, person=None):
        return (person or self.host).get(f"/api/tournaments/{self.code}/")

    def arrive(self, person=None):
        person = person or Person()
        assert self.ask(person, "join").get("entry")
        return person

    def passes(self, seconds, present=None):
        direct_all()
        self.time.passes(seconds)
        for person in self.people if present is None else present:
            self.view(person)
        sweep_deadlines()
        for _ in range(3):
            direct_all()

    @property
    def rooms(self):
        live = Pairing.objects.filter(result="", room__status="playing")
        return list(live.order_by("pk").values_list("room__code", flat=True))

    def play_all(self, moves=FIRST_WINS):
        for code in self.rooms:
            play_moves(code, moves)
        self.passes(BREAK)

    def play_out(self):
        for _ in range(30):
            self.play_all()
        assert self.view()["status"] == "finished"

    @property
    def points(self):
        return [row["points"] for row in self.view()["standings"]]

    def entrant(self, person):
        return person.player.entries.get().pk


@pytest.fixture
def evening(member, time, monkeypatch):
    monkeypatch.setattr(entering, "_NOTED_EVERY", 0)
    return lambda size, **options: Evening(Person(member()), time, size, **options)


def test_the_defaults_are_private_casual_and_open_to_guests(evening):
    it = evening(2, start=False)
    view = it.view(it.people[0])
    assert (view["status"], view["room"], view["public"], view["rated"]) == (
        "waiting",
        None,
        False,
        False,
    )
    assert [row["guest"] for row in view["standings"]] == [True, True]
    assert it.ask(it.people[0], "start")["code"] == "not_allowed"
    assert "Club night" not in it.host.client.get("/").text


def test_a_swiss_pairing_is_two_games_with_sides_exchanged_and_a_bye_is_worth_two(evening):
    it = evening(3)
    seats = [seat.player_id for seat in read_room(it.rooms[0]).seats]
    assert {it.view(person)["room"] for person in it.people} == {it.rooms[0], None}
    it.play_all()
    assert [seat.player_id for seat in read_room(it.rooms[0]).seats] == seats[::-1]
    it.play_out()
    assert it.points == [3, 3, 2]
    assert not it.host.player.hosted.exists()


def test_a_round_robin_plays_everybody_and_takes_no_latecomer(evening):
    it = evening(5, format="round_robin")
    assert "cannot be joined" in it.ask(Person(), "join")["message"]
    it.play_out()
    assert (it.points, Room.objects.count()) == ([4] * 5, 20)
    for page in ("", "table/", "games/", "screen/"):
        assert it.host.client.get(f"/t/{it.code}/{page}").status_code == 200


def test_a_swiss_with_more_rounds_than_opponents_ends_early(evening):
    it = evening(2, rounds=5)
    it.play_out()
    assert it.points == [1, 1]


def test_a_swap_does_not_hand_the_point_to_the_wrong_player(evening):
    it = evening(2, swap="pie")
    chooser = read_room(room := it.rooms[0]).seats[1].player_id
    play_moves(room, ["1", "swap", *FIRST_WINS[1:]])
    it.passes(0)
    assert it.view()["standings"][0]["player"] == f"p_{chooser}"


def test_a_rated_tournament_takes_accounts_and_rates_its_games(evening, member):
    it = evening(0, start=False, rated=True)
    assert it.ask(Person(), "join")["code"] == "account_required"
    ada, _ = (it.arrive(Person(member())) for _ in range(2))
    it.ask(it.host, "start")
    it.play_out()
    assert ada.player.ratings.get().games == 2


def test_a_no_show_loses_both_games_and_sits_out_until_they_return(evening):
    it = evening(4)
    gone, *here = it.people
    room = it.view(gone)["room"]
    if read_room(room).seats[0].player != gone.player:
        play_moves(room, "4")
    play_moves(next(each for each in it.rooms if each != room), FIRST_WINS)
    it.people = here
    it.passes(timing.FIRST_MOVE_PUBLIC + 1)
    it.play_out()
    assert it.view(gone)["entry"] | {"rank": 0} == {
        "state": "paused",
        "points": 0,
        "rank": 0,
        "of": 4,
        "opponent": None,
        "bye": False,
    }
    assert sum(it.points) == 8


def test_when_neither_turns_up_neither_scores(evening):
    it = evening(2)
    it.passes(timing.FIRST_MOVE_PUBLIC + 1, present=[])
    it.people = []
    it.play_out()
    assert it.points == [0, 0]


@pytest.mark.parametrize("way", ["leaves", "is removed", "is banned", "deletes the account"])
@pytest.mark.parametrize("format_", ["swiss", "round_robin"])
def test_somebody_who_goes_forfeits_and_stalls_nothing(evening, member, way, format_):
    it = evening(3, start=False, format=format_)
    ada = it.arrive(Person(player := member()))
    it.ask(it.host, "start")
    it.passes(0)
    {
        "leaves": lambda: it.ask(ada, "leave"),
        "is removed": lambda: it.order("remove", entrant=it.entrant(ada)),
        "is banned": lambda: moderation.set_banned(player, True),
        "deletes the account": lambda: delete_account(player.user),
    }[way]()
    if way in ("is removed", "is banned"):
        assert it.ask(ada, "join")["code"] in ("not_allowed", "banned")
    it.play_out()
    last = it.view()["standings"][-1]
    assert (last["player"], last["points"]) == (player.public_id, 0)
    assert (last["rank"] is None) == (way in ("is removed", "is banned"))
    assert sum(it.points) == (8 if format_ == "swiss" else 12)


def test_a_latecomer_joins_a_swiss_in_the_next_round_with_nothing(evening):
    it = evening(3)
    it.people.append(late := it.arrive())
    assert it.view(late)["room"] is None
    it.play_out()
    assert it.view(late)["entry"]["points"] == 1


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_who_signs_up_or_in_half_way_keeps_place_and_game(evening, member, has_account):
    it = evening(2)
    it.play_all()
    guest, room = it.people[0], it.rooms[0]
    if has_account:
        member("Ada", password=PASSWORD)
    (sign_in if has_account else sign_up)(guest.client, "Ada")
    assert it.view(guest)["room"] == room
    it.play_out()
    assert ("Ada", 1) in [(row["name"], row["points"]) for row in it.view()["standings"]]


def test_those_who_block_each_other_play_a_swiss_in_silence_and_never_meet_in_an_arena(evening):
    for format_, games in (("arena", 0), ("swiss", 1)):
        it = evening(2, start=False, format=format_)
        Block.objects.create(blocker=it.people[0].player, blocked=it.people[1].player)
        it.ask(it.host, "start")
        it.passes(25)
        assert len(it.rooms) == games
    policy = snapshot_of(it.rooms[0])["policy"]
    assert (policy["chat"], policy["offers"]) == ("nobody", [])


def test_an_arena_pairs_again_balances_first_moves_and_ends_on_time(evening):
    it = evening(4, format="arena", minutes=1)
    for _ in range(6):
        it.play_all()
    pairs = list(Pairing.objects.order_by("pk").values_list("first", "second"))
    for entrant in {side for pair in pairs for side in pair}:
        own = [pair for pair in pairs if entrant in pair]
        assert all(set(one) != set(other) for one, other in pairwise(own))
        assert abs(sum(1 if pair[0] == entrant else -1 for pair in own)) <= 2
    points, unfinished = it.points, it.rooms
    it.passes(29)
    play_moves(unfinished[0], "12")
    it.passes(1)
    resign(unfinished[0], read_room(unfinished[0]).seats[0].player_id)
    assert it.view()["status"] == "finished"
    assert sum(it.points) >= sum(points) >= 24
    assert Pairing.objects.get(room__code=unfinished[0]).result == "void"


def test_an_arena_skips_the_absent_and_the_pausing(evening):
    it = evening(3, format="arena", start=False)
    ada, robin, gone = it.people
    it.ask(robin, "pause")
    it.time.passes(31)
    it.view(ada)
    it.ask(it.host, "start")
    it.passes(1, present=[ada, robin])
    assert it.rooms == []
    it.arrive(robin)
    it.passes(1, present=[ada, robin])
    assert (it.view(robin)["room"], it.view(gone)["room"]) == (it.rooms[0], None)


def test_an_arena_gets_back_a_pause_and_an_outage(evening, time):
    it = evening(2, format="arena", minutes=1)
    ends_at = it.view()["ends_at"]
    it.order("pause", on=True)
    it.play_all()
    assert (it.rooms, sum(it.points)) == ([], 2)
    it.order("pause", on=False)
    time.outage(600)
    direct_all()
    assert it.view()["status"] == "playing"
    assert it.view()["ends_at"] == pytest.approx(ends_at + BREAK + 600)


def test_a_held_round_waits_for_the_organiser(evening):
    it = evening(4, manual=True)
    for _ in range(4):
        it.play_all()
    assert (it.rooms, it.view()["round"]) == ([], 1)
    for _ in range(2):
        it.ask(it.host, "start")
        it.passes(0)
    assert (len(it.rooms), it.view()["round"]) == (2, 2)


def test_a_set_time_starts_it_once_it_has_players(evening, time):
    it = evening(1, start=False, starts_at=datetime.fromtimestamp(time.now + 60, UTC).isoformat())
    it.passes(61)
    assert it.view()["status"] == "waiting"
    it.people.append(it.arrive())
    it.passes(0)
    assert len(it.rooms) == 1


def test_a_rung_evens_the_numbers_and_gives_no_help(evening):
    it = evening(1, start=False)
    it.order("rung", number=3)
    assert it.order("rung", number=4)["code"] == "not_allowed"
    it.ask(it.host, "start")
    it.passes(0)
    with refused("not_allowed"):
        mark_assisted(it.rooms[0], it.people[0].player.pk)
    it.play_out()
    assert {(row["name"], row["points"]) for row in it.view()["standings"]} > {
        ("Widget (rung 3)", 1)
    }


def test_chat_goes_off_in_games_under_way(evening):
    it = evening(2)
    chat.say(it.rooms[0], it.people[0].player.pk, "Hello")
    it.order("silence", on=True)
    with refused("chat_off"):
        chat.say(it.rooms[0], it.people[0].player.pk, "Hello?")


def test_a_correction_is_shown_and_names_stay_text_in_the_export(evening):
    it = evening(2)
    it.order("rename", entrant=it.entrant(it.people[0]), name='=1+1,"<b>')
    it.people[0].post("/api/me/", name="Rude")
    close_room(it.rooms[0])
    it.passes(0)
    assert it.points == [0, 0]
    it.order("correct", game=Pairing.objects.get(leg=1).pk, result="draw")
    it.order("end")
    assert it.points == [0.5, 0.5]
    page = it.host.client.get(f"/t/{it.code}/games/").text
    assert "Corrected" in page
    assert "<b>" not in page
    for sheet in ("standings", "games"):
        text = it.host.client.get(f"/t/{it.code}/{sheet}.csv").content.decode("utf-8-sig")
        assert "'=1+1,\"<b>" in [cell for row in csv.reader(text.splitlines()) for cell in row]


def test_the_largest_field_is_stated(evening, monkeypatch):
    monkeypatch.setattr(entering, "LARGEST_FIELD", 2)
    it = evening(2, start=False)
    assert "it takes 2 players" in it.ask(Person(), "join")["message"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"name": " "}, "1 to 60"),
        ({"variant": "5x5k3p3"}, "three players"),
        ({"rounds": None}, "rounds"),
        ({"format": "arena", "minutes": 0}, "minutes"),
        ({"clock": None}, "clock"),
        ({"variant": "renju", "rated": True}, "only with swap2"),
        ({"starts_at": "2001-01-01T00:00:00Z"}, "next 60 days"),
    ],
)
def test_bad_terms_are_refused_with_the_cause(member, options, words):
    assert words in Person(member()).organise(**options)["message"]


def test_a_public_one_is_in_the_lobby_and_any_is_found_by_its_code(evening):
    it = evening(0, start=False, public=True)
    assert "Club night" in Person().client.get("/").text
    typed = f"{it.code[:4]} {it.code[4:]}".lower()
    assert Person().client.get("/join/", {"code": typed}).url == f"/t/{it.code}/"


def test_one_that_is_forgotten_or_loses_its_organiser_ends(evening, time):
    forgotten, orphan = evening(2, start=False), evening(2, start=False)
    delete_account(orphan.host.player.user)
    assert orphan.view(orphan.people[0])["status"] == "finished"
    time.passes(FORGOTTEN_AFTER + 1)
    end_forgotten()
    assert forgotten.view()["status"] == "finished"


def test_a_banned_organiser_holds_nobody_up(evening):
    held, paused = evening(4), evening(2)
    held.order("manual", on=True)
    paused.order("pause", on=True)
    for it in (held, paused):
        moderation.set_banned(it.host.player, True)
    assert paused.view(paused.people[0])["status"] == "finished"
    for _ in range(8):
        held.play_all()
    assert [held.view(held.people[0])[key] for key in ("status", "round")] == ["finished", 2]


def test_an_arena_that_begins_in_an_outage_gets_back_only_what_it_lost(evening, time):
    it = evening(2, format="arena", minutes=1, start=False)
    time.outage(3600)
    it.ask(it.host, "start")
    account_for_outage()
    assert it.view()["ends_at"] == pytest.approx(time.now + 60, abs=1)


def test_one_who_paused_as_a_round_robin_began_is_told_that_it_is_too_late(evening):
    it = evening(3, format="round_robin", start=False)
    late, seeded, _ = it.people
    it.ask(late, "pause")
    it.ask(it.host, "start")
    it.ask(seeded, "pause")
    assert "cannot be joined" in it.ask(late, "join")["message"]
    assert it.ask(seeded, "join")["entry"]["state"] == "active"


def test_chat_goes_off_in_an_arenas_oldest_game(evening):
    it = evening(4, format="arena")
    slow = it.rooms[0]
    while Pairing.objects.count() <= 5:
        play_moves(it.rooms[-1], FIRST_WINS)
        play_moves(slow, str(Pairing.objects.count()))
        it.passes(BREAK + REPEAT_AFTER)
    it.order("silence", on=True)
    assert slow in it.rooms
    assert snapshot_of(slow)["policy"]["chat"] == "nobody"


def test_a_pupil_who_may_no_longer_play_strangers_is_not_paired_with_them(evening):
    it = evening(2, format="arena", start=False)
    Player.objects.filter(pk=it.people[0].player.pk).update(sheltered=True)
    it.ask(it.host, "start")
    it.passes(BREAK)
    assert not Pairing.objects.exists()


@pytest.mark.parametrize("format_", ["swiss", "arena"])
def test_a_bot_with_no_game_to_spare_forfeits_and_is_not_paired_over_and_over(
    evening, guest, monkeypatch, format_
):
    monkeypatch.setattr(limits, "GAMES_PER_BOT", 1)
    it = evening(2, format=format_, start=False)
    new_room(bot := it.people[0].player, guest())
    Player.objects.filter(pk=bot.pk).update(is_bot=True)
    it.ask(it.host, "start")
    it.passes(0)
    assert (it.points, Pairing.objects.count()) == {"swiss": ([2, 0], 2), "arena": ([0, 0], 1)}[
        format_
    ]
