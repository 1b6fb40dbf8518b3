"""Take the README's screenshots from a real site: python -m docs.screenshots.make"""

import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser.room_page import RoomPage
from tests.support.clients import Client, play
from tests.support.programs import require_program
from tests.support.sites import Site

HERE = Path(__file__).parent


def visit(browser: Browser, client: Client, path: str, theme: str = "light") -> Page:
    context = browser.new_context(
        viewport={"width": 1280, "height": 800},
        color_scheme="dark" if theme == "dark" else "light",
        reduced_motion="reduce",
    )
    cookies = client.cookies.items()
    context.add_cookies([{"name": n, "value": v, "url": client.url} for n, v in cookies])
    page = context.new_page()
    page.goto(client.url + path)
    return page


def save(page: Page, name: str) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(2500)
    page.screenshot(path=HERE / f"{name}.png")
    page.context.close()


def thinking(browser: Browser, client: Client) -> None:
    code = client.create_room("connect4", ["me", "impossible"], moves="3433345133")
    room = RoomPage(visit(browser, client, f"/r/{code}/")).live()
    room.page.get_by_role("switch", name="Show AI thinking").check()
    save(room.page, "thinking")


def review(browser: Browser, client: Client) -> None:
    code = client.create_room("connect4", ["me", "me"])
    play([client.enter(code)], "343334513354452151114222")
    page = visit(browser, client, f"/r/{code}/1/review/", "dark")
    expect(page.locator("#coach")).to_contain_text("turning point", timeout=60_000)
    save(page, "review")


def explorer(browser: Browser, client: Client) -> None:
    path = "/explorer/?variant=tictactoe&pos=a1b2c3a3&algorithm=alphabeta"
    save(visit(browser, client, path), "explorer")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        site.wait_for_engines()
        chromium = driver.chromium.launch(
            executable_path=require_program("chromium", "chromium-headless-shell")
        )
        with site.client() as guest:
            guest.post("/api/me/", {"name": "Guest"})
            for scene in (thinking, review, explorer):
                scene(chromium, guest)
