"""Joining a pool, leaving it, and being paired from it."""

from collections.abc import Collection
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet

from games import timing
from games.errors import RefusedError
from games.models import Block, Player
from games.selectors.players import blocks_between
from games.services.offers import withdraw_rematch_offers
from lobby import limits
from lobby.matchmaking.meeting import check_may_play, lock_players, seat_together, timed_games_of
from lobby.matchmaking.pairing import propose_pairs
from lobby.matchmaking.terms import Terms
from lobby.models import Search
from lobby.ratings.selectors import rating_of

VOUCHED_FOR = 2
FORGOTTEN_AFTER = 30
SEARCHES_PER_ROUND = 500


def start_search(player_id: int | None, terms: Terms) -> UUID:
    """Join a pool, leaving any other. The caller must keep vouching for the id that it gets."""
    with transaction.atomic():
        if player_id is None or not (players := lock_players(player_id)):
            raise RefusedError("no_identity", "Pick a name or sign in first.")
        limits.SEARCHES.spend(player_id)
        check_may_play(players[0], terms)
        Search.objects.filter(player_id=player_id).delete()
        now = timing.now()
        search = Search.objects.create(
            id=uuid4(),
            player_id=player_id,
            rating=rating_of(player_id, terms.variant).points,
            started_at=now,
            seen_at=now,
            **terms.columns(),
        )
    withdraw_rematch_offers(player_id)
    return search.pk


def cancel_search(player_id: int, search_id: UUID) -> None:
    with transaction.atomic():
        lock_players(player_id)
        Search.objects.filter(pk=search_id).delete()


def room_found(player_id: int) -> str | None:
    """The code of the game that a pool has put this player in. Only those have no host."""
    return timed_games_of(player_id).filter(host=None).values_list("code", flat=True).first()


def live_searches() -> QuerySet[Search]:
    return Search.objects.filter(seen_at__gte=timing.now() - VOUCHED_FOR)


def run_round(search_ids: Collection[UUID]) -> set[UUID]:
    """Vouch for one server's searches, pair everyone who can be, and return those still waiting."""
    own = Search.objects.filter(pk__in=search_ids)
    with transaction.atomic():
        # A locked row is being paired or withdrawn. Waiting for it could deadlock.
        free = own.select_for_update(skip_locked=True).values_list("pk", flat=True)
        Search.objects.filter(pk__in=list(free)).update(seen_at=timing.now())
    waiting = list(live_searches().order_by("started_at")[:SEARCHES_PER_ROUND])
    if len(waiting) > 1:
        players = [search.player_id for search in waiting]
        blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
        pairs = propose_pairs(waiting, set(blocks.values_list("blocker", "blocked")), timing.now())
        for first, later in pairs:
            pair(first, later)
    return set(own.values_list("pk", flat=True))


def pair(first: Search, later: Search) -> None:
    """Seat two searchers, unless something has changed since they were read."""
    terms = Terms.of(first)
    with transaction.atomic():
        players = lock_players(first.player_id, later.player_id)
        both = Search.objects.filter(pk__in=[first.pk, later.pk])
        if both.count() < 2 or blocks_between(first.player_id, [later.player_id]):
            return
        if unfit := [player for player in players if not _may_play(player, terms)]:
            both.filter(player__in=unfit).delete()
        else:
            # Sitting down ends both searches.
            seat_together(players, terms, public=True)


def forget_old_searches() -> None:
    old = Search.objects.filter(seen_at__lt=timing.now() - FORGOTTEN_AFTER)
    for player_id, search_id in list(old.values_list("player", "pk")):
        cancel_search(player_id, search_id)


def _may_play(player: Player, terms: Terms) -> bool:
    try:
        check_may_play(player, terms)
    except RefusedError:
        return False
    return True
