"""No result may reach its own forecast, or that of any match on the same date or before."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.sports import Sport, play
from helpers import scoring, track

CUT = "2001-03-01"


def run(matches):
    return track(matches, by="surface", learn_before=CUT).forecasts


def by_side(forecasts, matches):
    """See each forecast from the side whose name comes first, and not from the winner's."""
    chances = forecasts.to_numpy()
    return np.where((matches.winner < matches.loser).to_numpy()[:, None], chances, chances[:, ::-1])


@settings(max_examples=12)
@given(st.integers(0, 10_000))
def test_new_results_from_a_date_on_change_no_forecast_up_to_it(league, seed):
    rng = np.random.default_rng(seed)
    day = rng.choice(league.date[league.date >= CUT].unique()[:-2])
    other, later = league.copy(), league.date >= day
    swap = later & (rng.random(len(league)) < 0.5)
    other.loc[swap, ["winner", "loser"]] = league.loc[swap, ["loser", "winner"]].to_numpy()
    other.loc[later, "loser_score"] = rng.integers(0, 9, later.sum())
    other.loc[later, "winner_score"] = other.loser_score + rng.integers(0, 20, len(other))
    other["drawn"] = other.winner_score == other.loser_score
    ours, theirs = by_side(run(league), league), by_side(run(other), other)
    assert np.array_equal(ours[league.date <= day], theirs[league.date <= day])
    assert np.abs(ours - theirs)[league.date > day].max() > 0.01


def test_nor_does_it_matter_who_plays_later(league):
    newcomers = league[league.date > "2002"].replace({"Player 1": "A newcomer", "Clay": "Carpet"})
    early = league[league.date <= "2002"]
    assert np.allclose(run(early), run(pd.concat([early, newcomers])).loc[early.index], atol=1e-6)


def test_the_order_of_the_rows_makes_no_difference(league):
    shuffled = league.sample(frac=1, random_state=0).set_axis([7] * len(league))
    assert run(shuffled).index.equals(shuffled.index)
    assert np.array_equal(run(shuffled), run(league).sample(frac=1, random_state=0))


def test_coin_tosses_cannot_be_forecast_even_many_to_a_date():
    """Rows list the winner first, so a model that favoured the first side would seem to see."""
    tosses = play(Sport(players=40, spread=0, drift=0), seed=1)
    tosses["date"] = tosses.date.dt.to_period("Q").dt.start_time
    chances = track(tosses, learn_before=2003).forecasts[tosses.date >= "2003"]
    assert scoring.log_loss(chances.winner) == pytest.approx(np.log(2), abs=0.002)


def test_later_rounds_of_a_tournament_do_not_reveal_earlier_ones():
    """Some files give a whole knock-out one date. To be in its second round is to have won."""
    rng, rows = np.random.default_rng(0), []
    for week in pd.date_range("2020", periods=150, freq="W"):
        left = rng.permutation(60)[:16]
        while len(left) > 1:
            rows += [(winner, loser, week) for winner, loser in left.reshape(-1, 2)]
            left = rng.permutation(left[::2])
    cups = pd.DataFrame(rows, columns=["winner", "loser", "date"])
    chances = track(cups, learn_before=2021).forecasts[cups.date >= "2021"]
    assert scoring.log_loss(chances.winner) > np.log(2) - 0.002


def test_a_forecast_is_what_chances_said_the_day_before(league):
    last = league[league.date == league.date.max()]
    before = track(league.drop(last.index), "surface", CUT)
    said = [before.chances(m.winner, m.loser, m.home, m.surface) for m in last.itertuples()]
    assert np.allclose(said, run(league).loc[last.index], atol=0.002)  # but for a week's drift
