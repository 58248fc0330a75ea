import arviz as az
import numpy as np
import pytest
from scipy import signal

from helpers.mcmc.diagnostics import diagnose


@pytest.mark.parametrize("memory", [0.3, 0.9])
def test_our_diagnostics_agree_with_theory_and_arviz(memory):
    noise = np.random.default_rng(0).normal(size=(8, 5000, 1))
    draws = signal.lfilter([1], [1, -memory], noise, axis=1)
    r_hat, effective = diagnose(draws)
    assert effective == pytest.approx(40_000 * (1 - memory) / (1 + memory), rel=0.15)
    assert r_hat == pytest.approx(az.rhat(draws[..., 0]), abs=0.001)


@pytest.mark.parametrize(("shift", "scale"), [(1, 1), (0, 3), (0, 0)])
def test_our_diagnostics_notice_one_odd_chain(shift, scale):
    draws = np.random.default_rng(0).normal(size=(8, 500, 3))
    draws[0, :, 1] = shift + scale * draws[0, :, 1]
    assert diagnose(draws)[0] > 1.01
