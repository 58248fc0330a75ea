"""Read a class list, as a course website or a spreadsheet saves it."""

from dataclasses import dataclass
from pathlib import Path

from helpers.base.formatting import counted
from helpers.readers.errors import ReadError
from helpers.readers.files import SEPARATORS, TOP, open_tables
from helpers.readers.headers import key
from helpers.readers.options import Options
from helpers.readers.table import tidy

MAX_STUDENTS = 2000
OWNERS = ["", "student", "learner", "pupil", "participant"]
WHOLE = {f"{a}{b}" for a in OWNERS for b in ["", "s", "name", "names", "fullname"]} - {"", "s"}
WHOLE |= {"displayname", "sortablename"}
FIRST = {f"{a}{b}" for a in OWNERS for b in ["first", "firstname", "givenname", "forename"]}
FIRST |= {f"{name}s" for name in FIRST} | {"vorname", "prénom"}
LAST = {f"{a}{b}" for a in OWNERS for b in ["last", "lastname", "familyname", "surname"]}
LAST |= {"nachname", "nom"}
IDS = {f"{a}{b}" for a in OWNERS for b in ["id", "idnumber", "email", "emailaddress"]}
IDS |= {"studentno", "studentnumber", "username", "login", "userid", "netid"}
IDS |= {"sisuserid", "sisloginid", "orgdefinedid"}
# Rows that websites and people add.
NOBODY = {"pointspossible", "studenttest", "teststudent", "date", "points", "classaverage", "total"}


@dataclass(frozen=True)
class Student:
    """A name, any numbers or addresses, and the whole row as the roster has it."""

    name: str
    ids: list[str]
    row: dict[str, str]

    def is_same(self, other: "Student") -> bool:
        """Go by any kind of id that both have, and otherwise by the name."""
        ours, theirs = (
            {key(k): v.casefold().lstrip("0") for k, v in each.row.items() if v and key(k) in IDS}
            for each in (self, other)
        )
        if shared := ours.keys() & theirs.keys():
            return any(ours[kind] == theirs[kind] for kind in shared)
        return self.name.casefold() == other.name.casefold()


def read_rows(path: Path, headings: set[str]) -> dict[int, dict[str, str]] | None:
    """Return the rows with anything in them, by number, below a row with one of these headings."""
    for table in open_tables(path, Options(), headings, SEPARATORS[:-1]).values():
        table.stop_if_wrong()
        widths = [table.cells.shape[1]] * len(table.cells) if table.widths is None else table.widths
        body = zip(table.cells.to_numpy(dtype=object), widths, strict=True)
        rows = [*table.above, table.names, *([*map(tidy, cells[:width])] for cells, width in body)]
        known = [len(headings & {*map(key, row)}) for row in rows[:TOP]]
        top = known.index(max(known))
        if not known[top]:
            continue
        names, found = [], {}
        for place, name in enumerate(rows[top], 1):
            names.append(f"{name} (column {place})".strip() if not name or name in names else name)
        for number, row in enumerate(rows[top + 1 :], top + 2):
            if len(names) == 1:
                row = [", ".join(filter(None, row))]  # Lee, Ann
            if any(row[len(names) :]):
                raise ReadError(
                    f"Row {number} of {path.name} has more cells than there are headings: "
                    f"{', '.join(row)}. If a name has a comma in it, put it in quotes."
                )
            if any(row) and row != rows[top]:
                found[number] = dict(zip(names, row + [""] * len(names), strict=False))
        unused = [
            n
            for n, typed in zip(names, rows[top], strict=True)
            if not typed and not any(row[n] for row in found.values())
        ]
        return {k: {n: v for n, v in row.items() if n not in unused} for k, row in found.items()}
    return None


def read_roster(path: Path) -> tuple[list[Student], list[str]]:
    """Return the students, and some lines that say what was read."""
    rows = read_rows(path, WHOLE | FIRST | LAST | IDS)
    if rows is None:
        raise ReadError(
            f"{path.name} needs a row of headings, with Name (or First name and Last name), "
            "ID or Email among them."
        )
    if len(rows) > MAX_STUDENTS:
        raise ReadError(
            f"The limit is {MAX_STUDENTS:,} students, and {path.name} has {len(rows):,}."
        )
    headings = [*next(iter(rows.values()), {})]
    whole, first, last, ids = (
        [name for name in headings if key(name) in kind] for kind in (WHOLE, FIRST, LAST, IDS)
    )
    naming = [*first[:1], *last[:1]] if first and last else [*first[:1], *whole[:1], *last[:1]]

    students, said = dict[int, Student](), []
    seen: dict[str, int] = {}
    for number, row in rows.items():
        own = [row[name] for name in ids if row[name]]
        name = " ".join(filter(None, (row[name] for name in naming))) or next(iter(own), "")
        if not name or key(name).rstrip("0123456789") in NOBODY:
            said.append(f"Left out row {number}, which names no student.")
            continue
        labels = [f"{k}: {row[k].casefold()}" for k in ids if row[k]] or [name.casefold()]
        if earlier := next((seen[label] for label in labels if label in seen), None):
            if not own or students[earlier].name.casefold() != name.casefold():
                what = "the same ID or email" if own else f"the same name, {name}"
                raise ReadError(
                    f"Rows {earlier} and {number} of {path.name} have {what}. If they are one "
                    "student, delete a row. If not, give each their own ID."
                )
            said.append(f"Left out row {number}, which repeats the student in row {earlier}.")
            continue
        seen |= dict.fromkeys(labels, number)
        students[number] = Student(name, own, row)
    if not students:
        raise ReadError(f"{path.name} lists no students.")
    found = list(students.values())
    return found, [
        f"Read {counted(len(found), 'student')}, from {found[0].name} to {found[-1].name}. "
        "If names look wrong, save the roster as CSV UTF-8.",
        *said,
    ]
