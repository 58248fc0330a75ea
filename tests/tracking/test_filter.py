"""The filter alone, against textbook formulas written with whole matrices."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from helpers.tracking.filtering import FAR, Filter
from helpers.tracking.state import Observations, Prior

SIZE, ROWS = 7, 150  # more rows than one batch


def problem(seed, width):
    """Make random observations, each of a range with this width."""
    rng = np.random.default_rng(seed)
    pull = rng.choice([0, 0.4], SIZE)
    prior = Prior(rng.normal(size=SIZE), rng.uniform(0.5, 2, SIZE), pull, rng.uniform(0.1, 1, SIZE))
    time = np.sort(rng.integers(0, 40, ROWS)) / 10
    unknown = np.array([rng.permutation(SIZE)[:3] for _ in time])
    weight, low = rng.choice([-1, 0, 0.5, 1], (ROWS, 3)), rng.normal(0, 0.7, ROWS)
    return prior, Observations(time, unknown, weight, low, low + width, 1.3)


def joint(prior, seen, which, when):
    """Return the prior mean and covariance of some unknowns at some times."""
    born = np.array(
        [seen.time[((seen.unknown == i) & (seen.weight != 0)).any(1)][0] for i in which]
    )
    age, pull, drift = np.maximum(when - born, 0), prior.pull[which], prior.drift[which]
    grown = np.where(pull > 0, -np.expm1(-2 * pull * age) / (2 * pull + 1e-300), age)
    variance = prior.sd[which] ** 2 * np.exp(-2 * pull * age) + drift**2 * grown
    earlier = np.where(age[:, None] < age, variance[:, None], variance)
    cov = (which[:, None] == which) * earlier * np.exp(-pull * abs(age[:, None] - age))
    return prior.mean[which] * np.exp(-pull * age), cov


@given(st.integers(0, 10_000))
def test_narrow_ranges_give_the_exact_normal_posterior_now_and_looking_back(seed):
    prior, seen = problem(seed, width=1e-4)
    weights, middle = np.eye(SIZE)[seen.unknown[70]].T @ seen.weight[70], seen.time[70]
    ours = Filter(prior, seen, seats=SIZE, memories=1).run(71)
    ours.remember(0, weights)
    mean, root = ours.run().posterior()

    which = np.concatenate([seen.unknown.ravel(), np.arange(SIZE), np.arange(SIZE)])
    when = np.concatenate([seen.time.repeat(3), np.repeat([seen.time[-1], middle], SIZE)])
    centre, cov = joint(prior, seen, which, when)
    design = np.pad(
        np.kron(np.eye(ROWS), np.ones(3)) * seen.weight.ravel(), [(0, 0), (0, 2 * SIZE)]
    )
    gain = np.linalg.solve(design @ cov @ design.T + 1.3**2 * np.eye(ROWS), design @ cov).T
    centre, cov = centre + gain @ (seen.low - design @ centre), cov - gain @ design @ cov
    now, then = slice(-2 * SIZE, -SIZE), slice(-SIZE, None)
    assert mean[:SIZE] == pytest.approx(centre[now], abs=1e-3)
    assert (root @ root.T).toarray()[:SIZE, :SIZE] == pytest.approx(cov[now, now], abs=1e-4)
    assert mean[-1] == pytest.approx(weights @ centre[then], abs=1e-3)
    assert ours.belief.variance[-1] == pytest.approx(weights @ cov[then, then] @ weights, abs=1e-4)


@given(st.floats(-4, 4), st.sampled_from([0.01, 1, 3, FAR]), st.sampled_from([0, 1]), st.booleans())
def test_one_step_matches_quadrature(low, width, seats, flip):
    low, high = (-low - width, -low) if flip else (low, low + width)
    prior = Prior(*np.array([[0.5], [1.2], [0], [0]]))
    row = np.zeros(1), np.zeros((1, 1), np.intp), np.ones((1, 1)), np.array([low]), np.array([high])
    ours = Filter(prior, Observations(*row, 1.7), seats).run()
    x, step = np.linspace(-12, 12, 4001, retstep=True)
    weight = (
        stats.norm.pdf(x, 0.5, 1.2) * np.diff(stats.norm.cdf([[low], [high]], x, 1.7), axis=0)[0]
    )
    mean = np.average(x, weights=weight)
    assert ours.predictions.chance[0] == pytest.approx(weight.sum() * step)
    assert ours.belief.mean[0] == pytest.approx(mean, abs=1e-6)
    assert ours.belief.variance[0] == pytest.approx(np.average((x - mean) ** 2, weights=weight))


@pytest.mark.parametrize("seats", [3, 5])
def test_losing_a_seat_drops_covariances_and_nothing_else(seats):
    prior, seen = problem(1, width=1e-4)
    prior = prior._replace(drift=0 * prior.drift, pull=0 * prior.pull)
    mean, cov, ours = prior.mean.copy(), np.diag(prior.sd**2), Filter(prior, seen, seats)
    for row in range(ROWS):
        before = ours.belief.seat.copy()
        stayed = (ours.run(row + 1).belief.seat == before) & (before >= 0)
        h = np.bincount(seen.unknown[row], seen.weight[row], SIZE)
        assert all(ours.belief.seat[h != 0] >= 0)
        cov *= np.outer(stayed, stayed) | np.eye(SIZE, dtype=bool)
        gain = cov @ h / (h @ cov @ h + 1.3**2)
        mean, cov = mean + gain * (seen.low[row] - h @ mean), cov - np.outer(gain, h @ cov)
    at_once = Filter(prior, seen, seats).run().belief
    assert at_once.mean == pytest.approx(mean, abs=1e-3)
    assert at_once.variance == pytest.approx(cov.diagonal(), abs=1e-4)
