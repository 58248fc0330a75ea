"""What `rank` accepts, refuses and reports."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import datasets, rank
from helpers.mcmc import hamiltonian
from helpers.ranking import UnlinkedPlayersWarning, pairings


def results(*rows):
    return pd.DataFrame(rows, columns=["winner", "loser", "drawn"][: len(rows[0])])


@pytest.fixture(scope="module")
def ranking():
    return rank(datasets.practice_season(), seed=1)


def test_the_table_summarises_the_draws(ranking):
    table, draws = ranking.table(0.8), ranking.draws
    assert draws.dims == ("chain", "draw", "player")
    assert table["skill"].is_monotonic_decreasing
    assert table["rank"].tolist() == list(range(1, 108))
    flat = pd.DataFrame(draws.to_numpy().reshape(-1, 107), columns=draws.player)[table.index]
    assert np.allclose(table["skill"], flat.mean())
    assert np.allclose(table[["low", "high"]].T, flat.quantile([0.1, 0.9]), atol=0.01)
    places = flat.rank(axis=1, ascending=False).quantile([0.1, 0.9])
    assert np.allclose(table[["rank_low", "rank_high"]].T, places, atol=1)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 5), st.booleans()), min_size=1))
def test_merging_pairs_loses_nothing(rows):
    rows = [(a, (a + step) % 6, drawn) for a, step, drawn in rows]
    merged = pairings.summarise(results(*rows))
    assert merged.players.tolist() == list(dict.fromkeys(p for row in rows for p in row[:2]))
    assert merged.played.sum() == len(rows)
    for i, j, won in zip(merged.first, merged.second, merged.won, strict=True):
        a, b = merged.players[[i, j]]
        level = rows.count((a, b, True)) + rows.count((b, a, True))
        assert won == rows.count((a, b, False)) + level / 2
    for i, name in enumerate(merged.players):
        assert merged.record["wins"][i] == sum(a == name and not d for a, _, d in rows)
        assert merged.record["losses"][i] == sum(b == name and not d for _, b, d in rows)
        assert merged.record["draws"][i] == sum(name in (a, b) and d for a, b, d in rows)


def test_two_draws_are_a_win_each_and_the_result_says_so():
    drawn = rank(results(("a", "b", False), ("a", "b", True), ("a", "b", True)), seed=1)
    split = rank(results(("a", "b"), ("a", "b"), ("b", "a")), seed=1)
    assert drawn.win_probability("a", "b") == pytest.approx(split.win_probability("a", "b"))
    assert "2 drawn matches counted as half a win each way" in repr(drawn)
    assert drawn.table()["draws"].tolist() == [2, 2]
    assert split.notes == []


def test_groups_that_never_meet():
    ranking = rank(results(("a", "b"), ("c", "d"), ("d", "e")), seed=1)
    assert ranking.groups == [["c", "d", "e"], ["a", "b"]]
    assert ranking.table()["group"].to_dict() == {"a": 2, "b": 2, "c": 1, "d": 1, "e": 1}
    assert "2 groups that never meet" in ranking._repr_html_()
    for compare in (ranking.win_probability, ranking.prob_stronger):
        with pytest.warns(UnlinkedPlayersWarning, match="only the prior links them"):
            compare("a", "c")


@pytest.mark.parametrize(
    "names", [(7, 0), ("NA", "None"), ("007", "7"), (1, "1"), ("Ü <b>", "$x$")]
)
def test_any_names(names):
    ranking = rank(results(*[names] * 5), seed=1)
    assert ranking.table().index.tolist() == list(names)
    assert ranking.prob_stronger(*names) > 0.9
    assert "<b>" not in ranking._repr_html_()


def test_categories_and_odd_indexes_make_no_difference():
    matches = datasets.practice_season().head(50)
    odd = matches.astype("category").set_axis([3] * 50)
    assert rank(odd, seed=2).table().equals(rank(matches, seed=2).table())


@pytest.mark.parametrize(
    ("matches", "message"),
    [
        (pd.DataFrame(columns=["winner", "loser"]), "no matches"),
        (pd.DataFrame({"W": [1], "loser": [2]}), r"its columns are \['W', 'loser'\]"),
        ([("a", "b")], "must be a pandas DataFrame"),
        (results(("a", "b"), ("c", "c")), "row 1, 'c' is both winner and loser"),
        (results(("a", "b"), ("c", None)), "Row 1 has no loser"),
        (results(("a", "b"), (" ", "b")), "Row 1 has no winner"),
        (results(("a", "b", "no")), "True or False, but row 0 has 'no'"),
        (pd.DataFrame({"winner": range(1, 8002), "loser": 0}), "limit is 8,000 players"),
        (pd.DataFrame({"winner": np.ones(5_000_001, "int8"), "loser": 0}), "5,000,000 matches"),
    ],
)
def test_bad_matches(matches, message):
    with pytest.raises(ValueError, match=message):
        rank(matches)


@pytest.mark.parametrize("prior_sd", [0, -1, np.nan, 1e6, "wide", [1, 2]])
def test_bad_priors(prior_sd):
    with pytest.raises(ValueError, match="prior_sd"):
        rank(results(("a", "b")), prior_sd=prior_sd)


def test_bad_comparisons(ranking):
    name = ranking.players[0]
    with pytest.raises(ValueError, match=f"Did you mean '{name}'"):
        ranking.win_probability(name.replace("-", " ").lower(), ranking.players[1])
    with pytest.raises(ValueError, match="cannot play themselves"):
        ranking.prob_stronger(name, name)


def test_short_chains_are_made_longer_or_refused(monkeypatch):
    monkeypatch.setattr(hamiltonian, "LENGTH", 30)
    ranking = rank(datasets.practice_season(), seed=1)
    assert ranking.draws.sizes["draw"] > 30
    assert ranking.r_hat < 1.01
    monkeypatch.setattr(hamiltonian, "MAX_ROUNDS", 1)
    with pytest.raises(hamiltonian.ConvergenceError, match="did not converge"):
        rank(datasets.practice_season(), seed=1)
