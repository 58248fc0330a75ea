"""What both readers do: open the file, choose its table, read it, and try any advice first."""

import sys
from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from helpers.readers.errors import Fix, ReadError
from helpers.readers.files import Source, open_tables
from helpers.readers.options import Options
from helpers.readers.table import Table

# A reader finds its columns, or raises ReadError. It returns the function that reads the rows.
type Reader = Callable[[Table, Options], Callable[[], pd.DataFrame]]

MAX_FIXES = 6


def read(source: Source, reader: Reader, options: Options, quiet: bool) -> pd.DataFrame:
    """Read a table and print the report, or raise an error whose advice is known to work."""
    try:
        result = _attempt(source, reader, options)
    except ReadError as error:
        raise ReadError(error.problem, _tried(source, reader, options, error)) from None
    if not quiet:
        codec = sys.stdout.encoding or "utf-8"  # a narrow console must not lose the result
        print("\n- ".join(result.attrs["report"]).encode(codec, "backslashreplace").decode(codec))
    return result


def _attempt(source: Source, reader: Reader, options: Options) -> pd.DataFrame:
    tables = open_tables(source, options)
    titles = [title for title, table in tables.items() if len(table.cells)] or list(tables)[:1]
    if options.sheet is not None and "" not in tables:
        titles = [title for number, title in enumerate(tables) if options.sheet in (title, number)]
    elif len(titles) > 1:
        titles = [title for title in titles if _suits(tables[title], reader, options)] or titles
    if len(titles) != 1:
        problem = f"Say which table to read, out of {', '.join(map(repr, tables))}."
        raise ReadError(problem, [({"sheet": title}, "") for title in titles or tables])
    table = tables[titles[0]]
    if len(tables) > 1:
        table.notes.append(f"Used {titles[0]!r}, out of {', '.join(map(repr, tables))}.")
    return reader(table, options)()


def _suits(table: Table, reader: Reader, options: Options) -> bool:
    try:
        reader(table, options)
    except ReadError:
        return False
    return True


def _tried(source: Source, reader: Reader, options: Options, error: ReadError) -> list[Fix]:
    """Return the advice that leads to a reading, with what each piece of it reads."""
    found = _follow(source, reader, options, error.fixes, depth=3)[:MAX_FIXES]
    tables = [table for _, table in found]
    if not found and (error.about_rows or any("sheet" in fix for fix, _ in error.fixes)):
        # The advice holds, but it is not enough: some rows need mending as well.
        return error.fixes
    fixes = []
    for (arguments, meaning), table in found:
        gist = table.attrs["gist"]
        for other in (t for t in tables if t is not table and t.attrs["gist"] == gist):
            if "winner" in table and (differ := table["winner"] != other["winner"]).any():
                gist += f", and {table['winner'][differ.idxmax()]} wins match {differ.argmax() + 1}"
                break
        fixes.append((arguments, f"{meaning}: {gist}" if meaning else gist))
    return fixes


def _follow(
    source: Source, reader: Reader, options: Options, fixes: list[Fix], depth: int
) -> list[tuple[Fix, pd.DataFrame]]:
    """Follow each piece of advice, and any advice after it, as far as a reading."""
    found: dict[str, tuple[Fix, pd.DataFrame]] = {}
    for arguments, meaning in fixes[:MAX_FIXES] if depth else []:
        changed = replace(options, **arguments)
        try:
            ends: list[tuple[Fix, pd.DataFrame]] = [(({}, ""), _attempt(source, reader, changed))]
        except ReadError as later:
            # Codes would make any column of two or three words into results.
            more = [fix for fix in later.fixes if "codes" not in fix[0]]
            ends = _follow(source, reader, changed, more, depth - 1)
        for (rest, why), table in ends:
            fix = arguments | rest, ", ".join(filter(None, [meaning, why]))
            found[str(sorted(fix[0].items()))] = fix, table
    return list(found.values())
