import datetime
import subprocess
import sys
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtr
from tqdm import tqdm

from benchmarks.sports import Sport, play
from helpers import plots, track
from helpers.ranking import UnlinkedPlayersWarning
from helpers.tracking import fit


@pytest.fixture(scope="module")
def form(league):
    return track(league, by="surface")


def involves(matches, player):
    return (matches.winner == player) | (matches.loser == player)


def test_the_table(form, league):
    table = form.table()
    assert table.skill.is_monotonic_decreasing
    assert table.skill.mean() == pytest.approx(0)
    assert table.eval("low < skill < high and rank_low <= rank <= rank_high").all()
    assert table.wins.to_dict() == league.winner[~league.drawn].value_counts().to_dict()
    assert table.last_played["Player 0"] == league.date[involves(league, "Player 0")].max()
    assert np.allclose(
        form.table(0.6827).eval("high - low") * 1.96, table.eval("high - low"), atol=0.001
    )


def test_a_history_has_each_date_and_ends_at_the_table(form, league):
    player = league.winner.iloc[-1]
    history = form.history(player)
    assert history.index.tolist() == league.date[involves(league, player)].tolist()
    assert np.allclose(
        history.iloc[-1], form.table().loc[player, list(history)].astype(float), atol=0.01
    )


def test_a_history_uses_later_matches_in_a_league_too_large_to_seat():
    matches = play(Sport(700, 2, 20), 1)
    player = matches.groupby("winner").winner_skill.mean().idxmax()
    assert track(matches).history(player).skill.iloc[0] > 0.8


def test_a_long_career_is_interpolated_closely(monkeypatch):
    matches = play(Sport(6, 10, 50, season=200, kept=0.8), 1)
    thinned = track(matches).history("Player 0")
    monkeypatch.setattr("helpers.tracking.history.MAX_POINTS", 500)
    assert np.allclose(thinned, track(matches).history("Player 0"), atol=0.04)


def test_chances(form):
    a, b = form.table().index[[0, -1]]
    neutral, home = form.chances(a, b), form.chances(a, b, home=a)
    assert neutral.sum() == pytest.approx(1)
    assert form.forecasts.sum(axis=1).tolist() == pytest.approx([1] * len(form.forecasts))
    assert np.allclose(home, form.chances(b, a, home=a)[::-1])
    assert (
        home["win"] > neutral["win"] == form.win_probability(a, b) > form.win_probability(a, b, b)
    )
    assert form.prob_stronger(a, b) + form.prob_stronger(b, a) == pytest.approx(1)


def test_with_two_players_the_table_and_prob_stronger_agree():
    form = track(play(Sport(2, 1, 20), 1))
    skill, _, high = form.table().iloc[0, :3]
    assert form.prob_stronger(*form.table().index) == pytest.approx(
        ndtr(1.96 * skill / (high - skill)), abs=1e-4
    )
    assert (form.forecasts.draw == 0).all()


def test_doubt_grows_while_a_player_is_away_and_then_he_is_set_apart():
    matches = play(Sport(years=8, drift=0.5), 1)
    matches = matches[~(involves(matches, "Player 0") & (matches.date > "2003"))]
    forms = [
        track(matches[matches.date < end], learn_before=2003) for end in ("2003", "2003-11", "2008")
    ]
    rows = pd.DataFrame([form.table().loc["Player 0"] for form in forms])
    assert np.all(np.diff(rows.high - rows.low) > 0.2)
    assert rows.active.tolist() == [True, True, False]
    assert rows["rank"].isna().tolist() == [False, False, True]
    assert forms[2].table().index[-1] == "Player 0"
    assert "1 player with no match for 12 months" in repr(forms[2])


def test_a_player_with_one_match_is_hardly_known(league):
    guest = league.tail(1).assign(winner="Guest", loser="Player 0", home=None)
    form = track(pd.concat([league, guest]))
    widths = form.table().eval("high - low")
    assert widths.idxmax() == "Guest"
    assert len(form.history("Guest")) == 1


def test_a_gap_of_years(league):
    late = league.date > "2002"
    form = track(league.assign(date=league.date + pd.to_timedelta(late * 30 * 365, "D")))
    restart = league.date == league.date[late].min()
    usual = track(league).forecasts[restart]
    assert form.forecasts[restart].winner.std() < usual.winner.std()
    assert form.table().active.all()


def test_one_late_date_is_queried_and_leaves_nobody_inactive(league):
    form = track(moved(league, 300, 7))
    assert form.table().active.all()
    assert "If its year is mistyped" in form.notes[-1]
    assert "mistyped" not in repr(track(league))


def test_the_notes_claim_drift_only_if_it_shows():
    assert "may be nothing" in track(play(Sport(years=2, drift=0), 1)).notes[0]
    assert "Skills drift by about" in track(play(Sport(drift=1), 1)).notes[0]


def test_arrow_columns(league, form):
    arrow = league.convert_dtypes(dtype_backend="pyarrow")
    assert track(arrow, "surface").forecasts.equals(form.forecasts)


def test_players_who_never_meet_are_not_ranked_together(league):
    apart = league.tail(2).assign(winner="x", loser="y", home=None)
    form = track(pd.concat([league, apart]))
    assert form.table()["rank"].isna().tolist() == [False] * 16 + [True] * 2
    with pytest.warns(UnlinkedPlayersWarning) as caught:
        form.chances("x", "Player 0")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    "spell",
    [
        lambda date: date.dt.strftime(" %Y-%m-%d"),
        lambda date: date.dt.strftime("%Y%m%d"),
        lambda date: date.dt.date,
        lambda date: (date + pd.Timedelta(hours=23)).dt.tz_localize("Pacific/Auckland"),
        lambda date: date.dt.strftime("%Y-%m-%dT23:30:00-05:00"),
        lambda date: date.dt.as_unit("s"),
        lambda date: date.astype("date32[pyarrow]"),
    ],
)
def test_dates_of_any_type(spell, league, form):
    assert track(league.assign(date=spell(league.date)), "surface").forecasts.equals(form.forecasts)


@pytest.mark.parametrize(
    "cut", [2002, "2002-01-01", datetime.date(2002, 1, 1), np.datetime64("2002")]
)
def test_learn_before_of_any_type(cut, league):
    assert track(league, None, cut).learned().equals(track(league, None, "2002").learned())


def moved(matches, row, years):
    date = matches.date.copy()
    date.iloc[row] += pd.DateOffset(years=years)
    return matches.assign(date=date)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda m: m.drop(columns="date"), "need a column named date"),
        (lambda m: m.assign(date=m.date.min()), "Every match is dated 2000-01-01"),
        (lambda m: m.assign(date=m.date.iloc[2:]), "no date for 2 matches"),
        (lambda m: m.assign(date=m.date.dt.strftime("%d/%m/%Y")), "Write dates as 2025-01-31"),
        (lambda m: m.assign(date=m.date.dt.year), "has 2000 for its date"),
        (lambda m: moved(m, 0, 100), r"2100-01-01, in row \d+ \(Player .* mistyped"),
        (lambda m: moved(m, 0, -100).sample(frac=1, random_state=0), "1900-01-01"),
        (lambda m: moved(m, -1, 18), "mistyped"),
        (lambda m: moved(m, slice(0, 100), 100), "100 rows in all"),
        (lambda m: m.assign(winner_score="three"), "winner_score must be a number"),
        (lambda m: m.drop(columns="loser_score"), "one column each named winner_score"),
        (lambda m: m.head(0), "no rows"),
        (lambda m: "club.csv", "must be a pandas DataFrame"),
        (lambda m: m.iloc[np.zeros(1_000_001, int)], "limit is 1,000,000 matches"),
        (lambda m: pd.DataFrame({"winner": range(1, 20_001), "loser": 0}), "20,000 players"),
    ],
)
def test_bad_matches(spoil, message, league):
    with pytest.raises(ValueError, match=message):
        track(spoil(league))


@pytest.mark.parametrize("step", [1, -1])
def test_a_century_out_is_seen_even_within_a_long_history(step):
    matches = play(Sport(4, 130, 3), 1)[::step]
    assert track(matches).today.year == 2129
    with pytest.raises(ValueError, match="mistyped"):
        track(moved(matches, 40, 100 * step))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda m, f: track(m, by="Surface"), r"no 'Surface' in .*keep="),
        (lambda m, f: track(m, by="drawn"), "known before a match"),
        (lambda m, f: track(m, by="date"), "1 to 50 different values"),
        (lambda m, f: track(m, learn_before="soon"), "must be a date"),
        (lambda m, f: track(m, learn_before=1999), "first match is on 2000-01-01"),
        (lambda m, f: f.history("player 12"), "Did you mean 'Player 12'"),
        (lambda m, f: f.table(on="Ice"), r"one of \['Clay', 'Grass'\]"),
        (lambda m, f: track(m).table(on="Clay"), "by='Surface'"),
        (lambda m, f: f.chances("Player 1", "Player 2", "Player 4"), "home must be"),
        (lambda m, f: plots.careers(f.table()), "changing=True"),
        (lambda m, f: plots.careers(f, f.players), "room for 1 to 6"),
    ],
)
def test_bad_questions(ask, message, league, form):
    with pytest.raises(ValueError, match=message):
        ask(league, form)


@pytest.mark.parametrize("results", [[0, 0], [0, 0, 0] * 200, [1] * 50, [0] * 30 + [1] * 30])
def test_extreme_leagues_get_finite_answers(results):
    """One player always wins; every match is drawn; the draws begin only after the learning."""
    dates = pd.date_range("2020-12-02", periods=len(results))
    matches = pd.DataFrame({"winner": "a", "loser": "b", "drawn": results, "date": dates})
    form = track(matches, learn_before=2021)
    assert form.forecasts.draw.where(matches.drawn == 1, form.forecasts.winner).min() > 1e-4
    assert np.isfinite(form.history("a")).all(axis=None)
    assert form.table().skill["a"] >= -1e-9


def test_names_stay_text(league):
    form = track(league.replace({"Player 0": "<b>$\\oops$", "Player 1": "_under"}).head(30))
    names = ["<b>$\\oops$", "_under"]
    figure = plots.careers(form, names).figure
    figure.canvas.draw()
    assert len(figure.legends[0].get_texts()) == 2
    assert "<b>" not in form._repr_html_()


def test_the_plot_draws_the_histories(form):
    best = form.table().index[0]
    assert np.array_equal(plots.careers(form).lines[0].get_ydata(), form.history(best).skill)
    plt.gcf().canvas.draw()


def test_a_large_league_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(fit, "tqdm", lambda **options: partial(tqdm, **options)(delay=0))
    track(play(Sport(400, 5, 51), 1))
    assert "Tracking: 100%" in capsys.readouterr().err


def test_importing_helpers_does_not_load_numba():
    subprocess.run(
        [sys.executable, "-c", "import sys, helpers; sys.exit('numba' in sys.modules)"], check=True
    )
