from lobby.models.matchmaking import Challenge, Search
from lobby.models.ratings import Rating, RatingChange

__all__ = ["Challenge", "Rating", "RatingChange", "Search"]
