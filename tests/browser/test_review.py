from playwright.sync_api import expect

from tests.browser.room_page import RoomPage
from tests.support.clients import play


def test_from_a_finished_game_to_its_turning_point_and_a_second_try(
    site, visitor, open_room, check_accessibility
):
    site.wait_for_engines()
    ada = visitor()
    code = ada.create_room("tictactoe", ["me", "me"])
    play([ada.enter(code)], ["a1", "b2", "c3", "a3", "c1", "b1", "c2"])
    review = open_room(code, ada)
    page, coach = review.page, review.page.locator("#coach")
    page.get_by_role("link", name="Review").click()

    expect(coach).to_contain_text("Move 4 · The turning point")
    expect(review.players.nth(1)).to_contain_text("75% accuracy")
    expect(review.button("Move 4: a3, mistake")).to_be_visible()
    expect(page.get_by_role("img", name="swings at move 4 by Player 2")).to_be_visible()
    check_accessibility(page)

    review.press("Try it again")
    review.play("c1")
    expect(coach).to_contain_text("Square c1 loses in 2")
    check_accessibility(page)
    review.press("Try another")
    review.play("b1")
    expect(coach).to_contain_text("That’s it!")

    review.press("Back to the game")
    review.press("Show the better line")
    coach.get_by_role("button", name="Better line, move 3").click()
    review.shows(6)
    page.keyboard.press("End")
    expect(coach).to_contain_text("The winning move")


def test_a_three_player_review_says_what_it_assumes(site, open_page, check_accessibility):
    site.wait_for_engines()
    review = RoomPage(open_page("/analysis/review/?variant=4x4k3p3&pos=b2a1d4b3a2d3b4", phone=True))
    expect(review.page.locator("#assumption")).to_contain_text("their own win")
    expect(review.players).to_have_count(3)
    review.page.get_by_text("What the marks mean").click()
    check_accessibility(review.page)
