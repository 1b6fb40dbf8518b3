"""Finished games as SGF and .psq files: one game, or all of a player's own."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.errors import Code, RefusedError
from games.identity import current_player, requested_room
from games.models import Game, Participant, Player
from games.rules import Variant
from games.rules.records import Ending, Record, Result, write_record
from lobby import limits
from lobby.profiles.records import seats_played

_TYPES = {
    "sgf": "application/x-go-sgf; charset=utf-8",
    "psq": "text/plain; charset=utf-8",
    "zip": "application/zip",
}
_ENDINGS: dict[str, Ending] = {
    Game.Reason.RESIGNED: Ending.RESIGNATION,
    Game.Reason.TIMEOUT: Ending.TIME,
    Game.Reason.ABANDONED: Ending.FORFEIT,
}


@require_safe
def game(request: HttpRequest, code: str, number: str, form: str) -> HttpResponse:
    games = requested_room(request, code).games.filter(number=number, finished_at__isnull=False)
    for name, record in _records(_writable(games)):
        return _attachment(write_record(record, form).encode(), name, form)
    raise Http404


@require_safe
@never_cache
def history(request: HttpRequest, extension: str) -> HttpResponse:
    """Only ever the asker's own games, so the private ones are among them."""
    if (player := current_player(request)) is None:
        raise RefusedError(Code.NO_IDENTITY, "You have no games to download. Sign in, or play one.")
    limits.DOWNLOADS.spend(player.pk)
    records, file = _records(writable_games(player)), BytesIO()
    if extension == "sgf":
        file.writelines(write_record(record, "sgf").encode() for _, record in records)
    else:
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:  # Piskvork opens one game from a file.
            for name, record in records:
                archive.writestr(f"{name}.psq", write_record(record, "psq"))
    return _attachment(file.getvalue(), "inarow-games", extension)


def writable_games(player: Player) -> QuerySet[Game]:
    played = seats_played(player, private_too=True).values("game")
    return _writable(Game.objects.filter(pk__in=played))


def _writable(games: QuerySet[Game]) -> QuerySet[Game]:
    """A variant's name has a g for gravity, and a p for a third player."""
    return games.exclude(variant__contains="g").exclude(variant__contains="p")


def _records(games: QuerySet[Game]) -> Iterator[tuple[str, Record]]:
    """Each with a name for its file. Stored moves were checked as they were played."""
    columns = ("pk", "room__code", "number", "variant", "moves", "winner", "reason", "finished_at")
    rows = list(games.order_by("-pk").values_list(*columns))
    names: defaultdict[int, dict[int, str]] = defaultdict(dict)
    seats = Participant.objects.filter(game__in=games).order_by()
    for pk, seat, name in seats.values_list(
        "game", "seat", Coalesce("player__name", "engine_label")
    ):
        names[pk][seat] = name
    for pk, code, number, variant, moves, winner, reason, finished_at in rows:
        record = Record(
            Variant.parse(variant),
            tuple(moves.split()),
            (names[pk].get(0, ""), names[pk].get(1, "")),
            None if reason == Game.Reason.ABORTED else Result.won_by(winner),
            _ENDINGS.get(reason),
            f"{finished_at:%Y-%m-%d}",
        )
        yield f"inarow-{code}-{number}", record


def _attachment(content: bytes, name: str, extension: str) -> HttpResponse:
    disposition = f'attachment; filename="{name}.{extension}"'
    return HttpResponse(content, _TYPES[extension], headers={"Content-Disposition": disposition})
