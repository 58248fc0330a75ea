"""A league of matches."""

import numpy as np
import pandas as pd

from helpers import scoring
from helpers.base.formatting import avg, counted
from helpers.base.types import Floats
from helpers.leagues import choice
from helpers.leagues.league import CONVINCING, MIN_TO_CHECK, League, rounded
from helpers.ranking import Ranking, rank
from helpers.tracking import Form, track

FOLDS = 5


class Results(League):
    """A league of matches. `ranking` is the result of `rank` or `track`, and `reason` says why."""

    def __init__(
        self, matches: pd.DataFrame, seed: int | None, prior_sd: float | None, changing: bool | None
    ) -> None:
        self.data, self._seed, self._prior_sd = matches, seed, prior_sd
        if changing is None and prior_sd is None:
            self._choice = choice.choose(matches)
        else:
            chosen = choice.CHANGING if changing else choice.FIXED
            self._choice = choice.Choice(bool(changing), f"{chosen}, as you asked.")
        self.reason, self._used = self._choice.reason, matches
        self.ranking: Ranking | Form
        if self._choice.changing:
            if "date" in matches and 0 < (undated := matches["date"].isna().sum()) < len(matches):
                self._used = matches.dropna(subset="date")
                self.reason += f" Left out {counted(undated, 'match', 'matches')} with no date."
            self.ranking = track(self._used)
        else:
            self.ranking = rank(matches, prior_sd, seed)
        self.table = self.ranking.table()

    def plot(self, top: int = 15) -> None:
        from helpers import plots

        plots.ranking(self.table, "The leaders, and how sure we are of them", top)

    def _compare(self, a: str, b: str) -> str:
        win, draw, loss = self.ranking.chances(a, b)
        ground = "On neutral ground, " if "home advantage" in self.ranking.learned().index else ""
        rest = f", draw {draw:.0%} and lose {loss:.0%}" if self.data["drawn"].any() else ""
        now = " today" if self._choice.changing else ""
        stronger = rounded(self.ranking.prob_stronger(a, b))
        return (
            f"{a} is stronger than {b}{now} with probability {stronger}.\n"
            f"{ground}{a} would win {win:.0%} of their matches{rest}."
        )

    def check(self) -> None:
        from helpers import plots

        if len(self.data) < MIN_TO_CHECK:
            print(f"It takes at least {MIN_TO_CHECK} matches to check the model.")
            return
        chances = self._held_out()
        tested = self._used.loc[chances.index]
        drawn = tested["drawn"]
        ours, blind = scoring.happened(chances, drawn), self._by_chance(tested)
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

    def _held_out(self) -> pd.DataFrame:
        if not self._choice.changing:
            return scoring.held_out(self.data, FOLDS, self._seed, self._prior_sd)
        made = self._choice.forecasts
        return choice.later_forecasts(self._used) if made is None else made

    @staticmethod
    def _by_chance(matches: pd.DataFrame) -> Floats:
        """Return each result's chance if players were equal: its share of those at its venue."""
        home = matches.get("home", pd.Series(None, matches.index, object))
        neutral, drawn = home.isna(), matches["drawn"]
        kinds = pd.Series(1, home.index).groupby(
            [neutral, drawn, (home == matches["winner"]) & ~drawn]
        )
        share = kinds.transform("size") / neutral.groupby(neutral).transform("size")
        return np.asarray(share.where(drawn | ~neutral, share / 2))
