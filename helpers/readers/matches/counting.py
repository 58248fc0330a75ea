"""How many matches each row stands for: none, if another row has it already, or many."""

import numpy as np
import pandas as pd

from helpers.base.types import Floats, Ints
from helpers.ranking.pairings import MAX_MATCHES
from helpers.readers import cells, headers
from helpers.readers.errors import ReadError
from helpers.readers.matches.layout import Layout
from helpers.readers.matches.tidy import Reading
from helpers.readers.options import Options
from helpers.readers.table import Table, combinations

type Tally = dict[int, Floats]  # each row's wins (under 1), losses (-1) and draws (0)


def wins(table: Table, layout: Layout, options: Options) -> Tally:
    """Read a table that has a row for each pair of players."""
    draws = table.find("drawn", options.drawn, ["draws", "ties", "d", *headers.DRAWN])
    columns = cells.numbers(table, [*layout.wins, *([] if draws is None else [draws])], whole=True)
    lone = np.isnan(columns[0]) != np.isnan(columns[1])
    table.complain(lone, "has only one side's wins", "Write 0 for none.")
    table.leave_out(np.nansum(columns, axis=0) == 0, "no matches")
    return dict(zip((1, -1, 0), map(np.nan_to_num, columns), strict=False))


def times(table: Table, layout: Layout, sign: Floats, options: Options) -> Tally:
    """Read how many times each row's result happened, if a column says so."""
    position = table.find("count", options.count, headers.COUNT)
    ignore = {"count": False}, "if each row is one match"
    if position is None:
        for maybe in table.matching(headers.MAYBE_COUNT) if options.count is None else []:
            column, label = table.column(maybe), table.label(maybe)
            numbering = maybe == 0 and cells.counts_the_rows(table, column)
            harmless = numbering or maybe in layout.evidence or column.used(table.kept) == ["1"]
            if not harmless and cells.usual_kind(table, column) == "number":
                problem = f"column {label!r} may say how many matches each row stands for"
                raise table.puzzle(problem, fixes=[({"count": label}, "if it does"), ignore])
        return {}
    (count,) = cells.numbers(table, [position], whole=True, fixes=[ignore])
    table.complain(np.isnan(count), "has no count", "Fill it in.", ignore)
    table.leave_out(count == 0, "a count of 0")
    table.notes.append(f"Counted each row as often as column {table.label(position)!r} says.")
    return {result: np.where(sign == result, count, 0) for result in (1, -1, 0)}


def spread(table: Table, sign: Floats, tally: Tally) -> tuple[Ints, Floats]:
    """Return each match's row, and its sign."""
    rows = np.flatnonzero(table.kept)
    if not tally:
        return rows, sign[rows]
    counts = np.column_stack([count[rows] for count in tally.values()]).ravel()
    if (total := counts.sum()) > MAX_MATCHES:
        problem = f"The limit is {MAX_MATCHES:,} matches, and {table.source} counts {total:,.0f}."
        raise ReadError(problem)
    row, result = np.divmod(np.repeat(np.arange(len(counts)), counts.astype(int)), len(tally))
    return rows[row], np.array(list(tally), float)[result]


def count_mirrored_once(table: Table, layout: Layout, reading: Reading, sign: Floats) -> None:
    """Drop a match that is also listed from the other side, unless it could be the return match."""
    rows = np.flatnonzero(table.kept)
    first, second = reading.first[rows], reading.second[rows]
    turned = first > second
    if not layout.is_log and not (reading.scores and 2 * turned.sum() == len(rows)):
        return
    when, turn = table.first([*headers.GAME, *headers.DATE]), np.where(turned, -1, 1)
    facts = [table.column(when).codes[rows], np.minimum(first, second), np.maximum(first, second)]
    facts.append((turn * sign[rows]).astype(int))
    if reading.scores:
        facts += [np.maximum(*reading.scores)[rows], np.minimum(*reading.scores)[rows]]
    if layout.is_log and reading.home is not None:
        facts.append(turn * reading.home[rows])
    match = combinations(*facts)
    nth = pd.Series(match).groupby(2 * match + turned).cumcount().to_numpy()
    copies, twins = combinations(match, nth), np.zeros(len(sign), bool)
    twins[rows] = pd.Series(copies).duplicated()
    all_twice = 2 * twins.sum() == len(rows)
    if when is not None:
        sure = layout.is_log or (all_twice and not layout.winner_first)
    else:
        by_chance = 4 if not layout.is_log else 0 if reading.scores else 2  # rows that could match
        sure = all_twice and not layout.winner_first and len(rows) > by_chance
    if layout.is_log and when is not None and twins.any():
        meeting, alone = combinations(*facts[:3]), np.bincount(copies)[copies] == 1
        both_sides = [np.bincount(meeting, alone & side)[meeting] > 0 for side in (turned, ~turned)]
        clash = np.zeros(len(sign), bool)
        clash[rows] = alone & both_sides[0] & both_sides[1]
        problem = "disagrees with the other side's row for that date"
        table.complain(clash, problem, "Correct one of them.")
        table.stop_if_wrong()
    if sure:
        table.leave_out(twins, "the same match, from the other side")
        reading.home = reading.home if layout.is_log else None  # each side was called home once
    elif layout.is_log:
        table.note(twins, "Counted", "perhaps an earlier match from the other side. Add dates")
