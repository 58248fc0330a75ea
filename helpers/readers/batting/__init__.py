"""Read a batting table, counting each at-bat once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from helpers.base.formatting import counted
from helpers.base.types import Floats
from helpers.readers import cells, guesses, headers, people, pipeline, rows
from helpers.readers.batting import naming, totals
from helpers.readers.errors import ReadError
from helpers.readers.files import Source
from helpers.readers.options import Options, Where
from helpers.readers.table import SHOWN, Table, examples

ARGUMENTS = "the columns with player=, hits= and at_bats="
ABSENT = rf"inactive|did not .*|dnp|injured.*|suspended|postponed|{cells.NO_VALUE}"


def read_batting(
    path: Source,
    *,
    player: Where | Literal[False] | None = None,
    hits: Where | None = None,
    at_bats: Where | None = None,
    names: Sequence[str] = (),
    header: bool = True,
    sheet: str | int | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Return one row for each player, with the columns player, hits and at_bats.

    It prints what it merged or left out, and keeps those lines in `.attrs["report"]`.

    Parameters
    ----------
    path : str, Path or DataFrame
        Text with any usual separator, a workbook or a web table: up to 500 MB and 5,000,000 rows.
    player, hits, at_bats : str or int, optional
        The columns, by name or by position from 0, if their names are unusual.
        `player=False` says that every row belongs to one player.
    names : list of str, optional
        Real players whose names look like something else, such as "Bye", "Total" or "42".
    header : bool
        False if the file has no row of column names.
    sheet : str or int, optional
        Which sheet or table to read, if several could be meant.
    encoding : str, optional
        For text that is not UTF-8, Windows-1252, or Unicode with a byte-order mark.
    quiet : bool
        Do not print the report.
    """
    options = Options(header, sheet, encoding, names, player, hits, at_bats)
    return pipeline.read(path, reader, options, quiet)


def reader(table: Table, options: Options) -> Callable[[], pd.DataFrame]:
    """Find the columns, and return the function that reads the rows."""
    hits = table.find("hits", options.hits, *headers.HITS)
    at_bats = table.find("at_bats", options.at_bats, *headers.AT_BATS)
    if hits is None or at_bats is None:
        problem = "we cannot tell which columns hold the hits and the at-bats"
        raise table.puzzle(problem, f"Name {ARGUMENTS}.", guesses.batting(table))
    counts = [hits, at_bats]
    named = naming.find(table, options.player, counts, told=options.hits is not None)
    return partial(_read, table, options, named, counts)


def _read(table: Table, options: Options, named: list[int], counts: list[int]) -> pd.DataFrame:
    rows.check(table, named[:1], counts, [])
    names, ids = naming.names(table, named)
    totals.leave_out_labelled(table, names, bool(named), options.names)
    hits, at_bats = _records(table, counts, check_average=options.hits is None)
    totals.leave_out_unlabelled(table, names, bool(named), hits, at_bats, options.names)
    if named:
        table.leave_out(people.placeholders(names, options.names), "no player is named")
        people.check_names(table, [names], options.names)
    tags = naming.tell_apart(table, names, ids) if named else None
    (person,), labels = people.identify(table, [names], [tags] if tags else None)
    totals.count_each_player_once(table, person, hits, at_bats, [*named, *counts])
    table.stop_if_wrong()
    if not table.kept.any():
        raise ReadError(f"There are no batting records in {table.source}. {' '.join(table.notes)}")
    people.note_near_names(table, labels)

    used = pd.DataFrame({"hits": hits[table.kept], "at_bats": at_bats[table.kept]}).astype(int)
    sums = used.groupby(person[table.kept], sort=False).sum()
    result = sums.set_axis(pd.Index(labels, name="player")[sums.index]).reset_index()
    if len(result) < len(used):
        rows.note_repeats(
            table, chance=not table.having(headers.GAME) and used["at_bats"].max() < 10
        )
        several = np.flatnonzero(np.bincount(person[table.kept]) > 1)[: SHOWN + 1]
        table.notes.append(f"Added up several rows for {examples([labels[i] for i in several])}")
    gist = f"{counted(len(result), 'player')}, {used['hits'].sum():,} for {used['at_bats'].sum():,}"
    columns = " and ".join(map(repr, table.labels(counts)))
    headline = f"Read {gist}, from columns {columns} of {table.source}."
    result.attrs = {"report": [headline, *table.notes], "gist": gist}
    return result


def _records(table: Table, counts: list[int], check_average: bool) -> tuple[Floats, Floats]:
    """Read the hits and at-bats, which must agree with each other and with any average."""
    absent = [table.column(position).like(ABSENT) for position in counts]
    table.leave_out(absent[0] & absent[1], "no hits or at-bats are given")
    hits, at_bats = cells.numbers(table, counts, whole=True)
    table.complain(np.isnan(hits) & (at_bats > 0), "has at-bats but no hits", "Write 0 for none.")
    table.complain(np.isnan(at_bats), "has hits but no at-bats", "Fill them in.")
    hits, at_bats = np.nan_to_num(hits), np.nan_to_num(at_bats)
    table.complain(hits > at_bats, "has more hits than at-bats", "Are they the wrong way round?")
    if check_average and (position := table.first(headers.AVERAGE)) is not None:
        stated = table.column(position).map(
            lambda text: cells.number(text.replace(",", ".")), float
        )
        error = np.abs(stated - hits / np.maximum(at_bats, 1))
        if table.share(error < 0.006, of=at_bats > 0) > 0.7:  # else it is a running average
            fix = dict(zip(("hits", "at_bats"), table.labels(counts), strict=True))
            problem = "has an average that is not its hits over its at-bats"
            wrong = (error > 0.051) & (at_bats > 0)
            table.complain(wrong, problem, "Correct the row.", (fix, "ignores the average"))
    return hits, at_bats
