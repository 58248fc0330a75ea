"""How fairly the problem sets mark: sound answers, and answers to a classmate's numbers."""

import numpy as np

from benchmarks.solving import solve
from benchmarks.timing import header, row
from helpers.classroom import catalogue

STUDENTS, WITH_PYMC = 60, 12  # a solution that samples is run for only so many of the students


def main() -> None:
    """Print a row for each set."""
    header("Set", "Worked solutions that pass", "A classmate's answer passes", "Points it earns")
    for week in catalogue.WEEKS:
        sheets: list[catalogue.Sheet] = []
        for _ in range(STUDENTS):
            sheets.append(catalogue.draw_sheet(week, None, others=sheets))
        passed, shares = [], []
        for number, example in sheets[0].items():
            problems = [sheet[number] for sheet in sheets]
            for problem in problems[: WITH_PYMC if "pm.sample" in example.solution else None]:
                try:
                    found = solve(problem, None)
                    verdicts = [problem.parts[k].rubric(v).judge() for k, v in found.items()]
                except AssertionError as unhealthy:
                    verdicts = [(False, str(unhealthy))]
                passed.append(all(is_right for is_right, _ in verdicts))
                if not passed[-1]:
                    print(f"<!-- {number}: {verdicts} {problem.given} -->")
            shares += [
                np.mean([p.rubric(other.parts[k].right).judge()[0] for k, p in own.parts.items()])
                for own in problems
                for other in problems
                if other is not own
            ]
        stolen = f"{np.mean(np.equal(shares, 1)):.2%}", f"{np.mean(shares):.1%}"
        row(str(week), f"{sum(passed)} of {len(passed)}", *stolen)
