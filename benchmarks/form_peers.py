"""Three Bayesian peers of `track`. Each fits some matches, and returns a forecaster.

None learns its settings in a fit, so each is given a spread, drift and margin like those that
`track` learns on the internationals, in its own units. Each has a home advantage and draws.
"""

from collections.abc import Callable
from typing import Any

import kickscore
import numpy as np
import pandas as pd
import trueskillthroughtime as ttt
from scipy.special import ndtr
from whr import WHR

SPREAD, DRIFT, MARGIN = 2.0 / 1.7, 0.2 / 1.7, 0.7 / 1.7  # in SDs of one match's noise
Forecaster = Callable[[Any], float]  # from a match to the chance of what happened in it
HOME = "(at home)"


def _day(match: Any) -> int:
    return int(match.date.toordinal())


def _teams(match: Any) -> tuple[list[str], list[str]]:
    ours, theirs = ([name] + [HOME] * (name == match.home) for name in (match.winner, match.loser))
    return ours, theirs


def trueskill_through_time(matches: pd.DataFrame) -> Forecaster:
    """Ten sweeps, where its default is thirty."""
    rows, unit, drawn = list(matches.itertuples()), np.sqrt(2), 2 * ndtr(MARGIN) - 1
    gamma = unit * DRIFT / np.sqrt(365.25)
    history = ttt.History(
        [list(_teams(row)) for row in rows],
        [[int(not row.drawn), 0] for row in rows],
        [_day(row) for row in rows],
        {HOME: ttt.Player(ttt.Gaussian(0, 1), beta=0, gamma=0)},
        sigma=unit * SPREAD,
        gamma=gamma,
        p_draw=drawn,
    )
    history.convergence(epsilon=0.01, iterations=10, verbose=False)
    curves = history.learning_curves()

    def forecast(match: Any) -> float:
        def player(name: str) -> Any:
            day, belief = curves[name][-1]
            if name == HOME:
                return ttt.Player(belief, beta=0)
            return ttt.Player(belief.forget(gamma, _day(match) - day))

        teams = [[player(name) for name in team] for team in _teams(match)]
        return float(ttt.Game(teams, [int(not match.drawn), 0], drawn).evidence)

    return forecast


def kick_score(matches: pd.DataFrame) -> Forecaster:
    """Its default tolerance, which it reaches or gives up on after 100 sweeps."""
    model, start = kickscore.TernaryModel(MARGIN), matches["date"].min().toordinal() / 365.25
    model.add_item(HOME, kickscore.kernel.Constant(1.0))
    for name in {*matches["winner"], *matches["loser"]}:
        model.add_item(name, kickscore.kernel.Wiener(DRIFT**2, start, SPREAD**2))
    for row in matches.itertuples():
        model.observe(*_teams(row), _day(row) / 365.25, tie=row.drawn)
    model.fit()
    return lambda row: model.probabilities(*_teams(row), _day(row) / 365.25)[int(row.drawn)]


def whole_history(matches: pd.DataFrame) -> Forecaster:
    """Fifty sweeps, which is one batch of its `auto_iterate`."""
    model, start = (
        WHR({"w2": (1.7 * DRIFT * 400 / np.log(10)) ** 2 / 365.25}),
        matches["date"].min(),
    )

    def game(match: Any) -> tuple[str, str, int, int]:
        """Return the host and the guest, which of win, draw and loss came, and any handicap."""
        if match.home == match.loser:
            return match.loser, match.winner, 1 if match.drawn else 2, 1
        return match.winner, match.loser, int(match.drawn), int(match.home == match.winner)

    for row in matches.itertuples():
        host, guest, result, handicap = game(row)
        model.create_game(host, guest, "BDW"[result], (row.date - start).days, handicap)
    model.iterate(50)

    def forecast(match: Any) -> float:
        host, guest, result, handicap = game(match)
        options = {"handicap_key": handicap, "account_for_uncertainty": True}
        return float(model.win_draw_loss_probabilities(host, guest, **options)[result])

    return forecast


PEERS = {
    "trueskillthroughtime": trueskill_through_time,
    "kickscore": kick_score,
    "whole-history-rating": whole_history,
}
