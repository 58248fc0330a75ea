import dataclasses

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special, stats

from helpers import Beta, avg, prob_better, span

shape = st.floats(-0.3, 6.5).map(lambda power: 10**power)
record = st.tuples(st.integers(0, 500), st.integers(0, 500)).map(lambda r: (r[0], sum(r)))


@pytest.mark.parametrize(
    ("history", "posterior", "mean", "interval"),
    [
        ((0, 0), Beta(2, 1), ".667", ".158 to .987"),
        ((6, 36), Beta(8, 31), ".205", ".096 to .343"),
        ((39, 203), Beta(41, 165), ".199", ".148 to .256"),
    ],
)
def test_the_three_scenarios(history, posterior, mean, interval):
    belief = Beta(1, 1).update(*history).update(hits=1, at_bats=1)
    assert (belief, avg(belief.mean), span(*belief.interval())) == (posterior, mean, interval)


@given(record, record)
def test_order_does_not_matter(one, other):
    together = Beta(3, 4).update(one[0] + other[0], one[1] + other[1])
    assert (
        Beta(3, 4).update(*one).update(*other) == Beta(3, 4).update(*other).update(*one) == together
    )


def test_update_is_bayes_rule_on_a_grid():
    rate = np.linspace(0, 1, 20_001)
    weight = stats.beta.pdf(rate, 5, 15) * stats.binom.pmf(9, 20, rate)
    assert Beta(5, 15).update(9, 20).mean == pytest.approx(np.average(rate, weights=weight))


def test_no_at_bats_leaves_the_prior():
    assert Beta(7, 31).update(0, 0) == Beta(7, 31)


def test_a_belief_cannot_be_changed():
    alpha = np.array([1.0, 2.0])
    belief = Beta(alpha, 3)
    alpha[0] = 9
    assert belief.alpha.tolist() == [1, 2]
    with pytest.raises(ValueError, match="read-only"):
        belief.alpha[0] = 5
    with pytest.raises(dataclasses.FrozenInstanceError):
        belief.beta = 5


@given(shape, shape)
def test_summaries_match_scipy(a, b):
    belief, exact = Beta(a, b), stats.beta(a, b)
    ours = belief.mean, belief.sd, belief.median, belief.cdf(0.3), belief.pdf(0.3)
    theirs = exact.mean(), exact.std(), exact.median(), exact.cdf(0.3), exact.pdf(0.3)
    assert ours == pytest.approx(theirs)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.9999])
def test_intervals_for_many_players_match_scipy(level):
    a, b = np.tile(10 ** np.random.default_rng(0).uniform(-0.5, 7.5, (2, 3000)), 2)
    exact = stats.beta(a, b)
    assert (
        np.max(np.abs(np.subtract(Beta(a, b).interval(level), exact.interval(level))) / exact.std())
        < 1e-7
    )


@given(st.floats(1.01, 500), st.floats(1.01, 500), st.floats(0.5, 0.99))
def test_the_hdi_is_the_shortest_interval(a, b, level):
    exact = stats.beta(a, b)
    low, high = Beta(a, b).interval(level, kind="hdi")
    shortest = optimize.minimize_scalar(
        lambda p: special.betaincinv(a, b, p + level) - special.betaincinv(a, b, p),
        bounds=(0, 1 - level),
    )
    assert exact.cdf(high) - exact.cdf(low) == pytest.approx(level)
    assert high - low <= shortest.fun + 1e-9


def test_the_hdi_with_a_peak_at_an_end():
    low, high = Beta([2, 1, 0.5, 1, 3], [1, 5, 1, 1, 0.5]).interval(kind="hdi")
    assert low == pytest.approx([0.05**0.5, 0, 0, 0.025, stats.beta.ppf(0.05, 3, 0.5)])
    assert high == pytest.approx([1, 1 - 0.05**0.2, 0.95**2, 0.975, 1])


def test_prediction():
    hits = Beta(10, 30).predict(at_bats=500)
    assert (hits.mean(), hits.std()) == pytest.approx((125, 35.1), abs=0.05)
    assert Beta(10, 30).predict(0).pmf(0) == pytest.approx(1)


@pytest.mark.parametrize("strength", [1e9, 1e13, 1e18])
def test_a_huge_strength_predicts_like_a_binomial(strength):
    chances = Beta(strength / 4, 3 * strength / 4).predict(20).pmf(np.arange(21))
    assert chances == pytest.approx(stats.binom.pmf(np.arange(21), 20, 0.25), abs=1e-6)


@given(*[st.integers(1, 900)] * 4)
def test_prob_better_matches_the_closed_form(a, b, c, d):
    i = np.arange(a)
    terms = special.betaln(c + i, b + d) - np.log(b + i) - special.betaln(1 + i, b)
    exact = np.exp(terms - special.betaln(c, d)).sum()
    assert prob_better(Beta(a, b), Beta(c, d)) == pytest.approx(exact, abs=1e-7)


@given(shape, shape)
def test_against_a_flat_belief_prob_better_is_the_mean(a, b):
    assert prob_better(Beta(a, b), Beta(1, 1)) == pytest.approx(a / (a + b), abs=1e-7)


@given(shape, shape)
def test_prob_better_by_one_hit(a, b):
    """Moving alpha up by one adds B(2a, 2b) / (a B(a, b)^2) to an even chance (Cook 2005)."""
    with mpmath.workdps(30):
        gain = mpmath.beta(2 * a, 2 * b) / mpmath.beta(a, b) ** 2 / a
    assert prob_better(Beta(a + 1, b), Beta(a, b)) == pytest.approx(0.5 + float(gain), abs=1e-7)


@pytest.mark.parametrize(
    "belief", [Beta(101, 49_901), Beta(0.5, 0.5), Beta(0.01, 0.02), Beta(2e6, 7e6)]
)
def test_equal_beliefs_are_even(belief):
    assert prob_better(belief, belief) == pytest.approx(0.5, abs=1e-7)


def test_prob_better_for_many_players():
    both = prob_better(Beta([31, 41], [86, 165]), Beta(41, 165))
    assert both == pytest.approx([0.912, 0.5], abs=5e-4)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Beta(1, 1).update(5, 3), r"more hits \(5\) than at-bats \(3\)"),
        (lambda: Beta(1, 1).update([1, 5], [3, 3]), "position 1"),
        (lambda: Beta(1, 1).update(-1, 3), "cannot be negative"),
        (lambda: Beta(1, 1).update(0.25, 3), "whole number"),
        (lambda: Beta(1, 1).update(None, 3), "missing"),
        (lambda: Beta(1, 1).update(1, np.nan), "missing"),
        (lambda: Beta(1, 1).update(pd.array([1, None], dtype="Int64"), 3), "missing"),
        (lambda: Beta(1, 1).update("1", 3), "must be a number"),
        (lambda: Beta(1, 1).update([1, 2], [3, 4, 5]), "one value for each player"),
        (lambda: Beta([1, 2], 1).update([1, 2, 3], 5), "one value for each player"),
        (lambda: Beta(0, 1), "alpha must be greater than 0"),
        (lambda: Beta(1, np.inf), "infinite"),
        (lambda: Beta(1, 1).interval(95), "write 95% as 0.95"),
        (lambda: Beta(1, 1).interval(kind="wide"), "'eti'"),
        (lambda: Beta(0.5, 0.5).interval(kind="hdi"), "U-shaped"),
        (lambda: Beta(1, 1).predict(-3), "cannot be negative"),
        (lambda: prob_better(0.3, Beta(1, 1)), "two beliefs"),
    ],
)
def test_bad_input(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_how_things_print():
    assert repr(Beta(101.44, 0.0123)) == "Beta(101.4, 0.0123)"
    assert [avg(x) for x in (0.25, 1, -0.066, -0.0001, 10.5)] == [
        ".250",
        "1.000",
        "-.066",
        ".000",
        "10.500",
    ]
