"""What the problem sets share: ways to draw numbers, and exact answers that act like SciPy's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import optimize, special, stats

from helpers.base.types import Floats
from helpers.exercises import regressions
from helpers.exercises.rubric import FormError

Rng = np.random.Generator
RATES = (np.arange(2000) + 0.5) / 2000
SCORES = stats.norm.ppf(RATES[2::5])  # 400 evenly spread draws of a standard normal


def pick(rng: Rng, low: float, high: float, digits: int = 2) -> float:
    """Draw a number with so many decimals."""
    return round(float(rng.uniform(low, high)), digits)


def whole(rng: Rng, low: float, high: float) -> int:
    """Draw a whole number from `low` to `high`."""
    return int(rng.integers(int(low), int(high) + 1))


def flat(successes: Any, tries: Any) -> Any:
    """Return the posterior of a rate, from a flat prior."""
    return stats.beta(1 + successes, 1 + tries - successes)


def even_draws(*distributions: Any) -> list[Floats]:
    """Return evenly spread draws of independent distributions, which act like very many more."""
    shares = stats.qmc.Sobol(len(distributions), seed=0).random(2**14).T
    knots = np.linspace(-5, 5, 201)
    return [
        np.interp(special.ndtri(share), knots, each.ppf(special.ndtr(knots)))
        for each, share in zip(distributions, shares, strict=True)
    ]


@dataclass(frozen=True)
class Spread:
    """Weighted values, each perhaps with Normal noise of its own. It answers as SciPy's do."""

    values: Floats
    weights: Floats | None = None
    noise: Any = 0.0

    def of(self, values: ArrayLike, noise: Any = 0.0) -> "Spread":
        """Return the distribution of something else that has a value at each of these points."""
        return Spread(np.asarray(values, dtype=float), self.weights, noise)

    def average(self, values: ArrayLike) -> float:
        """Return the mean of something that has a value at each point."""
        return float(np.average(np.asarray(values, dtype=float), weights=self.weights))

    def mean(self) -> float:
        """Return the mean."""
        return self.average(self.values)

    def std(self) -> float:
        """Return the standard deviation."""
        return float(np.sqrt(self.average((self.values - self.mean()) ** 2 + self.noise**2)))

    def cdf(self, x: float) -> float:
        """Return the chance of a value below `x`."""
        noisy = np.any(self.noise)
        return self.average(
            special.ndtr((x - self.values) / self.noise) if noisy else self.values < x
        )

    def sf(self, x: float) -> float:
        """Return the chance of a value above `x`."""
        return 1 - self.cdf(x)

    def ppf(self, shares: Floats) -> Floats:
        """Return quantiles."""
        if not np.any(self.noise):
            return np.asarray(
                np.quantile(self.values, shares, weights=self.weights, method="inverted_cdf")
            )
        ends = self.mean() + self.std() * np.array([-20, 20])
        return np.array(
            [optimize.brentq(lambda x, p=p: self.cdf(x) - p, *ends, rtol=1e-7) for p in shares]
        )


def on_grid(log_height: Callable[[Floats], Any], grid: Floats = RATES) -> Spread:
    """Return the posterior of one parameter, given the log of prior times likelihood."""
    return Spread(grid, special.softmax(log_height(grid)))


def regression(*arguments: Any, **options: Any) -> dict[str, Spread]:
    """Return the posterior of each parameter of `regressions.fit`, on the same points."""
    found = regressions.fit(*arguments, **options)
    if not found.posterior.is_accurate:
        raise FormError("a regression that cannot be worked out accurately")
    return {name: Spread(values, found.posterior.weights) for name, values in found.values.items()}
