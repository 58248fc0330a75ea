"""Read a list of results."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd

from helpers.base.formatting import counted as counted
from helpers.base.types import Floats
from helpers.base.types import Ints as Ints
from helpers.readers import cells as cells
from helpers.readers import dates, people, pipeline, rows
from helpers.readers import headers as headers
from helpers.readers.errors import ReadError
from helpers.readers.files import Source
from helpers.readers.matches import counting, layout, outcomes, played, sides, tidy
from helpers.readers.matches.layout import Layout
from helpers.readers.options import Options, Where
from helpers.readers.table import Table


def read_matches(
    path: Source,
    *,
    keep: Sequence[Where] = (),
    winner: Where | None = None,
    loser: Where | None = None,
    drawn: Where | None = None,
    players: tuple[Where, Where] | None = None,
    scores: tuple[Where, Where] | Literal[False] | None = None,
    result: Where | None = None,
    codes: Sequence[str] | None = None,
    score_order: Literal["players", "home"] | None = None,
    wins: tuple[Where, Where] | None = None,
    count: Where | None = None,
    status: Where | None = None,
    team: str | None = None,
    home: Where | None = None,
    date: Where | None = None,
    date_order: Literal["dmy", "mdy", "ymd"] | None = None,
    year: int | None = None,
    names: Sequence[str] = (),
    header: bool = True,
    sheet: str | int | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Return one row for each match played.

    The columns are winner, loser, drawn, any in `keep`, and these where the file has them: date;
    home, which names the side at home or with White, and is missing on neutral ground;
    winner_score and loser_score.

    It prints what it merged or left out, and keeps those lines in `.attrs["report"]`. Most files
    need no other argument, and an error says which to add. A column is given by its name, or by
    its position from 0. For drawn, scores, count, status, home and date, False says to use none.

    Parameters
    ----------
    path : str, Path or DataFrame
        Text with any usual separator, a workbook or a web table: up to 500 MB and 5,000,000 rows.
    keep : list of str or int, optional
        Other columns to return, such as "Surface".
    winner, loser, drawn : str or int, optional
        The columns of a list of winners. `drawn=True` says that level scores are draws.
    players : pair of str or int, optional
        The two sides' columns, in the other layouts.
    scores : pair of str or int, optional
        Their scores, in the same order. The higher one wins.
    result : str or int, optional
        A column that says who won.
    codes : sequence of str, optional
        What the result column says when (the first wins, the second wins, it is drawn).
    score_order : "players" or "home", optional
        Whose number comes first in a score such as 3-1, if another column says who was at home.
    wins : pair of str or int, optional
        How often each side beat the other, in a table with one row for each pair.
    count : str or int, optional
        How many times each row's result happened.
    status : str or int, optional
        A column that has the last word on whether a match was played.
    team : str, optional
        Whose log it is, if the rows name only the opponent.
    home : str or int, optional
        A column with the home side's name, or with Home, Away or Neutral for the first side.
    date : str or int, optional
        The column of dates.
    date_order : "dmy", "mdy" or "ymd", optional
        The order in a date such as 03/04/25, if the column does not settle it.
    year : int, optional
        The first year, for dates such as "4 Sep".
    names, header, sheet, encoding, quiet
        As for `read_batting`.
    """
    given = dict(locals())
    return pipeline.read(
        given.pop("path"), reader, quiet=given.pop("quiet"), options=Options(**given)
    )


def reader(table: Table, options: Options) -> Callable[[], pd.DataFrame]:
    """Find the columns, and return the function that reads the rows."""
    return partial(_read, table, layout.find(table, options), options)


def _read(table: Table, layout: Layout, options: Options) -> pd.DataFrame:
    """The steps, in order. Each leaves rows out or complains of them, so that none goes astray."""
    when = dates.find(table, options)
    rows.check(table, layout.sides, [], layout.evidence)
    names = sides.names(table, layout)
    played.leave_out_non_matches(table, layout, names, options)
    home = sides.at_home(table, layout, names, options)
    if layout.wins:
        tally = counting.wins(table, layout, options)
        sign, how = np.sign(tally[1] - tally[-1]), f"with wins={table.labels(layout.wins)}"
        scores: tuple[Floats, Floats] | None = tally[1], tally[-1]
    else:
        sign, scores, how = outcomes.decide(table, layout, names, home, options)
        tally = counting.times(table, layout, sign, options)
    sides.check_names(table, layout, names, sign, options)
    home = None if home is None else home * ~sides.neutral(table)
    table.stop_if_wrong()

    (first, second), labels = people.identify(table, names, sides.ids(table, layout))
    table.leave_out(first == second, "the same name on both sides")
    if not table.kept.any():
        raise ReadError(f"There are no matches in {table.source}. {' '.join(table.notes)}")
    reading = tidy.Reading(labels, first, second, home, scores)
    counting.count_mirrored_once(table, layout, reading, sign)
    rows.note_repeats(table, chance=when is None)
    people.note_near_names(table, labels, reading.met)

    reading.scores = None if layout.wins else scores
    matches = tidy.frame(table, reading, *counting.spread(table, sign, tally), when, options)
    columns = " and ".join(map(repr, table.labels(layout.sides)))
    matches.attrs = tidy.report(table, reading, matches, f"{columns} {how}")
    return matches
