import time

from games.realtime.broadcast import Envelope, encode, room_topic
from games.realtime.database import in_background
from games.realtime.hub import hub
from games.selectors.rooms import room_versions

QUIET_FOR = 3.0
# While the layer is down, heartbeats are the only way that a move reaches the opponent.
QUIET_FOR_WITHOUT_LAYER = 0.5
ROUND = 0.1
# Rooms that fell quiet together are spread over several rounds, so that moves can go between.
ROOMS_PER_ROUND = 100


async def send_heartbeats() -> None:
    """Tell quiet rooms their stored version, which heals any message that the layer lost."""
    prefix = room_topic("")
    cutoff = time.monotonic() - (QUIET_FOR if hub.healthy else QUIET_FOR_WITHOUT_LAYER)
    quiet = sorted(
        (topic.versioned_at, name.removeprefix(prefix))
        for name, topic in hub.topics.items()
        if topic.versioned_at < cutoff and name.startswith(prefix)
    )
    if not quiet:
        return
    codes = [code for _, code in quiet[:ROOMS_PER_ROUND]]
    versions = await in_background(room_versions, codes)
    for code in codes:
        if (topic := hub.topics.get(room_topic(code))) is None or topic.versioned_at >= cutoff:
            continue
        topic.versioned_at = time.monotonic()
        if code in versions:
            text = encode({"type": "heartbeat", "version": versions[code]})
            await hub.deliver(Envelope(topic=room_topic(code), text=text))
