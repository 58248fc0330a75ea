"""Rank players from who beat whom."""

from helpers.mcmc.hamiltonian import ConvergenceError
from helpers.ranking.fit import rank
from helpers.ranking.result import Ranking, UnlinkedPlayersWarning

__all__ = ["ConvergenceError", "Ranking", "UnlinkedPlayersWarning", "rank"]
