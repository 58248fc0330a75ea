"""Check the dates of a table of matches."""

import datetime
from typing import Any

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints

YEAR = 365.25  # days
MAX_YEARS = 500


class DatesError(ValueError):
    """The dates cannot put the matches in order."""


def days(matches: pd.DataFrame) -> Ints:
    """Return each match's date, in days from 1970. A time of day is ignored."""
    if "date" not in matches:
        raise DatesError(
            "To follow skills over time, the matches need a column named date. If your file has "
            "one, see what read_matches said of it. If it has none, use rank."
        )
    validation.columns(matches, ["date"], "matches")
    column = matches["date"]
    when = _as_days(column)
    if (missing := np.isnat(when)).any():
        first = int(missing.argmax())
        if pd.notna(column.iloc[first]):
            raise DatesError(
                f"Row {matches.index[first]} has {column.tolist()[first]!r} for its date. Write "
                "dates as 2025-01-31, or pass the table through read_matches, which reads others."
            )
        raise DatesError(
            f"There is no date for {counted(missing.sum(), 'match', 'matches')}, such as "
            f"{_describe(matches, first)}. Fill them in, or use .dropna(subset='date')."
        )
    day = when.astype(np.intp)
    if np.ptp(day) == 0:
        raise DatesError(f"Every match is dated {when[0]}, so no skill can change. Use rank.")
    if len(strays := _cut_off(day / YEAR)) or len(strays := _a_century_out(day / YEAR)):
        raise DatesError(
            f"The date {when[strays[0]]}, in {_describe(matches, strays[0])}, is far from the "
            f"dates of the other matches. Is its year mistyped? Correct it or leave it out "
            f"({counted(len(strays), 'row')} in all)."
        )
    if np.ptp(day) > MAX_YEARS * YEAR:
        raise DatesError(f"The limit is {MAX_YEARS} years, and these are {np.ptp(day) / YEAR:.0f}.")
    return day


def day_of(name: str, date: Any) -> int:
    """Read one date, or a year for its first day."""
    when = _as_days(pd.Series([date if isinstance(date, datetime.date) else str(date)]))[0]
    if np.isnat(when):
        raise ValueError(f'{name} must be a date such as "2015-01-31", or a year, not {date!r}.')
    return int(when.astype(np.intp))


def as_dates(day: Ints) -> pd.DatetimeIndex:
    """Turn days from 1970 back into dates."""
    return pd.DatetimeIndex(day.astype("datetime64[D]"), name="date").as_unit("us")


def _as_days(column: pd.Series) -> Any:
    if column.dtype.kind in "iufb":  # a year, a round or a spreadsheet's day? We cannot tell
        return np.full(len(column), np.datetime64("NaT", "D"))
    if not isinstance(column.array, pd.arrays.DatetimeArray):
        text = column.astype(str).str.strip().str[:10]  # without any time or time zone
        column = pd.to_datetime(text, format="ISO8601", errors="coerce")
    return column.dt.tz_localize(None).to_numpy().astype("datetime64[D]")


def _describe(matches: pd.DataFrame, position: int) -> str:
    winner, loser = matches[["winner", "loser"]].iloc[position]
    return f"row {matches.index[position]} ({winner} against {loser})"


def _cut_off(years: Floats) -> Ints:
    """Find a few rows that a decade parts from the rest, or any that a lifetime does."""
    order = np.argsort(years, stable=True)
    gaps = np.diff(years[order])
    for split in np.flatnonzero(gaps > 10) + 1:
        fewer = min(order[split:], order[:split], key=len)
        if len(fewer) <= max(1, len(years) / 100) or gaps[split - 1] > 75:
            return np.sort(fewer)
    return order[:0]


def _a_century_out(years: Floats) -> Ints:
    """In a table that is otherwise in order, find rows a century from those around them."""
    around = pd.Series(years).rolling(5, center=True, min_periods=3).median().to_numpy()
    out = np.abs(np.abs(years - around) - 100) < 3
    steps = np.diff(years[~out])
    return np.flatnonzero(out & (np.all(steps > -1) or np.all(steps < 1)))
