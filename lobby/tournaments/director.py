"""Moving every tournament on. Each step reads what is stored, so any server may repeat it."""

import logging
from contextlib import suppress

from django.db.models import Q

from games import timing
from games.errors import RefusedError, is_database_failure
from games.services.outages import account_for_outage
from lobby.tournaments.changing import able, begin, changing, finish
from lobby.tournaments.models import Tournament
from lobby.tournaments.results import collect_results
from lobby.tournaments.rounds import advance_rounds, pair_arena
from lobby.tournaments.seating import seat_due_games

logger = logging.getLogger(__name__)

FORGOTTEN_AFTER = 7 * 24 * 60 * 60
# A game that began later than this before an arena's end could hardly count.
_LAST_PAIRING = 10

Status = Tournament.Status


def direct_all() -> None:
    now = timing.now()
    due = Q(status=Status.PLAYING) | Q(status=Status.WAITING, starts_at__lte=now)
    for tournament in Tournament.objects.filter(due):
        try:
            direct(tournament)
        except Exception as error:
            if is_database_failure(error):
                raise
            logger.exception("Tournament %s could not be moved on.", tournament.pk)


def direct(tournament: Tournament) -> None:
    if tournament.status == Status.WAITING:
        _start_on_time(tournament)
        return
    collect_results(tournament)
    if tournament.paused_at is not None:
        return
    if tournament.ends_at is None:
        advance_rounds(tournament)
    elif timing.now() >= tournament.ends_at:
        _end_arena(tournament)
    elif timing.now() < tournament.ends_at - _LAST_PAIRING:
        pair_arena(tournament)
    seat_due_games(tournament)


def end_forgotten() -> None:
    long_ago = timing.now() - FORGOTTEN_AFTER
    idle = Tournament.objects.filter(status__in=[Status.WAITING, Status.PLAYING])
    for tournament in idle.filter(changed_at__lt=long_ago).exclude(starts_at__gt=long_ago):
        with changing(tournament) as locked:
            finish(locked)


def _start_on_time(tournament: Tournament) -> None:
    """One that is short of players starts when it has them."""
    if tournament.is_arena or able(tournament).count() > 1:
        with suppress(RefusedError), changing(tournament) as locked:
            if locked.status == Status.WAITING:
                begin(locked)


def _end_arena(tournament: Tournament) -> None:
    account_for_outage()
    with changing(tournament) as locked:
        if locked.paused_at is None and timing.now() >= (locked.ends_at or 0):
            finish(locked)
