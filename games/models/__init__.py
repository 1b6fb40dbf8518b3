from games.models.chat import ChatLine, Report
from games.models.games import Game, Move, Participant
from games.models.players import Block, Player
from games.models.presence import Presence, Server, Spectator
from games.models.rooms import Offer, Room, Seat
from games.models.site import LastAlive, SiteSettings

__all__ = [
    "Block",
    "ChatLine",
    "Game",
    "LastAlive",
    "Move",
    "Offer",
    "Participant",
    "Player",
    "Presence",
    "Report",
    "Room",
    "Seat",
    "Server",
    "SiteSettings",
    "Spectator",
]
