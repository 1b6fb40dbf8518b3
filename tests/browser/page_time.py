"""Controlling a page's sense of time.

Playwright's `clock` also takes over timers. A jump then looks to a socket like a silent server, and
a pause stops it from reconnecting.
"""

from contextlib import contextmanager


@contextmanager
def time_standing_still(page):
    """What the page measures stands still, while its timers go on."""
    page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
    yield
    page.evaluate("() => { delete performance.now; }")


def skip_ahead(page, seconds):
    page.evaluate(
        """(ms) => {
            const now = performance.now.bind(performance);
            performance.now = () => now() + ms;
        }""",
        seconds * 1000,
    )
