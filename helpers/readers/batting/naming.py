"""Whose record each row of a batting table is."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.readers import cells, headers, people
from helpers.readers.options import Where
from helpers.readers.table import UNNAMED, Column, Table, combinations

MARKS = r"(\s*([*#+?†‡]|\bHOF$|\((40-man|\d+-day [ID]L|DFA|c|capt|sub)\)))+$"
WITH_ID = re.compile(r"([^\\]+)\\([a-z.'_-]+\d\d+)")  # as Baseball-Reference once wrote them
ANY_ID = r"(?!team|game|year|lg|league|season|match|franch|opp|row|record|entry).*id|id.*|key.+"
ANY_ID += r"|(member|licen[cs]e|registration)(ship)?(no|number)?"
BORN = r"dob|born|(dateof)?birth(date|day|year)?"


def find(table: Table, player: Where | None, counts: list[int], told: bool) -> list[int]:
    """Return the columns that make up a name: one, several, or none if all rows are one player's.

    If we were `told` the columns of counts, this need not be baseball, and any heading will do.
    """
    if player is False:
        return []
    position = table.find("player", player, *headers.BATTER)
    first, last = (table.first(keys) for keys in (headers.FIRST_NAME, headers.LAST_NAME))
    if player is None and position is None and last is not None:
        middle, suffix = table.having(headers.MIDDLE_NAME), table.having(["suffix"])
        return [*([] if first is None else [first]), *middle, last, *suffix]
    if player is None and position is not None and (first is None) != (last is None):
        parts = [part for part in (first, position, last) if part is not None]
        if not _holds(table, position, last if first is None else first):  # as in Name and Surname
            return parts
    position = table.first(headers.BATTER_ID) if position is None else position
    if position is not None:
        return [position, *(table.having(headers.MIDDLE_NAME) if first is player is None else [])]
    if _is_one_players_log(table, counts):
        return []
    words = [
        i for i in range(len(table.names)) if cells.usual_kind(table, table.column(i)) == "words"
    ]
    if told and len(words) == 1:
        return words
    fixes = [({"player": table.label(position)}, "") for position in words[:3]]
    raise table.puzzle(
        "we cannot tell which column holds the names",
        fixes=[*fixes, ({"player": False}, "if all the rows are one player's")],
    )


def _holds(table: Table, whole: int, part: int | None) -> bool:
    """Say whether most names in one column already include the word in another."""
    rows = zip(*(table.column(i).map(str, object)[:500] for i in (whole, part)), strict=True)
    found = [name != word and f" {word} " in f" {name} ".replace(",", " ") for name, word in rows]
    return 2 * sum(found) > len(found)


def _is_one_players_log(table: Table, counts: list[int]) -> bool:
    """Say whether rows are seasons or games, with no column of words that might be names."""
    period = table.having([*headers.SEASON, *headers.GAME])
    explained = [*period, *table.having([*headers.TEAM, *headers.ABOUT_A_BATTER])]
    rows = table.kept & table.column(counts[0]).like(r"[\d.,]+")
    many_at_bats = table.column(counts[1]).like(r"[1-9][\d,]{2,}|[2-9]\d")
    if not period or (not table.having(headers.SEASON) and table.share(many_at_bats, rows) > 0.5):
        return False
    others = [table.column(i) for i in range(len(table.names)) if i not in explained]
    if any(
        len(c.used(rows)) > 1 and table.share(c.like(r".*[^\W\d]{2}.*"), rows) > 0.5 for c in others
    ):
        return False
    when = combinations(*(table.column(position).codes[rows] for position in explained))
    return bool(np.bincount(when).max(initial=0) <= 2)  # two games in a day at most


def names(table: Table, positions: list[int]) -> tuple[Column, Column | None]:
    """Return each row's name with no marks on it, and any id that was written into it."""
    if not positions:
        name = "Player" if table.source == UNNAMED else Path(table.source).stem
        table.notes.append(f"With no column of names, all the rows are one player's: {name!r}.")
        return Column(table.column(None).codes, [name]), None
    column, ids = table.column(positions[0]), None
    for position in positions[1:]:
        column = column.joined(table.column(position))
    if table.share(column.like(WITH_ID.pattern)) > 0.3:
        ids = column.changed(lambda text: found[2] if (found := WITH_ID.fullmatch(text)) else "")
        column = column.changed(
            lambda text: found[1] if (found := WITH_ID.fullmatch(text)) else text
        )
    return column.without(MARKS), ids


def tell_apart(table: Table, names: Column, ids: Column | None) -> Column | None:
    """Return what tells namesakes apart: ids, shirt numbers or ages."""
    if ids is not None or table.first(headers.BATTER_ID) is not None:
        return ids or table.column(table.first(headers.BATTER_ID))
    periods = [table.column(i) for i in table.having([*headers.SEASON, *headers.GAME])]
    dated = any(len(period.used(table.kept)) > 1 for period in periods)
    shirts = (
        []
        if dated or table.having(headers.TEAM)
        else [
            i
            for i, name in enumerate(table.names)
            if name == "#" or headers.key(name) in headers.SHIRT
        ]
    )
    who = names.changed(people.identity)
    if born := table.matching(BORN):
        return table.column(born[0])
    for position in [*table.matching(ANY_ID), *shirts]:
        column = table.column(position)
        rows = table.kept & column.filled
        distinct = len(column.used(rows))
        pairs = combinations(column.codes[rows], who.codes[rows]).max(initial=-1) + 1
        of_rows = cells.counts_the_rows(table, column) or (
            distinct == rows.sum() and (dated or position in table.having(["id"]))
        )
        if table.names[position] == "#":  # which heads row numbers as often as shirts
            rising = np.diff(column.map(cells.number, float)[rows]) > 0
            of_rows = of_rows or (column[rows.argmax()] == "1" and bool(rising.all()))
        if distinct and pairs <= 1.1 * distinct and not of_rows:  # so each stands for one person
            return column
    return _ages(table, who) if table.having(["age"]) else None


def _ages(table: Table, who: Column) -> Column:
    """Tag namesakes whose years of birth are more than a year apart."""

    def year(text: str) -> float:
        return float(found[0]) if (found := re.match(r"\d+", text)) else np.nan

    ages = table.column(table.first(["age"])).map(year, float)
    born = np.nan_to_num(table.column(table.first(headers.SEASON)).map(year, float)) - ages
    order = pd.DataFrame({"who": who.codes, "born": born, "age": ages})[table.kept].dropna()
    order = order.sort_values(["who", "born"])
    new = (order["who"] != order["who"].shift()) | (order["born"].diff() > 1)
    namesakes = order[new.groupby(order["who"]).transform("sum") > 1]
    first = namesakes.groupby(new.cumsum())["age"].transform("first").map("aged {:.0f}".format)
    codes, texts = pd.factorize(first.astype(object).reindex(range(len(ages)), fill_value=""))
    return Column(codes, texts.tolist())
