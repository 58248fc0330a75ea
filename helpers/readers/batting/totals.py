"""Find the rows that add up other rows, so that no at-bat counts twice."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from helpers.base.types import Floats, Ints, Mask
from helpers.readers import cells, headers
from helpers.readers.table import Column, Table, combinations

TOTAL = r"(.*[ -])?(sub)?totals?(:.*| ?\(.*| (for|of|all) .*| [\d-]+)?"
TOTAL += r"|(sum|overall|all|career|combined|ytd|year to date):?"
AVERAGE = (
    r"(lg|league|mlb|team) ?(avg|average).*|rank in .*|162.game.*|average|mean|median|glossary"
)
OTHERS = r"(league|team|all players|other teams|team (high|low|best)|opponents?):?"
SPAN = r".*(?<!\d)\d\d? ?(yrs?|years?|seasons?)\b.*|career.*"
ALL_TEAMS = r"tot|\d ?(tms?|teams)|totals?|all|both|combined|multiple"
ENOUGH = 20  # at-bats, below which one row may well equal the sum of others by chance


def leave_out_labelled(table: Table, names: Column, named: bool, real: Collection[str]) -> None:
    """Leave out the rows that say that they are totals, averages or not the major leagues."""
    summary = names.like(f"{TOTAL}|{AVERAGE}|{OTHERS}") & ~names.among(real) & named
    summary |= table.column(table.first(headers.SEASON)).like(AVERAGE)
    unnamed = ~names.filled | (not named)
    for position in {0, *table.having([*headers.SEASON, *headers.GAME])}:
        if named or position != table.first(headers.TEAM):
            summary |= unnamed & table.column(position).like(f"{TOTAL}|{AVERAGE}|{SPAN}")
    table.leave_out(summary | table.column(0).like("glossary"), "totals or averages")
    table.leave_out(table.column(table.first(headers.TEAM)).like(".*-min"), "minor leagues")
    level = table.column(table.first(["level", "lev"]))
    if (major := level.like("(mlb|maj)(-.*)?")).any():
        table.leave_out(level.filled & ~major, "minor leagues or projections")


def leave_out_unlabelled(
    table: Table, names: Column, named: bool, hits: Floats, at_bats: Floats, real: Collection[str]
) -> None:
    """Leave out rows that equal the sum of a block of others, such as a team's under its name."""
    bare = ~names.filled
    for keys in () if named else (headers.SEASON, headers.GAME):
        period = table.column(table.first(keys))
        bare |= ~period.filled & bool(period.used(table.kept))
    once = (np.bincount(names.codes[table.kept], minlength=len(names.texts)) == 1)[names.codes]
    opponent = table.column(table.first(headers.OPPONENT))
    no_game = ~opponent.filled & bool(opponent.used(table.kept)) & (not named)
    may_be = bare | no_game | (once & ~names.among(real) & named)
    record = (at_bats * 2**26 + hits).astype(np.int64)  # so that one sum does for both
    for order in (1, -1) if may_be[table.kept].any() else ():  # a total may follow or lead
        rows = np.flatnonzero(table.kept)[::order]
        found = np.zeros(len(record), bool)
        found[rows[_block_totals(record[rows], may_be[rows], bare[rows])]] = True
        if found.any():
            tidy = found[rows[-1]] and (
                found.sum() > 1 or (len(rows) > 3 and at_bats[rows[-1]] > ENOUGH)
            )
            tidy = tidy and _others_add_up(table, np.flatnonzero(found), rows)
            table.leave_out(found & (bare | no_game | tidy), "the total of other rows")
            doubtful = found & table.kept & (at_bats > ENOUGH)
            fix = {"names": [*real, *names.used(doubtful)]}, "if that is a player"
            problem = "equals the sum of the rows next to it"
            table.complain(doubtful, problem, "If it is a total, delete it or call it Total.", fix)
    table.complain(bare, "has no name, season or date", "Fill it in. If it is a total, delete it.")


def _others_add_up(table: Table, totals: Ints, rows: Ints) -> bool:
    """Say whether the other counts in these rows, if they have any, are sums as well."""
    sums = []
    for position in range(len(table.names)):
        values = table.column(position).map(lambda t: float(t) if t.isdecimal() else np.nan, float)
        if not np.isnan(values[totals]).any():
            sums.append(2 * values[totals].sum() == np.nansum(values[rows]))
    return sum(sums) > 2 or len(sums) <= 2 or len(totals) > 1  # two are the hits and at-bats


def _block_totals(record: Ints, may_be: Mask, bare: Mask) -> list[int]:
    """Return the rows that equal the sum of all since the last such row, or of all such rows."""
    before = np.cumsum(record) - record
    found: list[int] = []
    start = 0
    for row in np.flatnonzero(may_be & (record > 0) & np.isin(before - record, before)).tolist():
        if before[row] - record[row] == before[start] and (row - start > 1 or found or bare[row]):
            found.append(row)
            start = row + 1
    if len(found) > 1 and start == len(record) - 1 and record[-1] == record[found].sum():
        found.append(start)
    return found


def count_each_player_once(
    table: Table, person: Ints, hits: Floats, at_bats: Floats, skip: Sequence[int]
) -> None:
    """Where one of a player's rows combines others of his, keep it or them, and not both."""
    if np.bincount(person[table.kept]).max(initial=0) < 2:
        return
    team, season = (table.first(keys) for keys in (headers.TEAM, headers.SEASON))
    in_season = combinations(person, table.column(season).codes)

    def sums(values: Floats | Mask, rows: Mask, group: Ints) -> Floats:
        return np.bincount(group, values * (rows & table.kept))[group]

    if team is not None and not table.having(headers.GAME):  # in a game, TOT is some club
        combined = table.column(team).like(ALL_TEAMS) & table.kept
        if combined.any():
            size = pd.Series(np.where(combined, at_bats, -1)).groupby(in_season)
            covered = size.transform("max").to_numpy() >= sums(at_bats, ~combined, in_season)
            whole = size.transform("idxmax").to_numpy() == np.arange(len(person))
            table.leave_out(covered & ~whole, "already counted in a traded player's combined row")
    for position in set(range(len(table.names))) - {*skip, *table.having(headers.NOTES)}:
        column, group = table.column(position), person + 1
        total = column.like(f"{TOTAL}|{SPAN}" if position == season else TOTAL) & table.kept
        if total.any():
            table.leave_out(total & (sums(~total, ~total, group) > 0), "a player's total")
        blank = (
            column.like(rf"{cells.NO_VALUE}|[- ]+" + "|.+[/,&+].+" * (position == team))
            & table.kept
        )
        if blank.any() and position in table.having(
            [*headers.TEAM, *headers.SEASON, *headers.GAME, "", *headers.OPPONENT, "split"]
        ):
            group = group if position == season else in_season
            equal = [values == sums(values, ~blank, group) for values in (hits, at_bats)]
            several = sums(~blank, ~blank, group) > 1
            table.leave_out(blank & several & equal[0] & equal[1], "a player's total")
    # Whatever it is called, a row that equals the rest for most players is no coincidence.
    everyone, group = table.kept, person + 1
    many = sums(everyone, everyone, group) > 2
    whole = (2 * at_bats == sums(at_bats, everyone, group)) & (
        2 * hits == sums(hits, everyone, group)
    )
    whole &= many & everyone & (at_bats > ENOUGH)
    if 2 * whole.sum() > max(2, len(np.unique(person[many & everyone]))) and not table.having(
        headers.GAME
    ):
        table.leave_out(whole, "a player's total")
