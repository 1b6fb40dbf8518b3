"""The other tests count on each visitor being a stranger."""


def test_a_device_that_is_lent_again_remembers_nothing_of_its_last_visitor(devices, site):
    stored = "[document.cookie, localStorage.length, sessionStorage.length, navigator.onLine]"
    errors = []
    with devices.lend(site.url, {}, errors.append) as first:
        (page := first.new_page()).goto("/livez")
        page.evaluate("document.cookie = 'a=1'; localStorage.a = sessionStorage.a = 1")
        first.set_offline(True)
        assert page.evaluate(stored) == ["a=1", 1, 1, False]
    with devices.lend(site.url, {}, errors.append) as second:
        assert (second is first, page.is_closed()) == (True, True)
        (page := second.new_page()).goto("/livez")
        assert page.evaluate(stored) == ["", 0, 0, True]
