"""Put what was read into the table that `read_matches` returns."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints
from helpers.readers import cells, dates
from helpers.readers.options import Options
from helpers.readers.table import Table


@dataclass
class Reading:
    """What each row of the file says. Signs are 1 for the first side, -1 for the second, or 0."""

    names: list[str]
    first: Ints  # positions in `names`
    second: Ints
    home: Ints | None
    scores: tuple[Floats, Floats] | None

    def met(self, a: int, b: int) -> bool:
        """Say whether two players ever met."""
        one_way, other_way = ((self.first == x) & (self.second == y) for x, y in [(a, b), (b, a)])
        return bool(one_way.any() or other_way.any())


def frame(
    table: Table, reading: Reading, rows: Ints, sign: Floats, when: int | None, options: Options
) -> pd.DataFrame:
    """Return a match for each of `rows`, won as `sign` says. `when` is the column of dates."""
    names, first, second = (
        pd.array(reading.names, dtype="str"),
        reading.first[rows],
        reading.second[rows],
    )
    columns: dict[str, Any] = {
        "winner": names.take(np.where(sign < 0, second, first)),
        "loser": names.take(np.where(sign < 0, first, second)),
        "drawn": sign == 0,
    }
    extras: dict[str, Any] = {}
    if when is not None and (days := dates.read(table, when, options)) is not None:
        extras["date"] = days[rows]
    if reading.home is not None:
        host = np.choose(reading.home[rows] + 1, [second, -1, first])
        extras["home"] = names.take(host, allow_fill=True)
    if reading.scores is not None:
        extras |= _scores(reading.scores[0][rows], reading.scores[1][rows], sign)
    for where in options.keep:
        position = table.locate("keep", where)
        name = where if isinstance(where, str) else table.names[position] or str(where)
        if name not in columns and name not in extras:
            columns[name] = _as_typed(table, position).take(rows)
    return pd.DataFrame(columns | extras, copy=False)


def _scores(first: Floats, second: Floats, sign: Floats) -> dict[str, Any]:
    """Return the winner's and loser's scores, but none that would have the loser ahead."""
    both = np.where(sign < 0, [second, first], [first, second])
    both[:, ~(both[0] >= both[1])] = np.nan
    if np.isnan(both).all():
        return {}
    typed = both.astype(int) if np.all((both == np.round(both)) & (np.abs(both) < 1e15)) else both
    return {"winner_score": typed[0], "loser_score": typed[1]}


def _as_typed(table: Table, position: int) -> Any:
    """Return a kept column: as numbers if it holds nothing else, and otherwise as text."""
    column = table.column(position)
    texts = [t for t in column.used(table.kept) if not re.fullmatch(cells.NO_VALUE, t, re.I)]
    if texts and all(re.fullmatch(r"-?(0|[1-9]\d{0,14}|(?=\.))(\.\d+)?", text) for text in texts):
        values = column.map(cells.number, float)
        whole = np.all((values == np.round(values))[table.kept])
        return np.nan_to_num(values).astype(int) if whole else values
    return pd.array([text or None for text in column.texts], dtype="str").take(column.codes)


def report(table: Table, reading: Reading, matches: pd.DataFrame, how: str) -> dict[str, Any]:
    """Return the lines to print, and the gist that an error can quote beside its advice."""
    size = f"{counted(len(matches), 'match', 'matches')} ({matches['drawn'].sum():,} drawn)"
    players = np.bincount(np.append(reading.first[table.kept], reading.second[table.kept]))
    a, b, level = matches.iloc[0, :3]
    row = table.cells.index[table.kept.argmax()]
    example = f"row {row} says that {a} {'drew with' if level else 'beat'} {b}"
    headline = f"Read {size} between {np.count_nonzero(players):,} players from {table.source}"
    lines = [f"{headline}, using {how}.", f"For example, {example.rstrip('.')}.", *table.notes]
    return {"report": lines, "gist": f"{size}; {example}"}
