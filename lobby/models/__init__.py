from lobby.models.follows import Follow
from lobby.models.matchmaking import Challenge, Seek
from lobby.models.ratings import Rating, RatingChange

__all__ = ["Challenge", "Follow", "Rating", "RatingChange", "Seek"]
