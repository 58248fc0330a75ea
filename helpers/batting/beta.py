"""A belief about a batting average: the Beta distribution."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import special

from helpers.base import validation
from helpers.base.types import Floats
from helpers.batting import comparison, intervals


def _plain(array: Any) -> Any:
    """Return a Python float for a single number, so that it prints as one."""
    return array if np.ndim(array) else float(array)


@dataclass(frozen=True, eq=False, repr=False)
class Beta:
    """A belief about a rate, as if `alpha` hits and `beta` outs had been seen.

    Beliefs never change: `update` returns a new one. Give arrays to hold many players at once.
    Series are matched by label. The order of the first is kept in `labels`, and results follow it.

    Examples
    --------
    >>> Beta(1, 1).update(hits=6, at_bats=36)
    Beta(7, 31)
    """

    alpha: Any
    beta: Any
    labels: Any = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        labels, (alpha, beta) = validation.by_label(self.labels, alpha=self.alpha, beta=self.beta)
        object.__setattr__(self, "labels", labels)
        pair = validation.aligned(
            alpha=validation.positive("alpha", alpha), beta=validation.positive("beta", beta)
        )
        for name, values in zip(("alpha", "beta"), pair, strict=True):
            own = values.copy()
            own.flags.writeable = False
            object.__setattr__(self, name, _plain(own))

    def update(self, hits: ArrayLike, at_bats: ArrayLike) -> "Beta":
        """Return the posterior: add the hits to `alpha` and the outs to `beta`."""
        labels, record = validation.by_label(self.labels, hits=hits, at_bats=at_bats)
        h, n = validation.record(*record)
        validation.aligned(belief=np.asarray(self.alpha), hits=h)
        return Beta(self.alpha + h, self.beta + (n - h), labels=labels)

    @property
    def strength(self) -> Any:
        """How many at-bats the belief is worth, which is `alpha + beta`."""
        return self.alpha + self.beta

    @property
    def mean(self) -> Any:
        """The average of the distribution, which is also the chance of a hit next time."""
        return self.alpha / self.strength

    @property
    def median(self) -> Any:
        """The rate with half of the probability on each side."""
        return _plain(special.betaincinv(self.alpha, self.beta, 0.5))

    @property
    def sd(self) -> Any:
        """The standard deviation."""
        return (self.mean * (self.beta / self.strength) / (self.strength + 1)) ** 0.5

    def pdf(self, rate: ArrayLike) -> Any:
        """Return the height of the curve at `rate`."""
        from scipy import stats

        return _plain(
            stats.beta.pdf(
                validation.numbers("rate", self.in_order(rate=rate)), self.alpha, self.beta
            )
        )

    def cdf(self, rate: ArrayLike) -> Any:
        """Return the probability that the true rate is below `rate`."""
        within = np.clip(validation.numbers("rate", self.in_order(rate=rate)), 0, 1)
        return _plain(special.betainc(self.alpha, self.beta, within))

    def sample(self, size: int, seed: int | None = None) -> Floats:
        """Return `size` random draws (a row each, if the belief holds many players)."""
        rows = int(validation.single("size", validation.counts("size", size)))
        shape = (rows, *np.shape(self.alpha))
        return np.random.default_rng(seed).beta(self.alpha, self.beta, shape)

    def interval(self, level: float = 0.95, kind: Literal["eti", "hdi"] = "eti") -> tuple[Any, Any]:
        """Return the exact (low, high) that hold `level` of the probability.

        "eti" leaves equal tails out. "hdi" is the shortest interval, that of highest density:
        a U-shaped Beta has none, and a flat one gets the central interval.
        """
        level = validation.level(level)
        if kind not in ("eti", "hdi"):
            raise ValueError(f"kind must be 'eti' (equal tails) or 'hdi' (shortest), not {kind!r}.")
        a, b = self.alpha, self.beta
        below = (1 - level) / 2 if kind == "eti" else intervals.below_hdi(a, b, level)
        low, high = intervals.ends(a, b, below, level)
        return _plain(low), _plain(high)

    def predict(self, at_bats: ArrayLike) -> Any:
        """Return the distribution of hits in the next `at_bats`, as a frozen scipy.stats one."""
        from scipy import stats

        n = validation.counts("at_bats", self.in_order(at_bats=at_bats))
        validation.aligned(belief=np.asarray(self.alpha), at_bats=n)
        # Beyond this strength the true change in the answer is smaller than SciPy's rounding error.
        scale = np.minimum(1, 1e7 * np.sqrt(n + 1) / self.strength)
        return stats.betabinom(n.astype(int)[()], self.alpha * scale, self.beta * scale)

    def in_order(self, **named: Any) -> Any:
        """Return one input with a value for each player, in the order of `labels`."""
        return validation.by_label(self.labels, **named)[1][0]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Beta):
            return NotImplemented
        return np.array_equal(self.alpha, other.alpha) and np.array_equal(self.beta, other.beta)

    def __hash__(self) -> int:
        return hash(np.array([self.alpha, self.beta]).tobytes())

    def __repr__(self) -> str:
        if np.ndim(self.alpha):
            return f"Beta beliefs about {self.alpha.size:,} players"
        a, b = (round(x, 1) if x >= 10 else float(f"{x:.3g}") for x in (self.alpha, self.beta))
        return f"Beta({a:.12g}, {b:.12g})"


def prob_better(a: Beta, b: Beta) -> Any:
    """Return the probability that the rate behind `a` is higher than the rate behind `b`.

    It is computed by numerical integration, to within 0.000001, and not by sampling.
    """
    if not (isinstance(a, Beta) and isinstance(b, Beta)):
        raise ValueError("prob_better compares two beliefs: prob_better(Beta(8, 31), Beta(2, 1)).")
    if a.labels is not None and b.labels is not None:
        order = a.in_order(b=pd.Series(range(len(b.labels)), b.labels)).to_numpy()
        b = Beta(b.alpha[order], b.beta[order])
    validation.aligned(a=np.asarray(a.alpha), b=np.asarray(b.alpha))
    each = np.vectorize(comparison.prob_above, otypes=[float])
    return _plain(each(a.alpha, a.beta, b.alpha, b.beta))
