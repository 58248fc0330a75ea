"""Say what was learned about a tracked league."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from scipy.special import ndtri

from helpers.base.formatting import counted
from helpers.tracking.dates import YEAR
from helpers.tracking.learning import Learned

SCORES = {
    True: "A wide win counts for more than a narrow one.",
    False: "The scores are not used, since they made the forecasts worse.",
}


def learned(
    settings: Learned, effects: dict[str, tuple[float, float]], tail: float
) -> pd.DataFrame:
    """Tabulate the settings, and some effects that each have a mean and an SD."""
    shares = np.array([0.5, tail, 1 - tail])
    each = [settings.quantile(share) for share in shares]
    rows = {
        name.replace("_", " "): np.array([getattr(one, name) for one in each])
        for name in settings.names
        if name != "score_scale"
    }
    if "pull" in rows:
        rows["pull"] = -np.expm1(-rows["pull"])  # from a rate to a share
    rows |= {name: mean + sd * ndtri(shares) for name, (mean, sd) in effects.items()}
    return pd.DataFrame(list(rows.values()), list(rows), ["mean", "low", "high"])


def describe(table: pd.DataFrame, by: Hashable | None) -> list[str]:
    """Put the main rows of that table in words, leaving out the effects that may be nothing."""
    mean, lines = table["mean"], []
    clear = table.index[(table["low"] > 0) | (table["high"] < 0)]
    if "drift" in mean:
        drift, low, high = table.loc["drift"]
        lines += [
            f"Skills drift by about {drift:.2f} in a year (95% interval {low:.2f} to {high:.2f})."
            if high < 5 * low
            else f"These matches leave the drift in doubt: it may be nothing, or {high:.2f} a year."
        ]
    if "newcomer start" in clear:
        way = "above" if mean["newcomer start"] > 0 else "below"
        lines += [f"Newcomers start {abs(mean['newcomer start']):.2f} {way} the first players."]
    if "activity" in clear:
        way = "stronger" if mean["activity"] > 0 else "weaker"
        lines += [f"Players who have been busy lately tend to be {way}, and skills allow for that."]
    if "home advantage" in mean:
        lines += [f"Home advantage is worth {mean['home advantage']:.2f} in skill, on average."]
    if "by spread" in mean:
        lines += [f"A player's skill varies by about {mean['by spread']:.2f} with {by!r}."]
    return lines


def inactive(players: int, rest: float) -> str:
    """Say who is set apart, after a rest of so many days."""
    months = f"{12 * rest / YEAR:.0f} months"
    return f"Set apart as inactive: {counted(players, 'player')} with no match for {months}."


def stragglers(today: pd.Timestamp, days: int) -> str:
    """Query a last date that is long after nearly all the others."""
    return (
        f"The last match, on {today:%Y-%m-%d}, comes {days / YEAR:.1f} years after nearly all the "
        "others, and skills are carried forward to then. If its year is mistyped, correct it."
    )
