"""Labelled inputs are matched by label, or refused."""

import numpy as np
import pandas as pd
import pytest

from helpers import Beta, confirm, fit_prior, prob_better, scoring
from helpers.batting.pooling import plausible_priors
from helpers.forecasting import predictive_interval

HITS = pd.Series({"Ann": 3, "Bo": 0, "Cy": 9})
AT_BATS = pd.Series({"Ann": 4, "Bo": 10, "Cy": 30})
BELIEF = Beta(1, 1).update(HITS, AT_BATS)
CALLS = {
    "Beta": lambda n: Beta(HITS + 1, n).mean,
    "update": lambda n: Beta(1, 1).update(HITS, n).mean,
    "a second update": lambda n: BELIEF.update(n // 2, n).mean,
    "xarray": lambda n: Beta(1, 1).update(HITS, n.to_xarray()).mean,
    "tables": lambda n: Beta(1, 1).update(HITS.to_frame().T, n.to_frame().T).mean,
    "cdf": lambda n: BELIEF.cdf(n / 50),
    "pdf": lambda n: BELIEF.pdf(n / 50),
    "predict": lambda n: BELIEF.predict(n).mean(),
    "prob_better": lambda n: prob_better(BELIEF, Beta(n, 20)),
    "fit_prior": lambda n: fit_prior(HITS, n).mean,
    "plausible_priors": lambda n: plausible_priors(HITS, n).mean,
    "predictive_interval": lambda n: predictive_interval(BELIEF, n),
    "log_loss": lambda n: scoring.log_loss((HITS + 1) / 12, n < 5),
    "calibration": lambda n: scoring.calibration((HITS + 1) / 12, n < 5),
    "confirm": lambda n: confirm.close("at-bats", n, AT_BATS, 0.1) is None,
}


def test_each_record_meets_its_own_at_bats():
    belief = Beta(1, 1).update(HITS, AT_BATS[::-1])
    assert belief.mean == pytest.approx([4 / 6, 1 / 12, 10 / 32])
    assert belief.labels.tolist() == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("call", CALLS)
def test_order_makes_no_difference_and_strangers_are_refused(call):
    assert np.array_equal(CALLS[call](AT_BATS.iloc[[2, 0, 1]]), CALLS[call](AT_BATS))
    with pytest.raises(ValueError, match="only one of them has 'Di'"):
        CALLS[call](AT_BATS.rename({"Bo": "Di"}))


def test_a_table_is_not_matched_with_a_series():
    with pytest.raises(ValueError, match="one shape"):
        Beta(1, 1).update(pd.DataFrame(dict.fromkeys("xyz", HITS)), AT_BATS)


def test_repeated_labels_must_be_in_one_order():
    hits, at_bats = (values.set_axis(["a", "a", "b"]) for values in (HITS, AT_BATS))
    assert Beta(1, 1).update(hits, at_bats) == BELIEF
    with pytest.raises(ValueError, match="repeated"):
        Beta(1, 1).update(hits, at_bats[::-1])
