"""The posteriors that mark regressions, against a closed form for each value of sigma."""

import numpy as np
import pytest
from scipy import special, stats

from helpers.exercises import regressions


@pytest.mark.parametrize("offset", [0, 300])
def test_a_slope_is_right_however_badly_the_problem_is_scaled(offset):
    rng, sigmas = np.random.default_rng(offset), np.geomspace(0.002, 200, 600)
    for _ in range(60):
        x, noise = offset + rng.normal(0, 20, 18), 10 ** rng.uniform(-1.5, 1)
        y = rng.normal(40 + 0.6 * (x - offset), noise)
        design = np.column_stack([10 + 0 * x, x])  # in prior SDs
        axes, sizes, turn = np.linalg.svd(design)
        along = axes.T @ (y - 30)
        variance = np.pad(sizes**2, (0, 16)) + sigmas[:, None] ** 2
        evidence = stats.norm.logpdf(along, 0, variance**0.5).sum(axis=1)
        weights = special.softmax(evidence + np.log(sigmas) - (sigmas / 10) ** 2 / 2)
        means = (sizes * along[:2] / variance[:, :2]) @ turn[:, 1]
        spreads = (sigmas[:, None] ** 2 / variance[:, :2]) @ turn[:, 1] ** 2
        mean = weights @ means
        sd = np.sqrt(weights @ (spreads + (means - mean) ** 2))

        found = regressions.fit(y, {"a": (1, 30, 10), "b": (x, 0, 1)}, sigma=10).moments("b")["b"]
        assert found == pytest.approx([mean, sd], abs=0.02 * sd)
