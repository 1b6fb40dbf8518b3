import re
from functools import partial

from playwright.sync_api import expect

from ai.training.stock import shipped_puzzles
from tests.browser.room_page import RoomPage


def open_puzzle(page, act):
    """The puzzle that the page is given once `act` is done, looked up by its position."""
    with page.expect_response("**/api/puzzles/") as answer:
        act()
    start = "".join(answer.value.json()["attempt"]["start"])
    return next(each for each in shipped_puzzles().values() if each.pos == start)


def wrong_move(puzzle):
    return next(move for move in puzzle.position.legal_moves() if move != puzzle.solution[0])


def solve(page, solution):
    for move in solution[::2]:
        RoomPage(page).play(move)


def test_the_trainer_judges_hints_and_goes_on(open_page, check_accessibility):
    page = open_page(None)
    puzzle, task = open_puzzle(page, lambda: page.goto("/puzzles/")), page.locator("#task")
    solve(page, puzzle.solution)
    expect(task).to_contain_text("Solved!")
    expect(page.locator("#tally")).to_contain_text("+")
    check_accessibility(page)

    puzzle = open_puzzle(page, lambda: page.get_by_label("Theme").select_option("fork"))
    RoomPage(page).play(wrong_move(puzzle))
    expect(task).to_contain_text("Not that one")
    task.get_by_role("button", name="Hint").click()
    expect(task).to_contain_text("two threats at once")
    check_accessibility(page)
    task.get_by_role("button", name="Solution").click()
    expect(task.get_by_role("button", name="Next puzzle")).to_be_visible()


def test_the_daily_result_is_shared_without_a_move_in_it(open_page, check_accessibility):
    permissions = ["clipboard-read", "clipboard-write"]
    page = open_page(None, phone=True, timezone_id="Pacific/Kiritimati", permissions=permissions)
    puzzle = open_puzzle(page, lambda: page.goto("/puzzles/daily/"))
    RoomPage(page).play(wrong_move(puzzle))
    solve(page, puzzle.solution)
    page.get_by_role("button", name="Share your result").click()
    day = page.evaluate("new Date().toLocaleDateString('sv')")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared == f"Inarow daily puzzle, {day}\n🟥🟩\n{page.url}"
    check_accessibility(page)
    page.goto("/")
    expect(page.locator("#today-daily")).to_contain_text("Your streak is 1 day.")


def test_a_rush_moves_on_by_itself_and_ends(open_page, check_accessibility):
    page = open_page("/puzzles/rush/")
    expect(start := page.get_by_role("button", name="Start")).to_be_visible()
    puzzle = open_puzzle(page, start.click)
    puzzle = open_puzzle(page, lambda: solve(page, puzzle.solution))
    check_accessibility(page)
    for _ in range(2):
        puzzle = open_puzzle(page, partial(RoomPage(page).play, wrong_move(puzzle)))
    RoomPage(page).play(wrong_move(puzzle))
    expect(page.locator("#task")).to_contain_text("You solved 1")


def test_a_lesson_is_done_on_the_board_and_remembered(open_page, check_accessibility):
    page = open_page("/course/forks/", phone=True)
    solve(page, "426")
    page.get_by_role("button", name="Next exercise").click()
    expect(page.locator("#task")).to_contain_text("Stop it")
    RoomPage(page).play("2")
    expect(page.locator("#task").get_by_role("link")).to_contain_text("The centre")
    check_accessibility(page)
    page.goto("/course/")
    expect(page.get_by_role("link", name=re.compile("Done Forks"))).to_be_visible()
    check_accessibility(page)


def test_beating_a_rung_offers_the_next(site, visitor, open_page, open_room, check_accessibility):
    site.wait_for_engines()
    page = open_page("/ladder/", ada := visitor())
    check_accessibility(page)
    room = open_room(ada.create_room(seats=["me", "ladder:3"], moves="445566"), ada)
    room.play("7")
    room.press("Play rung 4")
    expect(room.players.nth(1)).to_contain_text("Rivet (rung 4)")
    expect(room.players.locator(".face")).to_be_visible()


def test_a_review_shows_why_on_the_board(site, open_page):
    site.wait_for_engines()
    page = open_page("/analysis/review/?pos=4455326")
    expect(page.locator("#coach")).to_contain_text("This allows a fork")
    expect(page.locator("#board .board-mark.highlight")).to_have_count(3)
    page.get_by_role("button", name="Show why").click()
    RoomPage(page).shows(5)
