"""In a list of winners and losers, find the draws, and hold the rest of each row against it."""

import numpy as np

from helpers.base.types import Floats, Mask
from helpers.readers import cells, headers
from helpers.readers.matches import played, results, sides
from helpers.readers.matches.layout import Layout, marked_sides
from helpers.readers.matches.results import Witness
from helpers.readers.options import Options
from helpers.readers.table import Column, Table

SHOOT_OUT = r".*\b(pens?|penalties|shoot.?out)\b.*"


def check(
    table: Table,
    layout: Layout,
    names: list[Column],
    sign: Floats,
    scored: list[Witness],
    remarks: list[int],
    stopped: Mask,
    options: Options,
) -> Floats:
    """Return `sign` with the draws marked."""
    level = np.zeros(len(sign), bool)
    marker = None if options.drawn is True else table.find("drawn", options.drawn, headers.DRAWN)
    won_anyway = stopped | (options.drawn is False)
    if marker is not None:
        column = table.column(marker)
        level, no = column.like(f"{cells.YES}|{results.DRAW}"), column.like(cells.NO)
        won_anyway = won_anyway | no
        problem = f"has {{cell}} in column {table.label(marker)!r}"
        fix = {"drawn": False}, "ignores that column"
        wrong = ~level & ~no & ~column.like(cells.NO_VALUE)
        table.complain(wrong, problem, "Write yes or no.", fix, cell=column)
    level |= played.marked(table, [*remarks, *layout.lines], results.SAYS_DRAWN)
    won_anyway = won_anyway | played.marked(table, [*remarks, *layout.lines], SHOOT_OUT)
    unplayed = played.marked(table, table.matching(headers.STATUS), f"({played.ANY_REASON}).*")
    for pair in marked_sides(table):  # such as Home and Away, beside Winner and Loser
        found = [np.any([sides.same_name(n, table.column(i)) for i in pair], axis=0) for n in names]
        both, named = found[0] & found[1], names[0].filled & names[1].filled
        if table.share(both, of=named) >= 0.5:
            table.complain(named & ~both, "has a winner or loser who did not play", "Correct it.")
    ties = options.drawn is True or layout.sides[0] in table.having(["winnertie"])
    ignore = {"scores": False}, "goes by the names alone"
    for witness in scored:
        behind = (witness.sign < 0) & ~stopped
        if table.share(witness.sign > 0) == 0 and np.count_nonzero(behind & table.kept) >= 3:
            table.notes.append("The winner always has the lower score, so the scores are not kept.")
            witness.scores = None
            continue
        table.complain(behind, "has a winner who scored less than the loser", "Correct it.", ignore)
        table.complain(
            level & (witness.sign > 0), "is drawn, but its scores differ", "Correct it.", ignore
        )
        level |= (witness.sign == 0) & ties
        fixes = ({"drawn": True}, "if they are draws"), ({"drawn": False}, "if they are wins")
        unsure = (witness.sign == 0) & ~level & ~won_anyway & ~unplayed
        advice = "Add a Drawn column of yes or no."
        table.complain(unsure, "names a winner but has level scores", advice, *fixes)
        if layout.scores and layout.scores[0][0] in table.having(["pts", "ptsw"]):
            sign = np.where(np.isnan(witness.sign), np.nan, sign)  # a schedule, with games to come
    return sign * ~level
