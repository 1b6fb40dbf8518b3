"""On a classroom's network any Host header is accepted, so nothing may rest on it."""

import re

import pytest

from tests.support.clients import PASSWORD


@pytest.fixture(autouse=True)
def _classroom(settings):
    settings.ALLOWED_HOSTS = ["*"]
    settings.INAROW_MAIL_ENABLED = True


@pytest.mark.parametrize(
    ("public", "lan", "start"),
    [
        ("https://play.example.org", "", "https://play.example.org/"),
        ("", "http://192.0.2.5:8000", "http://192.0.2.5:8000/"),
        ("", "", "http://testserver:80/"),
    ],
)
@pytest.mark.parametrize("path", ["/accounts/password/reset/", "/accounts/email/"])
def test_mail_links_to_this_site(client, member, settings, mailoutbox, public, lan, start, path):
    settings.INAROW_PUBLIC_URL, settings.INAROW_LAN_URL = public, lan
    client.force_login(member("ada", email="ada@example.org").user)
    client.post(
        path, {"email": "ada@example.org", "action_send": ""}, headers={"Host": "other.test"}
    )
    (mail,) = mailoutbox
    (link,) = re.findall(r"http\S+", mail.body)
    assert link.startswith(f"{start}accounts/")
    assert "other.test" not in mail.body


def test_wrong_passwords_are_counted_together_under_every_host(client, member):
    member("ada", password=PASSWORD)
    for number, password in enumerate(["wrong"] * 10 + [PASSWORD]):
        form = {"login": "ada", "password": password}
        page = client.post("/accounts/login/", form, headers={"Host": f"host{number}.test"})
    assert "Too many failed" in page.text
