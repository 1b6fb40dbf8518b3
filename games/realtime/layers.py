"""The channel layer of each profile. Both can send the outbox's whole backlog in one call."""

import asyncio
import math
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer

Batch = list[tuple[str, dict[str, Any]]]
"""Groups, each with a message for it."""


class LocalChannelLayer(InMemoryChannelLayer):
    """The in-memory layer, for a process whose only listener is its hub."""

    def _clean_expired(self) -> None:
        """The stock layer scans every group on each message. The hub leaves nothing to expire."""

    async def group_send_all(self, batch: Batch) -> None:
        # `group_send` starts a task for each member, and `send` copies what nobody changes.
        for group, message in batch:
            for channel in self.groups.get(group, ()):
                if channel not in self.channels:
                    self.channels[channel] = asyncio.Queue()
                self.channels[channel].put_nowait((math.inf, message))


class RedisChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """Pub/sub, because channels-redis's other layer drops idle sockets and loses messages."""

    async def group_send_all(self, batch: Batch) -> None:
        if len(batch) == 1:
            await self.group_send(*batch[0])
            return
        # `group_send` waits for each reply, and on a busy loop falls behind the moves.
        layer = self._get_layer()
        (shard,) = layer._shards
        async with shard._lock:
            shard._ensure_redis()
            pipeline = shard._redis.pipeline(transaction=False)
            for group, message in batch:
                pipeline.publish(layer._get_group_channel_name(group), self.serialize(message))
            await pipeline.execute()
