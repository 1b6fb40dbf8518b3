from games.broadcast import publish, room_topic
from games.selectors.snapshots import snapshot_of
from games.services.storage import save_table
from games.table import Table


def save_and_announce(table: Table) -> None:
    """End any change other than a move: store it, and send everyone the new snapshot."""
    save_table(table)
    announce(table.room.code)


def announce(code: str) -> None:
    snapshot = snapshot_of(code)
    publish(room_topic(code), snapshot, version=snapshot["version"])
