import re
import subprocess
import sys

from tests.support.sites import CHECKOUT


def test_damaged_input_is_read_or_refused_by_every_reader():
    """In a process of its own, which can be capped."""
    command = [sys.executable, "-m", "tests.support.fuzzing", "300"]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    read, refused, _ = map(int, re.findall(r"\d+", done.stdout))
    assert min(read, refused) > 300, "the damage is too heavy or too light to test much"
