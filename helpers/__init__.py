"""The small library behind Bayes at Bat, a first course in Bayesian inference."""

from helpers import datasets
from helpers.beta import Beta, prob_better
from helpers.forecasting import forecast
from helpers.formatting import avg, span
from helpers.leagues import analyse
from helpers.pooling import fit_prior
from helpers.ranking import Ranking, rank
from helpers.readers import read_batting, read_matches
from helpers.simulation import rejection_sample

__all__ = [
    "Beta",
    "Ranking",
    "analyse",
    "avg",
    "datasets",
    "fit_prior",
    "forecast",
    "prob_better",
    "rank",
    "read_batting",
    "read_matches",
    "rejection_sample",
    "span",
]
