"""Read a list of results, in any of three layouts."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints
from helpers.readers import headers, values
from helpers.readers.files import Source, open_table
from helpers.readers.matches import layouts, outcomes
from helpers.readers.matches.layouts import Pair
from helpers.readers.table import Column, Table, Where

YES, NO = rf"1|1\.0|true|yes|y|{outcomes.DRAW}", rf"0|0\.0|false|no|n|f|{values.NO_VALUE}"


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
        sides, marks = layouts.find_sides(table, players)
        if players is None and (scores or codes) and sides[0] > sides[1]:
            both = table.labels(sorted(sides))
            raise table.puzzle("we cannot tell which side you mean by the first", f"players={both}")
        result = winner if result is None else result
        judges = layouts.judges(table, sides, marks, scores, result, codes)
        _leave_out_non_matches(table, sides)
        outcome, how = layouts.agreed(table, judges)
    table.leave_out(np.isnan(outcome), "no result, so not played")
    if not table.kept.any():
        raise ValueError(f"There are no matches in {table.source}. {' '.join(table.notes)}")

    columns = _unadorned(table, sides)
    for side, column in zip(sides, columns, strict=True):
        table.refuse(~column.filled, f"has no name in column {table.label(side)}.")
    tags = [table.having(headers.ids(mark)) if mark else [] for mark in marks]
    ids = [table.column(found[0]) for found in tags] if all(tags) else None
    (first, second), names = values.people(table, columns, ids)
    table.refuse(
        first == second, "has {cell} on both sides. Nobody can play themselves.", columns[0]
    )

    if marks[0] in headers.OWN_SIDE:
        _count_mirrored_matches_once(table, first, second, outcome)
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
    a, b, level = matches.iloc[0]
    row = table.cells.index[table.kept.argmax()]
    table.notes.insert(
        0, f"For example, row {row} says that {a} {'drew with' if level else 'beat'} {b}."
    )
    return table.report(matches, headline, quiet)


def _leave_out_non_matches(table: Table, sides: Pair) -> None:
    table.leave_out_padding(sides)
    first, second = (table.column(side) for side in sides)
    total = table.column(0).like(r"(grand )?totals?\b.*") & ~(
        first.like(r"\D.*") & second.like(r"\D.*")
    )
    table.leave_out(total, "totals")
    table.leave_out(first.like("bye") | second.like("bye"), "a bye")
    says = [*headers.STATUS, *headers.RESULT, *headers.SCORE_LINE]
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
    for position in set(
        table.having([*headers.RESULT, *headers.SCORE_LINE, *headers.STATUS])
    ) - set(sides):
        level |= table.column(position).like(r"drawn?|tied?|½-½|1/2-1/2")
    unplayed = ~table.column(sides[0]).filled & ~table.column(sides[1]).filled
    equal = np.zeros(len(table.cells), bool)
    for position in table.having(headers.SCORE_LINE):
        line = table.column(position)
        if line.like(r"(\d+ ?[-–:] ?\d+)?")[table.kept].all():  # plain scores, and not tennis sets
            equal |= line.like(r"(\d+) ?[-–:] ?\1")
    for pair in layouts.score_columns(table, sides, ("winner", "loser"))[:1]:
        margin = outcomes.from_scores(table, pair)
        equal |= margin == 0
        if headers.key(table.names[pair[0]]) in ("pts", "ptsw"):  # a schedule, with games to come
            unplayed |= np.isnan(margin)
    if headers.key(table.names[sides[0]]) == "winnertie":
        level |= equal
    elif drawn is None and not table.having([*headers.DRAWN[0], *headers.STATUS]):
        advice = "Add a Drawn column of yes or no, or add drawn=False if all such rows are wins."
        table.refuse(equal & ~level, f"names a winner but has level scores. {advice}")
    return np.where(unplayed, np.nan, 1.0 - level)


def _unadorned(table: Table, sides: Pair) -> list[Column]:
    """Return the names without seedings, as in "(6) USC", or countries, as in "PSV nl"."""
    columns = [table.column(side) for side in sides]
    patterns = [r"^[(\[]\d{1,2}[)\]] | \[\d{1,2}\]$"] * 2
    if all(
        c.like(p)[table.kept].all()
        for c, p in zip(columns, [".* [a-z]{2,3}", "[a-z]{2,3} .*"], strict=True)
    ):
        patterns = [" [a-z]{2,3}$", "^[a-z]{2,3} "]
    plain = [
        Column(c.codes, [re.sub(p, "", text) for text in c.texts])
        for c, p in zip(columns, patterns, strict=True)
    ]
    if any(a.texts != b.texts for a, b in zip(columns, plain, strict=True)):
        table.notes.append("Took seedings or country codes off the names.")
    return plain


def _count_mirrored_matches_once(table: Table, first: Ints, second: Ints, outcome: Floats) -> None:
    """In a log of "team and opponent", drop a match that is also listed from the other side."""
    game = table.first(headers.GAME)
    rows = pd.DataFrame(
        {
            "game": table.column(game).codes,
            "low": np.minimum(first, second),
            "high": np.maximum(first, second),
            "outcome": np.where(first < second, outcome, -outcome) + 1,
            "side": first < second,
        }
    )[table.kept]
    rows["repeat"] = rows.groupby(list(rows)).cumcount()
    mirrored = rows.duplicated(list(rows.columns.drop("side")))
    if (
        game is not None or 2 * mirrored.sum() == len(rows) > 2
    ):  # undated, only if every row has a twin
        twins = mirrored.reindex(range(len(first)), fill_value=False).to_numpy()
        table.leave_out(twins, "the same match, from the other side")
