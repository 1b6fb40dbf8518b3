from games.broadcast import publish, room_topic
from games.room_state import RoomState
from games.selectors.snapshots import snapshot_of
from games.services.storage import save_room


def save_and_announce(state: RoomState) -> None:
    """End any change other than a move: store it, and send everyone the new snapshot."""
    save_room(state)
    announce(state.room.code)


def announce(code: str) -> None:
    snapshot = snapshot_of(code)
    publish(room_topic(code), snapshot, version=snapshot["version"])
