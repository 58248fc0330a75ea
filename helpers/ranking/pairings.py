"""Turn a table of matches into the counts that a ranking needs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from helpers.base import validation
from helpers.base.types import Floats, Ints

MAX_PLAYERS = 8_000
MAX_MATCHES = 5_000_000


@dataclass(frozen=True)
class Pairings:
    """Who met whom, with each pair's matches added up. A draw is half a win each way."""

    players: pd.Index  # in order of first appearance
    first: Ints  # the two players of each pair, as positions in `players`
    second: Ints
    played: Floats  # matches between the pair
    won: Floats  # ... of which the first player won this many
    record: dict[str, Ints]  # each player's wins, losses and draws

    def groups(self) -> list[list[object]]:
        """Return the sets of players linked by chains of matches, largest first."""
        size = len(self.players)
        links = sparse.coo_array((self.played, (self.first, self.second)), shape=(size, size))
        count, label = connected_components(links, directed=False)
        found = [self.players[label == group].tolist() for group in range(count)]
        return sorted(found, key=len, reverse=True)


def summarise(matches: pd.DataFrame) -> Pairings:
    """Check a table with columns winner, loser and perhaps drawn, and merge repeated pairs."""
    winner, loser, players = number_players(matches)
    size = len(players)
    drawn = _drawn(matches)
    # Count each (drawn, winner, loser) first, so that all later steps work on a short table.
    outcome = winner * size + loser
    if drawn is not None:
        outcome += drawn * size**2
    if size**2 < len(outcome):
        tally = np.bincount(outcome)
        kinds, played = np.flatnonzero(tally), tally[tally > 0]
    else:
        kinds, played = np.unique(outcome, return_counts=True)
    tied = kinds >= size**2
    a, b = np.divmod(kinds % size**2, size)
    share = np.where(tied, 0.5, a < b)
    keys, pair = np.unique(np.minimum(a, b) * size + np.maximum(a, b), return_inverse=True)
    first, second = np.divmod(keys, size)

    def total(player: Ints, rows: NDArray[np.bool_]) -> Ints:
        return np.bincount(player[rows], played[rows], size).astype(np.intp)

    record = {
        "wins": total(a, ~tied),
        "losses": total(b, ~tied),
        "draws": total(a, tied) + total(b, tied),
    }
    merged = np.bincount(pair, played), np.bincount(pair, played * share)
    return Pairings(players, first, second, *merged, record)


def number_players(matches: pd.DataFrame) -> tuple[Ints, Ints, pd.Index]:
    """Return each match's winner and loser as positions in the list of players, and that list.

    Players are numbered from 0 in the order in which they first appear.
    """
    validation.columns(matches, ["winner", "loser"], "matches")
    if len(matches) == 0:
        raise ValueError("There are no matches to rank: the table has no rows.")
    if len(matches) > MAX_MATCHES:
        raise ValueError(f"The limit is {MAX_MATCHES:,} matches, and this is {len(matches):,}.")
    codes, names, seen_at = [], [], []
    for side, column in enumerate(["winner", "loser"]):
        code, unique = pd.factorize(matches[column])
        blank = [i for i, name in enumerate(unique.tolist()) if not str(name).strip()]
        if code.min() < 0 or blank:
            row = matches.index[np.argmax(np.isin(code, [-1, *blank]))]
            raise ValueError(f"Row {row} has no {column}. Fill in the name or drop the row.")
        codes.append(code)
        names += unique.tolist()
        # Codes are handed out in order, so a name first appears where their running maximum rises.
        seen_at.append(2 * np.maximum.accumulate(code).searchsorted(np.arange(len(unique))) + side)
    order = np.argsort(np.concatenate(seen_at))
    number = {name: i for i, name in enumerate(dict.fromkeys(names[i] for i in order))}
    if len(number) > MAX_PLAYERS:
        raise ValueError(
            f"The limit is {MAX_PLAYERS:,} players, and this table has {len(number):,}. "
            "Rank one season or division at a time."
        )
    position = np.array([number[name] for name in names])
    winner, loser = position[codes[0]], position[len(seen_at[0]) :][codes[1]]
    if np.any(winner == loser):
        row = np.argmax(winner == loser)
        raise ValueError(
            f"In row {matches.index[row]}, {list(number)[winner[row]]!r} is both winner and loser. "
            "Nobody can play themselves: correct the row or drop it."
        )
    return winner, loser, pd.Index(list(number), name="player", tupleize_cols=False)


def _drawn(matches: pd.DataFrame) -> NDArray[np.bool_] | None:
    if "drawn" not in matches:
        return None
    drawn = matches["drawn"]
    if drawn.dtype != bool and not (valid := drawn.isin([True, False, 0, 1])).all():
        row = int(np.argmin(valid))
        raise ValueError(
            f"The drawn column must hold True or False, but row {matches.index[row]} "
            f"has {drawn.iloc[row]!r}."
        )
    return drawn.to_numpy(dtype=bool)
