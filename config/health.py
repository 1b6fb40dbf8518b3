from django.http import HttpRequest, HttpResponse

from games.api import json_response
from games.models import Pulse
from games.realtime.hub import hub


def healthz(request: HttpRequest) -> HttpResponse:
    """200 once this process can take games: it reaches the database and the channel layer."""
    ready = hub.healthy and Pulse.objects.exists()
    return json_response({"status": "ok" if ready else "unavailable"}, 200 if ready else 503)
