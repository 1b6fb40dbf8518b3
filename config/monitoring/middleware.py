import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from config.monitoring.metrics import REQUEST_SECONDS, metrics
from config.monitoring.probes import healthz, livez, readyz

logger = logging.getLogger("config.requests")

SLOW_SECONDS = 5

_ROUTES: dict[str, Callable[[HttpRequest], HttpResponse]] = {
    "/healthz": healthz,
    "/livez": livez,
    "/metrics": metrics,
    "/readyz": readyz,
}


class MonitoringMiddleware:
    """Times requests, and answers monitors.

    Those call a server by its bare address over plain HTTP, so they are answered before the host
    is checked or a redirect to HTTPS is sent.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if view := _ROUTES.get(request.path.removesuffix("/")):
            return view(request)
        started = time.perf_counter()
        response = self.get_response(request)
        seconds = time.perf_counter() - started
        REQUEST_SECONDS.labels(f"{response.status_code // 100}xx").observe(seconds)
        logger.log(
            logging.WARNING if seconds > SLOW_SECONDS else logging.DEBUG,
            "%s %s %s answered %d in %.0f ms",
            request.META.get("REMOTE_ADDR"),
            request.method,
            # Log the route and not the path, which can hold a room's code or a reset key.
            f"/{request.resolver_match.route}" if request.resolver_match else "-",
            response.status_code,
            seconds * 1000,
        )
        return response
