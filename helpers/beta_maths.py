"""The numerical work behind `Beta`: quantiles, shortest intervals and comparisons."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import special


def distinct(a: Any, b: Any) -> tuple[Any, Any, Any]:
    """Return each different (a, b) once, and the index that spreads results back to the players."""
    if np.size(a) < 1000:
        return a, b, ()
    spread, pairs = pd.factorize((a + 1j * b).ravel())  # a complex number holds a pair
    return pairs.real, pairs.imag, spread.reshape(np.shape(a))


def quantile(a: Any, b: Any, p: Any) -> Any:
    """Return the rate below which Beta(a, b) has probability `p`.

    For many players, one step of Halley's method from a good guess (Abramowitz and Stegun,
    26.5.22) is quicker than SciPy's search. SciPy takes every case where the guess was not close.
    """
    if np.size(a) < 100:
        return special.betaincinv(a, b, p)
    with np.errstate(all="ignore"):  # the guess is nonsense for small a or b, and is then replaced
        y, r, s = -special.ndtri(p), 1 / (2 * a - 1), 1 / (2 * b - 1)
        h, bend = 2 / (r + s), (y**2 - 3) / 6
        w = y * np.sqrt(h + bend) / h - (s - r) * (bend + 5 / 6 - 2 / (3 * h))
        x = a / (a + b * np.exp(2 * w))
        density = np.exp((a - 1) * np.log(x) + (b - 1) * np.log1p(-x) - special.betaln(a, b))
        step = (special.betainc(a, b, x) - p) / density
        x -= step / (1 - step / 2 * ((a - 1) / x - (b - 1) / (1 - x)))
        close = np.abs(step) < 5e-4 * np.sqrt(x * (1 - x) / (a + b))
    redo = ~close | (np.minimum(a, b) < 5) | (a + b > 1e7)
    x[redo] = special.betaincinv(a[redo], b[redo], np.broadcast_to(p, x.shape)[redo])
    return x


def ends(a: Any, b: Any, below: Any, level: float) -> tuple[Any, Any]:
    """Return the interval that holds `level` and leaves probability `below` beneath it."""
    return quantile(a, b, below), quantile(a, b, 1 - (1 - level - below))


def below_hdi(a: Any, b: Any, level: float) -> Any:
    """Return the probability beneath the shortest interval, whose two ends are equally high."""
    from scipy.optimize.elementwise import find_root

    a, b = np.asarray(a), np.asarray(b)
    if np.any((a < 1) & (b < 1)):
        raise ValueError(
            "A Beta with alpha and beta both below 1 is U-shaped: its highest density is in two "
            "pieces, one at each end, so there is no single interval. Use kind='eti'."
        )

    def tilt(below: Any, a: Any, b: Any) -> Any:
        heights = [
            np.maximum(special.xlogy(a - 1, x) + special.xlog1py(b - 1, -x), -1e300)
            for x in ends(a, b, below, level)
        ]
        return np.tanh((heights[0] - heights[1]) / 2)

    outside = 1 - level
    # With a peak at 0 or at 1, the interval starts or ends there.
    below = np.select([a < b, a > b], [0.0, outside], outside / 2)
    peaked = (a > 1) & (b > 1) & (a != b)
    if peaked.any():
        close = {"xatol": 1e-13, "fatol": 1e-12}
        found = find_root(tilt, (0.0, outside), args=(a[peaked], b[peaked]), tolerances=close)
        below[peaked] = np.where(found.success, found.x, below[peaked])
    return below


def prob_above(a: float, b: float, c: float, d: float) -> float:
    """Return P(X > Y) for X ~ Beta(a, b) and Y ~ Beta(c, d).

    We average P(Y < x) over a grid of x, taking X to be the narrower of the two. The grid is in
    log-odds, where every Beta is one smooth hump; it is fine at the peak and coarse in the tails.
    """
    if 1 / a + 1 / b > 1 / c + 1 / d:
        return 1 - prob_above(c, d, a, b)
    width = min(1, math.sqrt(1 / a + 1 / b))
    reach = [math.asinh(9 + 25 / (side * width)) for side in (a, b)]
    u = np.linspace(-reach[0], reach[1], 100 if min(a, b, c, d) >= 2 else 600)
    t = math.log(a / b) + width * np.sinh(u)
    log_height = a * special.log_expit(t) + b * special.log_expit(-t)
    weight = np.exp(log_height - log_height.max()) * np.cosh(u)
    # Work from the nearer end, where rounding is kind. Far out, the tail is exactly exponential.
    near, far = np.where(t < 0, c, d), np.where(t < 0, d, c)
    depth = np.minimum(np.abs(t), 600)
    tail = special.betainc(near, far, special.expit(-depth)) * np.exp(near * (depth - np.abs(t)))
    return min(1.0, float(np.sum(weight * np.where(t < 0, tail, 1 - tail)) / weight.sum()))
