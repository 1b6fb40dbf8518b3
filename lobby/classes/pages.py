from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from ai.training.course.lessons import LESSONS
from ai.training.themes import theme_menu
from games.identity import current_player
from games.models import Player
from games.rules import CONNECT4, GOMOKU
from games.spreadsheets import csv_download
from lobby import permissions
from lobby.classes.finding import own_class, requested_class
from lobby.classes.models import Classroom
from lobby.classes.report import report, report_rows
from lobby.classes.work import link_to, progress_of
from lobby.context import site_url
from lobby.signing_in import sign_in_if_needed

TOURNAMENTS_LISTED = 5


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "taught": player and player.classes_taught.annotate(size=Count("pupils")).order_by("name"),
        "joined": player and Classroom.objects.filter(pupils__player=player).order_by("name"),
        "managed": player and permissions.is_managed(player),
    }
    return render(request, "classes/index.html", context)


@require_safe
@never_cache
@sign_in_if_needed
def classroom(request: HttpRequest, code: str) -> HttpResponse:
    found, visitor = requested_class(request, code)
    player = permissions.require_account(visitor, "join a class")
    if found.code != code:
        return redirect(found)
    if not permissions.is_in_class(player, found):
        return render(request, "classes/join.html", {"classroom": found})
    tournaments = found.tournaments.annotate(size=Count("entrants")).order_by("-pk")
    context = {"classroom": found, "tournaments": list(tournaments[:TOURNAMENTS_LISTED])}
    if permissions.teaches(player, found):
        return render(request, "classes/teacher.html", context | _for_teacher(request, found))
    return render(request, "classes/pupil.html", context | _for_pupil(found, player))


@require_safe
@never_cache
@sign_in_if_needed
def download(request: HttpRequest, code: str) -> HttpResponse:
    found = own_class(request, code)
    return csv_download(f"inarow-class-{found.code}.csv", report_rows(found))


def _for_teacher(request: HttpRequest, found: Classroom) -> dict[str, object]:
    assignments, rows = report(found)
    return {
        "assignments": assignments,
        "rows": rows,
        "any_cards": any(row.pupil.managed for row in rows),
        "lessons": LESSONS.values(),
        "themes": [(variant, theme_menu(variant)) for variant in (CONNECT4, GOMOKU)],
        "invite_url": site_url(request) + found.get_absolute_url(),
    }


def _for_pupil(found: Classroom, player: Player) -> dict[str, object]:
    work = [
        (each, link_to(each), progress_of(each, [player.pk])[player.pk])
        for each in found.assignments.all()
    ]
    return {"pupil": found.pupils.get(player=player), "work": work}
