"""A table of text cells: find its columns, leave rows out, and keep notes on what was done."""

import re
import sys
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.base.formatting import counted
from helpers.readers.headers import key

# A line of its own that is plainly no name: "# ...", "Source: ...", "Total", or a sentence.
REMARK = r"(#|//|\*|(source|notes?|totals?|exported|generated|page|end)\b).*|.*:.*|(\S+ ){4,}.*"

type Mask = NDArray[np.bool_]
type Where = str | int  # a column's name, or its position counting from 0


def tidy(value: object) -> str:
    """Return a cell as text, with no stray or invisible spaces."""
    if not isinstance(value, str):
        whole = isinstance(value, float) and value.is_integer()
        return "" if pd.isna(value) else f"{value:.0f}" if whole else str(value)
    if not value.isascii():
        value = unicodedata.normalize("NFC", re.sub("[\u200b\u2060\ufeff]", "", value))
    return " ".join(value.split())


@dataclass(frozen=True)
class Column:
    """Cells held as codes into a list of distinct texts, so that each is looked at only once."""

    codes: NDArray[np.integer[Any]]
    texts: list[str]

    def map(self, function: Callable[[str], Any], dtype: Any = None) -> NDArray[Any]:
        """Apply `function` to every cell."""
        results = np.array([function(text) for text in self.texts], dtype=dtype)
        if dtype is bool and not results.any():  # the usual case, in a search for odd rows
            return np.zeros(len(self.codes), bool)
        return results.take(self.codes)

    def like(self, pattern: str) -> Mask:
        """Mark the cells that are wholly matched by a regular expression, in any letter case."""
        match = re.compile(pattern, re.IGNORECASE).fullmatch
        return self.map(lambda text: match(text) is not None, bool)

    @property
    def filled(self) -> Mask:
        """Mark the cells that are not empty."""
        return self.map(bool, bool)

    def used(self, rows: Mask) -> list[str]:
        """Return the texts, other than empty ones, that occur in `rows`."""
        seen = np.flatnonzero(np.bincount(self.codes[rows], minlength=1))
        return [text for code in seen if (text := self.texts[code])]

    def __getitem__(self, row: int) -> str:
        return self.texts[self.codes[row]]


@dataclass
class Table:
    """The cells below a header. The index of `cells` holds the row numbers that a person sees."""

    source: str
    names: list[str]
    cells: pd.DataFrame
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.kept: Mask = np.ones(len(self.cells), bool)
        self._columns: dict[int, Column] = {}

    def column(self, position: int | None) -> Column:
        """Return a column's cells. None gives a column of empty ones."""
        if position is None:
            return Column(np.zeros(len(self.cells), np.int8), [""])
        if position not in self._columns:
            cells = self.cells.iloc[:, position].astype("category").cat
            texts = [*map(tidy, cells.categories.tolist()), ""]  # the last is for missing values
            codes = cells.codes.to_numpy().astype(np.intp)
            codes[codes < 0] = len(texts) - 1
            self._columns[position] = Column(codes, texts)
        return self._columns[position]

    def having(self, keys: Collection[str]) -> list[int]:
        """Return the positions of the columns whose names are among `keys`."""
        return [position for position, name in enumerate(self.names) if key(name) in keys]

    def first(self, keys: Sequence[str]) -> int | None:
        """Return the position of the column with the earliest of `keys`, if there is one."""
        return next((found[0] for name in keys if (found := self.having([name]))), None)

    def label(self, position: int) -> str:
        """Return what a keyword argument would call this column."""
        name = self.names[position]
        return repr(name if name and self.names.count(name) == 1 else position)

    def labels(self, positions: Sequence[int]) -> str:
        """Return what a keyword argument would call these columns, as in "('Home', 'Away')"."""
        return f"({', '.join(map(self.label, positions))})"

    def locate(self, argument: str, where: Where) -> int:
        """Return the position of a column that the caller named."""
        if isinstance(where, int):
            found = [where] if 0 <= where < len(self.names) else []
        else:
            found = [i for i, name in enumerate(self.names) if name == where] or self.having(
                [key(where)]
            )
        if len(found) != 1:
            raise self.puzzle(
                f"{argument}={where!r} does not pick out one column", f"{argument}=..."
            )
        return found[0]

    def find(
        self, argument: str, where: Where | None, choices: Sequence[Collection[str]]
    ) -> int | None:
        """Return the column that the caller named, or else the one with a usual name."""
        if where is not None:
            return self.locate(argument, where)
        found = next(filter(None, map(self.having, choices)), [])
        cells = (self.column(position).map(str, object) for position in found)
        if len(found) > 1 and len({tuple(each) for each in cells}) > 1:
            options = " or ".join(f"{argument}={self.label(position)}" for position in found)
            raise self.puzzle(f"more than one column could be {argument}", options)
        return found[0] if found else None

    def puzzle(self, problem: str, arguments: str) -> ValueError:
        """Build the error for columns that are missing or ambiguous."""
        if any(self.names) or not len(self.cells):
            found = f"Its columns are {self.names}"
        else:
            found = f"Its first row is {[self.column(i)[0] for i in range(len(self.names))]}"
        return ValueError(
            f"In {self.source}, {problem}. {found}. To settle it, add {arguments}. "
            "Give a column by its name, or by its position counting from 0. "
            "If the file has no header row, add header=False too."
        )

    def refuse(self, rows: Mask, problem: str, column: Column | None = None) -> None:
        """Raise an error naming the first of `rows` still kept. `problem` may hold {cell}."""
        if (rows := rows & self.kept).any():
            row = int(rows.argmax())
            problem = problem.replace("{cell}", repr(column[row]), 1) if column else problem
            raise ValueError(f"Row {self.cells.index[row]} of {self.source} {problem}")

    def leave_out(self, rows: Mask, why: str) -> None:
        """Drop `rows`, and note which they were."""
        if (rows := rows & self.kept).any():
            self.kept = self.kept & ~rows
            numbers = examples(self.cells.index[rows][:6].astype(str).tolist())
            self.notes.append(f"Left out {counted(int(rows.sum()), 'row')} ({numbers}): {why}.")

    def leave_out_padding(self, main: Sequence[int]) -> None:
        """Drop empty rows, repeats of the header, and lines of text that are not data."""
        columns = [self.column(position) for position in main]
        suspects = np.flatnonzero(~np.all([column.like(r".*\w.*") for column in columns], axis=0))
        cells = self.cells.iloc[suspects].astype(object).map(tidy).to_numpy(dtype=str)
        words = np.strings.strip(cells, "-=:\x1a") != ""  # a ruled line counts as empty
        count = np.full(len(self.cells), 2)
        count[suspects] = words.sum(axis=1)
        self.leave_out(count == 0, "empty")
        remark = self.column(0).like(REMARK) | (not set(main) & {0}) & self.column(0).filled
        self.leave_out((count == 1) & remark, "a remark or heading")
        repeats = [
            self.column(i).like(re.escape(self.names[i])) & bool(self.names[i]) for i in main
        ]
        self.leave_out(np.all(repeats, axis=0), "the header again")

    def report(self, result: pd.DataFrame, headline: str, quiet: bool) -> pd.DataFrame:
        """Attach the notes to `result`, and print them."""
        result.attrs["report"] = [headline, *self.notes]
        if not quiet:
            codec = sys.stdout.encoding or "utf-8"  # a narrow console must not lose the result
            print(
                "\n- ".join(result.attrs["report"]).encode(codec, "backslashreplace").decode(codec)
            )
        return result


def examples(texts: Sequence[str]) -> str:
    """List the first five of `texts`."""
    return ", ".join(texts[:5]) + (", ..." if len(texts) > 5 else "")
