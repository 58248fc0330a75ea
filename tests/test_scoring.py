import numpy as np
import pandas as pd
import pytest

from helpers import scoring


def test_log_loss():
    assert scoring.log_loss([0.5, 0.25]) == pytest.approx(1.5 * np.log(2))
    with pytest.raises(ValueError, match="from 0 to 1"):
        scoring.log_loss([0.5, 50])


def test_calibration_tells_honest_forecasts_from_overconfident_ones():
    rng = np.random.default_rng(0)
    chance = rng.uniform(size=100_000)
    of_winner = np.where(rng.random(100_000) < chance, chance, 1 - chance)
    honest = scoring.calibration(of_winner)
    assert honest["matches"].sum() == 100_000
    assert np.allclose(honest["forecast"], np.arange(0.05, 1, 0.1), atol=0.005)
    assert np.allclose(honest["forecast"], honest["happened"], atol=0.015)
    bold = scoring.calibration(of_winner**2 / (of_winner**2 + (1 - of_winner) ** 2))
    assert bold["high"].iloc[-2] < bold["forecast"].iloc[-2]


def test_a_draw_is_half_a_win_only_if_marked():
    assert scoring.log_loss([0.8], drawn=[True]) == pytest.approx(-np.log(0.8 * 0.2) / 2)


def test_held_out_chances_know_the_venue_and_the_draws():
    counts = {("a", "b", False, "a"): 600, ("a", "b", True, "a"): 300, ("b", "a", False, "a"): 100}
    counts |= {("b", "a", False, "b"): 600, ("a", "b", True, "b"): 300, ("a", "b", False, "b"): 100}
    rows = [row for row, count in counts.items() for _ in range(count)]
    matches = pd.DataFrame(rows, range(5, 2005), ["winner", "loser", "drawn", "home"])
    chances = scoring.held_out(matches, folds=2, seed=1)
    expected = np.where(
        (matches.home == matches.winner).to_numpy()[:, None], [0.6, 0.3, 0.1], [0.1, 0.3, 0.6]
    )
    assert chances.index.equals(matches.index)
    assert np.allclose(chances, expected, atol=0.01)
    assert np.allclose(scoring.cross_validate(matches, 2, 1), expected @ [1, 0.5, 0], atol=0.01)
    table = scoring.win_calibration(chances, matches.drawn, bins=2)
    assert np.allclose(table[["forecast", "happened"]], [[0.1], [0.6]], atol=0.03)


def test_a_match_never_reaches_its_own_forecast():
    matches = pd.DataFrame({"winner": list("aacd"), "loser": list("bbdc")})
    matches = pd.concat([matches, pd.DataFrame({"winner": ["new"], "loser": ["comer"]})])
    assert scoring.held_out(matches, folds=5, seed=1)["winner"].iloc[-1] == pytest.approx(
        0.5, abs=0.03
    )
