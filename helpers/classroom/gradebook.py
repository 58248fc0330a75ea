"""The gradebook, which is ours to write and the instructor's to type in.

Beside it we keep what we last worked out for each cell. A cell that now holds something else was
typed, and stays.
"""

import csv
import io
import json
import math
from pathlib import Path

from helpers.base.formatting import not_a_formula
from helpers.base.writing import write_whole
from helpers.classroom.catalogue import worth
from helpers.classroom.key import Handout, Key
from helpers.classroom.marking import Script
from helpers.classroom.submissions import HandedIn
from helpers.readers import headers
from helpers.readers.roster import read_rows

FILE, OURS = "gradebook.csv", ".last-marks.json"
type Row = dict[str, str]


class Gradebook:
    """A row for each student. Reading it changes nothing, and `save` writes it."""

    def __init__(self, folder: Path, key: Key) -> None:
        self._folder, self._rows, self._ours = folder, dict[str, Row](), dict[str, Row]()
        self.total, self.out_of, self.status, self.notes, self.comment, self.code = (
            f"set {key.week} {name}"
            for name in ("total", "out of", "status", "notes", "comment", "handout")
        )
        self._roster = [*dict.fromkeys(name for each in key.handouts for name in each.student.row)]
        self._found, self._extra, self._last = self._read({each.code for each in key.handouts})

    def enter(self, handout: Handout, handed: HandedIn, script: Script | None) -> Row:
        """Fill in a student's row, keeping what was typed in it, and return the row."""
        points, code = worth(handout.sheet), handout.code
        ours = {name: not_a_formula(handout.student.row.get(name, "")) for name in self._roster}
        ours |= {k: f"{script.marks[k]:g}" if script and k in script.marks else "" for k in points}
        found, last = self._found.get(code, {}), self._last.get(code, {})

        typed: set[str] = set()

        def with_typed(name: str) -> str:
            cell = found.get(name, "")
            if not cell or _same(cell, last.get(name, ours[name])):
                return ours[name]
            typed.add(name)
            return cell

        marks = {name: with_typed(name) for name in points}
        notes = [*handed.notes, *handed.asides, *(script.warnings if script else [])]
        if script and script.lacking:
            notes.append(f"Not recorded, or only in part: {', '.join(script.lacking)}.")
        odd = [k for k, v in marks.items() if v and not 0 <= _number(v) < math.inf]
        notes += [f"The mark for {name} is not a number, so there is no total." for name in odd]
        notes += [
            f"The mark for {k} is over its {points[k]:g} points."
            for k, v in marks.items()
            if _number(v) > points[k]
        ]
        if script and (waiting := [name for name, cell in marks.items() if not cell]):
            notes.append(f"The total does not yet include {', '.join(waiting)}.")
        total = sum(_number(cell) for cell in marks.values() if cell)
        ours[self.total] = f"{total:g}" if any(marks.values()) and not odd else ""
        ours[self.out_of] = f"{sum(points.values()):g}"
        ours |= {self.status: handed.status, self.notes: not_a_formula(" ".join(notes))}
        ours |= {self.comment: "", self.code: code}
        row = {name: with_typed(name) for name in ours}
        self._ours[code] = ours | dict.fromkeys(typed, "")  # so that they go on differing
        self._rows[code] = row | {name: cell for name, cell in found.items() if name not in row}
        return self._rows[code]

    def save(self) -> Path:
        """Write the gradebook, with any rows and columns that the instructor added."""
        rows, text = [*self._rows.values(), *self._extra], io.StringIO()
        names = [*dict.fromkeys(name for row in rows for name in row)]
        writer = csv.writer(text, lineterminator="\n")
        writer.writerows(
            [map(not_a_formula, names), *([row.get(k, "") for k in names] for row in rows)]
        )
        write_whole(self._folder / FILE, text.getvalue().encode("utf-8-sig", "replace"))
        write_whole(self._folder / OURS, json.dumps(self._ours).encode())
        return self._folder / FILE

    def _read(self, codes: set[str]) -> tuple[dict[str, Row], list[Row], dict[str, Row]]:
        """Return the rows that are there now, any that are not ours, and what we last wrote."""
        path = self._folder / FILE
        if not path.exists():
            return {}, [], {}
        rows, found, extra = read_rows(path, {*map(headers.key, [self.code, self.total])}), {}, []
        if rows is None or any(self.code not in row for row in rows.values()):
            raise ValueError(
                f"{path} has lost its column {self.code!r}, so we cannot keep the marks "
                "typed in it. "
                "Put the column back, or move the file away."
            )
        plain = {not_a_formula(name): name for name in self._roster}
        for typed in rows.values():
            row = {plain.get(name, name): cell for name, cell in typed.items()}
            if row[self.code] in codes and row[self.code] not in found:
                found[row[self.code]] = row
            else:
                extra.append(row)
        try:
            return found, extra, dict(json.loads((self._folder / OURS).read_bytes()))
        except (OSError, ValueError, TypeError):
            return found, extra, {}  # then any cell that differs from today's mark stays


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan


def _same(cell: str, ours: str) -> bool:
    """A spreadsheet respells numbers when it saves, and may drop an apostrophe."""
    return cell.lstrip("'").split() == ours.lstrip("'").split() or _number(cell) == _number(ours)
