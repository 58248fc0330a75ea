"""Read a batting table, counting each at-bat once."""

from typing import Literal

import numpy as np
import pandas as pd

from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints
from helpers.readers import headers, values
from helpers.readers.batting import names as naming
from helpers.readers.files import Source, open_table
from helpers.readers.table import Column, Mask, Table, Where, examples

TOTALS = (
    r"(.*[ -])?(sub)?totals?( .*|:)?|(lg|league|mlb|team) ?(avg|average).*|rank in .*"
    r"|(sum|average|mean|league|team|overall|all|all players|career|opponents?):?"
)
SUMMARY_SEASON = rf"{TOTALS}|.*\d ?(yrs?|years?|seasons?)\b.*|162.game.*|career.*"
SEVERAL_TEAMS = r"tot|\d ?(tms?|teams)|- - -|totals?|all"
ABSENT = r"inactive|did not .*|dnp|injured.*|suspended|postponed"


def read_batting(
    path: Source,
    *,
    player: Where | Literal[False] | None = None,
    hits: Where | None = None,
    at_bats: Where | None = None,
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
    header : bool
        False if the file has no row of column names.
    sheet : str or int, optional
        Which sheet or table to read, if several could be meant.
    encoding : str, optional
        For text that is not Unicode, Windows-1252 or Windows-1251.
    quiet : bool
        Do not print the report.
    """
    table = open_table(path, header, sheet, encoding, named=[player, hits, at_bats])
    counts = [
        table.find("hits", hits, headers.HITS),
        table.find("at_bats", at_bats, headers.AT_BATS),
    ]
    if counts[0] is None or counts[1] is None:
        problem = "we cannot tell which columns hold the hits and the at-bats"
        raise table.puzzle(problem, "player=..., hits=..., at_bats=...")
    positions = counts[0], counts[1]
    table.leave_out_padding(positions)
    names, ids = naming.find_names(table, player, positions)
    h, n = _records(table, names, positions)
    (person,), labels = values.people(
        table, [names], [naming.tell_apart(table, names, ids)], naming.unmarked
    )
    _count_traded_players_once(table, person, n)
    if not table.kept.any():
        raise ValueError(f"There are no batting records in {table.source}. {' '.join(table.notes)}")

    rows = pd.DataFrame({"hits": h[table.kept], "at_bats": n[table.kept]}).astype(int)
    totals = rows.groupby(person[table.kept], sort=False).sum()
    result = totals.set_axis(pd.Index(labels, name="player")[totals.index]).reset_index()
    if len(result) < len(rows):
        several = [labels[i] for i in np.flatnonzero(np.bincount(person[table.kept]) > 1)[:6]]
        table.notes.append(f"Added up several rows for {examples(several)}")
    record = f"{result['hits'].sum():,} for {result['at_bats'].sum():,}"
    used = " and ".join(map(table.label, positions))
    headline = (
        f"Read {counted(len(result), 'player')}, {record}, from columns {used} of {table.source}."
    )
    return table.report(result, headline, quiet)


def _records(table: Table, names: Column, counts: tuple[int, int]) -> tuple[Floats, Floats]:
    """Leave out the rows that are not one player's own record, and read the rest."""
    season = table.column(table.first(headers.SEASON))
    game = table.column(table.first(headers.GAME))
    has_names = len(names.texts) > 1
    unnamed = ~names.filled | (not has_names)
    summary = (names.like(TOTALS) & has_names) | season.like(SUMMARY_SEASON) | game.like(TOTALS)
    summary |= table.column(0).like("glossary")
    summary |= (
        unnamed
        & table.column(0).like(SUMMARY_SEASON)
        & (table.first(headers.TEAM) != 0 or has_names)
    )
    table.leave_out(summary, "totals or averages")
    table.leave_out(table.column(table.first(headers.TEAM)).like(".*-min"), "minor leagues")
    level = table.column(table.first(["level", "lev"]))
    if level.like("mlb|maj").any():
        table.leave_out(level.filled & ~level.like("mlb|maj"), "minor leagues or projections")
    absent = [table.column(position).like(f"{ABSENT}|{values.NO_VALUE}") for position in counts]
    table.leave_out(absent[0] & absent[1], "no hits or at-bats are given")

    h, n = values.numbers(table, *counts, whole=True)
    table.refuse(np.isnan(h) & (n > 0), "has at-bats but no hits. Write 0 if there were none.")
    table.refuse(np.isnan(n), "has hits but no at-bats.")
    h = np.nan_to_num(h)
    # A totals row need not say so: it lacks the name, season or date that the other rows have.
    bare = ~names.filled
    for period in (season, game):
        bare |= ~period.filled & period.filled[table.kept].any() & (not has_names)
    rest = table.kept & ~bare
    table.leave_out(bare & (h == h[rest].sum()) & (n == n[rest].sum()), "the total of the others")
    if table.kept.sum() > 3:  # or it comes last, under the team's name
        last = np.arange(len(h)) == np.flatnonzero(table.kept)[-1]
        whole = (2 * h == h[table.kept].sum()) & (2 * n == n[table.kept].sum()) & (n > 20)
        table.leave_out(last & whole & has_names, "the total of the others")
    table.refuse(bare, "has no name, season or date. Fill it in, or delete it if it is a total.")
    table.refuse(h > n, "has more hits than at-bats. Are the two the wrong way round?")
    return h, n


def _count_traded_players_once(table: Table, person: Ints, at_bats: Floats) -> None:
    """Where a season has a row for all of a player's teams together, keep only that row."""
    combined: Mask = table.column(table.first(headers.TEAM)).like(SEVERAL_TEAMS) & table.kept
    if not combined.any() or table.having(headers.GAME):  # in a game, TOT is some club
        return
    season = table.column(table.first(headers.SEASON)).codes
    rows = pd.DataFrame({"whole": np.where(combined, at_bats, -1), "part": ~combined * at_bats})
    seasons = rows[table.kept].groupby([person[table.kept], season[table.kept]])
    covered = seasons["whole"].transform("max") >= seasons["part"].transform("sum")
    is_whole = seasons["whole"].transform("idxmax") == covered.index
    repeats = (covered & ~is_whole).reindex(rows.index, fill_value=False).to_numpy()
    table.leave_out(repeats, "already counted in a traded player's combined row")
