"""`track`'s speed, beside trueskillthroughtime, kickscore and whole-history-rating."""

import os
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.form_peers import PEERS
from benchmarks.sports import SPORTS, Sport, football, play, without_scores
from benchmarks.timing import duration, header, row, timed
from helpers import Form, analyse, scoring, track
from helpers.datasets import download

ALONE = """
import sys, time, pandas; from helpers import track
matches = pandas.read_pickle(sys.argv[1]); start = time.perf_counter()
track(matches, progress=False).table()
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.perf_counter() - start, int(peak.split()[1]) / 2**20)
"""


def from_cold(matches: pd.DataFrame) -> tuple[float, float]:
    """Return the seconds and peak GiB of a first call, which must import Numba and compile."""
    with tempfile.TemporaryDirectory() as folder:
        matches.to_pickle(path := Path(folder) / "matches.pickle")
        empty_cache = os.environ | {"NUMBA_CACHE_DIR": folder}
        said = subprocess.check_output([sys.executable, "-c", ALONE, path], env=empty_cache)
    seconds, memory = map(float, said.split())
    return seconds, memory


def frozen(form: Form, later: pd.DataFrame) -> list[float]:
    """Return the chances given to later matches, with no updating between them."""
    return [
        form.chances(match.winner, match.loser, match.home)["draw" if match.drawn else "win"]
        for match in later.itertuples()
    ]


def race(matches: pd.DataFrame, cut: str) -> None:
    """Fit the matches before `cut` with every tool, and forecast the rest."""
    past = matches[matches["date"] < cut]
    known = matches[["winner", "loser"]].isin({*past["winner"], *past["loser"]}).all(axis=1)
    later = matches[known & (matches["date"] >= cut)]
    print(f"\nFitting {len(past):,} matches, and forecasting {len(later):,}.")
    header("Tool", "First call", "Later calls", "Log loss")
    for name, data in {"`track`, results": without_scores(past), "`track`, scores": past}.items():
        seconds, form = timed(partial(track, data, progress=False), 3)
        loss = scoring.log_loss(frozen(form, later))
        row(name, duration(from_cold(data)[0]), duration(seconds), f"{loss:.4f}")
    for name, fit in PEERS.items():  # what compiling they need was done by the smaller race
        seconds, forecast = timed(partial(fit, past), 1, warm=len(past) < 5000)
        loss = scoring.log_loss([forecast(match) for match in later.itertuples()])
        row(name, "", duration(seconds), f"{loss:.4f}")


def main() -> None:
    """Print the tables."""
    warnings.simplefilter("ignore")  # about the few teams that no chain of matches joins
    race(play(SPORTS["Football: few goals"]).query("date < '2003'"), "2002")
    race(football(), "2024")

    header("Players", "Matches", "First call, with the table", "Peak memory")
    for players, rounds in [(3000, 7), (3000, 14), (3000, 28), (20_000, 10)]:
        matches = play(Sport(players, 10, rounds, home=0.3, scoring="goals"))
        seconds, memory = from_cold(matches)
        row(f"{players:,}", f"{len(matches):,}", duration(seconds), f"{memory:.2f} GiB")

    header("On the internationals", "Time")
    form, path = track(football()), download.folder() / download.FOOTBALL
    works: dict[str, Callable[[], object]] = {
        "`table`": form.table,
        "`chances`": partial(form.chances, "Spain", "Brazil"),
        "`history`": partial(form.history, "Spain"),
        "`histories`, of four": partial(form.histories, ["Brazil", "Italy", "Japan", "Ghana"]),
        "`analyse`, from the whole file": partial(analyse, path, quiet=True),
    }
    for name, work in works.items():
        row(name, duration(timed(work, 1, warm=False)[0]))
