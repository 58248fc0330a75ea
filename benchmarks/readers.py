"""The readers beside plain `pandas.read_csv`, which parses but does not interpret or check."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.leagues import batters, league, rng
from benchmarks.timing import race, race_header
from helpers import read_batting, read_matches


def tables(rows: int) -> dict[str, pd.DataFrame]:
    """Simulate a table in each layout."""
    matches = league(min(2000, rows // 10), rows)
    sides = matches.set_axis(["Home", "Away"], axis=1)
    hits, at_bats = batters(rows)
    scored = sides.assign(HG=rng.poisson(1.5, rows), AG=rng.poisson(1.1, rows))
    days = pd.to_datetime(rng.integers(0, 10_000, rows), unit="D").sort_values()
    return {
        "winner and loser": matches,
        "two scores": scored,
        "scores and dates": scored.assign(Date=days.strftime("%d/%m/%Y")),
        "result column": sides.assign(Result=rng.choice(list("HDA"), rows)),
        "batting": pd.DataFrame({"Player": matches["winner"], "H": hits, "AB": at_bats}),
    }


def main() -> None:
    """Print the readers' table."""
    race_header()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "league.csv")
        for rows in (500, 1_000_000):
            for layout, table in tables(rows).items():
                table.to_csv(path, index=False)
                ours = partial(
                    read_batting if layout == "batting" else read_matches, path, quiet=True
                )
                race(f"{rows:,} rows, {layout}", ours, "`read_csv`", partial(pd.read_csv, path))
