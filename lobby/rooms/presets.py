from dataclasses import dataclass

from games.rules import BIG_FOUR, CONNECT4, GOMOKU, TICTACTOE, Variant


@dataclass(frozen=True, slots=True)
class Preset:
    variant: Variant
    title: str
    summary: str


PRESETS = (
    Preset(CONNECT4, "Connect Four", "7×6, discs drop, four in a row"),
    Preset(BIG_FOUR, "Big Four", "8×8, discs drop, four in a row"),
    Preset(TICTACTOE, "Tic-tac-toe", "3×3, three in a row"),
    Preset(Variant.parse("5x5k3p3"), "Three players", "5×5, three in a row"),
    Preset(GOMOKU, "Gomoku", "15×15, five in a row"),
)
