from games.admin import show
from lobby.tournaments import models

show(models.Tournament, "code", "name", "format", "status", search="=code name")
show(models.Entrant, "tournament", "player", "state", related="tournament player")
show(models.Pairing, "tournament", "round", "leg", "result", related="tournament")
