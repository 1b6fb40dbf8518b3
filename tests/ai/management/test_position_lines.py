import pytest
from django.core.management import call_command

from ai.management.position_lines import PositionCommand
from games.rules import format_moves


class Echo(PositionCommand):
    def answer(self, position, options):
        return format_moves(position.variant, position.moves)


@pytest.fixture
def run(tmp_path, capsys):
    def run_(text, *arguments, encoding="utf-8"):
        (source := tmp_path / "positions.txt").write_bytes(text.encode(encoding))
        status = 0
        try:
            call_command(Echo(), *arguments, str(source))
        except SystemExit as stop:
            status = stop.code
        output = capsys.readouterr()
        return status, output.out.split(), output.err.splitlines()

    return run_


def test_an_ordinary_file_reads_like_a_clean_one_and_its_title_is_named(run):
    grid = ". . . . . . .\r\n" * 5 + ". . . X . . .\r\n"
    text = f"Club openings\r\n\r\n# week 1\r\nD D E C \r\n{grid}"
    note = "Note on line 1: Skipped 'Club openings' as a title."
    assert run(text, encoding="utf-16") == (0, ["4453", "4"], [note])


def test_columns_from_zero_are_refused_with_the_switch_that_reads_them(run):
    status, answers, [message] = run("44\n3340\n")
    assert (status, answers) == (1, ["44"])
    assert message.startswith("Line 2: Move 4:")
    assert "--from-zero" in message
    assert run("44\n3340\n", "--from-zero") == (0, ["55", "4451"], [])


def test_scores_after_the_moves_are_ignored_with_one_note(run):
    note = "Note on line 1: Read as MOVES SCORE. Scores here and below are ignored."
    assert run("13712 3\n4453 -2\n") == (0, ["13712", "4453"], [note])
