"""How an answer is written into a notebook's outputs, and read back. Nothing here runs any code."""

import hashlib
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
    cell: str = ""  # the digest of the code that made it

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
    edited: frozenset[str]  # the problems whose cells have changed since they were run

    @property
    def answered(self) -> float | None:
        """When an answer was last recorded. A blank cell that was run is no answer."""
        return max((each.time for each in self.latest().values() if each.answers), default=None)

    def latest(self) -> dict[str, Record]:
        """Return the last record of each problem that was made on this handout."""
        return {each.problem: each for each in self.records if each.handout == self.handout}


def digest(source: str) -> str:
    """Return a short code for a cell's text, but for its spacing."""
    return hashlib.sha256("".join(source.split()).encode(errors="replace")).hexdigest()[:8]


def read(data: bytes) -> Saved:
    """Read a notebook's file, which may have been damaged or tampered with."""
    try:
        notebook = json.loads(data)
        sources = ["".join(cell.get("source", "")) for cell in notebook["cells"]]
        made = [
            (record, digest(source))
            for cell, source in zip(notebook["cells"], sources, strict=True)
            for record in _records(cell)
        ]
        made.sort(key=lambda each: each[0].time)
        found = [record for record, _ in made]
        ours = notebook.get("metadata", {}).get("bayes_at_bat", {})
        places = [*sources, *(each.handout for each in found), str(ours.get("handout"))]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is damaged, or is not a notebook") from None
    for each in found:
        check_version(each.version, "it")
    code = next((match[0] for text in places if (match := CODE.search(text))), "")
    is_current = {record.problem: record.cell in ("", now) for record, now in made}
    return Saved(
        code,
        str(ours.get("student", "")),
        found,
        frozenset(text.partition("\n\n")[0] for text in sources),
        frozenset(problem for problem, current in is_current.items() if not current),
    )


def _records(cell: Any) -> Iterator[Record]:
    for output in cell.get("outputs", []):
        text = "".join(output.get("data", {}).get("text/plain", ""))
        if text.startswith(MARK):
            try:
                found = json.loads(text.removeprefix(MARK))
                names = str(found["handout"]), str(found["problem"])
                yield Record(
                    found["version"],
                    *names,
                    dict(found["answers"]),
                    float(found["time"]),
                    str(found["cell"]),
                )
            except (ValueError, LookupError, TypeError, OverflowError):
                continue  # it is then reported as not recorded
