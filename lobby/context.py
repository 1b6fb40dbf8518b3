from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.functional import SimpleLazyObject

from games.identity import current_player
from games.models import SiteSettings

_ONLY_THIS_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def site_url(request: HttpRequest) -> str:
    """The start of a link that will work for somebody else."""
    asked = f"{request.scheme}://{request.get_host()}"
    # A teacher who opens the site as localhost still has to hand out the classroom address.
    for_others = settings.INAROW_LAN_URL if urlsplit(asked).hostname in _ONLY_THIS_MACHINE else ""
    return str(settings.INAROW_PUBLIC_URL or for_others or asked)


def page_context(request: HttpRequest) -> dict[str, object]:
    """What every template gets."""
    get_token(request)
    if not hasattr(request, "user"):  # An error page for a request that was refused early.
        return {}
    return {
        "player": current_player(request),
        "switches": SimpleLazyObject(SiteSettings.current),
        "site_url": site_url(request),
        "mail_enabled": settings.INAROW_MAIL_ENABLED,
    }
