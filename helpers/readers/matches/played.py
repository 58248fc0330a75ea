"""Which rows are matches that were played."""

import re
from collections.abc import Iterable

import numpy as np

from helpers.base.types import Floats, Mask
from helpers.readers import cells, headers, people
from helpers.readers.matches import score_lines
from helpers.readers.matches.layout import Layout
from helpers.readers.options import Options
from helpers.readers.table import Column, Table, examples

WALKOVER = r"w/o|w\.o|wo|walk[ -]?over|(?<!time )forfeit\w*|no[ -]?show|bye|conceded"
WALKOVER += r"|by default|did ?n.t (turn|show) up|did not (turn|show) up"
CHESS_FORFEIT = r"\+ ?[/:-]? ?-|- ?[/:-]? ?\+|[01]f? ?- ?[01]f|[01]f ?- ?[01]|- ?[/:-] ?-"
TO_COME = (
    r"postponed|ppd|pst|p ?- ?p|pp|cancell?ed|canc|(not|never|to be) (yet )?(played|started)"
    r"|unplayed|(re)?sched(uled)?|upcoming|pending|timed|fixture|ns|tb[acd]|called off"
    r"|(rain|snow)(ed)?[ -]?(out|off)"
)
CUT_SHORT = r"abandoned|a ?- ?a|suspended|void\w*|annulled|no (result|contest)|live|ht"
CUT_SHORT += r"|in[ _](progress|play)"
ANY_REASON = f"{WALKOVER}|{TO_COME}|{CUT_SHORT}"
FINISHED = (
    r"|.*\b(final|ft|aet|ot|pens?|played|complete\w*|finished|full.?time|ended|closed|ok)\b.*"
    r"|approved|confirmed|verified"
)
# A note that holds one of these is about some other occasion, or something else altogether.
PLAYED_ANYWAY = r".*((?<!not )(?<!be )(?<!never )\bplayed|replay|\bfrom\b|rearranged|originally).*"
PLAYED_ANYWAY += r"|.*\b(nearly|almost)\b.*"


def _says(column: Column, words: str) -> Mask:
    return column.like(rf"(.*[\W_])?({words})([\W_].*)?")


def leave_out_non_matches(
    table: Table, layout: Layout, names: list[Column], options: Options
) -> None:
    """Leave out totals, byes, and rows whose score or result says that there was no match."""
    both = names[0].like(r"\D.*") & names[1].like(r"\D.*")
    said = names[0].like("(grand )?totals?:?") & ~names[0].among(options.names)
    table.leave_out(table.column(0).like(r"(grand )?totals?\b.*") & ~both | said, "totals")
    nobody = [people.placeholders(column, options.names) for column in names]
    table.leave_out(nobody[0] | nobody[1], "a bye, or a side that is not named")
    for side in layout.sides:
        table.leave_out(table.column(side).like(rf".* \(({WALKOVER})\)"), "a walkover or a bye")
    real = {text for column in names for text in column.used(table.kept)}
    usual = set(table.having([*headers.RESULT, *headers.SCORE_LINE])) - set(layout.sides)
    for position in sorted({*layout.evidence, *usual}):
        column = table.column(position)
        free = ~column.among(real)
        walkover = _says(column, WALKOVER) & ~column.like("[wl]-wo") | column.like(CHESS_FORFEIT)
        table.leave_out(free & walkover, "a walkover or a bye")
        table.leave_out(free & column.like(rf"({TO_COME}|{CUT_SHORT})\b\D*"), "not played")
        if position in (*layout.results, *layout.lines) and not layout.winner_first:
            table.leave_out(score_lines.kick_off_times(table, column), "a time, so not yet played")
    for keys, answer in [(headers.PLAYED, cells.NO), (headers.NOT_PLAYED, cells.YES)]:
        for column in map(table.column, table.matching(keys) if options.status is None else []):
            if table.share(column.like(f"{cells.YES}|{cells.NO}|{cells.NO_VALUE}")) == 1:
                unticked = ~column.filled & (answer == cells.NO) & column.like(cells.YES).any()
                table.leave_out(column.like(answer) | unticked, "marked as not played")


def remarks(table: Table, layout: Layout) -> list[int]:
    """Return the columns of status and notes, and any other in which a cell speaks like one."""
    found = [*table.matching(headers.STATUS), *table.having(headers.NOTES)]
    names = {text for side in layout.sides for text in table.column(side).used(table.kept)}
    telling = re.compile(r"postponed|cancell?ed|abandoned|walk.?over|forfeit(ed)?|stalemate", re.I)
    for position in set(range(len(table.names))) - {*found, *layout.sides, *layout.evidence}:
        if any(map(telling.fullmatch, set(table.sample(position)) - names)):
            found.append(position)
    return found


def marked(table: Table, positions: Iterable[int], pattern: str) -> Mask:
    """Mark the rows in which any of these columns matches a regular expression."""
    rows = np.zeros(len(table.cells), bool)
    for position in positions:
        rows |= table.column(position).like(pattern)
    return rows


def obey_status(
    table: Table, columns: list[int], options: Options, sign: Floats, scored: Mask, nil: Mask
) -> None:
    """Hold any status or notes against the result. `nil` marks 0-0, which may only fill a gap."""
    if options.status is False:
        return
    if options.status is not None:
        column = table.column(table.locate("status", options.status))
        unknown = nil & ~column.like(FINISHED) & ~column.among(column.used(scored & ~nil))
        table.leave_out(_says(column, ANY_REASON) | unknown, "marked as not played")
        return
    real = scored & ~nil
    for position in columns:
        column, label = table.column(position), table.label(position)
        says, found = _says(column, ANY_REASON), f"has {{cell}} in column {label!r}"
        fixes = ({"status": label}, "leaves such rows out"), ({"status": False}, "counts them")
        if position in table.matching(headers.STATUS):
            unsure = real & _says(column, TO_COME) & ~column.like(PLAYED_ANYWAY)
            says &= ~column.like(PLAYED_ANYWAY)
            other = ~says & ~column.like(f"{FINISHED}|{cells.NO_VALUE}|.*{score_lines.STOPPED}.*")
            unsure |= other & nil & ~column.among(column.used(real))
            lost = np.isnan(sign) & column.like(r"final|ft|played|complete\w*|finished")
            table.complain(lost, f"{found}, but no result", "Fill it in.", fixes[0], cell=column)
        else:
            says &= ~column.like(PLAYED_ANYWAY)
            cut_short = says & real & column.like(r"(match |game )?abandoned\b.*")
            table.note(
                says & real & ~cut_short, "Counted", f"there is a score, whatever {label!r} says"
            )
            says &= ~real
            brief = column.like(rf"(\S+ ){{0,2}}\(?({ANY_REASON})\W*|(?!w/o \w)({ANY_REASON})\b.*")
            unsure, other = (
                cut_short | (says & (nil | ~brief) & ~np.isnan(sign)),
                np.zeros_like(says),
            )
        problem = f"{found} beside a result, so we cannot tell if it was played"
        table.complain(unsure, problem, "Clear the result, or that cell.", *fixes, cell=column)
        table.leave_out(says & _says(column, WALKOVER), "a walkover or a bye")
        table.leave_out(says, "not played")
        if counted := column.used(other & table.kept & ~np.isnan(sign)):
            table.notes.append(f"Counted as played where {label!r} says {examples(counted)}.")
