import time

# Generous, because a loaded machine is slow, and only a failing test waits this long.
PATIENCE = 30


def eventually(check, seconds=PATIENCE):
    """Repeat `check` until it returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"{check} was still false after {seconds} s"
        time.sleep(0.05)
    return result
