"""Check that each row has the table's shape, and leave out the rows that are plainly not data."""

import re
from collections.abc import Sequence

import numpy as np

from helpers.base.types import Ints, Mask
from helpers.readers import cells, headers
from helpers.readers.errors import ReadError
from helpers.readers.table import UNNAMED, Table, combinations

RULE = r"[-=:_+|\x1a ]*"
COMMENT = (
    r"(#+( |$)|//|--|\*+ |©|(sources?|notes?|key|nb) ?:|(last )?(updated|modified)\b"
    r"|(exported|generated|printed|provided|downloaded|compiled|created) (by|on|at|from|\d)).*"
)
HEADING = (
    r"(#|\*|(page|end|round|week|day|match ?day|group|pool|division|season|totals?|playoffs?)\b).*"
    r"|.*(finals?|:)|(\S+ ){4,}[^\d]*"
)
_TITLES = {"winner", "loser", "won", "lost", "home", "away", "opponent", "hometeam", "awayteam"}
_FIGURES = r"(?<![\d/-])\d{1,3} ?[-–:] ?\d{1,3}(?![\d/-])|[^\W\d](\W+\d+){2,}$"


def check(
    table: Table, names: Sequence[int], needed: Sequence[int], outcome: Sequence[int]
) -> None:
    """Go through the rows, given the columns of names, others needed, and any on who won."""
    main = [*names, *needed]
    repeats = [table.column(i).like(re.escape(table.names[i])) & bool(table.names[i]) for i in main]
    table.leave_out(np.all(repeats, axis=0), "the header again")
    if len(names) == 2:
        titles = [
            table.column(i).map(lambda t: headers.key(t).rstrip("s") in _TITLES, bool)
            for i in names
        ]
        advice = "Give the file one header, with the same columns all the way down."
        table.complain(titles[0] & titles[1], "looks like another header", advice)
    whole = np.all([~table.column(position).like(RULE) for position in main], axis=0)
    ragged = table.widths is not None and bool(np.any(table.widths != len(table.names)))
    if table.widths is not None and ragged:
        whole &= table.widths >= min(
            len(table.names), np.median(table.widths[whole | ~whole.any()])
        )
    known = {text for i in names for text in table.column(i).used(table.kept & whole)}
    _check_header(table, names, [*main, *outcome], known)
    comments = table.column(0).like(COMMENT) & ~table.column(0).like(RULE)
    for position in [*needed, *outcome] if comments.any() else []:  # unless the rest is data
        comments &= ~(whole & table.column(position).like(r"[\d.,:½/ –-]*[\d½]"))
    table.leave_out(comments, "a remark")
    if not whole.all():
        _leave_out_remarks(table, names, known, two_names=not needed)
    if needed and table.widths is None:
        _note_lone_gap(table, whole)
    if table.widths is not None and ragged and table.kept.any():
        _check_long_rows(table, table.widths)
        _check_short_rows(table, table.widths, main, outcome, known)


def _note_lone_gap(table: Table, whole: Mask) -> None:
    """In a sheet, a row that has lost a cell shows only by ending before all the others."""
    last = table.column(len(table.names) - 1)
    lacking = table.kept & ~last.filled & whole
    if lacking.sum() == 1 < table.kept.sum() - 2:
        why = f"it alone has no {table.names[-1]!r}. Check that its cells have not slipped"
        table.note(lacking & (cells.usual_kind(table, last) == "number"), "Counted", why)


def _check_header(table: Table, names: Sequence[int], used: Sequence[int], known: set[str]) -> None:
    """Neither the header, nor a row above it, may be a row of data."""
    for number, row in enumerate(table.above, 1):
        if (
            len(row) > max(used)
            and all(_fits(table, row[i], i) for i in used)
            and (
                known & {row[i] for i in names} or any(cells.kind(row[i]) != "words" for i in used)
            )
        ):
            problem = f"Row {number} of {table.source} looks like data, but is above the header"
            advice = "Move the header to the top, or delete what is above it."
            raise ReadError(f"{problem}: {', '.join(row)}\n{advice}", about_rows=True)
    first = [table.names[position] for position in used]
    telling = known & set(first) or {cells.kind(name) for name in first} - {"words", "blank"}
    unknown = table.source != UNNAMED and not headers.KNOWN & set(map(headers.key, first))
    if telling and unknown and all(_fits(table, table.names[i], i) for i in used):
        problem = "the first row looks like data, and not like a header"
        raise table.puzzle(problem, fixes=[({"header": False}, "")])


def _fits(table: Table, text: str, position: int) -> bool:
    return bool(text) and cells.kind(text) == cells.usual_kind(table, table.column(position))


def _leave_out_remarks(
    table: Table, names: Sequence[int], known: set[str], two_names: bool
) -> None:
    """A row with one cell is a heading or a remark, unless that cell is data run together."""
    columns = [table.column(position) for position in range(table.cells.shape[1])]
    table.leave_out(np.all([column.like(RULE) for column in columns], axis=0), "empty")
    alone = (np.sum([column.filled for column in columns], axis=0) == 1) & table.kept

    def judge(text: str, as_name: bool) -> str:
        words = re.findall(r"[^\s,;|]+", text)[:40]
        phrases = {" ".join(words[i : i + n]) for i in range(len(words)) for n in range(1, 5)}
        mentions = len(phrases & known)
        if text in known and as_name:
            return "a name"
        if cells.kind(text) == "date" and not mentions:
            return "a remark"
        if mentions > 1 or re.search(r"\S[;|,]\S", text) or (mentions and re.search(r"\d", text)):
            return "data"
        if re.fullmatch(HEADING, text, re.IGNORECASE):
            return "a remark"
        if re.search(_FIGURES, text) or (mentions and two_names):
            return "data"
        return "a name" if as_name and two_names and len(table.names) == 2 else "a remark"

    verdicts = np.full(len(alone), "", object)
    for position, column in enumerate(columns):
        found = {text: judge(text, position in names) for text in column.used(alone)}
        for row in np.flatnonzero(alone & column.filled):
            verdicts[row] = found[column[row]]
    table.leave_out(verdicts == "a remark", "a remark or heading")
    advice = "Separate its cells as in the other rows. If it is a remark, begin it with '# '."
    table.complain(verdicts == "data", "has all its text in one cell", advice)


def _check_long_rows(table: Table, widths: Ints) -> None:
    """Extra cells must be empty, and must not be there because a name was split in two."""
    size = len(table.names)
    long = (widths > size) & table.kept
    if long.any():
        spilt = np.any([table.column(i).filled for i in range(size, table.cells.shape[1])], axis=0)
        last, usual = (
            table.column(size - 1).filled,
            widths == np.bincount(widths[table.kept]).argmax(),
        )
        pushed = last & ~usual & (table.share(~last, of=usual) > 0)
        advice = "If a name holds the separator, put the name in double quotes."
        table.complain(long & (spilt | pushed), "has more cells than the first row", advice)


def _check_short_rows(
    table: Table, widths: Ints, main: Sequence[int], outcome: Sequence[int], known: set[str]
) -> None:
    """A short row must lack only its last cells: what it has cannot fit further to the right."""
    size, used = len(table.names), [*main, *outcome]
    remarks = [*table.having([*headers.NOTES, ""]), *table.matching(headers.STATUS)]

    def might_stand(source: int, target: int, rows: Mask) -> Mask:
        """Mark the rows whose cell in one column would look right in another."""
        fuller = table.kept & (widths > target) & ~rows
        seen = set(table.column(target).used(fuller))
        kinds = {cells.kind(text) for text in list(seen)[:2000]} - {"blank"}
        own = known | set(table.column(source).used(fuller))

        def stands(text: str) -> bool:
            kind = cells.kind(text)
            if source == target:
                return (
                    not kinds
                    or kind in (*kinds, "blank")
                    or (kind == "words" and source in outcome)
                )
            if kind == "words":
                new = text not in own and target not in remarks and kinds <= {"words"}
                return new or (text in seen and text not in known)
            return kind in (*kinds, "blank") or (not kinds and target not in remarks)

        return table.column(source).among(set(filter(stands, table.column(source).used(rows))))

    wrong = np.zeros(len(widths), bool)
    short = table.kept & (widths < size)
    reach = np.max([(i + 1) * table.column(i).filled for i in range(size)], axis=0)
    for width in np.unique(reach[short]):  # empty cells at the end show nothing
        rows = short & (reach == width)
        if width <= max(main):
            wrong |= rows
            continue
        present = [position for position in used if position < width]
        wrong |= rows & ~np.all([might_stand(i, i, rows) for i in present], axis=0)
        if outcome and width <= min(outcome):
            # Fixtures still to come lack their results. But so does a row that has lost a cell.
            figures = np.any([table.column(i).like(f".*({_FIGURES})") for i in main], axis=0)
            needed = not table.having(headers.LOSER[0])
            wrong |= rows & (figures | (needed and len(outcome) == rows.sum() == 1))
        tail = range(max(present), width)
        wrong |= rows & np.all([might_stand(i, i + 1, rows) for i in tail], axis=0)
    advice = f"The first row has {size}. Put in the missing cell, even if it is empty."
    table.complain(wrong, "is short of a cell", advice)


def note_repeats(table: Table, chance: bool) -> None:
    """Point out rows that repeat earlier ones. If that can happen by `chance`, only a run does."""
    rows = np.flatnonzero(table.kept)
    numbered = table.matching("|id|no|n|num|number|row|rk|match(no|number)?")[:1] == [0]
    skip = numbered and cells.counts_the_rows(table, table.column(0))
    positions = range(skip, len(table.names))
    columns = [table.cells.iloc[:, position] for position in positions]
    if any(column.head(500).is_unique and column.is_unique for column in columns):
        return
    same = combinations(*(table.column(i).codes[rows] for i in positions))
    repeated = same <= np.maximum.accumulate(np.append(-1, same))[:-1]
    if chance and repeated.any():
        run = max(2, min(len(rows) // 2, 4 + len(str(len(rows)))))
        windows = len(rows) - run + 1
        runs = combinations(*(same[i : i + windows] for i in range(run)))
        varied = np.any([same[i : i + windows] != same[:windows] for i in range(run)], axis=0)
        again = varied & (runs <= np.maximum.accumulate(np.append(-1, runs))[:-1])
        repeated = np.convolve(again, np.ones(run, bool))
    marked = np.zeros(len(table.kept), bool)
    marked[rows] = repeated
    table.note(marked, "Counted", "repeated from higher up. If pasted twice, delete them")
