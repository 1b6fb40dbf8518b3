"""The pages that turn a list of names into accounts and cards, and that take a card."""

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.addresses import client_address
from games.errors import Code, RefusedError
from games.identity import current_player
from lobby import limits, permissions
from lobby.classes import cards, members
from lobby.classes.finding import own_class, register_of
from lobby.classes.models import Classroom
from lobby.classes.roster import MOST_BYTES, RosterError, read_roster, told_apart
from lobby.context import site_url
from lobby.qr import qr_markup
from lobby.signing_in import sign_in_if_needed


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sign_in_if_needed
def add_pupils(request: HttpRequest, code: str) -> HttpResponse:
    """A list is read and shown first. Accounts are made only from the names that come back."""
    classroom = own_class(request, code)
    permissions.require_maker(current_player(request), "classes")
    context: dict[str, object] = {"classroom": classroom, "typed": request.POST.get("list", "")}
    try:
        if "size" in request.POST:
            return _make_accounts(request, classroom)
        if request.method == "POST":
            file = request.FILES.get("file")
            roster = read_roster(
                file.read(MOST_BYTES + 1) if file else request.POST.get("list", "")
            )
            members.require_room(classroom, len(roster.names))
            taken = list(classroom.pupils.values_list("name", flat=True))
            names = told_apart(roster.names, taken)
            context |= {"names": names, "notes": roster.notes, "size": len(taken)}
            context["numbered"] = names != roster.names
    except (RosterError, RefusedError) as error:
        context["problem"] = str(error)
        context["typed"] = context["typed"] or "\n".join(request.POST.getlist("name"))
    return render(request, "classes/add.html", context, status=400 if "problem" in context else 200)


@require_safe
@never_cache
@sign_in_if_needed
def print_cards(request: HttpRequest, code: str) -> HttpResponse:
    classroom, only = own_class(request, code), request.GET.getlist("pupil")
    printed = [
        {
            "pupil": pupil,
            "password": cards.password_of(pupil.card),
            # After the #, which a browser does not send, so that it reaches no log.
            "qr": qr_markup(f"{site_url(request)}/card/#{cards.token_of(pupil)}"),
        }
        for pupil in register_of(classroom)
        if pupil.managed and (not only or str(pupil.pk) in only)
    ]
    return render(request, "classes/cards.html", {"classroom": classroom, "cards": printed})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@sensitive_post_parameters()
def use_card(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classes/card.html")
    limits.CARDS.spend(client_address(request))
    pupil = cards.holder_of(request.POST.get("token", ""))
    if pupil is None or pupil.player.user is None:
        return render(request, "classes/card.html", {"refused": True}, status=403)
    if request.user.is_authenticated:
        logout(request)
    onward = pupil.classroom.get_absolute_url()
    response: HttpResponse = perform_login(request, pupil.player.user, redirect_url=onward)
    return response


def _make_accounts(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    size = request.POST["size"]
    limits.ENROLMENTS.spend(classroom.teacher_id)
    try:
        members.add_pupils(
            classroom,
            request.POST.getlist("name"),
            int(size) if size.isdecimal() and len(size) < 9 else -1,
        )
    except RefusedError as refusal:
        if refusal.code != Code.STALE_GAME:
            raise
        messages.warning(
            request, f"{refusal.message} These are its cards now: add anybody who is missing."
        )
    return redirect(f"{classroom.get_absolute_url()}cards/")
