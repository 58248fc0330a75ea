"""The arrays that the filter reads and writes."""

from typing import NamedTuple

from helpers.base.types import Floats, Ints


class Prior(NamedTuple):
    """Each unknown when first seen, its rate of return to 0, and its SD of drift in unit time."""

    mean: Floats
    sd: Floats
    pull: Floats
    drift: Floats


class Observations(NamedTuple):
    """At each `time`, a row's weighted sum of unknowns, plus noise, fell from `low` to `high`."""

    time: Floats
    unknown: Ints
    weight: Floats
    low: Floats
    high: Floats
    noise: float


class Predictions(NamedTuple):
    """Each row's sum as it stood before its date, and the chance of its range before its row."""

    mean: Floats
    variance: Floats
    chance: Floats


class Belief(NamedTuple):
    """What `kalman.run` changes. Columns of `cov` beyond its seats are for `Filter.remember`."""

    mean: Floats
    variance: Floats
    updated: Floats  # the time that those two refer to
    pull: Floats
    drift: Floats
    seat: Ints  # each unknown's row of `cov`, or -1
    holder: Ints  # the unknown in each column of `cov`, or -1
    used: Ints  # the last row that used each seat
    cov: Floats
    pending: Floats
