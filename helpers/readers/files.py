"""Open a file, and find the tables in it. Libraries do the decoding and the parsing."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence, Set
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers.ranking.pairings import MAX_MATCHES
from helpers.readers.errors import ReadError
from helpers.readers.headers import KNOWN, key
from helpers.readers.options import Options
from helpers.readers.table import UNNAMED, Table, tidy

MAX_BYTES = 500_000_000
MAX_ROWS = MAX_MATCHES
TOP = 60  # the header must be among this many first rows
SEPARATORS = [",", ";", "\t", "|", " "]
END = "\x1f"  # a last cell that we add to each line, since pandas pads short rows without a word

type Source = str | Path | pd.DataFrame


def open_tables(
    source: Source,
    options: Options,
    usual: Set[str] = KNOWN,
    separators: Sequence[str] = SEPARATORS,
) -> dict[str, Table]:
    """Return the tables in a file or DataFrame, under the titles of their sheets.

    `usual` holds the keys of the column names by which to know a header.
    """
    if isinstance(source, pd.DataFrame):
        _limit(len(source), MAX_ROWS, "rows")
        return {"": _from_dataframe(source)}
    if not isinstance(source, str | Path):
        raise ReadError(f"Give the path of a file, or a DataFrame, not a {type(source).__name__}.")
    path = Path(source).expanduser()
    if not path.is_file():
        raise ReadError(f"There is no file at {path.resolve()}. Check the folder and the spelling.")
    _limit(path.stat().st_size, MAX_BYTES, "bytes")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ReadError(
            f"Cannot open {path.name} ({error.strerror}). Is it open in Excel?"
        ) from None
    known = {*usual, *map(key, options.columns())} if options.header else None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _sheets(path.name, _workbook(path.name, data), known)
    text, notes = _decode(path.name, data, options.encoding)
    if re.match(r"\s*<", text) and (found := _web_tables(text)):
        tables = _sheets(path.name, found, known)
    else:
        tables = {"": _delimited(path.name, text, known, separators)}
    for table in tables.values():
        table.notes += notes
    return tables


def _from_dataframe(frame: pd.DataFrame) -> Table:
    if frame.index.names == [None] and frame.index.inferred_type == "string":
        frame = frame.rename_axis("names")
    if labelled := [name for name in frame.index.names if name not in (None, *frame.columns)]:
        frame = frame.reset_index(labelled).reset_index(drop=True)
    names = [re.sub(r"^Unnamed: \d+$", "", str(name)) for name in frame]
    # pandas renames a repeated column, from H to H.1. We need to see that it is repeated.
    stems = [re.sub(r"\.\d$", "", name) for name in names]
    return Table(
        UNNAMED, [s if s in names else n for s, n in zip(stems, names, strict=True)], frame
    )


def _limit(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ReadError(f"The limit is {limit:,} {unit}, and this has {size:,}. Use a part of it.")


def _decode(name: str, data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    notes = []
    if encoding or not data:
        try:
            text = data.decode(encoding or "ascii")
        except (LookupError, UnicodeError) as error:
            raise ReadError(f"{name} cannot be read with encoding={encoding!r}: {error}.") from None
    else:
        from bs4.dammit import UnicodeDammit

        found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
        text = found.unicode_markup or ""
        if text and not str(found.original_encoding).startswith("utf"):
            advice = 'If names look wrong, give encoding=, such as "cp1251" for Cyrillic.'
            notes.append(f"Read as {found.original_encoding}. {advice}")
    if "\0" in text:
        raise ReadError(
            f"{name} has NUL or other bytes that are not text. Save it as UTF-8 CSV, or as .xlsx.",
            [({"encoding": f"utf-16-{order}"}, "") for order in ("le", "be") if not encoding],
        )
    return text.lstrip("\ufeff"), notes


def _workbook(name: str, data: bytes) -> dict[str, list[Any]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(b"PK"):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            _limit(unpacked, 2 * MAX_BYTES, "bytes once unpacked")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (book.get_sheet_by_name(n, load_merged_cells=False) for n in book.sheet_names)
        return {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except (CalamineError, zipfile.BadZipFile) as error:
        problem = f"{name} is not a workbook that we can open ({error}). Save it again."
        raise ReadError(problem) from None


def _web_tables(text: str) -> dict[str, list[Any]]:
    from lxml import etree, html

    def cells(row: Any) -> list[str]:
        spans = [(cell.text_content(), cell.get("colspan", "")) for cell in row.xpath("th|td")]
        widths = [(words, min(int(span), 1000) if span.isdecimal() else 1) for words, span in spans]
        return [part for words, width in widths for part in [words, *[""] * (width - 1)]]

    page = etree.fromstring(text.encode(), html.HTMLParser(encoding="utf-8"))
    return {
        f"table {number}": [cells(row) for row in table.xpath("tr|*/tr")]
        for number, table in enumerate([] if page is None else page.iter("table"), 1)
    }


def _find_header(rows: Sequence[Sequence[Any]], known: set[str] | None) -> tuple[int, int, int]:
    """Return the likeliest header's known names, the rows of usual width, and the header's row."""
    filled = [sum(bool(tidy(cell)) for cell in row) for row in rows]
    recognised = [len({key(cell) for cell in row} & (known or set())) for row in rows]
    usual = max((count for count in filled if count > 1), key=filled.count, default=1)
    if (most := max(recognised, default=0)) >= 2:
        return most, filled.count(usual), recognised.index(most)
    least = usual if known else 2  # with no header, skip only titles, so that no data are lost
    start = next((i for i, count in enumerate(filled) if count >= least), 0)
    return 0, filled.count(usual) * (usual > 1), start


def _table(
    name: str, cells: pd.DataFrame, above: Sequence[Any], header: bool, widths: Any
) -> Table:
    """Make a table from the cells at and below the header."""
    cells = cells.set_axis(range(len(above) + 1, len(above) + 1 + len(cells)))
    names = [""] * (cells.shape[1] if widths is None else widths[0])
    if header and len(cells):
        names = [tidy(cell) for cell in cells.iloc[0, : len(names)]]
        cells, widths = cells.iloc[1:], None if widths is None else widths[1:]
    table = Table(name, names, cells, [[tidy(cell) for cell in row] for row in above], widths)
    if above:
        table.notes.append(f"The table starts at row {len(above) + 1}. Skipped what is above it.")
    return table


def _sheets(name: str, sheets: dict[str, list[Any]], known: set[str] | None) -> dict[str, Table]:
    tables = {}
    for title, rows in sheets.items():
        start = _find_header(rows[:TOP], known)[2]
        widths = np.array([len(row) for row in rows[start:]])  # a web table's rows can differ
        cells, ragged = pd.DataFrame(rows[start:], dtype=object), len(set(widths)) > 1
        tables[title] = _table(name, cells, rows[:start], bool(known), widths if ragged else None)
    return tables


def _delimited(name: str, text: str, known: set[str] | None, separators: Sequence[str]) -> Table:
    if not text or text.isspace():
        raise ReadError(f"{name} is empty.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    _limit(text.count("\n") - 1, MAX_ROWS, "rows")
    lines = list(islice(io.StringIO(text[:1_000_000]), TOP))

    def top(separator: str) -> list[list[str]]:
        split = (
            csv.reader([s[:100_000]], delimiter=separator, skipinitialspace=True) for s in lines
        )
        return [next(reader, []) for reader in split]

    found = {separator: _find_header(top(separator), known) for separator in separators}
    # Names hold spaces, so a space is the separator only if no other makes a table at all.
    separator = max(separators, key=lambda s: (s != " " and found[s][1] > 1, *found[s][:2]))
    start, rows = found[separator][2], top(separator)
    body = text[len("".join(lines[:start])) :].removesuffix("\n") + "\n"
    if separator == " " and re.search(r"\S {2,}\S", lines[start]) and '"' not in "".join(lines):
        body, separator = re.sub(r"(?<=\S) {2,}(?=\S)", "\t", body), "\t"  # lined up with spaces
    room = max(map(len, rows[start:])) + 2
    # A first line of text keeps pandas from turning 007 into 7.
    marked = (separator.join(f"c{i}" for i in range(room)) + "\n" + body).replace(
        "\n", f"{separator}{END}\n"
    )
    try:
        cells = pd.read_csv(
            io.BytesIO(marked.encode()),
            sep=separator,
            header=None,
            usecols=range(room),
            index_col=False,
            dtype="category",
            na_filter=False,
            skipinitialspace=True,
            low_memory=False,
        ).iloc[1:]
    except pd.errors.ParserError as error:
        place = re.search(r"row (\d+)", str(error))
        where = f"Row {int(place[1]) + start}" if place else "A row"
        quoted = [line for line in body.splitlines() if line.count('"') % 2][-1:]
        raise ReadError(
            f"{where} of {name} has a quote mark that never closes: {''.join(quoted)[:120]}\n"
            "Delete it. If it is a ditto mark, write the value out.",
            about_rows=True,
        ) from None
    widths, breaks = np.full(len(cells), room), dict[int, str]()
    for position, label in enumerate(cells):
        texts, codes = cells[label].cat.categories, cells[label].cat.codes.to_numpy()
        if END in texts:
            widths[codes == texts.get_loc(END)] = position
        if '"' in body and (broken := texts.str.contains("\n", regex=False)).any():
            texts = texts.str.replace(f"{separator}{END}", "", regex=False)
            cells[label] = cells[label].cat.rename_categories(texts)
            breaks |= {row: texts[codes[row]] for row in np.flatnonzero(broken[codes]).tolist()}
    table = _table(name, cells, rows[:start], bool(known), widths)
    # A line break inside quotes may be a long remark, or rows that a stray quote has swallowed.
    # Those bring their separators with them, which prose would follow with a space.
    bare = re.escape(separator) + ("" if f"{separator} " in lines[start] else "(?! )")
    swallowed = np.zeros(len(cells), bool)
    for row, cell in breaks.items():
        needed = (len(table.names) - 1) * max(1, cell.count("\n") / 2)
        swallowed[row] = len(re.findall(bare, cell)) >= needed or widths[row] != len(table.names)
    advice = "Delete the stray quote mark. If it is a ditto mark, write the value out."
    table.complain(swallowed[bool(known) :], "has a quote mark that takes in later rows", advice)
    return table
