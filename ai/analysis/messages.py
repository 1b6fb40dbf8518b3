"""What the sockets that take questions send. Nothing here loads a search kernel."""

from typing import Generic, Literal, NotRequired, TypedDict, TypeVar

from ai.analysis.marks import Judgement, MoveVerdict
from games.protocol import Ref

T = TypeVar("T")


class Progress(TypedDict):
    type: Literal["progress"]
    ref: Ref
    ahead: NotRequired[int]
    done: NotRequired[int]
    total: NotRequired[int]


class Answer(TypedDict, Generic[T]):
    type: Literal["answer"]
    ref: Ref
    result: T
    hurried: bool


class WeighedMoves(TypedDict):
    seat: int
    verdicts: list[MoveVerdict]
    best: list[str]
    line: list[str]
    assumption: str | None


class ReviewedGame(TypedDict):
    moves: list[Judgement | None]
    accuracy: list[int | None]
    turning_point: int | None
    costliest: list[int | None]
    assumption: str | None
