"""Sports in which skills change: two real ones, and simulated ones whose true skills are known.

No simulation follows `track`'s own model exactly: results come from logistic chances, Poisson
goals or points.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from helpers import Form, read_matches
from helpers.datasets import download

TENNIS = "user_files/atp_matches_2014_2024.csv"  # in the data folder


@dataclass(frozen=True)
class Sport:
    """A league's calendar, how its skills move, and how a lead in skill becomes a result."""

    players: int = 20
    years: int = 6
    rounds: int = 38  # in a year. Each player has one match in a round, if he turns up
    turnout: float = 1.0
    season: int = 364  # days
    spread: float = 0.8
    drift: float = 0.3  # the SD of the change during a season
    kept: float = 1.0  # the share of a skill that lasts through an off-season
    home: float = 0.0
    scoring: str = "none"  # or "goals" or "points"
    rate: float = 1.3  # goals for one side


SPORTS = {
    "Basketball: points, off-season": Sport(30, 8, 82, 1, 170, 0.65, 0.3, 0.7, 0.4, "points"),
    "Gridiron: few games, off-season": Sport(32, 16, 17, 1, 120, 0.7, 0.35, 0.6, 0.3, "points"),
    "Handball: many goals": Sport(18, 10, 34, 1, 270, 1.0, 0.2, 0.85, 0.4, "goals", 28),
    "Football: few goals": Sport(20, 10, 38, 1, 270, 0.6, 0.2, 0.85, 0.4, "goals"),
    "Club ladder: no scores": Sport(60, 4, 50, 0.4, 364, 1.2, 0.6),
    "No change at all": Sport(20, 6, 38, drift=0),
}


def football(start: str = "1980") -> pd.DataFrame:
    """Read the international results."""
    matches = read_matches(download.folder() / download.FOOTBALL, quiet=True)
    return matches[matches["date"] >= start]


def tennis() -> pd.DataFrame:
    """Read the men's tennis of 2014 to 2024."""
    return read_matches(download.folder() / TENNIS, keep=["surface"], quiet=True)


def without_scores(matches: pd.DataFrame) -> pd.DataFrame:
    """Leave only who won."""
    return matches.drop(columns=["winner_score", "loser_score"])


def coverage(form: Form, matches: pd.DataFrame) -> float:
    """Return how often twelve simulated players' 95% histories held their true skills."""
    held = []
    for player, history in form.histories(form.players[:12]).items():
        own = matches[(matches["winner"] == player) | (matches["loser"] == player)]
        truth = np.where(own["winner"] == player, own["winner_skill"], own["loser_skill"])
        held += [(history["low"] < truth) & (truth < history["high"])]
    return float(np.concatenate(held).mean())


def play(sport: Sport, seed: int | None = None) -> pd.DataFrame:
    """Simulate matches. `winner_skill` and `loser_skill` are the truth, less the league's mean."""
    rng, rounds = np.random.default_rng(seed), []
    skill = rng.normal(0, sport.spread, sport.players)
    for year in range(sport.years):
        skill = sport.kept * skill + rng.normal(0, sport.spread, len(skill)) * np.sqrt(
            1 - sport.kept**2
        )
        for day in np.linspace(0, sport.season, sport.rounds, endpoint=False).astype(int):
            skill += rng.normal(0, sport.drift / np.sqrt(sport.rounds), len(skill))
            pairs = max(1, int(sport.turnout * sport.players / 2))
            sides = rng.permutation(sport.players)[: 2 * pairs].reshape(2, pairs)
            rounds.append(
                [np.full(pairs, 365 * year + day), *sides, *(skill - skill.mean())[sides]]
            )
    day, host, guest, host_skill, guest_skill = map(np.concatenate, zip(*rounds, strict=True))
    scores = _scores(sport, host_skill - guest_skill + sport.home, rng)

    def winner_first(kind: str, ours: np.ndarray, theirs: np.ndarray) -> dict[str, object]:
        both = np.where(scores[0] >= scores[1], [ours, theirs], [theirs, ours])
        return {f"winner{kind}": both[0], f"loser{kind}": both[1]}

    names = np.array([f"Player {number}" for number in range(sport.players)])
    columns = winner_first("", names[host], names[guest]) | {"drawn": scores[0] == scores[1]}
    columns["date"] = pd.Timestamp("2000-01-01") + pd.to_timedelta(day, "D")
    if sport.home:
        columns["home"] = names[host]
    if sport.scoring != "none":
        columns |= winner_first("_score", *scores)
    return pd.DataFrame(columns | winner_first("_skill", host_skill, guest_skill))


def _scores(sport: Sport, lead: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return both sides' scores, scaled so that a lead means about the same in every sport."""
    if sport.scoring == "goals":
        edge = lead / (1.7 * np.sqrt(2 * sport.rate))
        return rng.poisson(sport.rate * np.exp([edge, -edge]))
    if sport.scoring == "points":
        margin, loser = 7 * rng.normal(lead, 1.7), rng.poisson(100, len(lead))
        return np.asarray(loser + np.ceil([margin, -margin]).clip(0)).astype(int)
    won = rng.random(len(lead)) < expit(lead)
    return np.array([won, ~won])
