"""What makes the site an app that can be installed."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

_OFFLINE_FILES = (
    *("css/tokens.css", "css/base.css", "css/controls.css", "css/surfaces.css", "js/theme.js"),
    *("fonts/figtree.woff2", "fonts/bricolage-grotesque.woff2", "img/logo.svg"),
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"img/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "id": "/",
        "name": "Inarow",
        "short_name": "Inarow",
        "description": "Play, watch and learn Connect Four, tic-tac-toe and gomoku.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#3552b0",
        "theme_color": "#3552b0",
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, to be in charge of every page. It changes whenever what it keeps does."""
    kept = {"page": _offline_page(), "files": list(map(static, _OFFLINE_FILES))}
    kept["icon"] = static("img/icon-192.png")
    script = json.dumps(static("js/service-worker.js"))
    source = f"self.KEPT = {json.dumps(kept)};\nimportScripts({script});\n"
    return HttpResponse(source, "text/javascript; charset=utf-8")


def _offline_page() -> str:
    """Drawn for no visitor, so that it can hold nothing of one."""
    return render_to_string("notifications/offline.html")
