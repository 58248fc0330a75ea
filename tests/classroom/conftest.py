import csv
import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout

import pytest

from benchmarks.solving import filled_in, right_answers
from helpers import cli
from helpers.classroom.key import Key

ROSTER = """Name,ID,Section
Ann Lee,00417,A
Mary Ann Lee,00418,A
Bo Chan,00419,B
Zoë Ñandú,00420,B
"""


@pytest.fixture
def command():
    """Run the command, and return what it printed. `fails` is words of the error to expect."""

    def run(*arguments, fails=None):
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
            status = cli.main([*map(str, arguments)])
        assert status == bool(fails), err.getvalue()
        assert (fails or "") in err.getvalue()
        return out.getvalue()

    return run


@pytest.fixture
def assigned(tmp_path, command):
    """Set a class some homework. Students are then known by the first word of their names."""

    class Class:
        folder, inbox = tmp_path / "week", tmp_path / "in"
        marks = folder / "marks"

        def __init__(self, *options, roster=ROSTER, week=2):
            (tmp_path / "class.csv").write_text(roster, encoding="utf-8")
            self.inbox.mkdir(exist_ok=True)
            command(
                "assign", week, "--roster", tmp_path / "class.csv", "--out", self.folder, *options
            )
            self.of = {h.student.name.split()[0]: h for h in Key.read(self.folder).handouts}

        def handout(self, name):
            return next((self.folder / "handouts").glob(f"{self.of[name].stem}-set*.ipynb"))

        def work(self, name, changes=None):
            """Return a student's saved notebook, right but for some changes."""
            answers = right_answers(self.of[name].sheet)
            for number, changed in (changes or {}).items():
                answers[number] |= changed
            return json.dumps(filled_in(self.handout(name), answers))

        def hand_in(self, path, text):
            (self.inbox / path).parent.mkdir(exist_ok=True)
            (self.inbox / path).write_bytes(text if isinstance(text, bytes) else text.encode())

        def grade(self, *options, source=None):
            self.said = command("grade", self.folder, source or self.inbox, *options)
            with (self.marks / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
                rows = [
                    {re.sub(r"^(set \d+|problem) ", "", k): v for k, v in row.items()}
                    for row in csv.DictReader(file)
                ]
            return {row["Name"].split()[0]: row for row in rows}

        def page(self, name):
            name = f"feedback/{self.of[name].stem}" if name in self.of else name
            return (self.marks / f"{name}.html").read_text(encoding="utf-8")

    return Class
