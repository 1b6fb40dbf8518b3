from django.http import HttpRequest, HttpResponse

from games.api import json_response
from games.realtime.hub import hub
from lobby.dashboard.selectors.health import database_health, health


def livez(request: HttpRequest) -> HttpResponse:
    """200 while this process answers at all. Restarting it would not mend the other parts."""
    return _verdict(True)


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once this process can take games: it can store a move, and reach the channel layer."""
    return _verdict(hub.healthy and database_health().state == "up")


def readyz(request: HttpRequest) -> HttpResponse:
    """200 once every part works, the computer players included."""
    parts = {name: part.state for name, part in health().items()}
    return _verdict(all(state == "up" for state in parts.values()), parts=parts)


def _verdict(ok: bool, **details: object) -> HttpResponse:
    return json_response({"status": "ok" if ok else "unavailable", **details}, 200 if ok else 503)
