"""Who won. Every column that bears on it is read, and they must all agree."""

import re
from typing import Any

import numpy as np

from helpers.base.types import Floats, Ints
from helpers.readers import cells, headers
from helpers.readers.errors import written
from helpers.readers.matches import played, results, score_lines, sides, winners
from helpers.readers.matches.layout import Layout, Pair
from helpers.readers.matches.results import Witness
from helpers.readers.options import Options
from helpers.readers.table import Column, Table


def decide(
    table: Table, layout: Layout, names: list[Column], home: Ints | None, options: Options
) -> tuple[Floats, tuple[Floats, Floats] | None, str]:
    """Return each row's sign, the two sides' scores if there are any, and how we know."""
    remarks = played.remarks(table, layout)
    stopped = played.marked(table, [*remarks, *layout.lines], f".*{score_lines.STOPPED}.*")
    chosen = options.result is not None or (options.winner is not None and not layout.winner_first)
    obeyed = options.scores or not chosen  # otherwise the scores are only kept
    scored, said = list[Witness](), list[Witness]()
    for pair in [*layout.scores, *(layout.home_scores if home is not None else [])]:
        place = home if pair in layout.home_scores else None
        scored += filter(None, [_score_pair(table, layout, pair, place, bool(obeyed), options)])
    for position in layout.results:
        said += filter(None, [_result(table, position, layout, names, home, scored, options)])
    if layout.winner_first:
        sign = np.where(names[0].filled | names[1].filled, 1.0, np.nan)
    elif said or scored:
        sign = np.fmax.reduce([witness.sign for witness in said or scored])
    else:
        advice = "Name them with scores= or result=, or name the home side's column with home=."
        raise table.puzzle("we cannot tell which columns say who won", advice)
    scored += [w for i in layout.lines if (w := _line_beside(table, i, layout, home, sign))]

    if layout.winner_first:
        sign = winners.check(table, layout, names, sign, scored, remarks, stopped, options)
        how = "as winner and loser"
    else:
        # In a retirement the score does not say who won, if anything else does.
        excused = stopped & ~np.isnan(sign) & bool(said)
        heard = {written(w.argument): (w, w.sign) for w in said}
        for witness in scored if obeyed else []:
            heard[written(witness.argument)] = witness, np.where(excused, np.nan, witness.sign)
        sign, lowest = (pick.reduce([s for _, s in heard.values()]) for pick in (np.fmax, np.fmin))
        fixes = [(witness.argument, "") for witness, _ in heard.values()]
        table.complain(sign > lowest, "has columns that disagree on who won", "Correct it.", *fixes)
        how = f"with {' and '.join(heard)}"
        if np.isnan(sign[table.kept]).any():  # a draw may be shown by naming no winner
            flags = played.marked(table, table.having(headers.DRAWN), cells.YES)
            flags |= played.marked(table, remarks, results.SAYS_DRAWN)
            sign = np.where(np.isnan(sign) & flags, 0, sign)

    scores = next((witness.scores for witness in (*scored, *said) if witness.scores), None)
    nil = np.zeros(len(sign), bool) if scores is None else (scores[0] == 0) & (scores[1] == 0)
    any_score = np.zeros(len(sign), bool)
    for witness in (*scored, *said):
        any_score |= witness.scored
    played.obey_status(table, remarks, options, sign, any_score, nil)
    if scores and options.status is None:
        _refuse_fillers(table, *scores)
    table.leave_out(np.isnan(sign), "no result, so not played")
    return sign, scores, how


def _refuse_fillers(table: Table, first: Floats, second: Floats) -> None:
    """Programs write -1, or 0-0 in a sport of high scores, where there was no match."""
    lowest, highest = np.minimum(first, second), np.maximum(first, second)
    filler = (lowest == -1) & (table.share(lowest < -1) == 0)
    filler |= (highest == 0) & (table.share(lowest > 30, of=highest > 0) > 0.9)
    fix = {"status": False}, "counts them"
    table.complain(filler, "has a score that may stand for no match", "If so, clear it.", fix)


def _score_pair(
    table: Table, layout: Layout, pair: Pair, home: Ints | None, obeyed: bool, options: Options
) -> Witness | None:
    columns = [table.column(position) for position in pair]
    optional = not options.scores and (layout.winner_first or len(layout.evidence) > 2)
    if optional and any(cells.usual_kind(table, column) != "number" for column in columns):
        return None
    if obeyed:
        first, second = cells.numbers(table, pair, whole=False)
        lone = np.isnan(first) != np.isnan(second)
        table.complain(lone, "has only one of its two scores", "Fill in the other.")
    else:
        first, second = (column.map(cells.number, float) for column in columns)
    if home is not None:
        first, second = (
            np.choose(home + 1, [b, np.nan, a]) for a, b in [(first, second), (second, first)]
        )
        if not layout.results and not layout.winner_first:
            lost = (home == 0) & columns[0].filled
            table.complain(lost, "has a home score but no home side", "Add a Result column.")
    sign = np.sign(first - second)
    argument = {"scores": table.labels(pair)} if home is None else {"score_order": "home"}
    flags = pair[0] in table.matching("winnermodel.*")  # 1 for the winner, and so not a score
    return Witness(argument, sign, None if flags else (first, second), ~np.isnan(sign))


def _result(
    table: Table,
    position: int,
    layout: Layout,
    names: list[Column],
    home: Ints | None,
    scored: list[Witness],
    options: Options,
) -> Witness | None:
    column, label = table.column(position), table.label(position)
    is_chess = "white" in layout.marks or sides.has_colour(table)
    if is_chess:
        table.leave_out(column.like("0 ?[-–:] ?0"), "a double forfeit")
    sign = results.by_words(table, position, layout, names, options)
    witness = Witness({"result": label}, sign)
    if column.like(r"[^\d½]*[\d½].*[-–—:].*").any() and options.codes is None:
        lines = score_lines.read(column)
        is_line = np.isnan(sign) & ~np.isnan(lines.sign)
        order = _order(table, layout, home, is_chess, options)
        if order is None and table.share(is_line & (lines.sign != 0) & (home == -1)) and not scored:
            raise table.puzzle(
                f"we cannot tell whose score comes first in column {label!r}",
                fixes=[
                    ({"score_order": "players"}, "yours"),
                    ({"score_order": "home"}, "the home side's"),
                ],
            )
        order = np.ones(len(sign)) if order is None else order
        witness.sign, witness.scored = np.where(is_line, order * lines.sign, sign), is_line
        witness.scores = _oriented(table, lines, order, column)
        if column.like(results.WITH_SCORE).any():  # in "L 3-1" and "L 1-3" alike, the letter rules
            both = column.map(_after_letter, float)
            high, low = both.max(axis=1), both.min(axis=1)
            witness.scores = np.where(sign < 0, low, high), np.where(sign < 0, high, low)
            witness.scored = is_line | ~np.isnan(high)
    filled = ~column.like(results.NO_RESULT)
    unread = filled & np.isnan(witness.sign)
    mostly = table.share(unread, of=filled) > 0.5
    if mostly and options.result is None and (scored or len(layout.results) > 1):
        table.notes.append(f"Did not use column {label!r}, whose results we do not know.")
        return None
    if mostly and options.codes is None and (fixes := results.possible_codes(table, position)):
        advice = "codes= lists its words for: the first side won, the second won, a draw."
        raise table.puzzle(f"column {label!r} could be read in two ways or more", advice, fixes)
    problem = f"has {{cell}} in column {label!r}, which is neither player's name nor a result"
    advice = "Write it as the other rows do, or write the winner's name."
    if any(cells.kind(text) == "date" for text in column.used(unread)):
        advice += " Excel turns scores such as 3-1 into dates, unless the column is set to Text."
    table.complain(unread, problem, advice, cell=column)
    return witness


def _after_letter(text: str) -> tuple[float, float]:
    found = re.fullmatch(results.WITH_SCORE, text)
    return (float(found[2]), float(found[3])) if found and found[2] else (np.nan, np.nan)


def _order(
    table: Table, layout: Layout, home: Ints | None, is_chess: bool, options: Options
) -> Any:
    """Return 1 where a score starts with the first side's number, -1 where not, or None."""
    if "white" in layout.marks:
        return np.full(len(table.cells), 1 if layout.marks[0] == "white" else -1)
    by_home = options.score_order == "home" or (
        is_chess and layout.is_log and not options.score_order
    )
    if home is not None and by_home:
        return np.where(home == 0, 1, home)
    if home is not None and "home" not in layout.marks and not options.score_order:
        return None
    return np.full(len(table.cells), -1 if layout.sides[0] > layout.sides[-1] else 1)


def _oriented(
    table: Table, lines: score_lines.Lines, order: Any, column: Column
) -> tuple[Floats, Floats] | None:
    """Return the two sides' scores. Sets are not scores, and nor is 1-0 in chess."""
    chess_like = table.share(lines.first + lines.second == 1, of=~np.isnan(lines.first)) == 1
    if table.share(lines.in_sets) or not table.share(~np.isnan(lines.first)):
        return None
    if chess_like and (
        table.having(["white", *headers.COLOUR]) or column.like(".*(½|1/2|[.,]5).*").any()
    ):
        return None
    first, second = np.where(order > 0, [lines.first, lines.second], [lines.second, lines.first])
    return first, second


def _line_beside(
    table: Table, position: int, layout: Layout, home: Ints | None, sign: Floats
) -> Witness | None:
    """Read a score that stands beside a named winner, in whichever order the file keeps to."""
    column = table.column(position)
    lines = score_lines.read(column)
    if not table.share(~np.isnan(lines.sign)):
        return None
    by_column = -1 if layout.sides[0] > layout.sides[-1] else 1
    orders = [np.full(len(sign), order) for order in [1] * layout.winner_first + [by_column]]
    if home is not None:
        orders.append(np.where(home == 0, 1, home))
    second_won = np.count_nonzero(table.kept & (sign == -by_column))
    if layout.is_log or lines.in_sets.any() or second_won >= 3:
        orders.append(np.where(sign < 0, -1, 1))  # the winner's first
    order = min(orders, key=lambda order: table.share(order * lines.sign * sign < 0))
    says = np.where(lines.close & ~np.isnan(sign), np.nan, order * lines.sign)
    scores = _oriented(table, lines, order, column)
    return Witness(
        {"result": table.label(position)}, says, scores, column.like(r".*\d ?[-–:] ?\d.*")
    )
