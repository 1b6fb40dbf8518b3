"""Offers, presence, chat and the invitation."""

import re

from playwright.sync_api import expect

from tests.browser.room_page import RoomPage
from tests.support.waiting import eventually

CLOCK = {"clock": {"initial": 180, "increment": 2}}


def test_a_draw_offer_survives_a_reload_and_can_be_withdrawn_declined_or_accepted(duel):
    ada, robin = duel("44")
    ada.press("Offer draw")
    robin.until(lambda state: state["offers"]["draw"] == [0])
    ada.page.reload()
    ada.live().press("Withdraw")
    robin.until(lambda state: not state["offers"]["draw"])

    assert robin.ask("draw") is None
    expect(ada.spoken).to_contain_text("Robin offers a draw")
    ada.press("Decline")
    robin.expect("snapshot", lambda state: not state["offers"]["draw"])

    ada.play("3")
    robin.until_ply(3)
    assert robin.ask("draw") is None
    ada.press("Accept")
    ada.reads("Draw")


def test_an_accepted_takeback_returns_the_board_the_turn_and_the_clock(duel):
    ada, robin = duel("443", room=CLOCK)
    ada.press("Take back")
    robin.until(lambda state: state["offers"]["takeback"])
    assert robin.ask("takeback") is None
    ada.shows(2)
    ada.reads("Your turn")
    clocks = robin.until(lambda state: len(state["game"]["moves"]) == 2)["game"]["clocks"]
    minutes, seconds = divmod(clocks["left"][1] // 1000, 60)
    expect(ada.page.get_by_role("timer").nth(1)).to_have_text(f"{minutes}:{seconds:02}")


def test_resigning_asks_first_and_a_declined_rematch_is_reported(duel):
    ada, robin = duel("44")
    ada.press("Resign")
    ada.confirm("Cancel")
    ada.reads("Your turn")
    ada.press("Resign")
    ada.confirm("Resign")
    ada.reads("Robin wins")
    ada.press("Rematch")
    robin.until(lambda state: state["rematch"])
    assert robin.ask("decline", offer="rematch") is None
    expect(ada.toasts).to_have_text("The rematch offer is off.")


def test_the_win_can_be_claimed_from_an_opponent_who_has_gone(site, duel):
    ada, robin = duel("44")
    robin.close()
    expect(ada.players.nth(1)).to_contain_text("Away")
    expect(ada.spoken).to_contain_text("Robin is away.")
    expect(ada.page.locator("#prompts")).to_contain_text(re.compile(r"claim the win in \d+ s"))
    site.python(f"Seat.objects.filter(room__code='{ada.code}', number=1).update(away_since=1)")
    ada.page.reload()
    ada.press("Claim the win")
    ada.reads("You win")


def test_chat_keeps_html_as_text_and_can_be_reported_muted_and_blocked(duel):
    ada, robin = duel()
    markup = "<img src=x onerror=alert(1)><b>hi</b>"
    ada.say("Good luck")
    robin.expect("chat", lambda chat: any(line["text"] == "Good luck" for line in chat["lines"]))
    assert robin.ask("chat", text=markup) is None
    expect(ada.chat).to_contain_text(markup)
    expect(ada.chat.locator("img")).to_have_count(0)

    ada.press("Report this line by Robin")
    ada.confirm("Report")
    expect(ada.toasts).to_contain_text("Reported")
    ada.press("Mute chat")
    expect(ada.chat).to_be_hidden()
    ada.press("Mute chat")
    ada.press("Block Robin")
    ada.confirm("Block")
    expect(ada.chat).not_to_contain_text("Robin")
    ada.press("Unblock")
    expect(ada.chat).to_contain_text(markup)


def test_a_spectator_names_themselves_to_chat_and_players_read_it_afterwards(duel, open_room):
    ada, robin = duel("44")
    watcher = open_room(ada.code)
    name = "<i>Sam</i> & co"
    watcher.press("Pick a nickname to chat")
    watcher.page.get_by_role("dialog").get_by_label("Nickname").fill(name)
    watcher.confirm("Save")
    expect(ada.page.locator("#watchers")).to_contain_text(name)
    watcher.say("Play 3!")
    expect(watcher.chat).to_contain_text("Play 3!")
    assert robin.ask("chat", text="Hmm") is None
    expect(ada.chat).to_contain_text("Hmm")
    expect(ada.chat).not_to_contain_text("Play 3!")
    assert robin.ask("resign") is None
    expect(ada.chat.locator(".chat-line")).to_contain_text([name, "Hmm"])


def test_a_link_takes_no_seat_and_the_host_can_cancel_the_room(visitor, open_room):
    client = visitor()
    code = client.create_room()
    host, guest = open_room(code, client), open_room(code)
    qr = host.page.get_by_alt_text("QR code")
    eventually(lambda: qr.evaluate("image => image.naturalWidth"))
    guest.press("Watch")
    expect(guest.button("Take a seat")).to_be_visible()
    assert client.snapshot(code)["status"] == "waiting"
    host.press("Cancel this room")
    expect(guest.page.get_by_role("heading", name="This room is closed")).to_be_visible()


def test_a_new_guest_who_leaves_the_page_and_comes_back_is_still_seated(visitor, open_room):
    guest = open_room(visitor().create_room(seats=["open", "me"]))
    guest.press("Join")
    guest.reads("Your turn")
    guest.page.goto("/join/")
    guest.page.go_back()
    guest.reads("Your turn")


def test_whoever_is_too_late_for_the_last_seat_is_told_and_watches(visitor, open_page):
    code = visitor().create_room()
    late = RoomPage(open_page(f"/r/{code}/", allow="409"))
    late.page.route("**/join/", lambda route: visitor().join(code) and route.continue_())
    late.press("Join")
    expect(late.toasts).to_contain_text("you are watching")
    expect(late.page.locator("#status-detail")).to_contain_text("You are watching")


def test_when_one_of_three_gives_up_the_page_says_who(visitor, open_room):
    quitter, other = visitor(), visitor()
    quitter.post("/api/me/", {"name": "Quinn"})
    code = quitter.create_room("5x5k3p3", ["me", "open", "open"])
    other.join(code)
    visitor().join(code)
    room = open_room(code, other)
    assert quitter.enter(code).ask("resign") is None
    room.reads("Quinn loses")
    expect(room.page.locator("#status-detail")).to_have_text("Quinn resigned.")


def test_anyone_can_step_back_and_return_to_the_live_position(duel):
    ada, robin = duel("445")
    ada.page.keyboard.press("ArrowLeft")
    ada.shows(2)
    ada.press("Move 1: column 4")
    robin.move("5")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    ada.shows(1)
    expect(ada.page.locator("[data-playable]")).to_have_count(0)
    ada.page.get_by_role("button", name="Back to the game").click()
    ada.shows(4)
    ada.play("6")
    expect(ada.page).not_to_have_title(re.compile("Your turn"))
