"""A league of batting records."""

import numpy as np
import pandas as pd

from helpers.base.formatting import span
from helpers.batting import pooling
from helpers.batting.beta import prob_better
from helpers.leagues.league import MIN_TO_CHECK, League, rounded


class Batters(League):
    """A league of batters, under the hierarchical model. `priors` holds its plausible priors."""

    def __init__(self, records: pd.DataFrame, seed: int | None) -> None:
        self.data, self._seed = records, seed
        hits, at_bats = records["hits"], records["at_bats"]
        if not at_bats.any():
            raise ValueError(
                "Nobody in this table has an at-bat yet, so there is nothing to learn."
            )
        self.priors = pooling.plausible_priors(hits, at_bats)
        belief = pooling.pooled(self.priors, hits, at_bats)
        low, high = belief.interval()
        table = records.assign(average=hits / at_bats, estimate=belief.mean, low=low, high=high)
        table.attrs = {}
        self.table = table.set_index("player").sort_values(
            "estimate", ascending=False, kind="stable"
        )

    def plot(self, top: int = 15) -> None:
        from helpers import plots

        rows = self.table.head(top).rename(columns={"estimate": "mean"})
        ax = plots.intervals(rows, "The leaders, pulled in from their raw averages")
        ax.plot(
            rows["average"],
            range(len(rows)),
            "x",
            color=plots.RED,
            ms=8,
            mew=2,
            label="Raw average",
        )
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1))

    def _compare(self, a: str, b: str) -> str:
        first, second = (
            self.priors.update(*self.table.loc[name, ["hits", "at_bats"]]) for name in (a, b)
        )
        better = prob_better(first, second).mean()
        return f"{a} is a better batter than {b} with probability {rounded(better)}."

    def check(self) -> None:
        from helpers import plots

        batted = self.table[self.table["at_bats"] > 0]
        if len(batted) < MIN_TO_CHECK:
            print(f"It takes at least {MIN_TO_CHECK} players to check the model.")
            return
        rng, at_bats = np.random.default_rng(self._seed), batted["at_bats"].to_numpy()
        shares = np.linspace(0.05, 0.95, 19)
        simulated = [
            np.quantile(rng.binomial(at_bats, rng.beta(a, b, len(at_bats))) / at_bats, shares)
            for a, b in zip(self.priors.alpha, self.priors.beta, strict=True)
        ]
        low, high = np.quantile(simulated, [0.025, 0.975], axis=0)
        real = np.quantile(batted["average"], shares)
        strays = np.sum((real < low) | (real > high))
        verdict = (
            "look like yours"
            if strays <= 3
            else "differ from yours: one prior may not suit everyone"
        )
        print(f"The league's mean is {span(*np.quantile(self.priors.mean, [0.025, 0.975]))}.")
        print(f"Leagues that the model invents {verdict}.")
        plots.league_check(shares, real, low, high)
