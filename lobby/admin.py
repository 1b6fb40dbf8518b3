from games.admin import show
from lobby import models

show(models.Rating, "__str__", "games", "provisional", related="player", search="player__name")
show(
    models.RatingChange,
    "__str__",
    "before",
    "after",
    related="game__room",
    search="rating__player__name",
)
show(models.Seek, "__str__", "rated", "rating", related="player", search="player__name")
show(
    models.Challenge,
    "__str__",
    "variant",
    "state",
    related="challenger opponent",
    search="challenger__name opponent__name",
)
show(models.Follow, "follower", "followed", related="follower followed", search="follower__name")
