"""Browser contexts, lent to one test after another.

A new one opens a window and fetches every file again, which is a third of what a page costs.
"""

from contextlib import contextmanager, suppress

from playwright.sync_api import Error

from tests.support.waiting import PATIENCE

# The most recently returned are kept, since each has a process.
MOST_SPARE = 6


class Devices:
    def __init__(self, browser):
        self._browser = browser
        self._spare = []

    @contextmanager
    def lend(self, url, options, on_error, *, cached=True):
        """A context with no trace of earlier visitors, except for the files that they fetched."""
        options = {"base_url": url, **options}
        alike = [each for each in self._spare if cached and each.options == options]
        if alike:
            self._spare.remove(device := alike[-1])
        else:
            device = _Device(self._browser, options)
        device.on_error = on_error
        yield device.context
        if device.close_pages():
            device.forget()
            self._spare.append(device)
        if len(self._spare) > MOST_SPARE:
            self._spare.pop(0).context.close()


class _Device:
    def __init__(self, browser, options):
        self.options, self.on_error = options, None
        self.context = context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on(
            "weberror", lambda event: self.on_error(event.error.stack or event.error.message)
        )
        context.on(
            "console",
            lambda line: (
                line.type == "error" and self.on_error(f"{line.text} {line.location['url']}")
            ),
        )
        # A blank tab keeps the window open.
        self._blank = context.new_page()
        self._devtools = context.new_cdp_session(self._blank)

    def close_pages(self):
        """Returns whether they all closed."""
        # Chromium can lose a request to close a page that is beginning to navigate, and Playwright
        # would wait for ever. This way of closing does not wait, and can be tried again.
        for page in self.context.pages * 3:
            if page is not self._blank and not page.is_closed():
                with suppress(Error), page.expect_event("close", timeout=2000):
                    page.close(run_before_unload=True)
        return self.context.pages == [self._blank]

    def forget(self):
        self.context.set_offline(False)
        self.context.clear_cookies()
        stored = {"origin": self.options["base_url"], "storageTypes": "all"}
        self._devtools.send("Storage.clearDataForOrigin", stored)
