"""`track` against Elo, NUTS and planted truths."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks import exact_form, sports
from benchmarks.form_accuracy import losses
from benchmarks.sports import SPORTS, Sport, play
from helpers import scoring, track
from helpers.datasets import download


@pytest.mark.parametrize("start", ["1872", "1980"])
@pytest.mark.parametrize(("scores", "target"), [(False, 0.863), (True, 0.8555)])
@pytest.mark.usefixtures("internationals")
def test_the_internationals(start, scores, target):
    matches = sports.football(start)
    matches = matches if scores else sports.without_scores(matches)
    later = matches[matches.date >= "2015"]
    chances = track(matches, learn_before=2015).forecasts.loc[later.index]
    assert len(later) == 11_103
    assert scoring.log_loss(scoring.happened(chances, later.drawn)) < target
    groups = scoring.win_calibration(chances, later.drawn)
    assert abs(groups.forecast - groups.happened).max() < 0.04
    assert chances.draw.mean() == pytest.approx(later.drawn.mean(), abs=0.01)


@pytest.mark.parametrize(("by", "better"), [(None, 0), ("surface", 0.005)])
def test_tennis(by, better):
    if not (download.folder() / sports.TENNIS).exists():
        pytest.skip(f"needs {sports.TENNIS}")
    *elo, ours, miss = losses(sports.tennis(), "2020", by)
    assert ours < min(elo) - better
    assert miss < 0.02


@pytest.mark.parametrize("name", SPORTS)
def test_other_sports(name):
    sport = SPORTS[name]
    leagues = [play(sport, seed) for seed in range(3)]
    *elo, ours, miss = np.mean([losses(each, str(2000 + sport.years // 2)) for each in leagues], 0)
    assert ours < min(elo) + (0 if sport.drift else 0.003)  # a falling K suits fixed skills
    assert miss < 2 / np.sqrt(len(leagues[0]) / 2)  # luck alone gives over half of that
    assert np.mean([sports.coverage(track(each), each) for each in leagues]) > 0.87


@pytest.mark.parametrize(("given", "error", "narrowest"), [(True, 0.1, 0.95), (False, 0.5, 0.75)])
def test_it_is_close_to_nuts(given, error, narrowest):
    matches = exact_form.small_league(seed=1)
    errors, ratios = exact_form.errors(matches, track(matches), given)
    assert np.abs(errors).max() < error
    assert narrowest < ratios.min() < ratios.max() < 1 / narrowest


def test_it_learns_what_was_planted():
    sport = Sport(60, 8, 60, spread=0.9, drift=0.4, home=0.5, scoring="points")
    learned = track(play(sport, 1)).learned()["mean"]
    planted = {"spread": 0.9, "drift": 0.4, "home advantage": 0.5, "pull": 0, "activity": 0}
    assert learned[list(planted)].tolist() == pytest.approx(list(planted.values()), abs=0.15)
    summers = track(play(replace(sport, season=120, drift=0.05, kept=0.6), 1)).learned()["mean"]
    assert summers["off season"] > 1
    assert (1 - summers["pull"]) ** (1 + summers["off season"]) == pytest.approx(0.6, abs=0.12)


def test_it_learns_where_newcomers_start():
    matches = play(Sport(120, 6, 50, spread=1, drift=0.1), 1)
    sides = {side: matches.groupby(side)[f"{side}_skill"].mean() for side in ("winner", "loser")}
    weak = sides["loser"].index[sides["loser"] < -0.3]
    early = matches[["winner", "loser"]].isin(weak).any(axis=1) & (matches.date < "2003")
    gap = sides["loser"][weak].mean() - sides["winner"].drop(weak).mean()
    assert track(matches[~early]).learned().loc["newcomer start", "mean"] == pytest.approx(
        gap, abs=0.5
    )


def test_scores_are_used_only_if_they_help_and_their_units_do_not_matter():
    matches = play(Sport(scoring="points"), 1)
    form = track(matches)
    assert form.uses_scores
    lead = matches.winner_score - matches.loser_score
    assert np.allclose(
        track(matches.assign(winner_score=lead**2 / 7, loser_score=0)).forecasts, form.forecasts
    )
    backwards = track(matches.assign(winner_score=1 / lead, loser_score=0))
    assert not backwards.uses_scores
    assert np.allclose(backwards.forecasts, track(sports.without_scores(matches)).forecasts)


def test_a_skill_for_each_surface_is_pooled_as_far_as_the_surfaces_are_alike():
    clay, grass = (play(Sport(30, 3, 60, drift=0), seed) for seed in (1, 2))
    unlike = pd.concat([clay.assign(court="clay"), grass.assign(court="grass")], ignore_index=True)
    form = track(unlike, by="court")
    truth = clay.groupby("winner").winner_skill.mean()
    assert form.table(on="Clay").skill.corr(truth) > 0.9 > form.table().skill.corr(truth)
    alike = track(clay.assign(court=np.resize(["a", "b", None], len(clay))), by="court")
    assert abs(alike.table(on="a").skill - alike.table(on="b").skill).max() < 0.3
