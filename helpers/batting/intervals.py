"""Where a Beta's credible intervals begin and end."""

from typing import Any

import numpy as np
from scipy import special


def ends(a: Any, b: Any, below: Any, level: float) -> tuple[Any, Any]:
    """Return the interval that holds `level` and leaves probability `below` beneath it."""
    quantile = special.betaincinv  # what scipy.stats.beta.ppf calls, without its slow import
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
