import numpy as np
import pytest
from scipy import stats

from helpers import rejection_sample


@pytest.mark.parametrize(("hits", "at_bats"), [(1, 1), (0, 4), (6, 36), (400, 2000)])
def test_kept_draws_follow_the_exact_posterior(hits, at_bats):
    prior = np.random.default_rng(1).uniform(size=1_000_000)
    kept = rejection_sample(prior, hits, at_bats, seed=1)  # the same seed, on purpose
    assert stats.kstest(kept, stats.beta(1 + hits, 1 + at_bats - hits).cdf).pvalue > 0.001
    assert stats.binomtest(len(kept), len(prior), 1 / (at_bats + 1)).pvalue > 0.001


def test_certain_batters_and_empty_records():
    assert rejection_sample([0, 1, 1], 2, 2).tolist() == [1, 1]
    assert rejection_sample([0, 1, 1], 0, 2).tolist() == [0]
    assert rejection_sample([0, 0.3, 1], 0, 0).tolist() == [0, 0.3, 1]


def test_the_seed_decides_the_result():
    prior = np.linspace(0, 1, 500)
    one, again, other = (rejection_sample(prior, 1, 1, seed=seed).tolist() for seed in (1, 1, 2))
    assert one == again != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0.001] * 5, 50, 50), "No draws were kept"),
        (([], 1, 1), "list of many"),
        (([0.5, 1.5], 1, 1), "from 0 to 1.*position 1"),
        (([0.5, np.nan], 1, 1), "missing"),
        (([0.5], 2, 1), "more hits"),
        (([0.5], [1, 1], 1), "single number"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        rejection_sample(*arguments)
