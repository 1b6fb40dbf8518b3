"""The manual's links lead somewhere, and its examples are true."""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.sites import INAROW

ROOT = Path(__file__).resolve().parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = ROOT / "docs" / "commands.md"


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [
        page for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme
    ] == []


def test_the_python_example_runs():
    assert doctest.testfile(str(COMMANDS), module_relative=False) == (0, 4)


@pytest.mark.timeout(600)
def test_the_command_examples_print_what_they_show():
    examples = re.findall(
        r"^\$ echo (\S+) \| inarow (.*)\n(.*\n)", COMMANDS.read_text(), re.MULTILINE
    )
    assert len(examples) == 3
    for typed, arguments, shown in examples:
        command = [*INAROW, *arguments.split()]
        assert subprocess.check_output(command, input=typed, text=True) == shown
