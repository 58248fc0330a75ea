"""Read a column of dates. The order of day and month is settled from all of it, or not at all."""

import re
from calendar import monthrange
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.readers import headers
from helpers.readers.options import Options
from helpers.readers.table import Column, Table

_MONTHS = "january february march april may june july august september october november december"
_MONTH = {name[:size]: i for i, name in enumerate(_MONTHS.split(), 1) for size in (3, 4, 9)}
_WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)(day|s|sday|nesday|rs?|rsday|urday)?\b")
_CLUTTER = re.compile(
    r"[ t]\d{1,2}:\d\d.*| \d\d?(\.\d\d)? ?[ap]m.*|\(\d\)|(?<=\d)(st|nd|rd|th)\b|\bof\b"
)
_FIELDS = re.compile(r"(\d{1,4}|[a-z]+)\W*?\b(\d{1,2}|[a-z]+)(?:\W+(\d{4}|\d\d?))?\.?")
_EXCEL_DAYS = range(10_000, 80_000)  # since 30 December 1899


class Parts(NamedTuple):
    """A date as written. Unless `sure`, `day` and `month` are only its first two numbers."""

    day: int
    month: int
    year: int | None
    sure: bool = True


def parse(text: str) -> Parts | None:
    """Split a date into its parts, or return None if it is not one."""
    if found := re.fullmatch(r"([12]\d{3})([-/.]?)(\d\d|(?<=\D)\d)\2(\d\d?)(?:[ T][(\d].*)?", text):
        return Parts(int(found[4]), int(found[3]), int(found[1]))
    if re.fullmatch(r"\d{3,}(\.\d+)?", text):
        value = int(float(text[:20]))
        seconds = value // 1000 if value > 10**11 else value
        days = value if value in _EXCEL_DAYS else 25_569 + seconds // 86_400
        if value not in _EXCEL_DAYS and not 10**8 < seconds < 10**10:
            return None
        day = date(1899, 12, 30) + timedelta(days)
        return Parts(day.day, day.month, day.year)
    text = _WEEKDAY.sub("", _CLUTTER.sub("", text.casefold())).strip(" ,.'")
    if not (found := _FIELDS.fullmatch(re.sub(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)", " ", text))):
        return None
    first, second, year = found[1], found[2], int(found[3]) if found[3] else None
    if first.isdecimal() and second.isdecimal():
        return Parts(int(first), int(second), year, sure=False) if len(first) < 3 else None
    digits, name = (first, second) if first.isdecimal() else (second, first)
    if not digits.isdecimal() or name not in _MONTH:
        return None
    if len(digits) == 4:
        return Parts(year, _MONTH[name], int(digits)) if year else None
    return Parts(int(digits), _MONTH[name], year)


def find(table: Table, options: Options) -> int | None:
    """Return the column of dates: one called Date, or else one that is named and filled like it."""
    if options.date is not None or table.having(["date"]):
        return table.first(["date"]) if options.date is None else table.find("date", options.date)
    named = [position for name in headers.DATE for position in table.having([name])]
    for position in [*named, *table.matching(r"(?!.*(birth|update)).*date.*")]:
        sample = table.column(position).used(table.kept)[:50]
        if 2 * sum(parse(text) is not None for text in sample) > len(sample):
            return position
    return None


def read(table: Table, position: int, options: Options) -> NDArray[Any] | None:
    """Return each row's date. If they cannot be settled, note why and return None."""
    column, label = table.column(position), repr(table.label(position))
    column = column.without(r"[ T]\d\d?:\d\d.*")  # with no times, there are few to parse
    parts = {text: found for text in column.texts if (found := parse(text))}
    if table.share(column.among(parts), of=column.filled) <= 0.5:
        if column.used(table.kept):
            table.notes.append(f"Left out the dates: write those in {label} as 2025-01-31.")
        return None
    order = options.date_order or _order(list(parts.values()))
    if order is None:
        example = next(text for text, found in parts.items() if not found.sure)
        table.notes.append(
            f"Left out the dates, since {label} does not settle the order in {example!r}. "
            'Add date_order="dmy" if the day comes first, "mdy" if the month does, or "ymd".'
        )
        return None

    def fields(text: str) -> tuple[float, ...]:
        if (found := parts.get(text)) is None:
            return (np.nan,) * 3
        written = found.day, found.month, np.nan if found.year is None else found.year
        places = "dmy" if found.sure else order
        day, month, year = (written[places.index(letter)] for letter in "dmy")
        century = 0 if year >= 100 else 2000 if year <= date.today().year % 100 + 10 else 1900
        return day, month, year + century

    day, month, year = np.array([fields(text) for text in column.texts]).T
    if any(found.year is None for found in parts.values()):
        day, month, year = (values[column.codes] for values in (day, month, year))
        dates = _dates(day, month, _missing_years(table, column, day, month, year, options))
    else:
        dates = _dates(day, month, year)[column.codes]
    table.note(np.isnat(dates), "Found no date in", f"column {label} is empty or is not a date")
    return dates


def _order(parts: list[Parts]) -> str | None:
    """Return the one order that fits every date."""
    unsure = [found for found in parts if not found.sure]
    first = any(12 < a <= monthrange(2000, b)[1] for a, b, *_ in unsure if 0 < b <= 12)
    second = any(12 < b <= monthrange(2000, a)[1] for a, b, *_ in unsure if 0 < a <= 12)
    if not first and not second:
        return "dmy" if all(found.day == found.month for found in unsure) else None
    # Excel converts the dates that it can, perhaps wrongly, and leaves the rest as text.
    converted = [found.day <= 12 for found in parts if found.sure]
    half_converted = converted and all(converted) and all(max(p[:2]) > 12 for p in unsure)
    short_years = {found.year for found in unsure if found.year and found.year <= 31}
    year_first = first and len(short_years) > len({found.day for found in unsure})
    if (first and second) or half_converted or year_first:
        return None
    return "dmy" if first else "mdy"


def _dates(day: Any, month: Any, year: Any) -> NDArray[Any]:
    stamps = pd.Series(
        np.where((day < 32) & (month < 13), year * 10_000 + month * 100 + day, np.nan)
    )
    codes, distinct = pd.factorize(stamps.fillna(0).astype(int))
    found = pd.to_datetime(distinct.astype(str), format="%Y%m%d", errors="coerce")
    return np.asarray(found.as_unit("us"))[codes]


def _years(text: str) -> tuple[float, float]:
    """Return the first and last year of the last season that a text names: 2024, or 2024-25."""
    found = re.findall(r"(?<!\d)((?:18|19|20)\d\d)(?:[-–/_](?:\d\d)?(\d\d))?(?!\d)", text)
    first, end = found[-1] if found else ("nan", "")
    return float(first), float(first) + bool(end and int(end) == (int(first) + 1) % 100)


def _missing_years(
    table: Table, column: Column, day: Any, month: Any, year: Any, options: Options
) -> Any:
    """Give a year to dates such as "4 Sep", going on to the next where the months wrap round."""
    title = " ".join([*(cell for row in table.above for cell in row), table.source])
    stated = table.column(table.first(["year", "yr"])).map(_years, float)[:, 0]
    seasons = table.column(table.first(["season"])).map(_years, float)
    first, last = np.where(np.isnan(seasons), _years(title), seasons).T
    # A season such as 2024-25 runs from July to June.
    stated = np.where(np.isnan(stated) & (last > first), first + (month < 7), stated)
    year = np.where(np.isnan(year) & (options.year is None), stated, year)
    rows = np.isnan(year) & ~np.isnan(month) & table.kept
    if not rows.any():
        return year
    time = month[rows] + day[rows] / 32
    steps = np.diff(month[rows], prepend=month[rows][0])
    forward, backward = np.cumsum(steps < 0), -np.cumsum(steps > 0)
    spans = [np.ptp(month[rows] + 12 * later) for later in (forward, backward)]
    rising = not forward.any() and np.all(np.diff(time) >= 0)
    later = forward if spans[0] <= spans[1] or rising else backward - backward.min()
    if np.ptp(month[rows] + 12 * later) > 12 + 2 * np.count_nonzero(steps):  # so not in order
        later = np.zeros_like(later)

    def weekday(text: str) -> int:
        return _WEEKDAYS.index(found[1]) if (found := _WEEKDAY.search(text.casefold())) else -1

    def fits(start: int) -> bool:
        dates = pd.DatetimeIndex(_dates(day[rows], month[rows], start + later))
        return bool(np.all((named < 0) | (named == dates.day_of_week)))

    named, today = column.map(weekday, int)[rows], date.today()
    ahead = np.any(
        ((later - later.max()) * 12 + month[rows] - today.month) * 31 + day[rows] > today.day
    )
    latest = today.year - int(later.max()) - int(ahead)
    likely = [latest, latest + 1, *range(latest - 1, latest - 12, -1)]
    if not np.isnan(first[rows]).any():  # each season's own year, if there are several
        likely.insert(0, int(first[rows].min()))
        later = later if np.ptp(first[rows]) == 0 else first[rows] - likely[0] + (month[rows] < 3)
    start = options.year or next(filter(fits, likely), likely[0])
    if not options.year:
        table.notes.append(f"The dates have no year, so we began in {start}. If not, add year=.")
    year[rows] = start + later
    return year
