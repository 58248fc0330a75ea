"""The whole workflow on one file, whichever kind it is. Lesson 13 walks through it."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers import pooling, scoring, validation
from helpers.beta import prob_better
from helpers.export import save_csv
from helpers.formatting import avg, span
from helpers.ranking import rank
from helpers.readers import headers, read_batting, read_matches
from helpers.readers.files import Source, open_table

MIN_TO_CHECK = 10  # players or matches


def _rounded(probability: float) -> str:
    """Write a probability without rounding it to impossible or certain."""
    if not 0.01 <= probability <= 0.99:
        return "below .01" if probability < 0.5 else "above .99"
    return avg(probability, 2)


class League(ABC):
    """A fitted league. Made by `analyse`.

    Attributes
    ----------
    data : pandas.DataFrame
        What was read from the file.
    table : pandas.DataFrame
        One row for each player, best first, with a 95% interval in `low` and `high`.
    """

    data: pd.DataFrame
    table: pd.DataFrame

    @abstractmethod
    def plot(self, top: int = 15) -> None:
        """Draw the best players, with their intervals."""

    @abstractmethod
    def check(self) -> None:
        """Test the model against the data, in words and in a figure."""

    @abstractmethod
    def _compare(self, a: str, b: str) -> str: ...

    def head_to_head(self, a: str | None = None, b: str | None = None) -> None:
        """Print how two players compare. A name left out is filled from the top of the table."""
        spare = iter(name for name in self.table.index if name not in (a, b))
        first, second = (next(spare, None) if name is None else name for name in (a, b))
        if first is None or second is None:
            print("There is only one player, so there is nobody to compare.")
            return
        validation.two_players(first, second, self.table.index)
        print(self._compare(first, second))

    def save(self, path: str | Path) -> Path:
        """Save the table as CSV, never over another file, and return where it went."""
        return save_csv(self.table, path)


class Results(League):
    """A league of matches, ranked by the Bradley-Terry model. `ranking` holds the full result."""

    def __init__(self, matches: pd.DataFrame, seed: int | None) -> None:
        self.data, self._seed = matches, seed
        self.ranking = rank(matches, seed=seed)
        self.table = self.ranking.table()
        print(*(f"- {note}\n" for note in self.ranking.notes), sep="", end="")

    def plot(self, top: int = 15) -> None:
        from helpers import plots

        plots.ranking(self.table, "The leaders, and how sure we are of them", top)

    def _compare(self, a: str, b: str) -> str:
        stronger, wins = self.ranking.prob_stronger(a, b), self.ranking.win_probability(a, b)
        halves = ", counting a draw as half a win" if self.data["drawn"].any() else ""
        return (
            f"{a} is stronger than {b} with probability {_rounded(stronger)},\n"
            f"and would win {wins:.0%} of their matches{halves}."
        )

    def check(self) -> None:
        from helpers import plots

        if len(self.data) < MIN_TO_CHECK:
            print(f"It takes at least {MIN_TO_CHECK} matches to check the model.")
            return
        chance, drawn = scoring.cross_validate(self.data, 5, self._seed), self.data["drawn"]
        loss, coin = scoring.log_loss(chance, drawn), np.log(2)
        verdict = (
            "beats a coin" if loss < coin else "is no better than a coin: do not trust its order"
        )
        print(f"Log loss on held-out matches: {avg(loss, 2)}, against {avg(coin, 2)} for a coin.")
        print(f"The ranking {verdict}.")
        table = scoring.calibration(chance, drawn, bins=5 if len(chance) < 500 else 10)
        plots.calibration(table, "If the model is sound, the bars cross the line")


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
        return f"{a} is a better batter than {b} with probability {_rounded(better)}."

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


def analyse(path: Source, *, seed: int | None = 1, **options: Any) -> League:
    """Read a batting table or a list of results, print what was read, and fit the right model.

    Any `options` go to `read_batting` or `read_matches`.
    """
    opening = {
        name: options.pop(name) for name in ("header", "sheet", "encoding") if name in options
    }
    named = [name for value in options.values() for name in np.ravel(value).tolist()]
    table = open_table(path, **opening, named=named)
    told = set(options) - {"quiet"}
    if told & {"player", "hits", "at_bats"} or (not told and table.having(headers.AT_BATS[0])):
        return Batters(read_batting(table, **options), seed)
    if not told and not table.having(headers.OF_RESULTS):
        advice = (
            f"player=..., hits=..., at_bats=... for batting; or, for results, {headers.LAYOUTS}"
        )
        raise table.puzzle("we cannot tell whether the rows are batters or matches", advice)
    return Results(read_matches(table, **options), seed)
