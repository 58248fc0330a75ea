import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import stats

from helpers import analyse, datasets, fit_prior, scoring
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
    assert "=1+1 is" in capsys.readouterr().out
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
    assert "no better than a coin" in printed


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
    assert scoring.log_loss(scoring.cross_validate(atp, seed=1)) == pytest.approx(0.611, abs=0.002)
