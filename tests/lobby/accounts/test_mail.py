"""Every way of sending mail, against a mail server that works, refuses or is down."""

import re

import pytest
from allauth.account.models import EmailAddress

from lobby.accounts.models import User
from tests.support.accounts import sign_up

OLD, NEW = "old@example.org", "new@example.org"
SENDERS = {
    "change": ("/accounts/email/", {"action_add": "", "email": NEW}),
    "confirm": ("/accounts/email/", {"action_send": "", "email": OLD}),
    "reset": ("/accounts/password/reset/", {"email": OLD}),
}


@pytest.fixture(autouse=True)
def _signed_up(db, client):
    sign_up(client, "ada", email=OLD)


def addresses():
    """The account's own, and all that it has."""
    return User.objects.get().email, sorted(EmailAddress.objects.values_list("email", flat=True))


@pytest.mark.parametrize("fault", ["down", "hangs up", "RCPT", "DATA"])
@pytest.mark.parametrize("sender", SENDERS)
def test_mail_that_cannot_go_changes_nothing_and_can_be_tried_again(
    client, smtp, caplog, sender, fault
):
    if fault != "down":
        smtp.start(fault)
    path, form = SENDERS[sender]
    page = client.post(path, form, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, path)
    assert "could not be sent" in page.text
    assert "email sent" not in page.text
    assert addresses() == (OLD, [OLD])
    assert "Check EMAIL_URL" in caplog.text

    smtp.start()
    assert "could not be sent" not in client.post(path, form, follow=True).text
    (mail,) = smtp.mails
    assert f"To: {form['email']}" in mail


def test_an_unconfirmed_address_is_replaced_at_once(client, smtp):
    smtp.start()
    client.post(*SENDERS["change"])
    assert addresses() == (NEW, [NEW])


def test_a_confirmed_address_lasts_until_the_new_one_is_confirmed(client, smtp):
    smtp.start()
    EmailAddress.objects.update(verified=True)
    assert "Cancel the change" in client.post(*SENDERS["change"], follow=True).text
    assert addresses() == (OLD, [NEW, OLD])
    client.post(re.search(r"/accounts/confirm-email/\S+", smtp.mails[0])[0])
    assert addresses() == (NEW, [NEW])


def test_a_stranger_is_not_mailed_and_the_page_does_not_give_that_away(client, smtp):
    smtp.start()
    pages = [client.post("/accounts/password/reset/", {"email": each}).url for each in (NEW, OLD)]
    assert pages[0] == pages[1]
    assert [OLD in mail for mail in smtp.mails] == [True]


@pytest.mark.parametrize("verified", [False, True])
def test_without_mail_an_address_is_saved_and_none_is_promised(client, mailoutbox, verified):
    EmailAddress.objects.update(verified=verified)
    assert "not set up to send" in str(
        *client.post(*SENDERS["confirm"], follow=True).context["messages"]
    )
    page = client.post(*SENDERS["change"], follow=True).text
    assert "has been saved" in page
    assert not re.search(r"email sent|action_send|confirm|\sstyle=", page)
    assert (addresses(), mailoutbox) == ((NEW, [NEW]), [])
