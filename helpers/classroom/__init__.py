"""Weekly problem sets: what their notebooks import, and what an instructor's own problems do.

Spoilers: the sets folder holds the answers.
"""

from helpers.classroom.parts import MCMC, SIMULATED, Also, chance, interval, mean, number
from helpers.classroom.problems import Given, Problem, Written
from helpers.classroom.sheets import Homework, Practice

__all__ = [
    "MCMC",
    "SIMULATED",
    "Also",
    "Given",
    "Homework",
    "Practice",
    "Problem",
    "Written",
    "chance",
    "interval",
    "mean",
    "number",
]
