"""The small library behind Bayes at Bat, a first course in Bayesian inference."""

from helpers import datasets
from helpers.base.formatting import avg, span
from helpers.batting.beta import Beta, prob_better
from helpers.batting.pooling import fit_prior
from helpers.batting.rejection import rejection_sample
from helpers.forecasting import forecast
from helpers.leagues import analyse
from helpers.ranking import Ranking, rank
from helpers.readers import read_batting, read_matches
from helpers.tracking import Form, track

__all__ = [
    "Beta",
    "Form",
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
    "track",
]
