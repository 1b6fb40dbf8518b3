"""Writing the analysis board's lines as a game record."""

from typing import Annotated, Literal, TypedDict

import msgspec
from django.http import HttpRequest, HttpResponse

from games import limits
from games.addresses import client_address
from games.api import api, json_response, read_body
from games.rules import Position, Variant
from games.rules.records import Ending, Record, Result, write_record

WRITINGS = limits.RateLimit(
    "writings", 120, 60, "Too many downloads from this network. Try again in a minute."
)


class Lines(msgspec.Struct):
    variant: str
    format: Literal["sgf", "psq"]
    moves: list[str]
    variations: Annotated[list[list[str]], msgspec.Meta(max_length=1000)] = []
    names: tuple[str, str] = ("", "")
    result: Literal["black", "white", "draw"] | None = None
    ending: Literal["resignation", "time", "forfeit"] | None = None
    date: str = ""


class WrittenRecord(TypedDict):
    text: str


@api("POST", body=Lines, returns=WrittenRecord)
def write(request: HttpRequest) -> HttpResponse:
    """Write a line of moves, and its variations, as SGF or .psq."""
    WRITINGS.spend(client_address(request))
    body = read_body(request, Lines)
    start = Position.start(Variant.parse(body.variant))
    main = start.play_all(body.moves)
    result = Result[body.result.upper()] if body.result else None
    record = Record(
        start.variant,
        tuple(main.moves),
        body.names,
        result or Result.of(main),
        Ending[body.ending.upper()] if body.ending else None,
        body.date,
        tuple(tuple(start.play_all(line).moves) for line in body.variations),
    )
    return json_response(WrittenRecord(text=write_record(record, body.format)))
