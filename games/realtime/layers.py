from typing import Any

from channels.layers import InMemoryChannelLayer


class LocalChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, for a process whose only listener is its hub."""

    def _clean_expired(self) -> None:
        """The stock layer scans every group on each message. The hub leaves nothing to expire."""

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        # The stock layer starts a task for each member, which costs more than the send.
        for channel in list(self.groups.get(group, ())):
            await self.send(channel, message)
