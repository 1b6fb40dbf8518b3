"""Someone else's brain, run as a program and asked for moves."""

import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self

from ai.gomocup.wire import OWN, RULE_NUMBERS, THEIRS, ProtocolError, quoted, read_cell, write_cell
from games.rules import Position, Variant

STARTING_SECONDS = 120.0

_ENDING_SECONDS = 1.0
_ASIDES = ("MESSAGE", "DEBUG", "UNKNOWN")


class Program:
    """Use it in a `with` block. It raises `ProtocolError` if the program fails to answer."""

    def __init__(self, command: Sequence[str], seconds: float, grace: float) -> None:
        """The program is told of `seconds` for each move, and is waited for `grace` more."""
        self._seconds, self._grace = seconds, grace
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
        )
        self._answers: SimpleQueue[str | None] = SimpleQueue()
        self._known: tuple[int, ...] | None = None
        self.pid = self._process.pid
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(ProtocolError, subprocess.TimeoutExpired):
            self._send("END")
            self._process.wait(_ENDING_SECONDS)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()  # type: ignore[union-attr]

    def start(self, variant: Variant) -> None:
        """Before each game."""
        width, height = variant.width, variant.height
        self._send(
            f"INFO timeout_turn {round(self._seconds * 1000)}",
            "INFO timeout_match 0",
            f"INFO rule {RULE_NUMBERS[variant.rule]}",
            f"START {width}" if width == height else f"RECTSTART {width},{height}",
        )
        if (answer := self._answer(STARTING_SECONDS)).split()[0].upper() != "OK":
            raise ProtocolError(f"It would not start: {quoted(answer)}")
        self._known = None

    def move(self, position: Position) -> str:
        variant, history = position.variant, position.history
        points = [write_cell(variant, cell) for cell in history]
        if not history:
            lines = ["BEGIN"]
        elif history[:-1] == self._known:
            lines = [f"TURN {points[-1]}"]
        else:
            owners = (THEIRS if (position.ply - ply) % 2 else OWN for ply in range(position.ply))
            lines = ["BOARD", *map("{},{}".format, points, owners), "DONE"]
        self._send("INFO time_left 2147483647", *lines)
        cell = read_cell(variant, self._answer(self._seconds + self._grace))
        if cell not in position.legal_cells():
            raise ProtocolError(f"It played {write_cell(variant, cell)}, which is not legal.")
        self._known = (*history, cell)
        return variant.move_to(cell)

    def _send(self, *lines: str) -> None:
        try:
            print(*lines, sep="\n", file=self._process.stdin, flush=True)
        except OSError:
            raise ProtocolError("It has stopped.") from None

    def _answer(self, seconds: float) -> str:
        until = time.monotonic() + seconds
        while True:
            try:
                line = self._answers.get(timeout=max(0.0, until - time.monotonic()))
            except Empty:
                raise ProtocolError(f"It gave no answer within {seconds:g} s.") from None
            if line is None:
                raise ProtocolError("It has stopped.")
            if line and not line.upper().startswith(_ASIDES):
                return line

    def _listen(self) -> None:
        with self._process.stdout as lines:  # type: ignore[union-attr]
            for line in lines:
                self._answers.put(line.strip())
        self._answers.put(None)
