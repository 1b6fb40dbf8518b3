from lobby.models.matchmaking import Challenge, Seek
from lobby.models.ratings import Rating, RatingChange

__all__ = ["Challenge", "Rating", "RatingChange", "Seek"]
