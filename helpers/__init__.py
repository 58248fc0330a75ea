"""The small library behind Bayes at Bat, a first course in Bayesian inference."""

from helpers import datasets
from helpers.beta import Beta, prob_better
from helpers.forecasting import forecast
from helpers.formatting import avg, span
from helpers.pooling import fit_prior
from helpers.ranking import Ranking, rank
from helpers.simulation import rejection_sample

__all__ = [
    "Beta",
    "Ranking",
    "avg",
    "datasets",
    "fit_prior",
    "forecast",
    "prob_better",
    "rank",
    "rejection_sample",
    "span",
]
