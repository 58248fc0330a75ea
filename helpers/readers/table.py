"""A table of text cells, and the account of its rows: each is used, left out, or an error."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.base.formatting import counted
from helpers.base.types import Ints, Mask
from helpers.readers.errors import Fix, ReadError
from helpers.readers.headers import key
from helpers.readers.options import Where

SHOWN = 5  # examples in a note or an error
UNNAMED = "the table"


def tidy(value: Any) -> str:
    """Return a cell as text, with no stray or invisible spaces."""
    if not isinstance(value, str):
        whole = isinstance(value, float) and value.is_integer()
        return "" if pd.isna(value) is True else f"{value:.0f}" if whole else str(value)
    if not value.isascii():
        value = unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff]", "", value))
    return " ".join(value.split())


def examples(texts: Sequence[str]) -> str:
    """List the first few of `texts`."""
    return ", ".join(texts[:SHOWN]) + (", ..." if len(texts) > SHOWN else "")


def combinations(*codes: NDArray[Any]) -> Ints:
    """Number the rows from 0, so that rows that agree in all of `codes` share a number."""
    joint, size = np.zeros(len(codes[0]), np.int64), 1
    for part in codes:
        part = part if part.dtype.kind == "i" else pd.factorize(part)[0]
        least, most = int(part.min(initial=0)), int(part.max(initial=0))
        if size * (most - least + 1) > 2**62:
            joint, size = pd.factorize(joint)[0], len(joint)
        joint, size = joint * (most - least + 1) + (part - least), size * (most - least + 1)
    return np.asarray(pd.factorize(joint)[0])


@dataclass(frozen=True)
class Column:
    """Cells held as codes into a list of distinct texts, so that each is looked at only once."""

    codes: Ints
    texts: list[str]

    @classmethod
    def of(cls, codes: NDArray[Any], texts: Sequence[str]) -> "Column":
        """Make a column from texts that may repeat."""
        merged, distinct = pd.factorize(np.array(texts, dtype=object))
        return cls(merged.take(codes), distinct.tolist())

    def map(self, function: Callable[[str], Any], dtype: Any = None) -> NDArray[Any]:
        """Apply `function` to every cell."""
        results = np.array([function(text) for text in self.texts], dtype=dtype)
        if dtype is bool and results.all() == results.any():  # usual, in a search for odd rows
            return np.full(len(self.codes), results.any())
        return results.take(self.codes, axis=0)

    def changed(self, function: Callable[[str], str]) -> "Column":
        """Return the column with `function` applied to its texts."""
        texts = [function(text) for text in self.texts]
        return self if texts == self.texts else Column.of(self.codes, texts)

    def without(self, pattern: str) -> "Column":
        """Return the column with a regular expression cut out of each text that has more."""
        cut = re.compile(pattern).sub
        return self.changed(lambda text: cut("", text) or text)

    def joined(self, other: "Column") -> "Column":
        """Return this column's cells and another's, with a space between."""
        codes = combinations(self.codes, other.codes)
        rows = np.unique(codes, return_index=True)[1]
        return Column.of(codes, [f"{self[row]} {other[row]}".strip() for row in rows])

    def like(self, pattern: str) -> Mask:
        """Mark the cells that are wholly matched by a regular expression, in any letter case."""
        match = re.compile(pattern, re.IGNORECASE).fullmatch
        return self.map(lambda text: match(text) is not None, bool)

    def among(self, texts: Collection[str]) -> Mask:
        """Mark the cells that are one of `texts`."""
        return self.map(texts.__contains__, bool)

    @property
    def filled(self) -> Mask:
        """Mark the cells that are not empty."""
        return self.map(bool, bool)

    def used(self, rows: Mask) -> list[str]:
        """Return the texts, other than empty ones, that occur in `rows`."""
        seen = np.flatnonzero(np.bincount(self.codes[rows], minlength=1))
        return [text for code in seen if (text := self.texts[code])]

    def __getitem__(self, row: int | np.integer[Any]) -> str:
        return self.texts[self.codes[row]]


@dataclass
class Table:
    """The cells below a header. The index of `cells` holds the row numbers that a person sees."""

    source: str
    names: list[str]
    cells: pd.DataFrame  # in a text file, this runs on past the last of `names`
    above: list[list[str]] = field(default_factory=list)  # the rows before the header
    widths: Ints | None = None  # in a text file, how many cells each row really has
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.kept: Mask = np.ones(len(self.cells), bool)
        self._keys = [key(name) for name in self.names]
        self._columns: dict[int, Column] = {}
        self._complaints: list[str] = []
        self._fixes: list[Fix] = []

    def column(self, position: int | None) -> Column:
        """Return a column's cells. None gives a column of empty ones."""
        if position is None:
            return Column(np.zeros(len(self.cells), np.intp), [""])
        if position not in self._columns:
            cells = self.cells.iloc[:, position]
            coded = (cells.map(tidy) if cells.dtype == object else cells).astype("category").cat
            texts = [*map(tidy, coded.categories.tolist()), ""]  # a missing value's code is -1
            self._columns[position] = Column.of(coded.codes.to_numpy(), texts)
        return self._columns[position]

    def sample(self, position: int) -> list[str]:
        """Return a column's distinct texts, but only the first thousand, for a quick look."""
        cells = self.cells.iloc[:, position]
        return [*map(tidy, (cells.map(tidy) if cells.dtype == object else cells).unique()[:1000])]

    def share(self, rows: Mask, of: Mask | bool = True) -> float:
        """Return the share of the kept rows (or of those in `of`) that are in `rows`."""
        among = self.kept & of
        return int(np.count_nonzero(rows & among)) / max(1, int(np.count_nonzero(among)))

    def having(self, keys: Collection[str]) -> list[int]:
        """Return the positions of the columns whose names are among `keys`."""
        return [position for position, name in enumerate(self._keys) if name in keys]

    def matching(self, pattern: str) -> list[int]:
        """Return the positions of the columns whose keys match a regular expression."""
        return [i for i, name in enumerate(self._keys) if re.fullmatch(pattern, name)]

    def first(self, keys: Sequence[str]) -> int | None:
        """Return the position of the column with the earliest of `keys`, if there is one."""
        return next((self._keys.index(name) for name in keys if name in self._keys), None)

    def label(self, position: int) -> Where:
        """Return what a keyword argument would call this column."""
        name = self.names[position]
        return name if name and self.names.count(name) == 1 else position

    def labels(self, positions: Sequence[int]) -> tuple[Where, ...]:
        """Return what a keyword argument would call these columns."""
        return tuple(map(self.label, positions))

    def locate(self, argument: str, where: Where) -> int:
        """Return the position of a column that the caller named."""
        if isinstance(where, int):
            found = [where] if 0 <= where < len(self.names) else []
        else:
            exact = [position for position, name in enumerate(self.names) if name == where]
            found = exact or self.having([key(where)])
        if len(found) != 1:
            advice = "Give a column by its name, or by its position counting from 0."
            raise self.puzzle(f"{argument}={where!r} does not pick out one column", advice)
        return found[0]

    def find(self, argument: str, where: Where | None, *usual: Collection[str]) -> int | None:
        """Return the column that the caller named, or else the one with a usual name."""
        if where is not None:
            return None if where is False else self.locate(argument, where)
        found = next(filter(None, map(self.having, usual)), [])
        if len(found) > 1 and len({tuple(self.column(i).map(str, object)) for i in found}) > 1:
            fixes = [({argument: self.label(position)}, "") for position in found]
            advice = "If tables stand side by side, put them one below the other."
            twins = len({self.names[position] for position in found}) == 1
            raise self.puzzle(f"more than one column could be {argument}", advice * twins, fixes)
        return found[0] if found else None

    def puzzle(self, problem: str, advice: str = "", fixes: Sequence[Fix] = ()) -> ReadError:
        """Build the error for columns that are missing or ambiguous."""
        if any(self.names) or not len(self.cells):
            found = f"Its columns are {self.names}"
        else:
            found = f"Its first row is {[self.column(i)[0] for i in range(len(self.names))]}"
        return ReadError(f"In {self.source}, {problem}. {found}. {advice}".strip(), fixes)

    def quote(self, row: int) -> str:
        """Return a row's cells, so that a person can search for it."""
        width = len(self.names) if self.widths is None else self.widths[row]
        text = ", ".join(map(tidy, self.cells.iloc[row, :width]))
        return text if len(text) <= 120 else f"{text[:117]}..."

    def complain(
        self, rows: Mask, problem: str, advice: str, *fixes: Fix, cell: Column | None = None
    ) -> None:
        """Set `rows` aside as errors, for `stop_if_wrong` to raise. `problem` may hold {cell}."""
        found = np.flatnonzero(rows & self.kept)
        if not len(found):
            return
        self.kept = self.kept & ~rows
        for row in found[:SHOWN]:
            what = problem.replace("{cell}", repr(cell[row])) if cell else problem
            number = self.cells.index[row]
            self._complaints.append(f"Row {number} of {self.source} {what}: {self.quote(row)}")
        if len(found) > SHOWN:
            self._complaints.append(f"... and {len(found) - SHOWN:,} more, {len(found):,} in all.")
        self._complaints.append(advice)
        self._fixes += fixes

    def stop_if_wrong(self) -> None:
        """Raise one error that lists every complaint."""
        if self._complaints:
            raise ReadError("\n".join(self._complaints), self._fixes, about_rows=True)

    def note(self, rows: Mask, what: str, why: str) -> None:
        """Note something about those of `rows` that are kept, with their numbers."""
        if (rows := rows & self.kept).any():
            numbers = examples(self.cells.index[rows][: SHOWN + 1].astype(str).tolist())
            self.notes.append(f"{what} {counted(int(rows.sum()), 'row')} ({numbers}): {why}.")

    def leave_out(self, rows: Mask, why: str) -> None:
        """Drop `rows`, and note which they were."""
        self.note(rows, "Left out", why)
        self.kept = self.kept & ~rows
