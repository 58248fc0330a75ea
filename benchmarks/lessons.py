"""How long a learner waits: for the import, for each lesson and for its slowest cell."""

import os
import subprocess
import sys
import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path

from benchmarks.timing import duration, header, row, timed
from helpers.base import course
from tools.refresh import execute


def run(path: Path) -> tuple[float, float]:
    """Return the seconds for a lesson, with the kernel's start, and for its slowest cell."""
    seconds, notebook = timed(partial(execute, path, record_timing=True), 1, warm=False)
    stamps = [cell.metadata["execution"] for cell in notebook.cells if cell.cell_type == "code"]
    spans = [
        datetime.fromisoformat(stamp["shell.execute_reply"])
        - datetime.fromisoformat(stamp["iopub.execute_input"])
        for stamp in stamps
    ]
    return seconds, max(spans).total_seconds()


def main() -> None:
    """Print the lessons' table. Cold means that PyTensor and Numba have compiled nothing yet."""
    seconds, _ = timed(lambda: subprocess.check_call([sys.executable, "-c", "import helpers"]))
    print(f"\nStarting Python and `import helpers`: {duration(seconds)}")
    header("Lesson", "Cold", "Slowest cell, cold", "Warm", "Slowest cell, warm")
    cold_total = warm_total = 0.0
    for path in course.lessons():
        with tempfile.TemporaryDirectory() as cache:
            os.environ.update(PYTENSOR_FLAGS=f"base_compiledir={cache}", NUMBA_CACHE_DIR=cache)
            cold, warm = run(path), run(path)
        cold_total, warm_total = cold_total + cold[0], warm_total + warm[0]
        row(path.stem, *(f"{seconds:.1f} s" for seconds in (*cold, *warm)))
    row("All", f"{cold_total:.0f} s", "", f"{warm_total:.0f} s", "")
