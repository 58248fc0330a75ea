"""A league of matches."""

import numpy as np
import pandas as pd

from helpers import scoring
from helpers.base.formatting import avg
from helpers.base.types import Floats
from helpers.leagues.league import MIN_TO_CHECK, League, rounded
from helpers.ranking import rank

FOLDS = 5
CONVINCING = np.log(20)  # the results must be this much more probable, in logs, than under chance


class Results(League):
    """A league of matches, ranked by the Bradley-Terry model. `ranking` holds the full result."""

    def __init__(self, matches: pd.DataFrame, seed: int | None, prior_sd: float | None) -> None:
        self.data, self._seed, self._prior_sd = matches, seed, prior_sd
        self.ranking = rank(matches, prior_sd, seed)
        self.table = self.ranking.table()

    def plot(self, top: int = 15) -> None:
        from helpers import plots

        plots.ranking(self.table, "The leaders, and how sure we are of them", top)

    def _compare(self, a: str, b: str) -> str:
        win, draw, loss = self.ranking.chances(a, b)
        ground = "On neutral ground, " if "home_advantage" in self.ranking.posterior else ""
        rest = f", draw {draw:.0%} and lose {loss:.0%}" if self.data["drawn"].any() else ""
        stronger = rounded(self.ranking.prob_stronger(a, b))
        return (
            f"{a} is stronger than {b} with probability {stronger}.\n"
            f"{ground}{a} would win {win:.0%} of their matches{rest}."
        )

    def check(self) -> None:
        from helpers import plots

        if len(self.data) < MIN_TO_CHECK:
            print(f"It takes at least {MIN_TO_CHECK} matches to check the model.")
            return
        drawn = self.data["drawn"]
        chances = scoring.held_out(self.data, FOLDS, self._seed, self._prior_sd)
        ours, blind = chances["draw"].where(drawn, chances["winner"]), self._by_chance()
        # If a fold has the only draws, its forecasts ruled them out. That is no test of the order.
        fair = ours.to_numpy() > 0
        loss, chance = scoring.log_loss(ours[fair]), scoring.log_loss(blind[fair])
        gain = (chance - loss) * fair.sum()
        print(f"Log loss on held-out matches: {avg(loss)}, against {avg(chance)} for chance.")
        print(
            "The ranking beats chance."
            if gain > CONVINCING
            else "We cannot tell whether the ranking beats chance: do not trust its order yet."
        )
        table = scoring.win_calibration(chances, drawn, bins=5 if len(drawn) < 500 else 10)
        plots.calibration(table, "If the model is sound, the bars cross the line")

    def _by_chance(self) -> Floats:
        """Return each result's chance if players were equal: its share of those at its venue."""
        home = self.data.get("home", pd.Series(None, self.data.index, object))
        neutral, drawn = home.isna(), self.data["drawn"]
        kinds = pd.Series(1, home.index).groupby(
            [neutral, drawn, (home == self.data["winner"]) & ~drawn]
        )
        share = kinds.transform("size") / neutral.groupby(neutral).transform("size")
        return np.asarray(share.where(drawn | ~neutral, share / 2))
