"""What becomes of a merged or deleted player's ratings, seeks, challenges and follows."""

from games.relations import delete, register
from lobby.models import Challenge, Follow, Rating, Seek

# A guest has no ratings, challenges or follows to pass on, and a seek ends with its socket.
register(Rating, "player", on_merge=delete, on_delete=delete)
register(Seek, "player", on_merge=delete, on_delete=delete)
register(Challenge, "challenger", on_merge=delete, on_delete=delete)
register(Challenge, "opponent", on_merge=delete, on_delete=delete)
register(Follow, "follower", on_merge=delete, on_delete=delete)
register(Follow, "followed", on_merge=delete, on_delete=delete)
