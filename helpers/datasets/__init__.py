"""The data that the lessons use, as tidy DataFrames. data/README.md gives each one's origin."""

from helpers.datasets.download import DataUnavailableError
from helpers.datasets.lahman import batting_seasons, robinson_careers
from helpers.datasets.tables import efron_morris, sample_file, spring_training
from helpers.datasets.tennis import atp_2011, practice_season, practice_skills

__all__ = [
    "DataUnavailableError",
    "atp_2011",
    "batting_seasons",
    "efron_morris",
    "practice_season",
    "practice_skills",
    "robinson_careers",
    "sample_file",
    "spring_training",
]
