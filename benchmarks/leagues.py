"""Simulated inputs. Each run draws new ones, so that nothing can be tuned to them."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

rng = np.random.default_rng()


def league(players: int, matches: int, uneven: float = 0) -> pd.DataFrame:
    """Simulate results. `uneven` is the SD of the log of how often each player plays."""
    skill, busy = rng.normal(size=players), rng.lognormal(0, uneven, players)
    first, second = rng.choice(players, (2, matches), p=busy / busy.sum())
    first[:players] = np.arange(players)
    second = np.where(first == second, (second + 1) % players, second)
    won = rng.random(matches) < expit(skill[first] - skill[second])
    names = np.array([f"Player {number}" for number in range(players)])
    winner, loser = np.where(won, [first, second], [second, first])
    return pd.DataFrame({"winner": names[winner], "loser": names[loser]})


def batters(players: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Simulate a season's hits and at-bats."""
    at_bats = rng.integers(1, 650, players)
    return rng.binomial(at_bats, rng.beta(80, 240, players)), at_bats
