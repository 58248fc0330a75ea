"""Setting and marking homework, beside otter-grader on the same problems."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat

from benchmarks.solving import filled_in, right_answers
from benchmarks.timing import duration, header, row, timed
from helpers.classroom import grading
from helpers.classroom.key import Handout, Key

WEEK = 2  # which needs no PyMC, and so is kind to a marker that runs the students' code
IMPORTS = """import numpy as np
from scipy import stats
from helpers import Beta
rng = np.random.default_rng()"""
OTTER = """
import glob, os, sys
from otter.execute import grade_notebook
for folder in sys.argv[1:]:
    os.chdir(folder)
    found = grade_notebook("work.ipynb", tests_glob=glob.glob("tests/*.py"), test_dir="tests")
    print("score", found.total / found.possible)
"""


def command(*arguments: object) -> None:
    """Run `bayes-at-bat` as an instructor would."""
    words = [sys.executable, "-m", "helpers.cli", *map(str, arguments)]
    subprocess.run(words, check=True, capture_output=True)


def assign(folder: Path, week: int, students: int) -> float:
    """Set a class, and return the seconds that it took."""
    folder.mkdir()
    roster = "\n".join(["Name,ID", *(f"Student No{k},{10_000 + k}" for k in range(students))])
    (folder / "class.csv").write_text(roster, encoding="utf-8")
    options = "--roster", folder / "class.csv", "--out", folder / "week"
    return timed(partial(command, "assign", week, *options), 1, warm=False)[0]


def for_otter(folder: Path, handout: Handout) -> None:
    """Write a student's worked answers, and a test of each problem with our tolerance."""
    (folder / "tests").mkdir(parents=True)
    sources = [IMPORTS]
    for place, problem in enumerate(handout.sheet.values()):
        sources += [f"{problem.code}\n{problem.solution}\nq{place} = [{', '.join(problem.parts)}]"]
        checks = [
            f"np.all(np.abs(np.ravel(q{place}[{k}]) - {part.right}) <= {part.within})"
            for k, part in enumerate(problem.parts.values())
        ]
        cases = [{"code": f">>> bool({check})\nTrue"} for check in checks]
        test = {"name": f"q{place}", "points": 1, "suites": [{"cases": cases}]}
        (folder / "tests" / f"q{place}.py").write_text(f"OK_FORMAT = True\ntest = {test}", "utf-8")
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "work.ipynb")


def otter(folders: list[Path]) -> float:
    """Mark on two cores, with no Docker, and return the mean score."""

    def half(some: list[Path]) -> str:
        return subprocess.check_output([sys.executable, "-c", OTTER, *some], text=True)

    with ThreadPoolExecutor(2) as pool:
        lines = "".join(pool.map(half, [folders[::2], folders[1::2]])).splitlines()
    return sum(float(line[6:]) for line in lines if line.startswith("score ")) / len(folders)


def main() -> None:
    """Print the table."""
    header("Students", "`assign`", "`grade`", "`grade`, less starting Python", "otter-grader")
    with tempfile.TemporaryDirectory() as place:
        for students in (60, 600):
            setting = assign(folder := Path(place, str(students)), WEEK, students)
            week, handed = folder / "week", folder / "in"
            handouts = Key.read(week).handouts
            handed.mkdir()
            for each in handouts:
                blank = week / "handouts" / f"{each.stem}-set{WEEK}.ipynb"
                work = json.dumps(filled_in(blank, right_answers(each.sheet)))
                (handed / f"{each.stem}.ipynb").write_text(work, encoding="utf-8")
            whole = timed(partial(command, "grade", week, handed), 3, warm=False)[0]
            marking = timed(partial(grading.grade, week, handed), 3, warm=False)[0]
            peer = ""
            if students == 60:
                for each in handouts:
                    for_otter(folder / "otter" / each.stem, each)
                seconds, score = timed(partial(otter, [*(folder / "otter").iterdir()]), 1, False)
                assert score > 0.99, "otter-grader did not pass the worked solutions"
                peer = f"{duration(seconds)} ({seconds / whole:.0f}×)"
            row(str(students), duration(setting), duration(whole), duration(marking), peer)
        slowest = assign(Path(place, "slowest"), 9, 60)
        print(f"\nSet 9, whose answers take longest to work out, for 60: {duration(slowest)}")
