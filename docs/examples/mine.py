"""A Connect Four agent: it wins if it can, blocks if it must, or else heads for the centre."""

from typing import Any


def wins(board: list[int], column: int, mark: int, config: Any) -> bool:
    """Whether a disc dropped in this column would make a line."""
    cells = {divmod(index, config.columns): owner for index, owner in enumerate(board)}
    row = max(row for row in range(config.rows) if cells[row, column] == 0)
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1)):
        length = 1
        for way in (1, -1):
            steps = way
            while cells.get((row + down * steps, column + across * steps)) == mark:
                length, steps = length + 1, steps + way
        if length >= config.inarow:
            return True
    return False


def agent(observation: Any, config: Any) -> int:
    free = [column for column in range(config.columns) if observation.board[column] == 0]
    for mark in (observation.mark, 3 - observation.mark):
        for column in free:
            if wins(observation.board, column, mark, config):
                return column
    return min(free, key=lambda column: abs(column - config.columns // 2))
