"""The sampler alone, on a target whose answer is known."""

import numpy as np
import pytest
from scipy import stats

from helpers.mcmc import hamiltonian


class Normal:
    """A normal of another width and centre than the sampler expects."""

    size, dtype = 3, np.float64

    def __init__(self, sd):
        self.sd = sd

    def evaluate(self, z, with_energy):
        scaled = (z - 0.5) / self.sd
        return z.copy(), np.sum(scaled**2, axis=0) / 2, z - scaled / self.sd

    def leap(self, z, rng):
        change = rng.normal(0, 0.3, z.shape[1])
        return z * np.exp(change), self.size * change


def run(sd, report=lambda done, planned: None):
    return hamiltonian.sample(Normal(sd), 16, np.random.default_rng(0), report)


@pytest.mark.parametrize("sd", [0.1, 0.7, 1.6])
def test_the_draws_are_exact_however_poor_the_bell(sd):
    sample = run(sd)
    assert sample.r_hat < 1.01
    assert sample.effective_draws >= 1000
    assert stats.kstest(sample.draws[:, ::10].ravel(), stats.norm(0.5, sd).cdf).pvalue > 0.003


def test_warming_up_adds_kicks_only_where_they_are_needed():
    easy, hard = (hamiltonian.Chains(Normal(sd), 64, np.random.default_rng(0)) for sd in (1, 0.1))
    for chains in (easy, hard):
        chains.warm_up()
        assert np.mean([chains.move() for _ in range(50)]) > 0.7
    assert easy.kicks == 2
    assert 8 < hard.kicks < 40


@pytest.mark.parametrize(
    ("room", "length"), [(16 * 3 * 375 - 1, 250), (16 * 3 * 375, 375), (10**9, 4266)]
)
def test_chains_grow_by_half_until_memory_or_patience_runs_out(room, length, monkeypatch):
    monkeypatch.setattr(hamiltonian, "TARGET_EFFECTIVE_DRAWS", 10**9)
    monkeypatch.setattr(hamiltonian, "MAX_KICKS", 2)
    monkeypatch.setattr(hamiltonian, "MAX_VALUES", room)
    reports = []
    with pytest.raises(hamiltonian.ConvergenceError, match="did not converge"):
        run(1, lambda *progress: reports.append(progress))
    assert [done for done, _ in reports] == list(range(1, length + 1))
    assert reports[-1] == (length, length)


def test_warming_up_rescues_a_chain_that_cannot_move():
    class Walled(Normal):
        def evaluate(self, z, with_energy):
            values, energy, force = super().evaluate(z, with_energy)
            return values, np.where(np.abs(z).max(axis=0) > 8, np.nan, energy), force

    chains = hamiltonian.Chains(Walled(1), 64, np.random.default_rng(0))
    chains.z[:, 0], chains.energy[0] = 20, np.nan
    chains.warm_up()
    assert np.abs(chains.z).max() < 8
