import re

import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats

from helpers import Beta, analyse, datasets, fit_prior, plots, scoring
from helpers.batting.pooling import plausible_priors, pooled

NAMES = ["<b>Al</b>", r"$\oops$ Bo", "=1+1", "@x", "007"]
RESULTS = pd.DataFrame({"Winner": NAMES * 4, "Loser": [*NAMES[1:], NAMES[0]] * 4})
BATTING = pd.DataFrame({"Player": [*NAMES, *"abcdef"], "H": range(11), "AB": [*[30] * 10, 10]})


@pytest.mark.parametrize("data", [RESULTS, BATTING], ids=["results", "batting"])
def test_the_whole_workflow_keeps_names_as_text(data, tmp_path, capsys):
    league = analyse(data)
    league.plot()
    plt.gcf().canvas.draw()  # as maths, the second name would not parse
    league.check()
    league.head_to_head("=1+1")
    assert "\n=1+1 " in capsys.readouterr().out
    assert "<b>" not in league.table._repr_html_()
    saved = pd.read_csv(league.save(tmp_path / "t.csv"), dtype={"player": str})
    assert set(saved.player) >= {"<b>Al</b>", "'=1+1", "'@x", "007"}
    with pytest.raises(ValueError, match="Did you mean '007'"):
        league.head_to_head("0007", "@x")


def test_a_workbook_is_a_real_one_with_names_as_text(tmp_path):
    league = analyse(BATTING)
    header, *rows = openpyxl.load_workbook(league.save(tmp_path / "t.XLSX")).active.rows
    assert [cell.value for cell in header] == ["player", *league.table]
    assert [(row[0].value, row[0].data_type) for row in rows] == [
        (n, "s") for n in league.table.index
    ]
    assert np.allclose([[cell.value for cell in row[1:]] for row in rows], league.table, atol=1e-4)
    with pytest.raises(ValueError, match=r"End the name in \.csv or \.xlsx"):
        league.save(tmp_path / "t.xls")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_saving_never_replaces_another_file(kind, tmp_path):
    league, path = analyse(BATTING), tmp_path / f"t.{kind}"
    path.write_bytes(b"mine")
    assert league.save(path) == league.save(path) == tmp_path / f"t-2.{kind}"
    assert path.read_bytes() == b"mine"


@pytest.mark.parametrize(("hits", "at_bats"), [([185], [456]), ([0, 0], [5, 9]), ([1, 0], [1, 0])])
def test_tiny_teams_still_get_an_answer(hits, at_bats, capsys):
    league = analyse(pd.DataFrame({"Player": ["a", "b"][: len(hits)], "H": hits, "AB": at_bats}))
    league.head_to_head()
    league.check()
    assert league.table.eval("0 <= low < estimate < high <= 1").all()
    assert "at least 10 players" in capsys.readouterr().out


def test_an_unknown_kind_of_file():
    table = pd.DataFrame({"Who": ["a"], "Good": [1], "Tries": [2]})
    with pytest.raises(ValueError, match="batters or matches"):
        analyse(table)
    assert analyse(table, player="Who", hits="Good", at_bats="Tries").table.index.tolist() == ["a"]


def test_the_checks_can_fail(capsys):
    analyse(pd.DataFrame({"Player": range(60), "H": [20] * 30 + [150] * 30, "AB": 500})).check()
    analyse(
        pd.DataFrame({"Winner": [1, 2] * 15, "Loser": [2, 1] * 15}).sample(frac=1, random_state=0)
    ).check()
    printed = capsys.readouterr().out
    assert "differ from yours" in printed
    assert "cannot tell whether the ranking beats chance" in printed


@pytest.mark.parametrize(("spread", "beats"), [(0, False), (1, True)])
def test_only_skill_beats_chance_and_home_advantage_does_not(spread, beats, capsys):
    rng, (host, guest) = np.random.default_rng(0), np.nonzero(1 - np.eye(16))
    skill = rng.normal(0, spread, 16)
    showing = skill[host] - skill[guest] + 1.5 + rng.logistic(size=len(host))
    result = np.select([showing > 0.5, showing < -0.5], ["H", "A"], "D")
    league = analyse(pd.DataFrame({"Home": host, "Away": guest, "Result": result}))
    league.check()
    league.head_to_head()
    printed = capsys.readouterr().out
    assert ("The ranking beats chance." in printed) == beats
    shares = pd.Series(result).value_counts(normalize=True)
    assert f"against {stats.entropy(shares):.3f} for".replace("0.", ".") in printed
    win, draw, loss = league.ranking.chances(*league.table.index[:2])
    assert f"win {win:.0%} of their matches, draw {draw:.0%} and lose {loss:.0%}" in printed


def test_a_prior_of_ones_own():
    table = analyse(BATTING, prior=Beta(2, 8)).table
    assert np.allclose(table.estimate, (table.hits + 2) / (table.at_bats + 10))
    assert analyse(RESULTS, prior_sd=0.01).table.high.max() < 0.03
    for data, prior in [
        (RESULTS, {"prior": Beta(1, 1)}),
        (BATTING, {"prior_sd": 1}),
        (RESULTS, {"prior": 1}),
    ]:
        with pytest.raises(ValueError, match="prior_sd"):
            analyse(data, **prior)


def test_an_a_b_test_of_rare_events(tmp_path, capsys):
    plots.use_style()
    data = pd.DataFrame({"Page": ["old", "new"], "Sales": [150, 180], "Visits": 500_000})
    league = analyse(data, hits="Sales", at_bats="Visits", prior=Beta(1, 1), quiet=True)
    assert ".000302" in repr(league.table.tail(1))
    assert ".000302" in league.table._repr_html_()
    assert pd.read_csv(league.save(tmp_path / "t.csv")).estimate.tolist() == [0.000362, 0.000302]
    league.plot()
    ticks = [label.get_text() for label in plt.gca().get_xticklabels()]
    assert len(set(ticks)) == len(ticks)
    league.head_to_head()
    printed = capsys.readouterr().out
    assert "batter" not in printed
    # With so many sales, the difference is very nearly normal.
    gap = stats.norm(30 / 500_002, 332**0.5 / 500_002)
    loss = gap.var() * gap.pdf(0) - gap.mean() * gap.cdf(0)
    higher, *figures = map(float, re.findall(r"-?\.\d+", printed))
    assert higher == pytest.approx(gap.sf(0), abs=0.006)
    assert figures[:3] == pytest.approx([gap.mean(), *gap.interval(0.95)], abs=6e-6)
    assert figures[3:] == pytest.approx([loss, loss + gap.mean()], abs=7e-7)


def test_names_in_any_script_are_drawn_without_warnings():
    league = analyse(
        pd.DataFrame({"Winner": ["王伟", "김민준", "🐢"], "Loser": ["김민준", "🐢", "王伟"]})
    )
    league.plot()
    plt.gcf().canvas.draw()  # the tests turn any warning into an error
    assert len({label.get_text() for label in plt.gca().get_yticklabels()}) == 3


def test_the_hierarchical_grid_matches_importance_sampling():
    table, rng = datasets.efron_morris(), np.random.default_rng(0)
    mean, strength = (
        rng.uniform(0.15, 0.4, (100_000, 1)),
        rng.uniform(1e-3, 0.5**0.5, (100_000, 1)) ** -2,
    )
    a, b, hits = mean * strength, (1 - mean) * strength, table.hits.to_numpy()
    weight = stats.betabinom.pmf(hits, 45, a, b).prod(axis=1)
    rows = rng.choice(len(weight), 50_000, p=weight / weight.sum())
    draws = rng.beta(a[rows] + hits, b[rows] + 45 - hits)
    belief = pooled(plausible_priors(hits, 45), hits, 45)
    assert belief.mean == pytest.approx(draws.mean(axis=0), abs=0.002)
    assert np.allclose(belief.interval(), np.quantile(draws, [0.025, 0.975], axis=0), atol=0.02)


def test_in_a_large_league_the_hierarchy_is_empirical_bayes():
    year = datasets.batting_seasons().query("season > 2000")
    priors, prior = plausible_priors(year.hits, year.at_bats), fit_prior(year.hits, year.at_bats)
    assert (priors.alpha.mean(), priors.beta.mean()) == pytest.approx(
        (prior.alpha, prior.beta), rel=0.01
    )


def test_cross_validation_of_the_2011_season(atp):
    assert scoring.log_loss(scoring.cross_validate(atp, seed=1, prior_sd=1)) == pytest.approx(
        0.611, abs=0.002
    )
