"""The log stays with the player that staff acted on."""

from games.relations import keep, register
from lobby.dashboard.models import AuditEntry

register(AuditEntry, "player", on_merge=keep, on_delete=keep)
