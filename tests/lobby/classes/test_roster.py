import pytest

from lobby.classes.roster import MOST_BYTES, RosterError, read_roster, told_apart

NAMES = ["Zoë Müller", "José O’Neil", "Li Wei"]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Müller\nJosé O’Neil\nLi Wei",
        "Name\r\n\r\n  Zoë  Müller \r\nJosé\xa0O’Neil\r\n\r\nLi Wei\r\n",
        "Zoe\u0308 Mu\u0308ller\rJosé O’Neil\rLi Wei",
        "Zoë\tMüller\nJosé\tO’Neil\n\t\nLi\tWei",
        "Zoë,Müller\nJosé, O’Neil\n,\nLi,Wei",
        "sep=;\nSurname;First name\nMüller;Zoë\nO’Neil;José\nWei;Li",
        'Class 5B,,\n"Student ID","Last Name","First Name",Email\n'
        "1,Müller,Zoë,z@a.test\n2,O’Neil,José,\n3,Wei,Li,",
        "Name;Vorname;Klasse\nMüller;Zoë;5b\nO’Neil;José;5b\nWei;Li;5b",
        "1. Zoë Müller\n2) José O’Neil\n- Li Wei",
        "1|Zoë Müller|F|2015-03-02\n2|José O’Neil|M|2015-04-02\n3|Li Wei|M|2015-05-02",
        "Pupil’s name\tYear\nZoë Müller\t5\nJosé O’Neil\t5\nLi Wei\t5",
        "Zoë Müller, José O’Neil, Li Wei",
    ],
)
def test_a_register_reads_the_same_however_it_is_laid_out(text):
    assert read_roster(text).names == NAMES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_and_however_it_was_saved(encoding):
    assert read_roster("\r\n".join(["Name", *NAMES]).encode(encoding)).names == NAMES


def test_a_name_is_never_taken_for_a_heading_or_dropped_in_silence():
    assert read_roster("Christian\nSur\n李\nAda").names == ["Christian", "Sur", "李", "Ada"]
    assert read_roster('"Müller, Zoë"\n"Wei, Li"').names == ["Müller, Zoë", "Wei, Li"]
    assert read_roster("Name,Year\nAda,5\n,6").notes == [
        "“Name, Year” was taken for a heading.",
        "“6” has no name in it, and was left out.",
        "Only the columns with names were read.",
    ]


def test_two_pupils_with_one_name_are_both_kept():
    assert told_apart(["Ada", "ada", "Li"], ["Ada"]) == ["Ada (2)", "ada (3)", "Li"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (b"PK\x03\x04...", "Save it as CSV"),
        (b"\xff\xfeA", "cut short"),
        (b"", "No names"),
        ("\n ,\n", "No names"),
        ("x" * 56, "longer than 55"),
        ('"' + "x\n" * 30_000, "longer than 55"),
        (b"x" * (MOST_BYTES + 1), "larger than 64,000"),
    ],
    ids=range(7),
)
def test_what_is_no_list_is_refused_with_the_cause(source, words):
    with pytest.raises(RosterError, match=words):
        read_roster(source)
