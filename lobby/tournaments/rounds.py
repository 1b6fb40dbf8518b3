"""Pairing a round, or an arena's next wave. The lock is taken only to store the outcome."""

from random import Random

from django.db.models import Q

from games import timing
from games.models import Block
from lobby.matchmaking.meeting import seats_on_the_clock
from lobby.tournaments import pairing, scoring
from lobby.tournaments.changing import able, changing, finish, present, undecided
from lobby.tournaments.models import Pairing, Tournament
from lobby.tournaments.results import BREAK
from lobby.tournaments.table import played_in


def advance_rounds(tournament: Tournament) -> None:
    if undecided(tournament).exists():
        return
    if tournament.round >= (tournament.rounds or 0):
        _store(tournament, None)
    elif tournament.next_round_at is None and not tournament.manual:
        with changing(tournament) as locked:
            if locked.round == tournament.round and not (locked.manual or locked.next_round_at):
                locked.next_round_at = timing.now() + BREAK
    elif tournament.next_round_at is not None and tournament.next_round_at <= timing.now():
        swiss = tournament.format == Tournament.Format.SWISS
        _store(tournament, _swiss(tournament) if swiss else _round_robin(tournament))


def pair_arena(tournament: Tournament) -> None:
    now, here = timing.now(), present(able(tournament))
    busy = Q(player__in=seats_on_the_clock().values("player"))
    for side in ("first", "second"):
        busy |= Q(pk__in=undecided(tournament).values(side))
    free = list(here.filter(free_at__lte=now).exclude(busy).values_list("pk", "player", "free_at"))
    if len(free) < 2:
        return
    games = played_in(tournament)
    scores = scoring.standings("arena", tournament.entrants.values_list("pk", flat=True), games)
    places = {score.entrant: place for place, score in enumerate(scores)}
    balance = scoring.first_move_balance(games)
    last = {side: game for game in games for side in (game.first, game.second)}
    waiting = []
    for entrant, _, free_at in free:
        game = last.get(entrant)
        first = game is not None and game.first == entrant
        opponent = game and (game.second if first else game.first)
        waited = now - max(free_at, tournament.starts_at or 0)
        waiting.append(
            pairing.Waiting(entrant, places[entrant], waited, opponent, balance[entrant], first)
        )
    entrants = {player: entrant for entrant, player, _ in free if player}
    blocks = Block.objects.filter(blocker__in=entrants, blocked__in=entrants)
    apart = {
        frozenset((entrants[a], entrants[b])) for a, b in blocks.values_list("blocker", "blocked")
    }
    if pairs := pairing.arena_pairs(waiting, apart, here.count()):
        _store(tournament, pairs)


def _swiss(tournament: Tournament) -> list[pairing.Pair] | None:
    games = played_in(tournament)
    scores = scoring.standings("swiss", tournament.entrants.values_list("pk", flat=True), games)
    points = {score.entrant: score.points for score in scores}
    playing = sorted(able(tournament).values_list("pk", flat=True))
    # Shuffled, or friends who joined together would always meet first.
    Random(f"{tournament.code} {tournament.round}").shuffle(playing)
    if len(playing) < 2:
        return None
    return pairing.swiss_pairs(
        {each: points[each] for each in playing}, scoring.opponents_met(games)
    )


def _round_robin(tournament: Tournament) -> list[pairing.Pair]:
    seeded = tournament.entrants.filter(seed__isnull=False).order_by("seed")
    return pairing.berger_round(list(seeded.values_list("pk", flat=True)), tournament.round + 1)


def _store(tournament: Tournament, pairs: list[pairing.Pair] | None) -> None:
    """With None the tournament is over. If another server got here first, this does nothing."""
    with changing(tournament) as locked:
        stale = locked.round != tournament.round or locked.status != Tournament.Status.PLAYING
        if stale or locked.paused_at is not None:
            return
        if pairs is None:
            finish(locked)
            return
        locked.round, locked.next_round_at, rows = locked.round + 1, None, []
        for first, second in pairs:
            game = {"tournament": locked, "round": locked.round}
            result = Pairing.Result.BYE if second is None else ""
            rows.append(
                Pairing(
                    **game, first_id=first, second_id=second, result=result, due_at=timing.now()
                )
            )
            if second is not None and not locked.is_arena:
                rows.append(Pairing(**game, leg=2, first_id=second, second_id=first))
        Pairing.objects.bulk_create(rows)
