"""Read a list of results, in any of three layouts."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from helpers.formatting import counted
from helpers.readers import headers, outcomes, values
from helpers.readers.files import Source, open_table
from helpers.readers.table import Table, Where
from helpers.validation import Floats

YES, NO = rf"1|1\.0|true|yes|y|{outcomes.DRAW}", rf"0|0\.0|false|no|n|f|{values.NO_VALUE}"

type Pair = Sequence[int]


def read_matches(
    path: Source,
    *,
    winner: Where | None = None,
    loser: Where | None = None,
    drawn: Where | None = None,
    players: tuple[Where, Where] | None = None,
    scores: tuple[Where, Where] | None = None,
    result: Where | None = None,
    codes: Sequence[str] | None = None,
    header: bool = True,
    sheet: str | int | None = None,
    encoding: str | None = None,
    quiet: bool = False,
) -> pd.DataFrame:
    """Return one row for each match played, with the columns winner, loser and drawn.

    It prints what it merged or left out, and keeps those lines in `.attrs["report"]`.
    Columns are given by name or by position from 0, and only if their names are unusual.

    Parameters
    ----------
    path : str, Path or DataFrame
        Text with any usual separator, a workbook or a web table: up to 500 MB and 5,000,000 rows.
    winner, loser, drawn : str or int, optional
        The columns of the first layout. `drawn=False` ignores a column called "draw" or "tie".
    players : pair of str or int, optional
        The two sides' columns, in the other layouts.
    scores : pair of str or int, optional
        Their scores, in the same order. The higher one wins.
    result : str or int, optional
        A column that says who won.
    codes : sequence of str, optional
        What the result column says when (the first wins, the second wins, it is drawn).
    header, sheet, encoding, quiet
        As for `read_batting`.
    """
    for argument, pair in [("players", players), ("scores", scores)]:
        if pair is not None and (not isinstance(pair, tuple | list) or len(pair) != 2):
            raise ValueError(
                f'{argument} must name two columns, as in {argument}=("Home", "Away").'
            )
    named = [winner, loser, drawn, result, *(players or ()), *(scores or ())]
    table = open_table(path, header, sheet, encoding, named)
    won = lost = None
    if players is None and scores is None and result is None:
        lost = table.find("loser", loser, headers.LOSER)
        won = None if lost is None else table.find("winner", winner, headers.WINNER)
    if won is not None and lost is not None:
        sides: Pair = won, lost
        marks: Sequence[str] = "winner", "loser"
        _leave_out_non_matches(table, sides)
        outcome, how = _winner_first(table, sides, drawn), "as winner and loser"
    else:
        sides, marks = _sides(table, players)
        result = winner if result is None else result
        judges = _judges(table, sides, marks, scores, result, codes)
        _leave_out_non_matches(table, sides)
        outcome, how = _agreed(table, judges)
    table.leave_out(np.isnan(outcome), "no result, so not played")
    if not table.kept.any():
        raise ValueError(f"There are no matches in {table.source}. {' '.join(table.notes)}")

    columns = [table.column(side) for side in sides]
    for side, column in zip(sides, columns, strict=True):
        table.refuse(~column.filled, f"has no name in column {table.label(side)}.")
    tags = [table.having(headers.ids(mark)) if mark else [] for mark in marks]
    ids = [table.column(found[0]) for found in tags] if all(tags) else None
    (first, second), names = values.people(table, columns, ids)
    table.refuse(
        first == second, "has {cell} on both sides. Nobody can play themselves.", columns[0]
    )

    first, second, outcome = first[table.kept], second[table.kept], outcome[table.kept]
    labels, swap = pd.array(names, dtype="str"), outcome < 0
    matches = pd.DataFrame(
        {
            "winner": labels.take(np.where(swap, second, first)),
            "loser": labels.take(np.where(swap, first, second)),
            "drawn": outcome == 0,
        }
    )
    headline = (
        f"Read {counted(len(matches), 'match', 'matches')} "
        f"({matches['drawn'].sum():,} drawn) between "
        f"{len(names):,} players from {table.source}, "
        f"using {' and '.join(map(table.label, sides))} {how}."
    )
    return table.report(matches, headline, quiet)


def _sides(table: Table, players: tuple[Where, Where] | None) -> tuple[Pair, Sequence[str]]:
    """Return the two players' columns, and the marks (such as home and away) that name them."""
    found: dict[tuple[int, ...], Sequence[str]] = {}
    for marks in headers.SIDES[:-1]:
        one, other = (table.having(headers.players(mark)) for mark in marks)
        found |= {(a, b): marks for a in one for b in other if (a, b) not in found}
    if players is not None:
        pair = tuple(table.locate("players", where) for where in players)
        if pair[::-1] in found:
            return pair, found[pair[::-1]][::-1]
        return pair, found.get(pair, ("", ""))
    if not found:
        twins = [table.having([name]) for name in headers.TWIN_PLAYERS]
        found = {tuple(pair): ("", "") for pair in twins if len(pair) == 2}
    if len(found) > 1:  # names beat id numbers
        numeric = {
            i for pair in found for i in pair if table.column(i).like(r"[\d.]+").mean() > 0.5
        }
        found = {pair: marks for pair, marks in found.items() if not numeric & set(pair)} or found
    if len(found) != 1:
        options = " or ".join(f"players=({', '.join(map(table.label, pair))})" for pair in found)
        raise table.puzzle(
            "we cannot tell which columns hold the players", options or headers.LAYOUTS
        )
    return next(iter(found.items()))


def _score_columns(table: Table, sides: Pair, marks: Sequence[str]) -> list[Pair]:
    def pairs(of: Sequence[str]) -> list[Pair]:
        one, other = ([i for i in table.having(headers.scores(m)) if i not in sides] for m in of)
        return list(zip(one, other, strict=True)) if len(one) == len(other) else []

    if marks[0] and (own := pairs(marks)):
        return own
    # Scores with no mark of their own, or a mere 1 and 2, come in the same order as the players.
    twins = [pair for name in headers.TWIN_SCORES if len(pair := table.having([name])) == 2]
    loose = [*twins, *pairs("12"), *pairs("ab")]
    return [sorted(pair, reverse=sides[0] > sides[1]) for pair in loose]


def _judges(
    table: Table,
    sides: Pair,
    marks: Sequence[str],
    scores: tuple[Where, Where] | None,
    result: Where | None,
    codes: Sequence[str] | None,
) -> dict[str, Callable[[], Floats]]:
    """Return every way in which the table says who won, under the argument that would choose it."""
    pairs: list[Pair] = [[table.locate("scores", where) for where in scores]] if scores else []
    results = [] if result is None else [table.locate("result", result)]
    if not pairs and not results:
        pairs = _score_columns(table, sides, marks)
        results = table.having([*headers.RESULT, *headers.WINNER[0]])
        if not pairs and not results:
            results = table.having(headers.SCORE_LINE)
    if not pairs and not results:
        raise table.puzzle(
            "we cannot tell which columns say who won", "scores=(..., ...) or result=..."
        )
    judges: dict[str, Callable[[], Floats]] = {
        f"scores=({', '.join(map(table.label, pair))})": partial(outcomes.from_scores, table, pair)
        for pair in pairs
    }
    for i in results:
        judges[f"result={table.label(i)}"] = partial(
            outcomes.from_result, table, i, sides, marks, codes
        )
    return judges


def _agreed(table: Table, judges: dict[str, Callable[[], Floats]]) -> tuple[Floats, str]:
    """Return the outcomes, on which all the columns that can be read must agree."""
    verdicts, failures = {}, {}
    for name, judge in judges.items():
        try:
            verdicts[name] = judge()
        except ValueError as error:
            failures[name] = error
    if not verdicts:
        raise next(iter(failures.values()))
    table.notes += [f"Did not use {name}. {error}" for name, error in failures.items()]
    highest, lowest = (pick.reduce(list(verdicts.values())) for pick in (np.fmax, np.fmin))
    problem = f"has columns that disagree on who won. Correct it, or add {' or '.join(verdicts)}."
    table.refuse(highest > lowest, problem)
    return highest, f"with {' and '.join(verdicts)}"


def _leave_out_non_matches(table: Table, sides: Pair) -> None:
    table.leave_out_padding(sides)
    first, second = (table.column(side) for side in sides)
    total = table.column(0).like(r"(grand )?totals?\b.*") & ~(
        first.like(r"\D.*") & second.like(r"\D.*")
    )
    table.leave_out(total, "totals")
    table.leave_out(first.like("bye") | second.like("bye"), "a bye")
    says = [*headers.STATUS, *headers.RESULT, *headers.SCORE_LINE, *headers.WINNER[0]]
    says += [name for marks in headers.SIDES for mark in marks for name in headers.scores(mark)]
    for position in set(table.having(set(says))) - set(sides):
        table.leave_out(table.column(position).like(outcomes.WALKOVER), "a walkover")
        table.leave_out(table.column(position).like(outcomes.UNPLAYED), "not played")


def _winner_first(table: Table, sides: Pair, drawn: Where | None) -> Floats:
    """Return 1 for each row, or 0 where some column marks a draw, or NaN where nobody is named."""
    level = np.zeros(len(table.cells), bool)
    if drawn is not False and (position := table.find("drawn", drawn, headers.DRAWN)) is not None:
        column = table.column(position)
        level = column.like(YES)
        problem = (
            f"has {{cell}} in column {table.label(position)}. Write yes or no, or add drawn=False."
        )
        table.refuse(~level & ~column.like(NO), problem, column)
    for position in table.having([*headers.RESULT, *headers.SCORE_LINE, *headers.STATUS]):
        level |= table.column(position).like(r"drawn?|tied?|½-½|1/2-1/2")
    if headers.key(table.names[sides[0]]) == "winnertie":
        for pair in _score_columns(table, sides, ("winner", "loser")):
            level |= outcomes.from_scores(table, pair) == 0
    nobody = ~table.column(sides[0]).filled & ~table.column(sides[1]).filled
    return np.where(nobody, np.nan, 1.0 - level)
