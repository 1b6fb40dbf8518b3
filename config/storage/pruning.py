"""Removing what nobody will come back for. Accounts and played games stay for good."""

import logging
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import PROTECT, Exists, OuterRef, QuerySet
from django.utils import timezone

from ai.analysis.answers import prune_answers
from games.models import ChatLine, Offer, Player, Presence, Report, Room, Seat
from games.relations import player_relations
from lobby.notifications.models import Notification

logger = logging.getLogger(__name__)

ROOMS_KEPT = timedelta(days=30)
# SQLite has one writer, and moves must get their turn between batches.
BATCH = 200


def prune() -> dict[str, int]:
    """Returns how many of each kind were removed. Safe to run in several processes at once."""
    now = timezone.now()
    over = Room.objects.filter(
        status__in=Room.OVER,
        turn_started_at__lt=(now - ROOMS_KEPT).timestamp(),
    )
    _delete(Offer.objects.filter(room__in=over))
    removed = {
        "sessions": _delete(Session.objects.filter(expire_date__lt=now)),
        "chat lines": _delete(
            ChatLine.objects.filter(room__in=over, created_at__lt=now - ROOMS_KEPT)
        ),
        "unused rooms": _empty(over.filter(game_number=0)),
        "notifications": _delete(
            Notification.objects.filter(due_at__lt=(now - ROOMS_KEPT).timestamp())
        ),
        "guests": _delete(_stale_guests()),
        "cached analysis": prune_answers(),
    }
    if any(removed.values()):
        logger.info("Pruned %s.", ", ".join(f"{kind}: {count}" for kind, count in removed.items()))
    return removed


def _empty(rooms: QuerySet[Room]) -> int:
    """A room without seats cannot be found. Its row stays, so that its code is never reused."""
    seats = Seat.objects.filter(room__in=rooms)
    count = seats.values("room").distinct().count()
    _delete(seats)
    return count


def _stale_guests() -> QuerySet[Player]:
    """Those whose cookie has run out, and whom no seat, game or other protected row needs."""
    cutoff = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    return Player.objects.filter(
        *(
            ~Exists(key.model._base_manager.filter(**{key.name: OuterRef("pk")}))
            for key in (each.field for each in player_relations() if each.on_delete is PROTECT)
        ),
        ~Exists(Presence.objects.filter(player=OuterRef("pk"))),
        ~Exists(Report.objects.filter(accused=OuterRef("pk"), resolved_at=None)),
        is_guest=True,
        created_at__lt=cutoff,
    )


def _delete(rows: QuerySet[Any]) -> int:
    count = 0
    while batch := list(rows.order_by().values_list("pk", flat=True)[:BATCH]):
        # Filtered afresh, in case one has come back into use.
        count += rows.filter(pk__in=batch).delete()[1].get(rows.model._meta.label, 0)
    return count
