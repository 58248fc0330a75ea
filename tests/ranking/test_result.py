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
    return pd.DataFrame(rows, columns=["winner", "loser", "drawn", "home"][: len(rows[0])])


@pytest.fixture(scope="module")
def ranking():
    return rank(datasets.practice_season(), seed=1)


def test_the_table_summarises_the_draws(ranking):
    table, draws = ranking.table(0.8), ranking.draws
    assert draws.dims == ("chain", "draw", "player")
    assert table["skill"].is_monotonic_decreasing
    assert table["rank"].tolist() == list(range(1, 108))
    flat = pd.DataFrame(draws.to_numpy().reshape(-1, 107), columns=draws.player)[table.index]
    flat = flat.sub(flat.mean(axis=1), axis=0)
    assert np.allclose(table["skill"], flat.mean())
    assert np.allclose(table[["low", "high"]].T, flat.quantile([0.1, 0.9]), atol=0.01)
    places = flat.rank(axis=1, ascending=False).quantile([0.1, 0.9])
    assert np.allclose(table[["rank_low", "rank_high"]].T, places, atol=1)


@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(1, 5), st.booleans(), st.integers(0, 2)),
        min_size=1,
    )
)
def test_merging_pairings_loses_nothing(rows):
    rows = [(a, (a + step) % 6, drawn, venue) for a, step, drawn, venue in rows]
    rows = [(a, b, drawn, (None, a, b)[venue]) for a, b, drawn, venue in rows]
    merged = pairings.summarise(results(*rows))
    assert merged.players.tolist() == list(dict.fromkeys(p for row in rows for p in row[:2]))
    assert merged.played.sum() == len(rows)
    for k, venue in enumerate(merged.home):
        a, b = merged.players[[merged.first[k], merged.second[k]]]
        home = (None, a, b)[venue]
        assert merged.won[k] == rows.count((a, b, False, home))
        assert merged.lost[k] == rows.count((b, a, False, home))
        assert merged.drawn[k] == rows.count((a, b, True, home)) + rows.count((b, a, True, home))
    record = merged.record()
    for i, name in enumerate(merged.players):
        assert record["wins"][i] == sum(a == name and not d for a, _, d, _ in rows)
        assert record["losses"][i] == sum(b == name and not d for _, b, d, _ in rows)
        assert record["draws"][i] == sum(name in (a, b) and d for a, b, d, _ in rows)


def test_with_no_draws_and_no_home_sides_neither_is_learned():
    ranking = rank(results(("a", "b", False, None), ("a", "b", False, "")), prior_sd=1, seed=1)
    assert ranking.chances("a", "b")["draw"] == 0
    assert ranking.chances("a", "b").sum() == pytest.approx(1)
    assert ranking.notes == ranking.learned().index.tolist() == []
    assert "draws" not in ranking.table()
    with pytest.raises(ValueError, match="do not say who was at home"):
        ranking.chances("a", "b", home="a")
    with pytest.raises(ValueError, match="home must be 'a' or 'b'"):
        ranking.chances("a", "b", home="c")


def test_players_who_are_not_joined_to_the_main_group_are_not_ranked():
    ranking = rank(results(*[("a", "b")] * 30, ("c", "d"), ("d", "e")), seed=1)
    table = ranking.table()
    assert ranking.groups == [["c", "d", "e"], ["a", "b"]]
    assert table["group"].to_dict() == {"c": 1, "d": 1, "e": 1, "a": 2, "b": 2}
    assert table.index.tolist() == list("cdeab")
    assert table["rank"].fillna(0).tolist() == [1, 2, 3, 0, 0]
    assert table["rank_high"].max() == 3
    assert np.allclose(table.groupby("group")["skill"].sum(), 0)
    assert "2 groups that never meet" in ranking._repr_html_()
    assert "The rest, 2 players" in repr(ranking)
    for compare in (ranking.win_probability, ranking.prob_stronger, ranking.chances):
        with pytest.warns(UnlinkedPlayersWarning, match="only the prior links them"):
            compare("a", "c")


@pytest.mark.parametrize(
    "names",
    [(7, 0), ("NA", "None"), ("007", "7"), (1, "1"), (("a", 1), ("b", 2)), ("Ü <b>", "$x$")],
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
        (results(("a", "b", False, "a"), ("a", "c", False, "b")), "home column .* row 1 has 'b'"),
        (results((1, 0, False, True)), "home column .* row 0 has True"),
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
