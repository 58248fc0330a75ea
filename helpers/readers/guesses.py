"""Suggest arguments for a table whose columns we do not recognise. They are offered, never used."""

from difflib import SequenceMatcher
from itertools import pairwise, permutations
from typing import Any

from helpers.readers import cells, headers
from helpers.readers.errors import Fix
from helpers.readers.table import UNNAMED, Table

NOT_SCORES = r".*(rating|elo|rank|seed|avg|average|odds|prob).*|.*(age|id)\d?"


def batting(table: Table) -> list[Fix]:
    """Offer a column of names, and two of counts of which one is never above the other."""
    found = _by_kind(table)
    names = [i for i in found["words"] if i in table.having(headers.BATTER[0])] or found["words"]
    values = {i: table.column(i).map(cells.number, float) for i in found["number"][:12]}
    hits, at_bats = (table.having(keys[0]) or values for keys in (headers.HITS, headers.AT_BATS))
    pairs = [
        (h, n)
        for h, n in permutations(values, 2)
        if h in hits and n in at_bats and table.share(values[h] > values[n]) == 0
    ]
    if len(pairs) > 3 or len(names) > 2:
        return []
    return _fixes(table, [{"player": i, "hits": h, "at_bats": n} for i in names for h, n in pairs])


def matches(table: Table, sides: tuple[int, ...] | None = None) -> list[Fix]:
    """Offer the two columns that share most names, with whatever could say who won."""
    found = _by_kind(table)
    if sides is None:
        names = {i: set(table.column(i).used(table.kept)) for i in found["words"][:12]}
        pairs = [(a, b) for a, b in permutations(names, 2) if a < b and not _alike(table, a, b)]
        if not pairs:
            return []
        sides = max(pairs, key=lambda pair: len(names[pair[0]] & names[pair[1]]))
        if len(table.cells) > 3 and not names[sides[0]] & names[sides[1]]:
            return []
    numbers = [i for i in found["number"] if i not in sides]
    results = [i for i in (*found["score"], *found["words"]) if i not in sides]
    ideas: list[dict[str, Any]] = [{"players": sides, "result": i} for i in results[:3]]
    if len(numbers) == 1:
        ideas.append({"players": sides, "result": numbers[0]})
    for pair in _score_pairs(table, numbers)[::-1]:
        tally = set(pair) & set(table.matching(".*(wins|victories).*"))
        lower_wins = set(pair) & set(table.matching(".*(strokes|time|seconds).*"))
        order = pair[::-1] if lower_wins else pair
        ideas.insert(0, {"players": sides, "wins" if tally else "scores": order})
    if len(record := [*table.having(["w"]), *table.having(["l"])]) == 2:
        ideas.insert(0, {"players": sides, "wins": tuple(record)})
    names_winner = any(_alike(table, i, side) for i in results[:3] for side in sides)
    if (
        not _score_pairs(table, numbers)
        and not found["score"]
        and len(record) < 2
        and not names_winner
        and not (_named_alike(table, *sides) and len(table.names) > 2)
        and not table.having(headers.players("home") | headers.players("1"))
    ):
        ideas += [{"winner": a, "loser": b} for a, b in permutations(sides)]
    return _fixes(table, ideas)


def _score_pairs(table: Table, numbers: list[int]) -> list[tuple[int, int]]:
    """Return the only two columns of numbers, or neighbours that are named alike."""
    numbers = [i for i in numbers if i not in table.matching(NOT_SCORES)]
    if len(numbers) == 2:
        return [(numbers[0], numbers[1])]
    return [(a, b) for a, b in pairwise(numbers) if b == a + 1 and _named_alike(table, a, b)][:3]


def _named_alike(table: Table, one: int, other: int) -> bool:
    return SequenceMatcher(None, table.names[one], table.names[other]).ratio() > 0.65


def _alike(table: Table, one: int, other: int) -> bool:
    """Say whether two columns often hold one name in one row, as a player and the winner do."""
    first, second = (table.column(position).map(str, object) for position in (one, other))
    return table.share(first == second) > 0.2


def _by_kind(table: Table) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {"words": [], "number": [], "score": []}
    dated = table.having([*headers.DATE, *headers.SEASON, *headers.NOTES])
    for position in range(len(table.names)):
        column = table.column(position)
        first_and_counting = position == 0 and cells.counts_the_rows(table, column)
        if position not in dated and not first_and_counting:
            found.get(cells.usual_kind(table, column), []).append(position)
    return found


def _fixes(table: Table, ideas: list[dict[str, Any]]) -> list[Fix]:
    """Write each idea with names or, if the first row may be data, with positions."""
    could_be_data = table.source != UNNAMED and any(table.names)
    surely = any(
        cells.kind(name) not in ("words", "blank") or name in table.column(j).used(table.kept)
        for i, name in enumerate(table.names[:12])
        if name
        for j in range(len(table.names[:12]))
    )
    all_words = not _by_kind(table)["number"] and not _by_kind(table)["score"]
    unknown = not headers.KNOWN & set(map(headers.key, table.names))
    fixes: list[Fix] = []
    if not (any(table.names) and unknown and surely):
        for idea in ideas:
            named = {
                k: table.labels(v) if isinstance(v, tuple) else table.label(v)
                for k, v in idea.items()
            }
            fixes.append((named, ""))
    if could_be_data and unknown and (surely or all_words):
        fixes += [({"header": False, **idea}, "") for idea in ideas]
    return fixes
