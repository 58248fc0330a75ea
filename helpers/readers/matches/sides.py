"""The two names in each row, and which of them was at home."""

import numpy as np

from helpers.base.types import Floats, Ints, Mask
from helpers.readers import cells, headers, people
from helpers.readers.matches.layout import Layout
from helpers.readers.options import Options
from helpers.readers.table import Column, Table

SEEDING = r"^[(\[]\d{1,2}[)\]] |^#\d{1,2} | \[\d{1,2}\]$| \((ret\.?|retired|c|capt|sub)\)$"
RATING = r" [(\[]\d{3,4}\??[)\]]$"
VERSUS = r"^((?i:vs\.?|versus) |@ )"
AT_OR_VERSUS = r"^((?i:vs\.?|versus) |v\.? |at |@ ?)| \([HANhan]\)$"  # only before an opponent
MISSING = "na|nan|null|none"  # what programs write in an empty cell, but a name all the same
_PLACES = {1: r"home|h|vs?\.?", -1: r"away|a|@|at|road|visitor", 0: r"neutral|n"}
_COLOURS = {1: "white|w", -1: "black|b"}


def names(table: Table, layout: Layout) -> list[Column]:
    """Return the names without "vs", seedings as in "(6) USC", or countries as in "PSV nl"."""
    columns = [table.column(side) for side in layout.sides]
    if layout.team:
        columns.insert(0, Column(table.column(None).codes, [layout.team]))
    handles = table.share(columns[0].like("@.*")) > 0
    patterns = [VERSUS, AT_OR_VERSUS if layout.is_log and not handles else VERSUS]
    coded = columns[0].like("(?-i:.*[A-Z].* [a-z]{2,3})") & columns[1].like("(?-i:[a-z]{2,3} .*)")
    if table.share(coded) == 1:
        patterns = [r" [a-z]{2,3}$", r"^[a-z]{2,3} "]
    if table.share(columns[0].like(f".*{RATING}")) > 0.5:
        patterns = [RATING, RATING]
    plain = [
        column.without(pattern).without(SEEDING)
        for column, pattern in zip(columns, patterns, strict=True)
    ]
    if any(a is not b for a, b in zip(columns, plain, strict=True)):
        table.notes.append('Took seedings, ratings, country codes or "vs" off the names.')
    return plain


def ids(table: Table, layout: Layout) -> list[Column] | None:
    """Return the two sides' ids, if the table has them."""
    found = [table.having(headers.ids(mark)) if mark else [] for mark in layout.marks]
    return [table.column(positions[0]) for positions in found] if all(found) else None


def check_names(
    table: Table, layout: Layout, columns: list[Column], sign: Floats, options: Options
) -> None:
    """Every match that has a result needs two real names."""
    for side, column in zip(layout.sides[::-1], columns[::-1], strict=False):
        advice = "Fill it in, or write BYE if there was no opponent."
        table.complain(~column.filled, f"has no name in column {table.label(side)!r}", advice)
    people.check_names(table, columns, options.names)
    doubtful = {
        text for column in columns for text in column.used(table.kept & column.like(MISSING))
    }
    for name in sorted(doubtful - set(options.names)):
        first, second = (column.among([name]) & table.kept for column in columns)
        record = np.concatenate([sign[first], -sign[second]])
        others = set(range(len(table.names))) - {*layout.sides, *layout.results}
        means_missing = any(name in table.column(position).texts for position in others)
        unscored = not (layout.scores or layout.lines) and len(record) >= 2 + (record[0] > 0)
        if np.ptp(record) == 0 and record[0] and (means_missing or unscored):
            fix = {"names": [*options.names, name]}, "if it is a player"
            problem = f"has {name!r}, which may be a name or a missing opponent"
            table.complain(first | second, problem, "If there was none, write BYE.", fix)
        table.note(first | second, f"Took {name!r} for a name in", "if it is not one, write BYE")


def at_home(table: Table, layout: Layout, columns: list[Column], options: Options) -> Ints | None:
    """Return 1 where the first side was at home or had White, -1 for the second, or else 0."""
    if options.home is False:
        return None
    place = _from_a_column(table, layout, columns, options)
    if place is None and {"home", "white"} & set(layout.marks):
        place = np.full(len(table.cells), 1 if layout.marks[0] in ("home", "white") else -1)
    opponent = table.column(layout.sides[-1])
    if place is None and layout.is_log and opponent is not columns[1]:
        away, host = opponent.like(r"(?-i:at |@).*|.* \(a\)"), opponent.like(r".* \(h\)")
        if away.any() or host.any():
            place = np.select([away, opponent.like(r".* \(n\)")], [-1, 0], 1)
    return place


def has_colour(table: Table) -> bool:
    """Say whether a column says who had White."""
    return any(_codes(table, i, _COLOURS) is not None for i in table.having(headers.COLOUR))


def _from_a_column(
    table: Table, layout: Layout, columns: list[Column], options: Options
) -> Ints | None:
    told = [] if options.home is None else [table.locate("home", options.home)]
    if not told and {"home", "white"} & set(layout.marks):
        return None
    hosts = table.having({*headers.players("home"), "host", "white"})
    for position in told or [i for i in hosts if i not in layout.sides]:  # a column of names
        first, second = (same_name(table.column(position), column) for column in columns)
        if table.share(first | second, of=table.column(position).filled) > 0.5:
            return first.astype(np.intp) - second
    flags = table.having(["home", "athome", "ishome"]) * layout.is_log
    venues = table.having(
        [*headers.VENUE, ""] if layout.is_log else ["wloc", ""] * layout.winner_first
    )
    for meanings, positions in [
        (_COLOURS, table.having(headers.COLOUR) * (not layout.winner_first)),
        ({1: cells.YES, -1: cells.NO}, flags),
        ({-1: cells.YES, 1: cells.NO}, table.having(["away", "isaway"]) * layout.is_log),
        (_PLACES, venues),
    ]:
        for position in told or positions:
            column, place = table.column(position), _codes(table, position, meanings)
            only_at = "@" in column.texts and not column.like(_PLACES[1]).any()
            if place is None or not (told or table.names[position] or only_at):
                continue
            if meanings is _COLOURS:
                problem = f"has {{cell}} in column {table.label(position)!r}"
                table.complain(place == 0, problem, "Write White or Black.", cell=column)
            return np.where(only_at & ~column.filled, 1, place)
    if told:
        advice = "It must hold the home side's name, or Home, Away or Neutral for the first side."
        raise table.puzzle(f"home={options.home!r} does not say who was at home", advice)
    return None


def _codes(table: Table, position: int, meanings: dict[int, str]) -> Ints | None:
    column = table.column(position).changed(people.identity)
    found = [column.like(pattern) for pattern in meanings.values()]
    if table.share(np.any(found, axis=0), of=column.filled) > 0.7:
        return np.select(found, list(meanings), 0)
    return None


def neutral(table: Table) -> Mask:
    """Mark the matches that were played on neutral ground."""
    marked = np.zeros(len(table.cells), bool)
    for position in table.having([*headers.VENUE, "stadium"]):
        marked |= table.column(position).like(r"n|neutral( \w+)?|.*\((n|neutral.*)\)")
    for position in table.matching(headers.NEUTRAL):
        column = table.column(position)
        yes = column.like(f"{cells.YES}|neutral")
        problem = f"has {{cell}} in column {table.label(position)!r}"
        wrong = ~yes & ~column.like(f"{cells.NO}|{cells.NO_VALUE}")
        fix = {"home": False}, "ignores who was at home"
        table.complain(wrong, problem, "Write yes or no.", fix, cell=column)
        marked |= yes
    return marked


def same_name(one: Column, other: Column) -> Mask:
    """Mark the rows in which two columns name the same player."""
    number: dict[str, int] = {}
    first, second = (
        column.map(lambda text: number.setdefault(people.identity(text), len(number)), np.intp)
        for column in (one, other)
    )
    return np.asarray((first == second) & one.filled)
