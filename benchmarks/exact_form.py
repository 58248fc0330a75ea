"""`track`'s model written out in PyMC, for a league with no newcomers, off-season or scores.

Everybody plays on every date, so none is busier than another, and activity has no part.
"""

from typing import Any

import numpy as np
import pandas as pd
import pymc as pm
import pytensor.tensor as pt
from scipy.special import logit, ndtri

from benchmarks.sports import Sport, play, without_scores
from helpers import Form

SMALL = Sport(players=10, years=2, rounds=24, drift=0.6, home=0.4, scoring="goals")


def small_league(seed: int | None = None) -> pd.DataFrame:
    """Simulate 240 matches among ten players, with draws and home advantage."""
    return without_scores(play(SMALL, seed))


def nuts(matches: pd.DataFrame, form: Form, given: bool) -> np.ndarray:
    """Return draws of skill less the league's mean, by draw, date and player.

    With `given`, the settings are those that `form` learned. Otherwise NUTS learns them too.
    """
    when, dates = pd.factorize(matches["date"], sort=True)
    years = (dates - dates[0]).days.to_numpy() / 365.25
    winner, loser = (form.players.get_indexer(matches[side]) for side in ("winner", "loser"))
    host = form.players.get_indexer(matches["home"])
    drawn, found = matches["drawn"].to_numpy(), form.learned()["mean"]
    found["pull"] = -np.log1p(-found["pull"])
    apart = np.maximum(years[:, None] - years, 0)

    with pm.Model():

        def setting(name: str, median: float, highest: float, sd: float) -> Any:
            if given:
                return found[name]
            return highest * pm.math.sigmoid(pm.Normal(name, logit(median / highest), sd))

        spread, drift = setting("spread", 0.8, 20, 0.8), setting("drift", 0.3, 50, 1.2)
        pull, own = setting("pull", 0.05, 50, 1.5), setting("own home", 0.1, 5, 0.7)
        usual = 1.7 * ndtri(0.5 + (drawn.sum() + 0.5) / (len(drawn) + 1) / 2)
        margin = setting("margin", usual, 50, 1.0)

        gained = drift * pt.sqrt(-pt.expm1(-2 * pull * np.diff(years)) / (2 * pull))
        sizes = pt.concatenate([pt.as_tensor([spread]), gained])[:, None]
        steps = sizes * pm.Normal("steps", shape=(len(dates), len(form.players)))
        skill = (np.tri(len(dates)) * pt.exp(-pull * apart)) @ steps
        pm.Deterministic("skill", skill - skill.mean(axis=1, keepdims=True))

        changes = np.append(1, 0.02 * np.sqrt(np.diff(years)))
        home = pt.cumsum(changes * pm.Normal("home", shape=len(dates)))[when]
        home += own * pm.Normal("own", shape=len(form.players))[host]
        lead = skill[when, winner] - skill[when, loser] + np.where(host == winner, 1, -1) * home
        win, no_loss = (pm.math.invprobit((lead + cut) / 1.7) for cut in (-margin, margin))
        pm.Potential("results", pt.log(pt.where(drawn, no_loss - win, win)))
        options = {"nuts_sampler": "nutpie", "quiet": True, "target_accept": 0.9}
        fit = pm.sample(2500, chains=4, random_seed=1, var_names=["skill"], **options)
    return np.concatenate(fit.posterior["skill"].to_numpy())


def errors(matches: pd.DataFrame, form: Form, given: bool) -> tuple[np.ndarray, np.ndarray]:
    """Return the error in posterior SDs, and the ratio of the SDs, by date and player."""
    draws = nuts(matches, form, given)
    histories = form.histories(form.players, level=0.682689).values()  # one SD each way
    mean, high = (np.column_stack([each[name] for each in histories]) for name in ("skill", "high"))
    return (mean - draws.mean(axis=0)) / draws.std(axis=0), (high - mean) / draws.std(axis=0)
