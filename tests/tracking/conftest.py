import pytest

from benchmarks.sports import Sport, play


@pytest.fixture(scope="session")
def league():
    """Three seasons with scores, draws, home advantage, newcomers and two surfaces."""
    sport = Sport(16, 3, 30, 0.8, 240, drift=0.5, home=0.4, scoring="goals")
    matches = play(sport, seed=1).drop(columns=["winner_skill", "loser_skill"])
    early = matches.date < "2001"
    matches = matches[~(early & matches[["winner", "loser"]].isin(["Player 3"]).any(axis=1))]
    return matches.assign(surface=matches.date.dt.month.lt(4).map({True: "Clay", False: "Grass"}))
