"""The gradebook, which is ours to write and the instructor's to type in.

Each row ends with a stamp, under which we remember what we wrote in it. A cell that now holds
something else was typed, and stays. That holds even if the file is saved from an older copy.
"""

import csv
import io
import json
import math
from pathlib import Path

from helpers.base.formatting import not_a_formula
from helpers.base.writing import write_whole
from helpers.classroom import records
from helpers.classroom.catalogue import worth
from helpers.classroom.key import Handout, Key
from helpers.classroom.marking import Script
from helpers.classroom.submissions import HandedIn
from helpers.readers import headers
from helpers.readers.roster import read_rows

FILE = "gradebook.csv"
type Row = dict[str, str]


def column(problem: str) -> str:
    """Return a problem's heading. A spreadsheet would take a bare 3.10 for a number."""
    return f"problem {problem}"


class Gradebook:
    """A row for each student. `written` is our memory of the rows, which this adds to."""

    def __init__(self, folder: Path, key: Key, written: dict[str, Row]) -> None:
        self._path, self._rows, self._written = folder / FILE, dict[str, Row](), written
        self.total, self.out_of, self.status, self.notes, self.comment, self.stamp = (
            f"set {key.week} {name}"
            for name in ("total", "out of", "status", "notes", "comment", "stamp")
        )
        self._roster = [*dict.fromkeys(name for each in key.handouts for name in each.student.row)]
        self._found, self._extra = self._read({each.code for each in key.handouts})

    def enter(self, handout: Handout, handed: HandedIn, script: Script | None) -> Row:
        """Fill in a student's row, keeping what was typed in it, and return the row."""
        points = {column(name): value for name, value in worth(handout.sheet).items()}
        ours = {name: not_a_formula(handout.student.row.get(name, "")) for name in self._roster}
        ours |= dict.fromkeys(points, "")
        ours |= {column(name): f"{mark:g}" for name, mark in script.marks.items()} if script else {}
        found = self._found.get(handout.code, {})
        last = self._written.get(found.get(self.stamp, ""))

        def typed(name: str) -> str:
            cell = found.get(name, "")
            return "" if _same(cell, (last or ours).get(name, "")) else cell

        marks = {name: typed(name) or ours[name] for name in points}
        odd = [name for name, cell in marks.items() if cell and not 0 <= _number(cell) < math.inf]
        total = sum(_number(cell) for cell in marks.values() if cell)
        ours[self.total] = f"{total:g}" if any(marks.values()) and not odd else ""
        notes = [*handed.notes, *handed.asides, *(script.warnings if script else [])]
        for words, names in {
            "Not recorded, or only in part:": script.lacking if script else [],
            "The total does not yet include": [k for k in marks if script and not marks[k]],
            "There is no total, since these are not numbers:": odd,
            "Over its points:": [k for k in marks if _number(marks[k]) > points[k]],
            "Typed in place of ours:": [k for k in [*marks, self.total] if ours[k] and typed(k)],
        }.items():
            notes += [f"{words} {', '.join(names)}."] * bool(names)
        ours[self.out_of] = f"{sum(points.values()):g}"
        ours |= {self.status: handed.status, self.notes: not_a_formula(" ".join(notes))}
        ours[self.comment] = ""

        row = {name: typed(name) or cell for name, cell in ours.items()}
        # A typed cell is remembered as empty, so that it goes on differing.
        ours = {name: "" if typed(name) else cell for name, cell in ours.items()}
        row[self.stamp] = f"{handout.code}-{records.digest(json.dumps(ours))}"
        self._written[row[self.stamp]] = ours
        self._rows[handout.code] = row | {k: cell for k, cell in found.items() if k not in row}
        return self._rows[handout.code]

    def save(self) -> Path:
        """Write the gradebook, with any rows and columns that the instructor added."""
        rows, text = [*self._rows.values(), *self._extra], io.StringIO()
        names = [*dict.fromkeys(name for row in rows for name in row)]
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(not_a_formula, names))
        writer.writerows([row.get(name, "") for name in names] for row in rows)
        write_whole(self._path, text.getvalue().encode("utf-8-sig", "replace"))
        return self._path

    def _read(self, codes: set[str]) -> tuple[dict[str, Row], list[Row]]:
        """Return the rows that are there now, by handout, and any that are not ours."""
        if not self._path.exists():
            return {}, []
        rows = read_rows(self._path, {*map(headers.key, [self.stamp, self.total])})
        if rows is None or any(self.stamp not in row for row in rows.values()):
            raise ValueError(
                f"{self._path} has lost its column {self.stamp!r}, so we cannot keep the marks "
                "typed in it. Put the column back, or move the file away."
            )
        plain, found, extra = {not_a_formula(name): name for name in self._roster}, {}, []
        for typed in rows.values():
            row = {plain.get(name, name): cell for name, cell in typed.items()}
            if (code := row[self.stamp].rpartition("-")[0]) in codes and code not in found:
                found[code] = row
            else:
                extra.append(row)
        return found, extra


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _same(cell: str, ours: str) -> bool:
    """A spreadsheet respells numbers when it saves, and may drop an apostrophe."""
    return cell.lstrip("'").split() == ours.lstrip("'").split() or _number(cell) == _number(ours)
