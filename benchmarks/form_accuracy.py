"""How good `track`'s answers are: against Elo, simulated truths and NUTS."""

from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks import exact_form
from benchmarks.elo import elo
from benchmarks.sports import SPORTS, Sport, coverage, football, play, tennis, without_scores
from benchmarks.timing import header, row
from helpers import scoring, track
from helpers.leagues.choice import choose

LEAGUES = 20  # of each simulated kind


def losses(matches: pd.DataFrame, cut: str, by: str | None = None) -> list[float]:
    """Return the log losses from `cut` on of Elo, Elo with a falling K and `track`.

    Last comes `track`'s error of calibration: its mean miss over ten groups of forecasts.
    """
    later = matches["date"] >= cut
    forecasts, drawn = track(matches, by, cut).forecasts[later], matches["drawn"][later]
    chances = [elo(matches, cut, settling)[later] for settling in (False, True)]
    groups = scoring.win_calibration(forecasts, drawn)
    miss = np.average(abs(groups["forecast"] - groups["happened"]), weights=groups["matches"])
    return [*map(scoring.log_loss, [*chances, scoring.happened(forecasts, drawn)]), float(miss)]


def main() -> None:
    """Print the tables."""
    header("Matches", "Scored", "Elo", "Elo, falling K", "`track`", "Error of calibration")
    for name, (matches, cut, by) in {
        "Internationals from 1980, results": (without_scores(football()), "2015", None),
        "Internationals from 1980, scores": (football(), "2015", None),
        "Internationals from 1872, results": (without_scores(football("1872")), "2015", None),
        "Internationals from 1872, scores": (football("1872"), "2015", None),
        "Tennis from 2014": (tennis(), "2020", None),
        "Tennis from 2014, by surface": (tennis(), "2020", "surface"),
    }.items():
        scored = f"{(matches['date'] >= cut).sum():,} from {cut}"
        row(name, scored, *(f"{value:.4f}" for value in losses(matches, cut, by)))

    header("Simulated sport", "Elo", "Elo, falling K", "`track`", "Coverage", "Chosen by `analyse`")
    for name, sport in SPORTS.items():
        leagues = [play(sport) for _ in range(LEAGUES)]
        scores = np.mean([losses(each, str(2000 + sport.years // 2))[:3] for each in leagues], 0)
        covered = np.mean([coverage(track(each), each) for each in leagues])
        chosen = f"{sum(choose(each).changing for each in leagues)} of {LEAGUES}"
        row(name, *(f"{score:.4f}" for score in scores), f"{covered:.0%}", chosen)
    fixed = [replace(Sport(), drift=0, years=1, players=size) for size in (10, 20, 40, 80)]
    wrong = sum(choose(play(sport)).changing for sport in fixed * 50)
    print(f"\nOn 200 single seasons with fixed skills, `analyse` chose `track` {wrong} times.")

    header("NUTS", "Part", "Error in SDs, typical", "Largest", "Our SD ÷ its SD")
    leagues = [exact_form.small_league() for _ in range(5)]
    for name, given in {"Given our settings": True, "Learning them too": False}.items():
        found = [exact_form.errors(each, track(each), given) for each in leagues]
        for part, dates in {"Today": slice(-1, None), "Histories": slice(None)}.items():
            error, ratio = np.array(found)[:, :, dates].swapaxes(0, 1)
            sizes = f"{np.sqrt(np.mean(error**2)):.2f}", f"{np.abs(error).max():.2f}"
            row(name, part, *sizes, f"{ratio.min():.2f} to {ratio.max():.2f}")
