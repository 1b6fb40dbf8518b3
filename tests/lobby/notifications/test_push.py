"""Web Push, against a stand-in service on this machine."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, HTTPServer

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02

from games.clock import Clock
from lobby.accounts.passwords import reset_by_staff
from lobby.classes.models import Pupil
from lobby.notifications.models import Notification, Subscription
from lobby.notifications.pushing import deliver_due
from lobby.notifications.subscriptions import is_allowed, public_key
from tests.support.accounts import sign_in
from tests.support.clients import PASSWORD
from tests.support.events import Person
from tests.support.rooms import new_room
from tests.support.sites import Site
from tests.support.waiting import eventually

KEY, AUTH = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
POINT = KEY.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {"p256dh": urlsafe_b64encode(POINT).decode(), "auth": urlsafe_b64encode(AUTH).decode()}


class Service(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(http_ece.decrypt(body, private_key=KEY, auth_secret=AUTH))
        self.server.pushes.append((self.headers["Authorization"], message))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def service(settings):
    with HTTPServer(("127.0.0.1", 0), Service) as server:
        server.pushes, server.status = [], 201
        server.origin = f"http://127.0.0.1:{server.server_port}"
        server.address = {"endpoint": f"{server.origin}/browser", "keys": KEYS}
        settings.INAROW_PUSH_SERVICES = [server.origin]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def ada(service, member, time):
    """Subscribed, and with a turn to be told of."""
    person = Person(player := member("Ada"))
    assert person.post("/api/inbox/push/", **service.address) == {"on": True}
    new_room(player, member("Bo"), clock=Clock(days=3))
    return person


def test_a_push_is_encrypted_for_the_browser_and_signed_by_the_site(ada, service):
    deliver_due()
    deliver_due()
    [(signature, message)] = service.pushes
    assert message["text"] == "It is your turn against Bo in Connect Four."
    assert Vapid02.verify(signature)
    assert signature.endswith(f"k={public_key()}")
    claims = json.loads(urlsafe_b64decode(signature.split(".")[1] + "=="))
    assert claims["aud"] == service.origin


@pytest.mark.parametrize(
    ("status", "tries", "kept"), [(410, 1, False), (404, 1, False), (503, 4, True), (307, 1, True)]
)
def test_failures_are_retried_a_few_times_and_the_expired_are_dropped(
    ada, service, time, status, tries, kept
):
    service.status = status
    for _ in range(6):
        deliver_due()
        time.passes(3600)
    assert (len(service.pushes), Subscription.objects.exists()) == (tries, kept)
    assert Notification.objects.get(kind="turn").deliver_at is None


def test_signing_out_stops_this_browsers_pushes(ada):
    ada.client.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_new_password_stops_the_pushes_of_the_browsers_that_it_signs_out(ada, service):
    user = ada.player.user
    reset_by_staff(user, PASSWORD)
    assert not Subscription.objects.exists()
    here, elsewhere = Person(), Person()
    for person, path in ((here, "/here"), (elsewhere, "/elsewhere")):
        sign_in(person.client, user.username)
        person.post("/api/inbox/push/", **service.address | {"endpoint": service.origin + path})
    assert Subscription.objects.count() == 2
    form = {"oldpassword": PASSWORD, "password1": PASSWORD[::-1], "password2": PASSWORD[::-1]}
    here.client.post("/accounts/password/change/", form)
    assert Subscription.objects.get().endpoint.endswith("/here")


def test_a_lost_card_stops_its_pushes_when_it_is_reissued(member, service):
    code = (teacher := Person(member())).found_class("Ada Lovelace")
    pupil = Pupil.objects.get()
    assert Person(pupil.player).post("/api/inbox/push/", **service.address) == {"on": True}
    teacher.teach(code, "reissue", pupil=pupil.pk)
    assert not Subscription.objects.exists()


def test_a_service_that_is_not_listed_is_never_called(ada, service, settings):
    settings.INAROW_PUSH_SERVICES = []
    assert ada.post("/api/inbox/push/", **service.address)["code"] == "not_allowed"
    deliver_due()
    assert (service.pushes, Subscription.objects.count()) == ([], 0)


def test_keys_that_cannot_be_read_are_refused(ada, service):
    address = {**service.address, "keys": {**KEYS, "p256dh": "AAAA"}}
    assert ada.post("/api/inbox/push/", **address)["code"] == "bad_request"


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b_c-d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", True),
        ("https://web.push.apple.com/QGx", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQY%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://fcm.googleapis.com@example.org/x", False),
        ("https://example.org\\.push.apple.com/x", False),
        ("https://example.org/https://fcm.googleapis.com/x", False),
    ],
)
def test_only_the_browsers_own_services_pass(endpoint, allowed):
    assert is_allowed(endpoint) == allowed


@pytest.mark.waits
def test_a_real_worker_delivers_with_one_key_through_a_restart(service, tmp_path, settings):
    options = {"scaled": settings.INAROW_SCALED, "INAROW_PUSH_SERVICES": service.origin}
    with Site(tmp_path, **options) as site, site.client() as ada, site.client() as bo:
        code = ada.create_room(clock={"days": 1})
        ada.post("/api/inbox/push/", service.address).raise_for_status()
        bo.join(code)
        eventually(lambda: service.pushes)
        site.server.kill()
        site.server.start()
        bo.enter(code).send("resign")
        eventually(lambda: len(service.pushes) == 2)
        assert len({signature.split("k=")[-1] for signature, _ in service.pushes}) == 1
