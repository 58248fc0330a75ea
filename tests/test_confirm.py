"""The assertions that stand in for nbval on MCMC cells must be able to fail."""

import arviz as az
import numpy as np
import pytest

from helpers import confirm


def fit(shift=0.0, repeat=1, divergent=False):
    draws = np.random.default_rng(0).normal(size=(4, 2000 // repeat)).repeat(repeat, axis=1)
    draws[0] += shift
    diverging = np.zeros(draws.shape, bool)
    diverging[0, 0] = divergent
    return az.from_dict({"posterior": {"x": draws}, "sample_stats": {"diverging": diverging}})


def test_healthy_draws_pass(capsys):
    confirm.converged(fit())
    confirm.close("mean", 0.2011, 0.2, within=0.002)
    assert capsys.readouterr().out.endswith("no divergences\n✓ mean: within .002 of .2\n")


@pytest.mark.parametrize(
    ("fault", "message"),
    [({"shift": 1}, "R-hat"), ({"repeat": 50}, "effective"), ({"divergent": True}, "divergences")],
)
def test_each_fault_is_caught(fault, message):
    with pytest.raises(AssertionError, match=message):
        confirm.converged(fit(**fault))


@pytest.mark.parametrize("value", [0.21, np.nan, [0.2, 0.2]])
def test_a_wrong_value_is_caught(value):
    with pytest.raises(AssertionError, match="not within"):
        confirm.close("mean", value, 0.2, within=0.002)


def test_a_false_claim_is_caught():
    with pytest.raises(AssertionError, match="does not hold"):
        confirm.that("one is two", 1 == 2)
