"""How long an engine may think, given how many people are waiting for one."""

from django.conf import settings
from django.db.models import Count, Min

from games import timing
from games.models import Room

# Everyone in the queue should have an answer within this many seconds of their own move.
REPLY_WITHIN = 0.65
SHORTEST = 0.01


def thinking_seconds(longest: float) -> float:
    """An equal share of the time that is left to whoever has waited longest."""
    waiting = Room.objects.filter(engine_due_at__isnull=False, engines_only=False).aggregate(
        count=Count("pk"), since=Min("turn_started_at")
    )
    slots = settings.INAROW_MOVE_THREADS
    if waiting["count"] <= slots:
        return longest
    left = REPLY_WITHIN - (timing.now() - waiting["since"])
    return float(max(SHORTEST, min(longest, left * slots / waiting["count"])))
