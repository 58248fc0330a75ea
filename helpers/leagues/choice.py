"""Choose between fixed and changing skills, by which would have forecast the later matches."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers import scoring
from helpers.base.formatting import avg, counted
from helpers.leagues.league import CONVINCING
from helpers.tracking import track

MIN_MATCHES = 150  # with fewer, hardly any change could be shown
MAX_UNDATED = 0.05  # the share of the matches that may be left out for want of a date
FIXED, CHANGING = "Chose one fixed skill for each player", "Chose skills that change over time"


@dataclass(frozen=True)
class Choice:
    """Whether skills change, a sentence that says why, and any forecasts made to find out."""

    changing: bool
    reason: str
    forecasts: pd.DataFrame | None = None


def later_forecasts(matches: pd.DataFrame, changing: bool = True) -> pd.DataFrame:
    """Forecast about the last third of the matches, with settings learned from the rest."""
    dates = matches["date"].sort_values()
    start = max(dates.iloc[2 * len(dates) // 3], dates.drop_duplicates().iloc[:2].max())
    form = track(matches, learn_before=start, changing=changing)
    return form.forecasts[matches["date"] >= start]


def choose(matches: pd.DataFrame) -> Choice:
    """Choose changing skills only if they forecast clearly better than the same model without."""
    if "date" not in matches:
        return Choice(False, f"{FIXED}, since the matches have no dates.")
    dated = matches.dropna(subset="date")
    if len(dated) < (1 - MAX_UNDATED) * len(matches):
        undated = counted(len(matches) - len(dated), "match has", "matches have")
        return Choice(False, f"{FIXED}, since {undated} no date.")
    if dated["date"].nunique() < 2:
        return Choice(False, f"{FIXED}, since every match has the same date.")
    if len(dated) < MIN_MATCHES:
        return Choice(False, f"{FIXED}, since it takes {MIN_MATCHES} matches to test for change.")
    try:
        forecasts = [later_forecasts(dated, changing) for changing in (True, False)]
    except ValueError as problem:
        return Choice(False, f"{FIXED}, since we could not test for change. {problem}")

    ours, fixed = (scoring.happened(each, dated["drawn"][each.index]) for each in forecasts)
    gain = np.log(ours / fixed)
    clear = gain.sum() > max(CONVINCING, 2 * gain.std(ddof=0) * np.sqrt(len(gain)))
    ours, fixed = (avg(scoring.log_loss(each)) for each in (ours, fixed))
    last = f"the last {counted(len(gain), 'match', 'matches')}"
    if clear:
        why = f"they forecast {last} clearly better: log loss {ours}, against {fixed} if fixed"
        return Choice(True, f"{CHANGING}, since {why}.", forecasts[0])
    why = (
        f"changing skills did not forecast {last} clearly better: log loss {ours}, against {fixed}"
    )
    return Choice(False, f"{FIXED}, since {why} if fixed.")
