"""The probability that one Beta is above another."""

import math

import numpy as np
from scipy import special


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
