from django.http import HttpRequest, HttpResponse

from ai.engines.catalog import HARD_DEPTHS, engine_menu
from ai.play.readiness import readiness
from games.api import api, json_response
from games.rules import Variant


@api("GET")
def engines(request: HttpRequest) -> HttpResponse:
    variant = Variant.parse(request.GET.get("variant", "connect4"))
    return json_response({"engines": engine_menu(variant), "hard_depths": list(HARD_DEPTHS)})


@api("GET")
def status(request: HttpRequest) -> HttpResponse:
    return json_response(readiness())
