"""Turn a table of matches into the counts that a ranking needs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from helpers.base import validation
from helpers.base.types import Floats, Ints, Mask

MAX_PLAYERS = 8_000
MAX_MATCHES = 5_000_000


@dataclass(frozen=True)
class Pairings:
    """Who met whom and where, with the matches of each such meeting added up."""

    players: pd.Index  # in order of first appearance
    first: Ints  # the two players of each pairing, as positions in `players`
    second: Ints
    home: Ints  # 1 if the first was at home, -1 if the second was, and 0 on neutral ground
    won: Floats  # by the first player
    lost: Floats
    drawn: Floats

    @property
    def played(self) -> Floats:
        """The number of matches in each pairing."""
        return self.won + self.lost + self.drawn

    def record(self) -> dict[str, Ints]:
        """Return each player's wins, losses and draws."""

        def total(as_first: Floats, as_second: Floats) -> Ints:
            sides = np.append(self.first, self.second)
            return np.bincount(sides, np.append(as_first, as_second)).astype(np.intp)

        return {
            "wins": total(self.won, self.lost),
            "losses": total(self.lost, self.won),
            "draws": total(self.drawn, self.drawn),
        }

    def groups(self, counting: Mask | None = None) -> Ints:
        """Number the sets of players that chains of matches join, from 0 for the largest.

        If `counting` marks some players, only they count towards a set's size.
        """
        size = len(self.players)
        links = sparse.coo_array((self.played, (self.first, self.second)), shape=(size, size))
        label = connected_components(links, directed=False)[1]
        return np.asarray(np.argsort(np.argsort(-np.bincount(label, counting), stable=True))[label])


def summarise(matches: pd.DataFrame) -> Pairings:
    """Check a table with winner, loser and perhaps drawn and home, and merge repeated pairings."""
    winner, loser, players = number_players(matches)
    size = len(players)
    # Count each kind of result first, so that all later steps work on a short table.
    outcome = winner * size + loser
    if "drawn" in matches:
        outcome += drawn(matches) * size**2
    if "home" in matches:
        outcome += at_home(matches, winner, loser, players) % 3 * (2 * size**2)
    if size**2 < len(outcome):
        tally = np.bincount(outcome)
        kinds, count = np.flatnonzero(tally), tally[tally > 0]
    else:
        kinds, count = np.unique(outcome, return_counts=True)
    venue, tied, a, b = np.unravel_index(kinds, (3, 2, size, size))
    venue = np.where(a < b, venue, -venue) % 3  # now as the lower-numbered player sees it
    meetings = np.ravel_multi_index((np.minimum(a, b), np.maximum(a, b), venue), (size, size, 3))
    keys, row = np.unique(meetings, return_inverse=True)
    first, second, venue = np.unravel_index(keys, (size, size, 3))
    results = [(tied == 0) & (a < b), (tied == 0) & (a > b), tied == 1]
    home = np.array([0, 1, -1])[venue]
    return Pairings(players, first, second, home, *(np.bincount(row, count * r) for r in results))


def number_players(
    matches: pd.DataFrame, max_players: int = MAX_PLAYERS, max_matches: int = MAX_MATCHES
) -> tuple[Ints, Ints, pd.Index]:
    """Return each match's winner and loser as positions in the list of players, and that list.

    Players are numbered from 0 in the order in which they first appear.
    """
    validation.columns(matches, ["winner", "loser"], "matches")
    if len(matches) == 0:
        raise ValueError("There are no matches to rank: the table has no rows.")
    if len(matches) > max_matches:
        raise ValueError(f"The limit is {max_matches:,} matches, and this is {len(matches):,}.")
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
    if len(number) > max_players:
        raise ValueError(
            f"The limit is {max_players:,} players, and this table has {len(number):,}. "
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


def drawn(matches: pd.DataFrame) -> Mask:
    """Mark the drawn matches."""
    if "drawn" not in matches:
        return np.zeros(len(matches), bool)
    column = matches["drawn"]
    if (
        column.dtype != bool
        and not (valid := column.astype(object).isin([True, False, 0, 1])).all()
    ):
        row = int(np.argmin(valid))
        raise ValueError(
            f"The drawn column must hold True or False, but row {matches.index[row]} "
            f"has {column.iloc[row]!r}."
        )
    return np.asarray(column.to_numpy(dtype=bool))


def at_home(matches: pd.DataFrame, winner: Ints, loser: Ints, players: pd.Index) -> Ints:
    """Return 1 where the winner was at home, -1 where the loser was, and otherwise 0."""
    if "home" not in matches:
        return np.zeros(len(matches), np.intp)
    code, names = pd.factorize(matches["home"])
    number = {name: position for position, name in enumerate(players)} | {"": -1}
    known = [-2 if isinstance(name, bool) else number.get(name, -2) for name in names.tolist()]
    host = np.array([*known, -1])[code]
    side = (host == winner).astype(np.intp) - (host == loser)
    if np.any(wrong := (side == 0) & (host != -1)):
        row = int(wrong.argmax())
        raise ValueError(
            f"The home column must name the winner or the loser, or be empty on neutral ground, "
            f"but row {matches.index[row]} has {matches['home'].tolist()[row]!r}. If the column "
            "means something else, leave it out with .drop(columns='home')."
        )
    return np.asarray(side)
