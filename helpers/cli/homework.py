"""The commands for problem sets: `practise`, `assign` and `grade`."""

import argparse
import sys
from pathlib import Path
from typing import Any

COMMANDS = ("practise", "practice", "assign", "grade")


def add_to(commands: Any) -> None:
    """Add the three commands to the parser's."""

    def path(text: str) -> Path:
        return Path(text).expanduser()

    week = {"type": int, "help": "which set, from 1 to 12"}
    practise = commands.add_parser(
        "practise",
        aliases=["practice"],
        help="write a problem set with fresh numbers and instant checks",
    )
    practise.add_argument("week", **week)
    practise.add_argument("--out", type=path, default=Path(), help="the folder to write it in")
    practise.add_argument("--solutions", action="store_true", help="write its solutions too")
    practise.add_argument("--seed", type=int, help="use the numbers of an earlier sheet")

    assign = commands.add_parser(
        "assign",
        help="write a problem set for each student, and a key",
        description="Run it again with a longer roster to add students. Nothing is replaced.",
    )
    assign.add_argument("week", **week)
    assign.add_argument("--roster", type=path, required=True, help="the class list: CSV or Excel")
    assign.add_argument("--out", type=path, required=True, help="a folder for this assignment")
    assign.add_argument(
        "--problems", type=path, help="a Python file of your own problems and points"
    )

    grade = commands.add_parser(
        "grade",
        help="mark a problem set",
        description="It runs none of the students' code, and keeps marks that you have typed.",
    )
    grade.add_argument("assignment", type=path, help="the folder that assign wrote")
    grade.add_argument("submissions", type=path, help="a folder or a zip file")
    grade.add_argument("--problems", type=path, help="your file, if its points have changed")


def run(given: argparse.Namespace) -> int:
    """Carry out one of them."""
    from helpers.classroom import grading, setting

    try:
        if given.command == "assign":
            said = setting.assign(given.week, given.roster, given.out, given.problems)
        elif given.command == "grade":
            said = grading.grade(given.assignment, given.submissions, given.problems)
        else:
            said = setting.practise(given.week, given.out, given.seed, given.solutions)
    except ValueError as problem:
        print(problem, file=sys.stderr)
        return 1
    except OSError as problem:
        place = problem.filename2 or problem.filename
        advice = " If it is open in another program, close it." * isinstance(
            problem, PermissionError
        )
        print(f"Cannot use {place} ({problem.strerror}).{advice}", file=sys.stderr)
        return 1
    # A file's name is a student's text, and must not steer the terminal.
    print(*("".join(c if c.isprintable() else "?" for c in line) for line in said), sep="\n")
    return 0
