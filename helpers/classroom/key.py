"""The instructor's key: who is in the class, and each student's problems with their answers.

Marking needs nothing else, so a later release marks an old assignment as it was set.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from helpers.classroom.catalogue import Sheet
from helpers.classroom.problems import VERSION, Problem, check_version
from helpers.readers.roster import Student

FILE = "key.json"


@dataclass(frozen=True)
class Handout:
    """One student's assignment."""

    code: str
    stem: str  # of the names of his or her files
    student: Student
    sheet: Sheet


@dataclass(frozen=True)
class Key:
    """A week's assignment for a class."""

    week: int
    handouts: list[Handout]

    def to_bytes(self) -> bytes:
        """Return the key's file."""
        handouts = [
            vars(each)
            | {
                "student": asdict(each.student),
                "sheet": {number: problem.stored() for number, problem in each.sheet.items()},
            }
            for each in self.handouts
        ]
        return json.dumps({"version": VERSION, "week": self.week, "handouts": handouts}).encode()

    @classmethod
    def read(cls, folder: Path) -> "Key":
        """Read the key in an assignment's folder."""
        path = folder / FILE
        if not path.is_file():
            raise ValueError(
                f"There is no {path}. Name the folder that you gave to assign's --out."
            )
        damaged = ValueError(f"{path} is damaged. Put back a copy: nothing else can replace it.")
        try:
            stored = json.loads(path.read_bytes())
            version = stored["version"]
        except (ValueError, LookupError, TypeError):
            raise damaged from None
        check_version(version, str(path))
        try:
            handouts = [
                Handout(
                    each["code"],
                    each["stem"],
                    Student(**each["student"]),
                    {number: Problem.restore(problem) for number, problem in each["sheet"].items()},
                )
                for each in stored["handouts"]
            ]
            return cls(stored["week"], handouts)
        except (LookupError, TypeError, AttributeError):
            raise damaged from None
