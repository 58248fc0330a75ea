"""Hold a normal belief about many drifting unknowns, and take it through observations."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from helpers.base.types import Floats, Ints
from helpers.tracking.state import Belief, Observations, Predictions, Prior

SEATS = 500  # unknowns whose covariances are kept
BATCH = 64  # changes to the covariance matrix that are applied together
FAR = 1e3  # the end of a range that has no end


class Filter:
    """A pass through some observations. With no seats it ignores covariances, and is far faster."""

    def __init__(self, prior: Prior, seen: Observations, seats: int, memories: int = 0) -> None:
        self.seen, self.done, self.size = seen, 0, len(prior.mean)
        self.predictions = Predictions(*np.zeros((3, len(seen.time))))
        seats, total = min(seats, self.size), self.size + memories
        mean, sd, pull, drift = (np.pad(each, (0, memories)) for each in prior)
        self.belief = Belief(
            mean,
            sd**2,
            np.full(total, np.inf),
            pull,
            drift,
            seat=np.full(total, -1),
            holder=np.full(seats + memories, -1),
            used=np.full(seats, -2),
            cov=np.zeros((seats, seats + memories)),
            pending=np.zeros((BATCH, seats + memories)),
        )

    def run(self, stop: int | None = None, report: Callable[[int], object] = int) -> "Filter":
        """Go on up to row `stop`, or to the end. `report` is told of each batch's size."""
        from helpers.tracking import kalman  # here, since Numba is slow to import

        belief, stop = self.belief, len(self.seen.time) if stop is None else stop
        seats = len(belief.cov)
        while self.done < stop:
            rows = min(stop - self.done, BATCH if seats else stop)
            kalman.run(belief, self.seen, self.predictions, self.done, self.done + rows)
            changes = belief.pending[:rows]
            belief.cov[:] -= changes[:, :seats].T @ changes
            changes[:] = 0
            self.done += rows
            report(rows)
        return self

    def reserve(self, unknowns: Ints, for_good: Ints) -> None:
        """Before running, seat some unknowns. Those in `for_good` never lose their seats."""
        belief = self.belief
        chosen = np.append(for_good, np.setdiff1d(unknowns, for_good))[: len(belief.cov)]
        seats = np.arange(len(chosen))
        belief.seat[chosen], belief.holder[seats] = seats, chosen
        belief.cov[seats, seats] = belief.variance[chosen]
        belief.used[seats] = np.where(seats < len(for_good), len(self.seen.time), -1)

    def remember(self, memory: int, weights: Floats) -> None:
        """Make a weighted sum, as it is now, an unknown that later rows can still tell us about.

        It is unknown number `size + memory`. This is fixed-point smoothing.
        """
        belief, seats = self.belief, len(self.belief.cov)
        holder, seated = belief.holder[:seats], belief.seat[: self.size] >= 0
        own = np.where(holder >= 0, weights[holder], 0)
        belief.cov[:, seats + memory] = link = own @ belief.cov[:, :seats]
        belief.holder[seats + memory] = new = self.size + memory
        belief.mean[new] = weights @ belief.mean[: self.size]
        belief.variance[new] = link @ own + (weights**2 * ~seated) @ belief.variance[: self.size]

    def posterior(self) -> tuple[Floats, sparse.csr_array]:
        """Return every unknown's mean at the last time, and a square root of their covariance."""
        from helpers.tracking import kalman

        # To predict an unknown brings it up to date. The one row that we learn from is blank.
        belief, everyone = self.belief, np.append(0, np.arange(self.size))[:, None]
        weight = np.append(0.0, np.ones(self.size))[:, None]
        now, far = np.full(len(everyone), self.seen.time[-1]), np.full(len(everyone), FAR)
        blank = Observations(now, everyone, weight, -far, far, self.seen.noise)
        kalman.run(belief, blank, Predictions(*np.zeros((3, len(everyone)))), 0, 1)

        seated, rest = (np.flatnonzero(test) for test in (belief.seat >= 0, belief.seat < 0))
        sizes, axes = np.linalg.eigh(belief.cov[np.ix_(belief.seat[seated], belief.seat[seated])])
        blocks = axes * np.sqrt(sizes.clip(0)), sparse.diags_array(np.sqrt(belief.variance[rest]))
        root = sparse.block_diag(blocks, format="csr")
        return belief.mean, root[np.argsort(np.append(seated, rest))]
