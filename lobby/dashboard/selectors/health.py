"""Whether each part of the site works, as this process sees it. Nothing here raises."""

from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from ai.play.readiness import readiness
from games.models import Pulse
from games.realtime.hub import hub


@dataclass(frozen=True, slots=True)
class Part:
    state: Literal["up", "starting", "down"]
    detail: str


def health() -> dict[str, Part]:
    redis = {"redis": _redis()} if settings.INAROW_SCALED else {}
    return {"database": _database(), **redis, "workers": _workers()}


def database_answers() -> bool:
    try:
        Pulse.objects.exists()
    except DatabaseError:
        return False
    return True


def _database() -> Part:
    if database_answers():
        return Part("up", connection.display_name)
    return Part("down", "Games are paused, and no clock runs")


def _redis() -> Part:
    if hub.healthy:
        return Part("up", "Carrying messages")
    return Part("down", "Moves are stored, but reach opponents late")


def _workers() -> Part:
    workers = readiness()
    if workers["ready"]:
        return Part("up", "Ready to play and analyse")
    if workers["step"]:
        return Part("starting", workers["step"].capitalize())
    return Part("down", "The computer cannot move or analyse")
