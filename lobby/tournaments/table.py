"""A tournament's standings at one moment, from which its pages and messages are made."""

import time
from dataclasses import dataclass
from functools import lru_cache

from ai.engines.catalog import engine_label
from games.models import Player, Room
from games.selectors.players import bot_flag
from lobby.live.boards import LiveBoard, live_boards
from lobby.matchmaking.terms import Terms
from lobby.permissions import is_in_class
from lobby.tournaments.messages import Entry, Overview, StandingRow
from lobby.tournaments.models import Entrant, Pairing, Tournament
from lobby.tournaments.scoring import Played, Score, standings

RECENT = 8
TOP_BOARDS = 6

# A large field's table is shared for a moment, since each of its players asks for it.
_LARGE = 60
_SHARED_FOR = 2


def played_in(tournament: Tournament) -> list[Played]:
    rows = tournament.pairings.order_by("pk").values_list(
        "pk", "round", "first", "second", "result"
    )
    return list(map(Played._make, rows))


@dataclass(frozen=True, slots=True)
class Table:
    tournament: Tournament
    entrants: dict[int, Entrant]
    scores: dict[int, Score]
    """Best first."""
    names: dict[int, str]
    upcoming: dict[int, Played]
    """Each entrant's first undecided game."""
    rooms: dict[int, str]
    """The code of each undecided game's room, if it is being played."""
    games_left: int

    def room_of(self, entrant: int) -> str | None:
        game = self.upcoming.get(entrant)
        return self.rooms.get(game.id) if game else None

    def overview(self, most: int | None = None) -> Overview:
        it = self.tournament
        return {
            **Terms.of(it).describe(),
            "code": it.code,
            "name": it.name,
            "format": it.format,
            "status": it.status,
            "public": it.public,
            "accounts_only": it.accounts_only or it.rated,
            "bots": it.bots,
            "chat": it.chat,
            "manual": it.manual,
            "minutes": it.minutes,
            "round": 0 if it.is_arena else it.round,
            "rounds": it.rounds,
            "starts_at": it.starts_at,
            "ends_at": it.ends_at,
            "next_round_at": it.next_round_at,
            "paused_at": it.paused_at,
            "entrants": len(self.scores),
            "games_left": self.games_left,
            "standings": list(map(self._row, list(self.scores.values())[:most])),
        }

    def entry(self, entrant: Entrant) -> Entry:
        score, game = self.scores.get(entrant.pk, Score(entrant.pk)), self.upcoming.get(entrant.pk)
        other = game and (game.second if game.first == entrant.pk else game.first)
        last = score.marks[-1].game if score.marks else None
        return {
            "state": Entrant.State.REMOVED if entrant.is_disqualified else entrant.state,
            "rank": score.rank,
            "points": score.points,
            "of": len(self.scores),
            "opponent": self.names[other] if other else None,
            "bye": bool(last and last.result == "bye" and last.round == self.tournament.round),
        }

    def top_boards(self) -> list[LiveBoard]:
        codes = [*dict.fromkeys(filter(None, map(self.room_of, self.scores)))][:TOP_BOARDS]
        names = {
            each.player_id: self.names[pk] for pk, each in self.entrants.items() if each.player_id
        }
        boards = live_boards(Room.objects.filter(code__in=codes), names) if codes else []
        return sorted(boards, key=lambda board: codes.index(board["code"]))

    def _row(self, score: Score) -> StandingRow:
        entrant = self.entrants[score.entrant]
        player = entrant.player
        return {
            "entrant": entrant.pk,
            "player": player.public_id if player else None,
            "name": player.name if player and player.is_bot else self.names[entrant.pk],
            "guest": bool(player and player.is_guest and not player.deleted),
            **bot_flag(player),
            "engine": entrant.engine or None,
            "rank": score.rank,
            "points": score.points,
            "tie_breaks": list(score.tie_breaks),
            "recent": [mark.points for mark in score.marks[-RECENT:]],
            "streak": self.tournament.is_arena and score.is_on_a_streak,
            "state": Entrant.State.REMOVED if entrant.is_disqualified else entrant.state,
            "playing": self.room_of(entrant.pk),
        }


def table_for(tournament: Tournament, viewer: Player | None) -> Table:
    real_names = is_in_class(viewer, tournament.classroom)
    if tournament.entrants.count() <= _LARGE:
        return read_table(tournament, real_names)
    moment = int(time.monotonic() / _SHARED_FOR)
    return _shared_table(tournament, real_names, tournament.status, moment)


@lru_cache(maxsize=4)
def _shared_table(tournament: Tournament, real_names: bool, status: str, moment: int) -> Table:
    return read_table(tournament, real_names)


def read_table(tournament: Tournament, real_names: bool) -> Table:
    # Games are read before entrants, so that no game names an entrant who was not read.
    games = played_in(tournament)
    entrants = {
        each.pk: each for each in tournament.entrants.select_related("player").order_by("pk")
    }
    unranked = {pk for pk, each in entrants.items() if each.is_disqualified}
    took_part = {side for game in games for side in (game.first, game.second)}
    listed = [pk for pk in entrants if pk in took_part or pk not in unranked]
    scores = standings(tournament.format, listed, games, unranked)
    pupils = tournament.classroom.pupils if real_names and tournament.classroom else None
    real = dict(pupils.values_list("player", "name")) if pupils else {}
    open_games = [game for game in games if not game.result]
    live = Pairing.objects.filter(tournament=tournament, result="", room__status="playing")
    return Table(
        tournament,
        entrants,
        {score.entrant: score for score in scores},
        {pk: real.get(each.player_id or 0) or _name(each) for pk, each in entrants.items()},
        {side: game for game in reversed(open_games) for side in (game.first, game.second) if side},
        dict(live.values_list("pk", "room__code")),
        len(open_games),
    )


def _name(entrant: Entrant) -> str:
    if entrant.player is None:
        return engine_label(entrant.engine)
    return entrant.alias if entrant.alias and entrant.player.is_guest else entrant.player.label
