"""Rank players from who beat whom."""

from helpers.mcmc.hamiltonian import ConvergenceError
from helpers.ranking.answers import UnlinkedPlayersWarning
from helpers.ranking.fit import rank
from helpers.ranking.result import Ranking

__all__ = ["ConvergenceError", "Ranking", "UnlinkedPlayersWarning", "rank"]
