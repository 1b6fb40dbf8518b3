"""The one log of what staff do, on the dashboard or in Django's admin."""

import logging

from django.contrib.admin.models import LogEntry
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import Player, Room
from lobby.accounts.models import User
from lobby.dashboard.models import AuditEntry

logger = logging.getLogger(__name__)


def record(
    actor: User, action: str, subject: Player | Room | str = "", detail: str = ""
) -> AuditEntry:
    entry = AuditEntry.objects.create(
        actor=actor.username,
        action=action,
        subject=str(subject),
        detail=detail,
        player=subject if isinstance(subject, Player) else None,
        room=subject if isinstance(subject, Room) else None,
    )
    logger.info("%s%s", entry, f": {detail!r}" if detail else "")
    return entry


@receiver(post_save, sender=LogEntry)
def record_admin_change(instance: LogEntry, raw: bool, **_: object) -> None:
    if not raw and instance.content_type:
        verb = {1: "added", 2: "changed", 3: "deleted"}[instance.action_flag]
        kind = instance.content_type.name
        subject = "" if instance.object_repr.lower() == kind else instance.object_repr
        record(instance.user, f"{verb} {kind}", subject, instance.get_change_message())
