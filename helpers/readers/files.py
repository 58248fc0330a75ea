"""Open a file, and find the table in it. Libraries do the parsing."""

import csv
import io
import re
import zipfile
from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from helpers.ranking.pairings import MAX_MATCHES
from helpers.readers.headers import KNOWN, key
from helpers.readers.table import Table

MAX_BYTES = 500_000_000
MAX_ROWS = MAX_MATCHES
TOP = 60  # the header must be among this many first rows
# Left to choose among all code pages, a detector garbles most short files with one accent in them.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
SEPARATORS = [",", ";", "\t", "|", " "]

type Source = str | Path | pd.DataFrame | Table


def open_table(
    source: Source,
    header: bool = True,
    sheet: str | int | None = None,
    encoding: str | None = None,
    named: Collection[object] = (),
) -> Table:
    """Return the table in a file or DataFrame. `named` are columns that the caller asked for."""
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        _limit(len(source), MAX_ROWS, "rows")
        return _from_dataframe(source)
    if not isinstance(source, str | Path):
        raise ValueError(f"Give the path of a file, or a DataFrame, not a {type(source).__name__}.")
    path = Path(source).expanduser()
    if not path.is_file():
        raise ValueError(
            f"There is no file at {path.resolve()}. Check the folder and the spelling."
        )
    _limit(path.stat().st_size, MAX_BYTES, "bytes")
    known = KNOWN | {key(name) for name in named if isinstance(name, str)}
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ValueError(
            f"Cannot open {path.name} ({error.strerror}). Is it open in Excel?"
        ) from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _choose(path.name, _workbook(path.name, data), header, sheet, known)
    text, note = _decode(path.name, data, encoding)
    if re.match(r"\s*<", text) and re.search(r"(?i)<table", text):
        table = _choose(path.name, _web_tables(text), header, sheet, known)
    else:
        table = _delimited(path.name, text, header, known)
    table.notes += note
    return table


def _from_dataframe(frame: pd.DataFrame) -> Table:
    if frame.index.names == [None] and frame.index.inferred_type == "string":
        frame = frame.rename_axis("names")
    if labelled := [name for name in frame.index.names if name not in (None, *frame.columns)]:
        frame = frame.reset_index(labelled).reset_index(drop=True)
    names = [str(name) for name in frame]
    # pandas renames a repeated column, from H to H.1. We need to see that it is repeated.
    stems = [re.sub(r"\.\d$", "", name) for name in names]
    return Table(
        "the table", [s if s in names else n for s, n in zip(stems, names, strict=True)], frame
    )


def _limit(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(f"The limit is {limit:,} {unit}, and this has {size:,}. Use a part of it.")


def _decode(name: str, data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    from charset_normalizer import from_bytes

    options: dict[str, Any] = {"cp_isolation": [encoding] if encoding else ENCODINGS}
    found = from_bytes(data, **options).best()
    if found is None or "\0" in (text := str(found)):
        raise ValueError(
            f"{name} has NUL or other bytes that are not text. "
            "Save it as CSV in UTF-8 or as .xlsx, "
            'or name its encoding, as in encoding="cp932".'
        )
    guessed = not encoding and not found.encoding.startswith("utf") and not text.isascii()
    note = f'Read as {found.encoding}. If names look wrong, give encoding=, such as "cp1250".'
    return text.lstrip("\ufeff"), [note] if guessed else []


def _workbook(name: str, data: bytes) -> dict[str, pd.DataFrame]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            _limit(unpacked, 2 * MAX_BYTES, "bytes once unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False)
            for title in book.sheet_names
        }
        return {
            title: pd.DataFrame(sheet.to_python(skip_empty_area=False), dtype=object)
            for title, sheet in sheets.items()
        }
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"{name} is not a workbook that we can open ({error}). Save it again."
        ) from None


def _web_tables(text: str) -> dict[str, pd.DataFrame]:
    from lxml import html

    def cells(row: Any) -> list[str]:
        spans = [(cell.text_content(), cell.get("colspan", "")) for cell in row.xpath("th|td")]
        widths = [(words, min(int(span), 1000) if span.isdecimal() else 1) for words, span in spans]
        return [part for words, width in widths for part in [words, *[""] * (width - 1)]]

    page = html.fromstring(text.encode(), parser=html.HTMLParser(encoding="utf-8"))
    return {
        f"table {number}": pd.DataFrame([cells(row) for row in table.xpath("tr|*/tr")])
        for number, table in enumerate(page.iter("table"), 1)
    }


def _find_header(
    rows: Sequence[Sequence[Any]], header: bool, known: set[str]
) -> tuple[int, int, int]:
    """Return the likeliest header's known names, the rows of usual width, and the header's row."""
    filled = [sum(pd.notna(cell) and bool(str(cell).strip()) for cell in row) for row in rows]
    recognised = [len({key(cell) for cell in row} & known) * header for row in rows]
    usual = max((count for count in filled if count > 1), key=filled.count, default=1)
    first_full = next((i for i, count in enumerate(filled) if count >= usual), 0)
    if (most := max(recognised, default=0)) >= 2:
        return most, filled.count(usual), recognised.index(most)
    if not header:  # skip only title lines, so that no short row of data is lost
        first_full = next((i for i, count in enumerate(filled) if count > 1), 0)
    return 0, filled.count(usual) * (usual > 1), first_full


def _cut(name: str, cells: pd.DataFrame, start: int, header: bool) -> Table:
    """Make a table from the cells at and below the header, which is row `start` from 0."""
    cells = cells.set_axis(range(start + 1, start + 1 + len(cells)))
    names = [""] * cells.shape[1]
    if header and len(cells):
        names = ["" if pd.isna(cell) else str(cell).strip() for cell in cells.iloc[0]]
        cells = cells.iloc[1:]
    table = Table(name, names, cells)
    if start:
        table.notes.append(f"The table starts at row {start + 1}. Skipped what is above it.")
    return table


def _choose(
    name: str,
    sheets: dict[str, pd.DataFrame],
    header: bool,
    sheet: str | int | None,
    known: set[str],
) -> Table:
    titles = list(sheets)
    found = {
        t: _find_header(s.head(TOP).to_numpy().tolist(), header, known) for t, s in sheets.items()
    }
    if sheet is None:
        likely = (
            [t for t in titles if found[t][0]] or [t for t in titles if found[t][1]] or titles[:1]
        )
    else:
        likely = [title for number, title in enumerate(titles) if sheet in (title, number)]
    if len(likely) != 1:
        choices = " or ".join(f"sheet={title!r}" for title in likely or titles)
        raise ValueError(f"Say which table of {name} to read, with {choices}.")
    start = found[likely[0]][2]
    table = _cut(name, sheets[likely[0]].iloc[start:], start, header)
    if len(titles) > 1:
        table.notes.append(f"Used {likely[0]!r}, out of {', '.join(map(repr, titles))}.")
    return table


def _delimited(name: str, text: str, header: bool, known: set[str]) -> Table:
    if not text or text.isspace():
        raise ValueError(f"{name} is empty.")
    _limit(max(text.count("\n"), text.count("\r")) - 1, MAX_ROWS, "rows")
    lines = list(islice(io.StringIO(text[:1_000_000], newline=""), TOP))

    def top(separator: str) -> list[list[str]]:
        split = (
            csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True)
            for line in lines
        )
        return [next(reader, []) for reader in split]

    found = {separator: _find_header(top(separator), header, known) for separator in SEPARATORS}
    # Names hold spaces, so a space is the separator only if no other makes a table at all.
    separator = max(SEPARATORS, key=lambda s: (s != " " and found[s][1] > 1, *found[s][:2]))
    start = found[separator][2]
    body = text[len("".join(lines[:start])) :]
    width = len(top(separator)[start])
    if separator == " " and re.search(r"\S {2,}\S", lines[start]) and '"' not in "".join(lines):
        body, separator = re.sub(r"(?<=\S) {2,}", "\t", body), "\t"  # columns lined up with spaces
        width = len(re.split(r" {2,}", lines[start].strip()))
    try:
        cells = pd.read_csv(
            io.BytesIO(body.encode()),
            sep=separator,
            header=None,
            names=range(max(width, *map(len, top(separator)[start:])) + 1),
            dtype="category",
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        line = re.search(r"(line|row) (\d+)", str(error))
        row = f"Row {int(line[2]) + start + (line[1] == 'row')}" if line else "A row"
        raise ValueError(
            f"{row} of {name} has too many cells, or a quote mark that never closes."
        ) from None
    table = _cut(name, cells, start, header)
    for extra in range(width, cells.shape[1]):
        advice = (
            f"has more cells than the first row. If a name holds {separator!r}, put it in quotes."
        )
        table.refuse(table.column(extra).filled & header, advice)
    if header:
        table.names, table.cells = table.names[:width], table.cells.iloc[:, :width]
    return table
