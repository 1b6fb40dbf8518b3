"""A real Chromium on the shared `site`. Playwright's event loop needs a pytest run of its own."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import Devices
from tests.browser.room_page import RoomPage
from tests.support.clients import play
from tests.support.programs import require_program, skip_or_fail
from tests.support.waiting import PATIENCE

AXE = Path(__file__).resolve().parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Chromium draws its own toolbar for each new visitor, which costs more than opening the page.
TOOLBAR = (
    "InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,"
    "WebUIOmniboxPopup,WebUIReloadButton"
)
# Playwright turns these off too, but only the last --disable-features counts.
INTERFERENCE = (
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
CHROMIUM_ARGUMENTS = [
    f"--disable-features={TOOLBAR},{INTERFERENCE}",
    "--disable-gpu",
    # Pages are closed before optimising their scripts could pay.
    "--js-flags=--no-turbofan --no-maglev",
    # A name for this machine that, unlike localhost, is not a secure context.
    "--host-resolver-rules=MAP classroom.test 127.0.0.1",
    "--no-proxy-server",
]

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def browser():
    # The headless shell has no windows to draw, which saves a quarter of these tests' time.
    program = require_program(
        "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_ARGUMENTS)


@pytest.fixture(scope="session")
def devices(browser):
    return Devices(browser)


@pytest.fixture
def open_page(devices, site):
    """Opens a page as a new visitor, and fails the test on any error in that visitor's console.

    `client` lends it an API client's cookies and server. `allow` is a pattern for the errors that
    the test provokes. With `cached=False` the visitor has none of the site's files yet. Further
    options go to Playwright's `new_context`.
    """
    errors = []

    def open_(path="/", client=None, *, phone=False, allow=None, cached=True, **options):
        url = options.pop("base_url", client.url if client else site.url)
        # Installing the service worker afresh for each visitor would slow every test.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        options = {**usual, **(PHONE if phone else DESKTOP), **options}

        def note(error):
            if not (allow and re.search(allow, error)):
                errors.append(error)

        context = lent.enter_context(devices.lend(url, options, note, cached=cached))
        if client:
            cookies = client.cookies.items()
            context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    with ExitStack() as lent:
        yield open_
    assert not errors, "Errors in the browser's console:\n" + "\n".join(errors)


@pytest.fixture
def open_room(open_page):
    """Like `open_page`, for a room's code. Returns a `RoomPage` whose socket is open."""
    return lambda code, *args, **options: RoomPage(
        open_page(f"/r/{code}/", *args, **options)
    ).live()


@pytest.fixture
def duel(visitor, open_room):
    """Starts a game: Ada in the browser and in seat 0, and Robin on a bare socket."""

    def start(moves="", *, room=None, **options):
        ada, robin = visitor(), visitor()
        ada.post("/api/me/", {"name": "Ada"})
        robin.post("/api/me/", {"name": "Robin"})
        code = ada.create_room(**(room or {}))
        robin.join(code)
        page = open_room(code, ada, **options)
        sockets = [ada.enter(code), robin.enter(code)]
        play(sockets, moves)
        sockets[0].close()
        page.shows(len(moves))
        return page, sockets[1]

    return start


@pytest.fixture(scope="session")
def check_accessibility():
    """Runs axe on a page as it stands, in both themes. Also fails if the page scrolls sideways."""
    if not AXE.exists():
        skip_or_fail("axe-core is not installed (npm install)")
    source = AXE.read_text()
    audit = """async () => {
        const root = document.documentElement, before = root.dataset.theme, found = [];
        // Only colours differ between the themes.
        const runs = {light: {}, dark: {runOnly: ["color-contrast", "link-in-text-block"]}};
        for (const [theme, options] of Object.entries(runs)) {
            root.dataset.theme = theme;
            // Preloading styles would break the site's Content-Security-Policy.
            const {violations} = await axe.run(
                {...options, preload: false, resultTypes: ["violations"]});
            for (const {id, nodes} of violations) {
                found.push(...nodes.map((n) => `${theme}: ${id}: ${n.html} ${n.failureSummary}`));
            }
        }
        root.dataset.theme = before;
        if (root.scrollWidth > root.clientWidth) found.push(`${root.scrollWidth} px wide`);
        return found;
    }"""

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        violations = page.evaluate(audit)
        assert not violations, f"{page.url}\n" + "\n".join(violations)

    return check
