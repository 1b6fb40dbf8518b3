"""Delivering notifications: to open pages, and by Web Push."""

import logging

import msgspec
import requests
from django.conf import settings
from django.db.models import F
from py_vapid import Vapid
from pywebpush import WebPushException, webpush

from games import timing
from lobby.notifications.inbox import in_words
from lobby.notifications.models import Notification, Subscription
from lobby.notifications.notifying import tell_pages
from lobby.notifications.subscriptions import is_allowed, site_key

logger = logging.getLogger(__name__)

RETRY_AFTER = (60, 300, 1800)
"""The seconds before each further attempt. After the last it is only in the inbox."""

_TIMEOUT = 5
_GONE = (404, 410)


def deliver_due() -> None:
    due = Notification.objects.select_related("about", "room", "challenge").order_by("deliver_at")
    while notification := due.filter(deliver_at__lte=timing.now()).first():
        # The retry is booked first, so that a worker which dies here has used up an attempt.
        tries = notification.attempts
        retry_at = timing.now() + RETRY_AFTER[tries] if tries < len(RETRY_AFTER) else None
        claimed = Notification.objects.filter(pk=notification.pk, attempts=tries)
        if not claimed.update(attempts=F("attempts") + 1, deliver_at=retry_at):
            continue
        if _deliver(notification):
            Notification.objects.filter(pk=notification.pk).update(deliver_at=None)


def _deliver(notification: Notification) -> bool:
    """False if it is worth trying again. Its tag makes a browser show a repeat only once."""
    if notification.read:
        return True
    tell_pages(notification.player_id)
    news = in_words(notification)
    tag = f"{notification.room_id or f'n{notification.pk}'}"
    message = msgspec.json.encode({"text": news["text"], "link": news["link"], "tag": tag})
    browsers = Subscription.objects.filter(player=notification.player_id, player__banned=False)
    return sum(not _push(each, message) for each in browsers) == 0


def _push(browser: Subscription, message: bytes) -> bool:
    if not is_allowed(browser.endpoint):  # The operator has since taken its service off the list.
        browser.delete()
        return True
    address = {
        "endpoint": browser.endpoint,
        "keys": {"p256dh": browser.p256dh, "auth": browser.auth},
    }
    try:
        with requests.Session() as session:
            # A redirect could lead anywhere.
            session.max_redirects = 0
            webpush(
                address,
                message,
                Vapid(site_key(), conf={"no-strict": True}),
                {"sub": settings.INAROW_PUBLIC_URL or "mailto:inarow@localhost"},
                ttl=timing.DAY,
                timeout=_TIMEOUT,
                requests_session=session,
            )
    except (WebPushException, requests.RequestException) as error:
        status = getattr(error.response, "status_code", None)
        if status in _GONE:
            browser.delete()
            return True
        # Not the error's own text, which holds the endpoint.
        logger.warning("A push failed: %s.", status or type(error).__name__)
        return status is not None and status < 500 and status != 429
    return True
