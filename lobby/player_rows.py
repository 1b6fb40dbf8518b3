"""What becomes of a merged or deleted player's ratings, seeks and challenges."""

from games.relations import delete, register
from lobby.models import Challenge, Rating, Seek

# A guest has no ratings or challenges to pass on, and a seek ends with its socket.
register(Rating, "player", on_merge=delete, on_delete=delete)
register(Seek, "player", on_merge=delete, on_delete=delete)
register(Challenge, "challenger", on_merge=delete, on_delete=delete)
register(Challenge, "opponent", on_merge=delete, on_delete=delete)
