"""Judge forecasts on seasons that have already happened, and learn the model's constants."""

from collections.abc import Iterable
from dataclasses import fields, replace

import numpy as np
import pandas as pd
from scipy.optimize import least_squares, minimize_scalar

from helpers.base.types import Floats
from helpers.forecasting import Constants, beliefs
from helpers.history import history, past

#: The seasons on which forecasts are tuned.
TRAINING_YEARS = range(1990, 2010)
#: The seasons on which they are scored. 2020 was only 60 games.
TEST_YEARS = [year for year in range(2010, 2026) if year != 2020]


def cases(seasons: pd.DataFrame, years: Iterable[int], min_at_bats: int = 200) -> pd.DataFrame:
    """Return a row for each batter and year: his `history` until then, and what he went on to do.

    The outcome is in the columns hits, at_bats and average.
    """
    tables = []
    for year in years:
        played = seasons[(seasons["season"] == year) & (seasons["at_bats"] >= max(1, min_at_bats))]
        outcome = played.set_index("player_id")[["season", "hits", "at_bats"]]
        tables.append(outcome.join(history(seasons, year), how="inner"))
    table = pd.concat(tables).reset_index()
    return table.assign(average=table["hits"] / table["at_bats"])


def marcel(known: pd.DataFrame, use_age: bool = True) -> Floats:
    """Return Tom Tango's Marcel forecast of batting average, from a `history` or `cases` table."""
    weight, ballast = np.array([5, 4, 3]), 1080  # 1,200 plate appearances are about 1,080 at-bats
    hits, at_bats = (past(known, what)[:, :3] @ weight for what in ("hits", "at_bats"))
    average = (hits + ballast * known["league_1"].to_numpy()) / (at_bats + ballast)
    older = known["years_past_peak"].to_numpy()
    return np.asarray(average * (1 - use_age * np.where(older < 0, 0.006, 0.003) * older))


def learn(training: pd.DataFrame, names: Iterable[str] | None = None) -> Constants:
    """Return the constants that would have forecast the `training` cases best.

    Only the constants in `names` are tuned (by default, all). Those of the mean minimise squared
    error, weighted by at-bats. `kept` then makes the hits that were seen most probable.
    """
    names = [field.name for field in fields(Constants)] if names is None else list(names)
    of_mean = [name for name in names if name != "kept"]
    start = Constants(memory=0.5 if "memory" in names else 0.0)
    limits = {"memory": (0, 1), "strength": (1, 1e5)}

    def with_values(values: Floats) -> Constants:
        return replace(start, **dict(zip(of_mean, values.tolist(), strict=True)))

    def misses(values: Floats) -> Floats:
        error = beliefs(training, with_values(values)).mean - training["average"].to_numpy()
        return np.asarray(np.sqrt(training["at_bats"].to_numpy()) * error)

    bounds = np.transpose([limits.get(name, (-1, 1)) for name in of_mean])
    guess = [getattr(start, name) for name in of_mean]
    best = with_values(least_squares(misses, guess, bounds=bounds, x_scale="jac", ftol=1e-12).x)
    if "kept" not in names:
        return best

    def surprise(kept: float) -> float:
        hits = beliefs(training, replace(best, kept=kept)).predict(training["at_bats"])
        return float(-hits.logpmf(training["hits"]).sum())

    return replace(best, kept=float(minimize_scalar(surprise, bounds=(0.05, 2)).x))
