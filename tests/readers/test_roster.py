import pandas as pd
import pytest

from helpers.readers.roster import read_roster

BOTH = ["Zoë Lee", "Bo Chan"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name / Zoë Lee / Bo Chan", BOTH),
        ("STUDENT NAME;E-Mail / Zoë Lee;z@example.org /  / ; /  Bo  Chan ;b@example.org", BOTH),
        ("Statistics 101 /  / Last Name\tFirst Name\tID / Lee\tZoë\t007 / Chan\tBo\t008", BOTH),
        (
            "Surname,Name / Lee,Zoë / Surname,Name / Chan,Bo",
            BOTH,
        ),
        ("Class list / name / Zoë Lee / Bo Chan", BOTH),
        ("Name,ID,, / Zoë Lee,1,, / Bo Chan,2 / Zoë Lee,1,, / ,,,", BOTH),
        ("Name / Lee, Zoë / Chan, Bo", ["Lee, Zoë", "Chan, Bo"]),
        ("Name;Mark / Zoë Lee;1,5 / Bo Chan;2,5", BOTH),
        ("First name(s),Last name / Zoë,Lee / Bo,Chan", BOTH),
        ("Name,Stats 101 / Student Name,ID / Zoë Lee,1 / Bo Chan,2 / Total: 2,", BOTH),
        ("Name;Vorname / Lee;Zoë / Chan;Bo", BOTH),
        ("Name;ID / Lee, Zoë;1 / Chan, Bo;2", ["Lee, Zoë", "Chan, Bo"]),
        (
            'Student,ID,SIS Login ID / Points Possible,, / "Lee, Zoë",1,zl / "Student, Test",2,x',
            ["Lee, Zoë"],
        ),
        ("Email address / z@example.org / NA", ["z@example.org", "NA"]),
    ],
)
def test_rosters_as_people_save_them(text, names, encoding, saved):
    students, _ = read_roster(saved(text, encoding=encoding))
    assert [student.name for student in students] == names


def test_every_column_is_kept_as_typed(saved):
    [student], _ = read_roster(saved("Name,ID,Note,Note,, / Al,007,a,b,c,"))
    assert student.ids == ["007"]
    assert list(student.row.values()) == ["Al", "007", "a", "b", "c"]


def test_a_workbook(tmp_path):
    table = pd.DataFrame({"Full name": BOTH, "Student number": [12345678, 2]})
    table.to_excel(tmp_path / "class.xlsx", startrow=2, startcol=1, index=False)
    assert read_roster(tmp_path / "class.xlsx")[0][0].row == {
        "Full name": "Zoë Lee",
        "Student number": "12345678",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Zoë Lee / Bo Chan", "needs a row of headings"),
        ("Name,ID", "lists no students"),
        ("Name / Al /  / al", "Rows 2 and 4 .* the same name"),
        ("Name,ID / Al,1 / Bo,1", "the same ID"),
        ("Name,ID / Lee, Al,1 / Bo,2", "Row 2 .* put it in quotes"),
        ("ID / " + " / ".join(map(str, range(2001))), "limit is 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_roster(text, message, saved):
    with pytest.raises(ValueError, match=message):
        read_roster(saved(text))
