"""What is going on across the whole site at this moment."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q

from ai.analysis.jobs import QueueState, queue_state
from games import timing
from games.models import Presence, Report, Room, Server, Spectator
from games.selectors.presence import count_online, count_people

RECENT_SECONDS = 10 * 60


@dataclass(frozen=True, slots=True)
class Activity:
    online: int
    playing: int
    waiting: int
    spectators: int
    servers: int
    reports: int
    queues: dict[str, QueueState]


def in_use() -> Q:
    """A room stays open for days after its players have gone, but is then of no interest."""
    recent = Room.objects.filter(
        status__in=[Room.Status.WAITING, Room.Status.PLAYING],
        turn_started_at__gt=timing.now() - RECENT_SECONDS,
    )
    visited = Presence.objects.filter(room__isnull=False)
    # Given an OR, the database would read every room there has ever been.
    return Q(pk__in=recent.values("pk").union(visited.values("room")))


def activity() -> Activity:
    rooms = dict(Room.objects.filter(in_use()).values_list("status").annotate(Count("pk")))
    return Activity(
        online=count_online(),
        playing=rooms.get(Room.Status.PLAYING, 0),
        waiting=rooms.get(Room.Status.WAITING, 0),
        spectators=count_people(Spectator.objects.all()),
        servers=Server.objects.count(),
        reports=Report.objects.filter(resolved_at=None).count(),
        queues={"moves": _move_queue(), "analysis": queue_state()},
    )


def _move_queue() -> QueueState:
    # Where only engines sit, the wait is on purpose.
    turns = Room.objects.filter(engine_due_at__isnull=False, engines_only=False).aggregate(
        depth=Count("pk"), since=Min("turn_started_at")
    )
    now = timing.now()
    return QueueState(turns["depth"], max(0.0, now - (turns["since"] or now)))
