"""Storing a notification. Call this in the transaction that causes it."""

from typing import Any, Literal, TypedDict

from games import timing
from games.broadcast import publish
from lobby.notifications.models import Notification

Kind = Notification.Kind


class InboxChanged(TypedDict):
    """`GET /api/inbox/` has something new."""

    type: Literal["inbox"]


def notify(player_id: int, kind: Kind, *, at: float | None = None, **fields: Any) -> None:
    """With `at`, a reminder. One that is `read` already is listed, but not delivered."""
    due_at = at or timing.now()
    deliver_at = None if fields.get("read") else due_at
    Notification.objects.create(
        player_id=player_id, kind=kind, due_at=due_at, deliver_at=deliver_at, **fields
    )
    if at is None:
        tell_pages(player_id)


def tell_pages(player_id: int) -> None:
    publish(player_topic(player_id), InboxChanged(type="inbox"))


def player_topic(player_id: int) -> str:
    return f"player.{player_id}"
