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


@pytest.mark.parametrize("memory", [0.2, 0.6, 0.95])
@pytest.mark.parametrize("length", [400, 401])
def test_effective_draws_agree_with_arviz_on_the_worst_variable(memory, length):
    noise = np.random.default_rng(1).normal(size=(32, length, 2))
    draws = np.dstack([5 + noise[..., 0], signal.lfilter([1], [1, -memory], noise[..., 1]) - 3])
    assert diagnose(draws)[1] == pytest.approx(az.ess(draws[..., 1], method="mean"), rel=0.04)


def test_ranks_see_what_a_heavy_tail_hides():
    draws = np.random.default_rng(0).standard_cauchy(size=(8, 500, 1))
    assert diagnose(draws, skewed=1)[0] == pytest.approx(az.rhat(draws[..., 0]), abs=0.002)
    draws[0] += 3
    assert diagnose(draws)[0] < 1.01
    assert diagnose(draws, skewed=1)[0] == pytest.approx(az.rhat(draws[..., 0]), abs=0.005)


@pytest.mark.parametrize("centre", [0, 50])
def test_a_chain_of_another_width_is_noticed_wherever_the_draws_lie(centre):
    draws = np.random.default_rng(0).normal(size=(8, 500, 1))
    draws[0] *= 3
    assert diagnose(draws + centre)[0] > 1.05
