import numpy as np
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
    assert np.allclose(honest["forecast"], honest["happened"], atol=0.015)
    bold = scoring.calibration(of_winner**2 / (of_winner**2 + (1 - of_winner) ** 2))
    assert bold["high"].iloc[-2] < bold["forecast"].iloc[-2]
