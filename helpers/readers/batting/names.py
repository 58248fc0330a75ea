"""Whose record each row of a batting table is."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.readers import headers
from helpers.readers.table import Column, Table, Where

MARKS = r"(\s*([*#+?†‡]|\bHOF$|\((40-man|\d+-day [ID]L|DFA)\)))+$"


def unmarked(name: str) -> str:
    return re.sub(MARKS, "", name) or name


def find_names(
    table: Table, player: Where | None, counts: tuple[int, int]
) -> tuple[Column, Column]:
    """Return the column of names and the column of ids, which may be empty."""
    id_position = table.first(headers.BATTER_ID)
    ids = table.column(id_position)
    if player is not False:
        position = table.find("player", player, headers.BATTER)
        parts = [table.first(keys) for keys in (headers.FIRST_NAME, headers.LAST_NAME)]
        if player is None and parts[0] is None and position is not None and parts[1] is not None:
            both = zip(
                *(table.column(i).map(str, object) for i in (position, parts[1])), strict=True
            )
            if not any(surname and surname in name for name, surname in both):  # Name and Surname
                parts[0], position = position, None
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


def tell_apart(table: Table, names: Column, ids: Column) -> Column:
    """Return what tells namesakes apart: their ids or, failing those, their ages."""
    rows, dated = table.kept, bool(table.having([*headers.SEASON, *headers.GAME]))
    numbers_the_rows = len(ids.used(rows)) == rows.sum() and table.first(
        headers.BATTER_ID
    ) == table.first(["id"])
    if ids.used(rows) and not (numbers_the_rows and dated):
        return ids
    if not dated and not table.having(headers.TEAM) and table.having(headers.SHIRT):
        return table.column(table.first(headers.SHIRT))
    if (age := table.first(["age"])) is None or len(names.texts) == 1:
        return table.column(None)

    def year(text: str) -> float:
        return float(found[0]) if (found := re.match(r"\d+", text)) else np.nan

    ages = table.column(age).map(year, float)
    born = np.nan_to_num(table.column(table.first(headers.SEASON)).map(year, float)) - ages
    who = names.map(lambda name: unmarked(name).casefold(), object)
    order = (
        pd.DataFrame({"who": who, "born": born, "age": ages})[rows]
        .dropna()
        .sort_values(["who", "born"])
    )
    new = (order["who"] != order["who"].shift()) | (order["born"].diff() > 1)
    namesakes = order[new.groupby(order["who"]).transform("sum") > 1]
    first = namesakes.groupby(new.cumsum())["age"].transform("first").map("aged {:.0f}".format)
    return _column(first.astype(object).reindex(range(len(rows)), fill_value=""))
