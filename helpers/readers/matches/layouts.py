"""Which columns of a list of results hold the two sides, and which say who won."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from helpers.base.types import Floats
from helpers.readers import headers
from helpers.readers.matches import outcomes
from helpers.readers.table import Table, Where

type Pair = Sequence[int]


def find_sides(table: Table, players: tuple[Where, Where] | None) -> tuple[Pair, Sequence[str]]:
    """Return the two players' columns, and the marks (such as home and away) that name them."""
    found: dict[tuple[int, ...], Sequence[str]] = {}
    for names in (headers.players, headers.ids):  # ids will do if there are no names
        for marks in headers.SIDES[:-1] if not found else []:
            one, other = (table.having(names(mark)) for mark in marks)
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
        options = " or ".join(f"players={table.labels(pair)}" for pair in found)
        raise table.puzzle(
            "we cannot tell which columns hold the players", options or headers.LAYOUTS
        )
    return next(iter(found.items()))


def score_columns(table: Table, sides: Pair, marks: Sequence[str]) -> list[Pair]:
    def pairs(of: Sequence[str]) -> list[Pair]:
        one, other = ([i for i in table.having(headers.scores(m)) if i not in sides] for m in of)
        return list(zip(one, other, strict=True)) if len(one) == len(other) else []

    if marks[0] and (own := pairs(marks)):
        return own
    # Scores with no mark of their own, or a mere 1 and 2, come in the same order as the players.
    twins = [pair for name in headers.TWIN_SCORES if len(pair := table.having([name])) == 2]
    if table.having(set(headers.RESULT) - set(headers.WINNER[0])):
        twins = []  # beside a result, these are more likely the standings
    loose = [*twins, *pairs("12"), *pairs("ab")]
    return [sorted(pair, reverse=sides[0] > sides[1]) for pair in loose]


def judges(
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
        pairs = score_columns(table, sides, marks)
        results = table.having(headers.RESULT)
        if not pairs and not results:
            results = table.having(headers.SCORE_LINE)
    if not pairs and not results:
        both = table.labels(sorted(sides))
        advice = f"players={both} with scores=(..., ...) in the same order, or result=..."
        raise table.puzzle("we cannot tell which columns say who won", advice)
    found: dict[str, Callable[[], Floats]] = {
        f"scores={table.labels(pair)}": partial(outcomes.from_scores, table, pair) for pair in pairs
    }
    for i in results:
        found[f"result={table.label(i)}"] = partial(
            outcomes.from_result, table, i, sides, marks, codes
        )
    return found


def agreed(table: Table, judges: dict[str, Callable[[], Floats]]) -> tuple[Floats, str]:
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
