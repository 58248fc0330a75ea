"""Assertions for MCMC results, whose last digits differ from one computer to the next.

Each prints a line that is the same everywhere, or stops the notebook with an AssertionError.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.base import validation
from helpers.base.formatting import avg
from helpers.mcmc.diagnostics import MAX_R_HAT

MIN_EFFECTIVE_DRAWS = 400  # with fewer, the diagnostics are themselves unreliable


def faults(fit: Any) -> list[str]:
    """List what is wrong with a result of `pm.sample`, or with a DataArray of draws."""
    import arviz as az

    posterior = fit.posterior.to_dataset() if hasattr(fit, "posterior") else fit.to_dataset()
    r_hat = np.max([values.to_numpy().max() for values in az.rhat(posterior).values()])
    effective = np.min([values.to_numpy().min() for values in az.ess(posterior).values()])
    found = []
    if not r_hat < MAX_R_HAT:
        found.append(f"R-hat is {r_hat:.3f}, not below {MAX_R_HAT}")
    if not effective >= MIN_EFFECTIVE_DRAWS:
        found.append(f"the effective sample size is {effective:.0f}, under {MIN_EFFECTIVE_DRAWS}")
    if hasattr(fit, "sample_stats") and (count := int(fit.sample_stats["diverging"].sum())):
        found.append(f"there were {count} divergences")
    return found


def converged(fit: Any) -> None:
    """Assert that R-hat, the effective sample size and the divergences are all in order."""
    if found := faults(fit):
        raise AssertionError(f"Do not trust these draws: {'; '.join(found)}.")
    divergences = ", no divergences" if hasattr(fit, "sample_stats") else ""
    print(f"✓ R-hat below {MAX_R_HAT}, at least {MIN_EFFECTIVE_DRAWS} effective draws{divergences}")


def close(what: str, value: ArrayLike, expected: ArrayLike, within: float) -> None:
    """Assert that a sampled `value` (or each of several) is `within` so much of `expected`."""
    _, (expected, value) = validation.by_label(expected=expected, value=value)
    got, wanted = (np.asarray(x, dtype=float).ravel() for x in (value, expected))
    target = ", ".join(_short(x) for x in wanted)
    if got.shape != wanted.shape or not np.all(np.abs(got - wanted) <= within):
        raise AssertionError(f"{what}: got {got.round(4)}, not within {within:g} of {target}.")
    print(f"✓ {what}: within {_short(within, 4)} of {target}")


def that(claim: str, holds: Any) -> None:
    """Assert a claim that the text makes about sampled results."""
    if not holds:
        raise AssertionError(f"This does not hold: {claim}.")
    print(f"✓ {claim}")


def _short(value: float, digits: int = 3) -> str:
    return avg(value, digits).rstrip("0").rstrip(".") or "0"
