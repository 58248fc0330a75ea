"""Read a batting table, counting each at-bat once."""

import re
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from helpers.formatting import counted
from helpers.readers import headers, values
from helpers.readers.files import Source, open_table
from helpers.readers.table import Column, Mask, Table, Where
from helpers.schedule import Ints
from helpers.validation import Floats

TOTALS = (
    r"(.*[ -])?(sub)?totals?( .*|:)?|(lg|league|mlb|team) ?(avg|average).*|rank in .*"
    r"|(sum|average|mean|league|team|overall|all|all players|career):?"
)
SUMMARY_SEASON = rf"{TOTALS}|.*\d ?(yrs?|years?|seasons?)\b.*|162.game.*|career.*"
SEVERAL_TEAMS = r"tot|\d ?(tms?|teams)|- - -|totals?|all"
ABSENT = r"inactive|did not .*|dnp|injured.*|suspended|postponed"
MARKS = r"(\s*([*#+?†‡]|\bHOF$|\((40-man|\d+-day [ID]L|DFA)\)))+$"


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
    names, ids = _names(table, player, positions)
    h, n = _records(table, names, positions)
    (person,), labels = values.people(table, [names], [_ids(table, names, ids)], _unmarked)
    _count_traded_players_once(table, person, n)
    if not table.kept.any():
        raise ValueError(f"There are no batting records in {table.source}. {' '.join(table.notes)}")

    rows = pd.DataFrame({"hits": h[table.kept], "at_bats": n[table.kept]}).astype(int)
    totals = rows.groupby(person[table.kept], sort=False).sum()
    result = totals.set_axis(pd.Index(labels, name="player")[totals.index]).reset_index()
    if len(result) < len(rows):
        table.notes.append(f"Added up {len(rows):,} rows into {counted(len(result), 'player')}.")
    record = f"{result['hits'].sum():,} for {result['at_bats'].sum():,}"
    used = " and ".join(map(table.label, positions))
    headline = (
        f"Read {counted(len(result), 'player')}, {record}, from columns {used} of {table.source}."
    )
    return table.report(result, headline, quiet)


def _unmarked(name: str) -> str:
    return re.sub(MARKS, "", name) or name


def _names(table: Table, player: Where | None, counts: tuple[int, int]) -> tuple[Column, Column]:
    """Return the column of names and the column of ids, which may be empty."""
    id_position = table.first(headers.BATTER_ID)
    ids = table.column(id_position)
    if player is not False:
        position = table.find("player", player, headers.BATTER)
        parts = [table.first(keys) for keys in (headers.FIRST_NAME, headers.LAST_NAME)]
        if position is None and parts[1] is not None:
            first, last = (table.column(part).map(str, object) for part in parts)
            return _column(np.strings.strip((first + " " + last).astype(str))), ids
        if position is None and id_position is not None and table.first(["id"]) != id_position:
            position = id_position
        if position is not None:
            names = table.column(position)
            if id_position is None and any("\\" in text for text in names.texts):  # "Name\id"
                split = [text.partition("\\") for text in names.texts]
                return Column(names.codes, [s[0] for s in split]), Column(
                    names.codes, [s[2] for s in split]
                )
            return names, ids
        if not _is_one_players_log(table, counts):
            advice = "player=..., or player=False if all the rows are one player's"
            raise table.puzzle("we cannot tell which column holds the names", advice)
    name = Path(table.source).stem if table.source != "the table" else "Player"
    table.notes.append(f"With no column of names, all the rows are one player's: {name!r}.")
    return Column(table.column(None).codes, [name]), table.column(None)


def _column(texts: object) -> Column:
    codes, distinct = pd.factorize(np.asarray(texts, dtype=object))
    return Column(codes, distinct.tolist())


def _is_one_players_log(table: Table, counts: tuple[int, int]) -> bool:
    """Say whether rows are seasons or games, with no column of words that might be names."""
    period = table.having([*headers.SEASON, *headers.GAME])
    explained = [*period, *counts, *table.having([*headers.TEAM, *headers.ABOUT_A_BATTER])]
    others = [table.column(i) for i in range(len(table.names)) if i not in explained]
    rows = table.kept & table.column(counts[0]).like(r"[\d.,]+")
    others = [column for column in others if len(column.used(rows)) > 1]
    if (
        not table.having(headers.SEASON)
        and table.column(counts[1]).like(r"[1-9][\d,]{2,}|[2-9]\d")[rows].any()
    ):
        return False  # too many at-bats for one game
    if not period or any(2 * c.like(r".*[^\W\d]{2}.*")[rows].sum() > rows.sum() for c in others):
        return False
    when = pd.DataFrame({i: table.column(i).codes[rows] for i in explained if i not in counts})
    return bool(when.value_counts().to_numpy().max(initial=0) <= 2)  # two games in a day at most


def _records(table: Table, names: Column, counts: tuple[int, int]) -> tuple[Floats, Floats]:
    """Leave out the rows that are not one player's own record, and read the rest."""
    season = table.column(table.first(headers.SEASON))
    game = table.column(table.first(headers.GAME))
    has_names = len(names.texts) > 1
    unnamed = ~names.filled | (not has_names)
    summary = (names.like(TOTALS) & has_names) | season.like(SUMMARY_SEASON) | game.like(TOTALS)
    summary |= (
        unnamed
        & table.column(0).like(SUMMARY_SEASON)
        & (table.first(headers.TEAM) != 0 or has_names)
    )
    table.leave_out(summary, "totals or averages")
    table.leave_out(table.column(table.first(headers.TEAM)).like(".*-min"), "minor leagues")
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
    table.refuse(bare, "has no name, season or date. Fill it in, or delete it if it is a total.")
    table.refuse(h > n, "has more hits than at-bats. Are the two the wrong way round?")
    return h, n


def _ids(table: Table, names: Column, ids: Column) -> Column:
    """Return what tells namesakes apart: their ids or, failing those, their ages."""
    rows, dated = table.kept, bool(table.having([*headers.SEASON, *headers.GAME]))
    numbers_the_rows = len(ids.used(rows)) == rows.sum() and table.first(
        headers.BATTER_ID
    ) == table.first(["id"])
    if ids.used(rows) and not (numbers_the_rows and dated):
        return ids
    if (age := table.first(["age"])) is None or len(names.texts) == 1:
        return table.column(None)

    def year(text: str) -> float:
        return float(found[0]) if (found := re.match(r"\d+", text)) else np.nan

    ages = table.column(age).map(year, float)
    born = np.nan_to_num(table.column(table.first(headers.SEASON)).map(year, float)) - ages
    who = names.map(lambda name: _unmarked(name).casefold(), object)
    order = (
        pd.DataFrame({"who": who, "born": born, "age": ages})[rows]
        .dropna()
        .sort_values(["who", "born"])
    )
    new = (order["who"] != order["who"].shift()) | (order["born"].diff() > 1)
    namesakes = order[new.groupby(order["who"]).transform("sum") > 1]
    first = namesakes.groupby(new.cumsum())["age"].transform("first").map("aged {:.0f}".format)
    return _column(first.astype(object).reindex(range(len(rows)), fill_value=""))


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
