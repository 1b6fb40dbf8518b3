"""Games between players, and their scores with error margins."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations

from games.rules import Position

Player = Callable[[Position], str]

_Z_95 = 1.96


@dataclass(slots=True)
class Tally:
    """One player's results. A win is worth 1, and a draw is shared equally."""

    players: int
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / self.players) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which has a width even at 100%. It is too wide with draws."""
        score, pull = self.score, _Z_95**2 / self.games
        middle = (score + pull / 2) / (1 + pull)
        margin = math.sqrt(pull * score * (1 - score) + pull**2 / 4) / (1 + pull)
        return max(0.0, middle - margin), min(1.0, middle + margin)


class Match:
    """Seats rotate from game to game. Three players go through all six orders."""

    def __init__(self, players: Sequence[Player]) -> None:
        self.players = players
        self.tallies = [Tally(len(players)) for _ in players]
        self.games = 0
        # Rotations come first, so that any multiple of three games shares out the seats evenly.
        orders = permutations(range(len(players)))
        self._orders = sorted(orders, key=lambda order: (order[1] - order[0]) % len(players))

    def play_game(self, position: Position) -> Position:
        """Play the next game from a position, count it, and return its end."""
        order = self._orders[self.games % len(self._orders)]
        while position.outcome is None:
            position = position.play(self.players[order[position.seat]](position))
        for seat, player in enumerate(order):
            tally = self.tallies[player]
            tally.draws += position.outcome.winner is None
            tally.wins += position.outcome.winner == seat
            tally.losses += position.outcome.winner not in (None, seat)
        self.games += 1
        return position
