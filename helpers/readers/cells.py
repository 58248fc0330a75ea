"""What the text in a cell is: a number, a score, a date, yes or no, or words."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from helpers.base.types import Floats
from helpers.readers import dates
from helpers.readers.errors import Fix
from helpers.readers.table import Column, Table

NO_VALUE = r"|[-–—?.]+|na|n/a|#n/a|nan|null|none|\\n"
YES, NO = r"1([.,]0+)?|true|t|yes|y|x|✓", r"0([.,]0+)?|false|f|no|n"
_GROUPED = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1,234 or 1.234: over a thousand, or one and a bit?
_KINDS = {
    "blank": re.compile(NO_VALUE, re.IGNORECASE),
    "number": re.compile(r"[-+]?(\d[\d.,]*|\.\d+)([eE][-+]\d\d?)?%?|\d*½"),
    "score": re.compile(r"(\(\d+\) )?(1/2|\d{1,3}|\d*½) ?[-–—:] ?(1/2|\d{1,3}|\d*½)([ ,;(].*)?"),
}


def kind(text: str) -> str:
    """Return "blank", "number", "score", "date" or "words"."""
    if text[:1].isalpha() and text[-1].isalpha() and len(text) > 4:
        return "words"
    found = next((name for name, pattern in _KINDS.items() if pattern.fullmatch(text)), None)
    return found or ("date" if dates.parse(text) else "words")


def usual_kind(table: Table, column: Column) -> str:
    """Return the kind of most of a column's filled cells."""
    counts = np.bincount(column.codes[table.kept][:5000], minlength=len(column.texts))
    totals = dict.fromkeys([*_KINDS, "date", "words"], 0)
    for code in np.flatnonzero(counts):
        totals[kind(column.texts[code])] += counts[code]
    return max(totals, key=lambda name: totals[name] * (name != "blank"))


def counts_the_rows(table: Table, column: Column) -> bool:
    """Say whether a column numbers the rows, give or take a gap, a fresh start or a sort."""
    values = column.map(lambda text: float(text) if text.isdecimal() else np.nan, float)
    steps = np.diff(values[table.kept])
    in_order = len(steps) > 0 and np.mean(np.abs(steps) == 1) > 0.5 and np.all(steps != 0)
    distinct = len(column.used(table.kept)) == len(steps) + 1 > 1
    return bool(in_order or (distinct and values[table.kept].max() <= 1.25 * (len(steps) + 1)))


def numbers(
    table: Table, positions: Sequence[int], whole: bool, fixes: Sequence[Fix] = ()
) -> list[Floats]:
    """Read columns of numbers that are spelled alike. An empty cell gives NaN."""
    columns = [table.column(position) for position in positions]
    spelled = [_plain(text) for column in columns for text in column.used(table.kept)]
    decimal = _decimal_mark([text for text in spelled if re.search(r"\d", text)], whole)
    results = []
    for position, column in zip(positions, columns, strict=True):
        found = f"has {{cell}} in column {table.label(position)!r}"
        if decimal is None:
            problem = f"{found}, which could be thousands or decimals"
            advice = "Save the numbers without separators."
            table.complain(column.like(_GROUPED), problem, advice, cell=column)
        values = column.map(lambda text: number(text, decimal or "."), float)
        bad = np.isnan(values) & ~column.like(NO_VALUE)
        table.complain(
            bad, f"{found}, which is not a number", "Correct the cell.", *fixes, cell=column
        )
        if whole:
            bad = (values < 0) | (values > np.floor(values)) | (values > 1e12)
            problem = f"{found}, but a count must be a whole number, 0 or more"
            table.complain(bad, problem, "Correct the cell.", *fixes, cell=column)
        results.append(values)
    return results


def number(text: str, decimal: str = ".") -> float:
    """Read one number, or return NaN."""
    thousands = re.escape(",."[decimal == ","])
    digits = rf"(\d*|\d{{1,3}}({thousands}\d{{3}})+)({re.escape(decimal)}\d*)?"
    text = _plain(text)
    if not re.fullmatch(rf"[-+]?(?=.?\d){digits}([eE][-+]?\d{{1,2}})?", text):
        return np.nan
    return float(re.sub(thousands, "", text).replace(",", "."))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("½", ".5")).replace("−", "-")
    return re.sub(r"""^="?|^'|"$|(?<=\d)[ '’](?=\d{3}\b)""", "", text)


def _decimal_mark(texts: list[str], whole: bool) -> str | None:
    """Return the decimal mark that the numbers show, or None if they leave it open."""
    unclear = [text for text in texts if re.fullmatch(_GROUPED, text)]
    for text in texts:
        marks = re.findall("[.,]", text)
        if marks and not re.fullmatch(_GROUPED, text):
            return marks[-1] if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]
    if not unclear:
        return "."
    mark = str(unclear[0][-4])
    if len(unclear) == len(texts) and (not whole or all(text.endswith("000") for text in texts)):
        return mark  # every number has three decimals
    return ",."[mark == ","] if whole else None
