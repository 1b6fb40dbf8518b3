"""A program that speaks the Gomocup protocol."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from ai.contest.forfeits import ForfeitError
from ai.contest.process import Process
from ai.gomocup.wire import OWN, RULE_NUMBERS, THEIRS, ProtocolError, quoted, read_cell, write_cell
from games.rules import Position, RulesError, Variant

STARTING_SECONDS = 60.0

_ENDING_SECONDS = 0.2
# Some programs drop a command that comes just after their answer.
_PAUSE_SECONDS = 0.005
_ANSWER = re.compile(r"OK|ERROR\b.*|-?\d+ *, *-?\d+", re.IGNORECASE)


class Program:
    """Each game has a new process, since not every program can start again."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._process: Process | None = None
        self._known: tuple[int, ...] | None = None
        self._answered_at = 0.0

    def start(self, variant: Variant, seed: int | None) -> None:
        self.close()
        self._process = Process(self._command, Path(self._command[0]).parent, _ANSWER.fullmatch)
        self._known, width, height = None, variant.width, variant.height
        lines = [
            "INFO timeout_match 0",
            f"INFO rule {RULE_NUMBERS[variant.rule]}",
            f"START {width}" if width == height else f"RECTSTART {width},{height}",
        ]
        if (answer := self._ask(lines, STARTING_SECONDS)).upper() != "OK":
            raise ForfeitError("crash", f"It would not start: {quoted(answer)}")

    def move(self, position: Position, seconds: float, reserve: float) -> str:
        variant, history = position.variant, position.history
        points = [write_cell(variant, cell) for cell in history]
        lines = [f"INFO timeout_turn {round(seconds * 1000)}", "INFO time_left 2147483647"]
        if not history:
            lines += ["BEGIN"]
        elif history[:-1] == self._known:
            lines += [f"TURN {points[-1]}"]
        else:
            owners = (THEIRS if (position.ply - ply) % 2 else OWN for ply in range(position.ply))
            lines += ["BOARD", *map("{},{}".format, points, owners), "DONE"]
        answer = self._ask(lines, seconds + reserve)
        try:
            move = variant.move_to(read_cell(variant, answer))
            self._known = (*history, position.cell_of(move))
        except (ProtocolError, RulesError) as error:
            raise ForfeitError("illegal", f"It answered {quoted(answer)}. {error}") from None
        return move

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.send("END")
            process.wait(_ENDING_SECONDS)
            process.kill()

    def _ask(self, lines: list[str], allowed: float) -> str:
        if (process := self._process) is None:
            raise ForfeitError("crash", "It was stopped.")
        time.sleep(max(0.0, self._answered_at + _PAUSE_SECONDS - time.monotonic()))
        process.send(*lines)
        answer = process.answer(allowed)
        self._answered_at = time.monotonic()
        return answer
