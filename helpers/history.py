"""What was known about each batter before a season began."""

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.types import Floats, Mask

YEARS = 6  # how many seasons we look back
PEAK_AGE = 29
STYLE = ["strikeouts", "home_runs", "walks"]
CLUES = ["playing_time", "years_past_peak", *STYLE]
STYLE_STRENGTH = 100  # at-bats of league average that each rate of STYLE starts from


def past(table: pd.DataFrame, what: str) -> Floats:
    """Return "hits", "at_bats" or "league" from a history, with a column a year, latest first."""
    return np.column_stack([table[f"{what}_{back}"] for back in range(1, YEARS + 1)]).astype(float)


def full_seasons(at_bats: Floats) -> Mask:
    """Mark the seasons that can speak for the league: not a few players, nor a few days."""
    players, total = np.count_nonzero(at_bats, axis=0), at_bats.sum(axis=0)
    enough = 2 * players >= players.max()
    return np.asarray(enough & (10 * total >= total[enough].max()))


def history(seasons: pd.DataFrame, season: int) -> pd.DataFrame:
    """Return a row for each player who batted in the six seasons before `season`.

    `hits_1`, `at_bats_1` and `league_1` (the league's average) are for the season before, `hits_2`
    for the one before that, and so on. The rest are clues to what kind of batter he is, which
    weigh each season half as much as the next. An unknown clue is 0, which is typical.

    - `playing_time`: his at-bats, as a share of the busiest player's.
    - `years_past_peak`: his age in `season`, less 29.
    - `strikeouts`, `home_runs`, `walks`: how many more than the league he has in each at-bat.
    """
    rows, season = _earlier_rows(seasons, season)
    player, players = pd.factorize(rows["player_id"])
    back = season - 1 - rows["season"].to_numpy(dtype=int)

    def by_year(values: Floats) -> Floats:
        flat = np.bincount(player * YEARS + back, values, len(players) * YEARS)
        return flat.reshape(-1, YEARS).astype(float)

    def optional(column: str) -> Floats:
        if column not in rows:
            return np.full(len(rows), np.nan)
        return np.asarray(rows[column].to_numpy(dtype=float, na_value=np.nan))

    row_hits, row_at_bats = validation.record(rows["hits"], rows["at_bats"])
    hits, at_bats = by_year(row_hits), by_year(row_at_bats)
    if not 0 < hits[:, full_seasons(at_bats)].sum() < at_bats.sum():
        raise ValueError(f"The seasons before {season} need both hits and outs in them.")
    full, weight = full_seasons(at_bats), 0.5 ** np.arange(YEARS)

    def league_rate(events: Floats, chances: Floats) -> Floats:
        """Return each season's rate. One that is not full borrows from the full ones beside it."""
        known = np.flatnonzero(full & events.any(axis=0))
        rates = events.sum(axis=0)[known] / chances.sum(axis=0)[known]
        return np.interp(np.arange(YEARS), known, rates) if len(known) else np.zeros(YEARS)

    league, share = league_rate(hits, at_bats), weight * full
    table = {"playing_time": at_bats @ share / (at_bats.max(axis=0) @ share)}
    age = np.full(len(players), np.nan)
    np.fmax.at(age, player, optional("age") + back + 1)
    table["years_past_peak"] = np.nan_to_num(age - PEAK_AGE)
    for column in STYLE:
        counted = optional(column)
        events, chances = by_year(np.nan_to_num(counted)), by_year(row_at_bats * ~np.isnan(counted))
        typical = league_rate(events, chances)
        table[column] = (events - typical * chances) @ weight / (chances @ weight + STYLE_STRENGTH)
    for year in range(YEARS):
        table[f"hits_{year + 1}"] = hits[:, year]
        table[f"at_bats_{year + 1}"] = at_bats[:, year]
        table[f"league_{year + 1}"] = np.full(len(players), league[year])
    return pd.DataFrame(table, index=pd.Index(players, name="player_id"))


def _earlier_rows(seasons: pd.DataFrame, season: int) -> tuple[pd.DataFrame, int]:
    validation.columns(seasons, ["player_id", "season", "hits", "at_bats"], "seasons")
    season = int(validation.single("season", validation.counts("season", season)))
    years = validation.counts("The season column", seasons["season"])
    rows = seasons[(years < season) & (years >= season - YEARS)]
    if rows.empty:
        raise ValueError(
            f"There is nothing to forecast {season} from: the table has no rows "
            f"for {season - YEARS} to {season - 1}."
        )
    if rows["player_id"].hasnans:
        raise ValueError(f"Row {rows['player_id'].isna().idxmax()} has no player_id.")
    return rows, season
