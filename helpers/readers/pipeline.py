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
    except ReadError as error:
        return error.about_rows
    return True


def _tried(
    source: Source, reader: Reader, options: Options, error: ReadError, depth: int = 3
) -> list[Fix]:
    """Follow each piece of advice, and any advice after it. Return what leads to a reading."""
    working: list[Fix] = []
    partly: list[Fix] = []
    for arguments, meaning in error.fixes[:MAX_FIXES]:
        changed = replace(options, **arguments)
        try:
            gist = _attempt(source, reader, changed).attrs["gist"]
        except ReadError as later:
            more = _tried(source, reader, changed, later, depth - 1) if depth > 1 else []
            working += [
                (arguments | rest, ", ".join(filter(None, [meaning, gist]))) for rest, gist in more
            ]
            if later.about_rows and not later.fixes and later.problem != error.problem:
                partly.append(
                    (arguments, f"{meaning or 'a start'}: some rows will still need mending")
                )
        else:
            working.append((arguments, f"{meaning}: {gist}" if meaning else gist))
    distinct = {
        str(sorted(arguments.items())): (arguments, text) for arguments, text in working or partly
    }
    return list(distinct.values())[:MAX_FIXES]
