"""The time from moving a slider in JupyterLab to seeing the new picture in Chromium."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.timing import duration, header, row
from tools import browser


def main() -> None:
    """Print the sliders' table."""
    header("Sliders", "Median of 10 drags", "Slowest")
    with tempfile.TemporaryDirectory() as folder, browser.running_sliders(Path(folder)) as figures:
        for name, box in figures.items():
            seconds = [browser.drag(box, 0, share) for share in [0.9, 0.4, 0.7, 0.2, 0.6] * 2]
            row(f"`{name}`", duration(statistics.median(seconds)), duration(max(seconds)))
