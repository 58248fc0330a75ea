"""A league of records: hits in at-bats, or any other successes in tries."""

from typing import Any

import numpy as np
import pandas as pd

from helpers.base.formatting import avg, span
from helpers.batting import pooling
from helpers.batting.beta import Beta, prob_better
from helpers.leagues.league import MIN_TO_CHECK, League, rounded

PRIORS = 400  # that stand for the posterior of the league's prior
DRAWS = 250  # from each of them, in a head-to-head


def digits_for(low: Any, high: Any) -> int:
    """Return enough decimals to show the narrowest of some intervals, and at least three."""
    width = np.min(np.subtract(high, low), initial=1)
    return max(3, int(np.ceil(-np.log10(max(width, 1e-12)))) + 1)


class RateTable(pd.DataFrame):
    """A DataFrame that shows as many decimals as `attrs["digits"]` asks for."""

    @property
    def _constructor(self) -> type["RateTable"]:
        return RateTable

    def _decimals(self) -> Any:
        digits = self.attrs.get("digits", 3)
        return pd.option_context("display.float_format", lambda value: avg(value, digits))

    def to_string(self, *arguments: Any, **options: Any) -> Any:
        with self._decimals():
            return super().to_string(*arguments, **options)

    def _repr_html_(self) -> Any:
        with self._decimals():
            return super()._repr_html_()


class Records(League):
    """A league of rates, under the hierarchical model. `priors` holds its plausible priors."""

    def __init__(self, records: pd.DataFrame, seed: int | None, prior: Beta | None) -> None:
        self.data, self._seed, self._learned = records, seed, prior is None
        hits, at_bats = records["hits"], records["at_bats"]
        if not at_bats.any():
            raise ValueError("Nobody in this table has had a try, so there is nothing to learn.")
        if prior is None:
            self.priors = pooling.plausible_priors(hits, at_bats, PRIORS)
            belief = pooling.pooled(self.priors, hits, at_bats)
        else:
            self.priors = Beta(np.full(PRIORS, prior.alpha), np.full(PRIORS, prior.beta))
            belief = prior.update(hits, at_bats)
        low, high = belief.interval()
        table = records.assign(average=hits / at_bats, estimate=belief.mean, low=low, high=high)
        order = table.set_index("player").sort_values("estimate", ascending=False, kind="stable")
        self.table = RateTable(order)
        self.table.attrs = {"digits": digits_for(low, high)}

    def plot(self, top: int = 15) -> None:
        from helpers import plots

        rows = self.table.head(top).rename(columns={"estimate": "mean"})
        title = "The leaders, pulled in from their raw averages"
        ax = plots.intervals(rows, title, "True rate (mean and 95% interval)")
        ax.plot(
            rows["average"],
            range(len(rows)),
            "x",
            label="Raw average",
            color=plots.RED,
            ms=8,
            mew=2,
        )
        ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1))

    def _compare(self, a: str, b: str) -> str:
        first, second = (
            self.priors.update(*self.table.loc[name, ["hits", "at_bats"]]) for name in (a, b)
        )
        seeds = np.random.default_rng(self._seed).integers(2**32, size=2)
        difference = first.sample(DRAWS, seeds[0]) - second.sample(DRAWS, seeds[1])
        ends = np.quantile(difference, [0.025, 0.975])
        digits, higher = digits_for(*ends), rounded(prob_better(first, second).mean())
        lost = [avg(np.maximum(sign * difference, 0).mean(), digits + 1) for sign in (-1, 1)]
        return (
            f"{a} has a higher true rate than {b} with probability {higher}.\n"
            f"The difference is {avg(np.mean(first.mean - second.mean), digits)} "
            f"(95% interval {span(ends[0], ends[1], digits)}).\n"
            f"The expected loss on each try is {lost[0]} if you choose {a}, "
            f"and {lost[1]} if you choose {b}."
        )

    def check(self) -> None:
        from helpers import plots

        tried = self.table[self.table["at_bats"] > 0]
        if len(tried) < MIN_TO_CHECK:
            print(f"It takes at least {MIN_TO_CHECK} players to check the model.")
            return
        rng, at_bats = np.random.default_rng(self._seed), tried["at_bats"].to_numpy()
        shares = np.linspace(0.05, 0.95, 19)
        simulated = [
            np.quantile(rng.binomial(at_bats, rng.beta(a, b, len(at_bats))) / at_bats, shares)
            for a, b in zip(self.priors.alpha, self.priors.beta, strict=True)
        ]
        low, high = np.quantile(simulated, [0.025, 0.975], axis=0)
        real = np.quantile(tried["average"], shares)
        if self._learned:
            ends = np.quantile(self.priors.mean, [0.025, 0.975])
            print(f"The league's mean is {span(ends[0], ends[1], digits_for(*ends))}.")
        alike = np.sum((real < low) | (real > high)) <= 3
        doubt = "one prior may not suit everyone" if self._learned else "your prior may not suit it"
        verdict = "look like yours" if alike else f"differ from yours: {doubt}"
        print(f"Leagues that the model invents {verdict}.")
        plots.league_check(shares, real, low, high)
