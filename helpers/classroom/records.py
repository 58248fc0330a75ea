"""How an answer is written into a notebook's outputs, and read back. Nothing here runs any code."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from helpers.classroom.problems import check_version

MARK = "bayes-at-bat answer: "  # begins the plain text of an answer cell's output
CODE = re.compile(r"\bset(\d{1,2})-[0-9a-f]{10}\b")  # names one student's handout


@dataclass(frozen=True)
class Record:
    """The answers to one problem, or one written answer, as a student's notebook recorded them."""

    version: int
    handout: str
    problem: str
    answers: dict[str, Any]
    time: float

    def line(self) -> str:
        """Return the text that is stored."""
        return MARK + json.dumps(vars(self))


@dataclass(frozen=True)
class Saved:
    """What a saved notebook holds."""

    handout: str  # its code, or "" if it has none
    name: str  # of the student for whom it was written, if it says
    records: list[Record]  # in the order in which they were made
    openings: frozenset[str]  # the code cells, as far as their first empty lines

    def latest(self) -> dict[str, Record]:
        """Return the last record of each problem that was made on this handout."""
        return {each.problem: each for each in self.records if each.handout == self.handout}


def read(data: bytes) -> Saved:
    """Read a notebook's file, which may have been damaged or tampered with."""
    try:
        notebook = json.loads(data)
        sources = ["".join(cell.get("source", "")) for cell in notebook["cells"]]
        found = [*_records(notebook["cells"])]
        ours = notebook.get("metadata", {}).get("bayes_at_bat", {})
        places = [*sources, *(each.handout for each in found), str(ours.get("handout"))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a notebook") from None
    for each in found:
        check_version(each.version, "it")
    code = next((match[0] for text in places if (match := CODE.search(text))), "")
    found.sort(key=lambda each: each.time)
    return Saved(
        code,
        str(ours.get("student", "")),
        found,
        frozenset(text.partition("\n\n")[0] for text in sources),
    )


def _records(cells: list[Any]) -> Iterator[Record]:
    for output in (output for cell in cells for output in cell.get("outputs", [])):
        text = "".join(output.get("data", {}).get("text/plain", ""))
        if text.startswith(MARK):
            try:
                found = json.loads(text.removeprefix(MARK))
                names = str(found["handout"]), str(found["problem"])
                yield Record(found["version"], *names, dict(found["answers"]), float(found["time"]))
            except (ValueError, LookupError, TypeError, OverflowError):
                continue  # it is then reported as not recorded
