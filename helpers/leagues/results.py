"""A league of matches."""

import numpy as np
import pandas as pd

from helpers import scoring
from helpers.base.formatting import avg
from helpers.leagues.league import MIN_TO_CHECK, League, rounded
from helpers.ranking import rank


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
            f"{a} is stronger than {b} with probability {rounded(stronger)},\n"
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
