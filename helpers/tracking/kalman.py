"""The filter's loop, which Numba compiles. It knows nothing of sport.

Some unknowns drift. Each observation says that a weighted sum of a few of them, plus normal noise,
fell in some range. After each, the posterior is replaced by the normal with the same means and
covariances. This is assumed-density filtering (Minka 2001, "Expectation propagation for
approximate Bayesian inference", section 2).

Only the unknowns that were observed most lately have a *seat* in the covariance matrix. The rest
keep their own mean and variance. So a step costs the same however many unknowns there are.
"""

import math
from typing import Any

from numba import njit

from helpers.tracking.state import Belief, Observations, Predictions

# Nothing here makes an array, so Numba need not count references. Only `run` is called from Python.
FAST: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
INNER: dict[str, Any] = FAST | {"no_cpython_wrapper": True, "forceinline": True}
compiled, step = njit(cache=True, **FAST), njit(**INNER)


@compiled
def run(belief: Belief, seen: Observations, out: Predictions, start: int, stop: int) -> None:
    """Learn from rows `start` to `stop`. Before the first row of a date, predict all of its rows.

    Each row leaves its change to the covariance matrix in `belief.pending`, for the caller to apply
    with the others in one fast matrix product.
    """
    for row in range(start, stop):
        waiting, now = (row - start if len(belief.cov) else 0), seen.time[row]
        if row == 0 or now > seen.time[row - 1]:
            each = row
            while each < len(seen.time) and seen.time[each] == now:
                for j in range(seen.weight.shape[1]):
                    if seen.weight[each, j]:
                        _let_time_pass(belief, seen.unknown[each, j], now, waiting)
                out.mean[each], out.variance[each] = _predict(belief, seen, each, waiting)
                each += 1
        for j in range(seen.weight.shape[1]):
            if seen.weight[row, j] and len(belief.cov):
                _seat(belief, seen.unknown[row, j], row, waiting)
        mean, variance = _predict(belief, seen, row, waiting)
        variance += seen.noise**2
        out.chance[row], shift, shrink = _news(seen.low[row], seen.high[row], mean, variance)
        _update(belief, seen, row, waiting, shift, shrink)


@step
def _let_time_pass(belief: Belief, i: int, now: float, waiting: int) -> None:
    """Pull an unknown towards 0, and add the doubt that has grown since it was last seen."""
    rest, pull, seat = now - belief.updated[i], belief.pull[i], belief.seat[i]
    belief.updated[i] = now
    if rest <= 0 or belief.drift[i] == 0:
        return
    lost = -math.expm1(-pull * rest)
    kept = 1 - lost
    gained = belief.drift[i] ** 2 * (lost * (1 + kept) / (2 * pull) if pull else rest)
    belief.mean[i] *= kept
    belief.variance[i] = kept**2 * belief.variance[i] + gained
    if seat >= 0:
        if pull:
            _scale(belief, seat, kept, waiting)
        belief.cov[seat, seat] += gained


@step
def _seat(belief: Belief, i: int, row: int, waiting: int) -> None:
    """If an unknown has no seat, give it the one that has been idle for longest."""
    if belief.seat[i] < 0:
        seat = 0
        for other in range(len(belief.used)):
            if belief.used[other] < belief.used[seat]:
                seat = other
        if belief.holder[seat] >= 0:
            belief.seat[belief.holder[seat]] = -1
        _scale(belief, seat, 0.0, waiting)
        belief.seat[i], belief.holder[seat], belief.cov[seat, seat] = seat, i, belief.variance[i]
    if belief.used[belief.seat[i]] < row:
        belief.used[belief.seat[i]] = row


@step
def _scale(belief: Belief, seat: int, factor: float, waiting: int) -> None:
    """Multiply a seat's row and column of the covariance matrix."""
    for k in range(belief.cov.shape[1]):
        belief.cov[seat, k] *= factor
    for k in range(belief.cov.shape[0]):
        belief.cov[k, seat] *= factor
    for k in range(waiting):
        belief.pending[k, seat] *= factor


@step
def _predict(belief: Belief, seen: Observations, row: int, waiting: int) -> tuple[float, float]:
    """Return the mean and the variance of a row's weighted sum."""
    mean = variance = 0.0
    for j in range(seen.weight.shape[1]):
        i, weight = seen.unknown[row, j], seen.weight[row, j]
        mean += weight * belief.mean[i]
        variance += weight**2 * belief.variance[i]
        if weight and belief.seat[i] >= 0:
            for other in range(j):
                a, b = belief.seat[i], belief.seat[seen.unknown[row, other]]
                if b >= 0:
                    together = belief.cov[a, b]
                    for k in range(waiting):
                        together -= belief.pending[k, a] * belief.pending[k, b]
                    variance += 2 * weight * seen.weight[row, other] * together
    return mean, variance


@step
def _update(
    belief: Belief, seen: Observations, row: int, waiting: int, shift: float, shrink: float
) -> None:
    """Move every unknown in proportion to its covariance with a row's sum."""
    link = belief.pending[waiting]
    for j in range(seen.weight.shape[1]):
        i, weight = seen.unknown[row, j], seen.weight[row, j]
        if belief.seat[i] < 0:
            belief.mean[i] += shift * weight * belief.variance[i]
            belief.variance[i] -= shrink * (weight * belief.variance[i]) ** 2
        else:
            own = belief.cov[belief.seat[i]]
            for k in range(len(link)):
                link[k] += weight * own[k]
    for earlier in range(waiting):
        overlap, before = 0.0, belief.pending[earlier]
        for j in range(seen.weight.shape[1]):
            overlap += seen.weight[row, j] * before[belief.seat[seen.unknown[row, j]]]
        for k in range(len(link)):
            link[k] -= overlap * before[k]
    for k in range(len(link)):
        if belief.holder[k] >= 0:
            belief.mean[belief.holder[k]] += shift * link[k]
            belief.variance[belief.holder[k]] -= shrink * link[k] ** 2
        link[k] *= math.sqrt(shrink)


@step
def _news(low: float, high: float, mean: float, variance: float) -> tuple[float, float, float]:
    """Return the chance that a normal falls in a range, and its log's slope and curvature."""
    sd = math.sqrt(variance)
    side = 1.0 if low + high > 2 * mean else -1.0  # work in the upper tail, which is accurate
    a, b = side * (low - mean) / sd, side * (high - mean) / sd
    excess = max(min(a, b) - 5, 0.0)  # nothing counts as more than five SDs away
    near, far = (min(a, b) - excess) / math.sqrt(2), (max(a, b) - excess) / math.sqrt(2)
    chance = max((math.erfc(near) - math.erfc(far)) / 2, 1e-300)
    at_near, at_far = math.exp(-(near**2)) / chance, math.exp(-(far**2)) / chance
    slope = (at_near - at_far) / math.sqrt(2 * math.pi)
    curvature = slope**2 - (near * at_near - far * at_far) / math.sqrt(math.pi)
    return chance, side * slope / sd, min(max(curvature, 0.0), 1.0) / variance
