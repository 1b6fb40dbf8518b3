"""Reading what is pasted or uploaded on the analysis board."""

from typing import Annotated, TypedDict

from django.http import HttpRequest, HttpResponse
from msgspec import Meta

from ai.analysis.facts import Facts, facts_of
from games import limits
from games.addresses import client_address
from games.api import api, json_response
from games.errors import Code, RefusedError
from games.rules import Variant, format_moves
from games.rules.reading import MAX_BYTES, ColumnsFromZeroError, read_position

READINGS = limits.RateLimit(
    "readings", 1200, 60, "Too many positions pasted from this network. Try again in a minute."
)


class Pasted(TypedDict, total=False):
    variant: str
    text: str
    file: Annotated[str, Meta(extra_json_schema={"format": "binary"})]
    from_zero: str


class ReadPosition(Facts):
    pos: str
    then: str
    description: str


@api("POST", form=Pasted, returns=ReadPosition)
def read(request: HttpRequest) -> HttpResponse:
    """Find the position in pasted text or in a file."""
    READINGS.spend(client_address(request))
    variant = Variant.parse(request.POST.get("variant", "connect4"))
    upload = request.FILES.get("file")
    # One byte more than the reader takes is enough for it to refuse.
    source = upload.read(MAX_BYTES + 1) if upload is not None else request.POST.get("text", "")
    try:
        reading = read_position(source, variant, from_zero=request.POST.get("from_zero") == "true")
    except ColumnsFromZeroError as error:
        raise RefusedError(Code.COLUMNS_FROM_ZERO, str(error)) from None
    found = reading.position
    written = {
        "pos": format_moves(found.variant, found.moves),
        "then": format_moves(found.variant, reading.onward) if reading.onward else "",
    }
    return json_response({**facts_of(found), **written, "description": reading.description})
