"""Read a table without being told whether it holds batters or matches."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import pandas as pd

from helpers.readers import batting, guesses, headers, matches, pipeline
from helpers.readers.errors import ReadError
from helpers.readers.files import Source
from helpers.readers.matches import layout
from helpers.readers.options import Options
from helpers.readers.table import Table


def read_either(path: Source, quiet: bool = False, **options: Any) -> pd.DataFrame:
    """Return what `read_batting` or `read_matches` would, whichever suits the table."""
    if unknown := set(options) - {field.name for field in fields(Options)}:
        raise ReadError(f"There is no option called {', '.join(sorted(unknown))}.")
    return pipeline.read(path, _reader, Options(**options), quiet)


def _reader(table: Table, options: Options) -> Callable[[], pd.DataFrame]:
    told = options.given() - {"header", "sheet", "encoding", "names"}
    if told & {"player", "hits", "at_bats"} or (not told and table.having(headers.AT_BATS[0])):
        return batting.reader(table, options)
    if told or layout.has_sides(table):
        return matches.reader(table, options)
    raise table.puzzle(
        "we cannot tell whether the rows are batters or matches",
        f"For successes out of tries, name {batting.ARGUMENTS}. "
        f"For matches, name {layout.ARGUMENTS}.",
        [*guesses.matches(table)[:4], *guesses.batting(table)],
    )
