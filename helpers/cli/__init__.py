"""The `bayes-at-bat` command."""

import argparse
import io
import sys
from pathlib import Path

from helpers.base.formatting import counted
from helpers.cli import homework, lab, progress
from helpers.datasets import download


def start(folder: Path, newer: bool) -> int:
    """Lay out the course or bring it up to date, and say what was done."""
    from helpers.cli import course_folder  # it loads nbformat, which takes a second

    try:
        report = course_folder.lay_out(folder, newer)
    except OSError as problem:
        print(
            f"Cannot write the course in {folder} ({problem.strerror}). None of your work was "
            "changed. Choose another folder, or mend this one and run the command again.",
            file=sys.stderr,
        )
        return 1
    added = counted(len(report.added), "file")
    print(f"The course is in {folder} ({added} added, {len(report.updated)} updated).")
    if report.beside:
        print("These newer copies now stand beside yours:", *report.beside, sep="\n  ")
    if report.outdated:
        print("Kept your work. There is a newer version of:", *report.outdated, sep="\n  ")
        print("To get it beside yours, run the same command with --newer at the end.")
    for name in report.damaged:
        print(f"Kept your {name}, which is damaged. For a fresh one, rename it and run this again.")
    return 0


def fetch() -> int:
    """Download every file that a lesson needs."""
    status = 0
    for name, remote in download.REGISTRY.items():
        try:
            print(f"{remote.title} is ready: {download.fetch(name)}")
        except download.DataUnavailableError as problem:
            print(problem, file=sys.stderr)
            status = 1
    return status


def show_progress(folder: Path) -> int:
    """Print what has been done in each lesson."""
    try:
        print(progress.report(folder))
    except ValueError as problem:
        print(problem, file=sys.stderr)
        return 1
    return 0


def _parser(lab_options: dict[str, bool]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bayes-at-bat", description="A first course in Bayesian inference."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser(
        "start",
        help="copy the lessons into a folder, or update them, and open JupyterLab",
        description="A file that you have worked in is never changed. "
        "JupyterLab's own options, such as --port 9000, are passed on to it.",
    )
    starter.add_argument("folder", type=Path, help="where your copy of the course lives")
    starter.add_argument("--no-open", action="store_true", help="only copy the lessons")
    starter.add_argument(
        "--newer", action="store_true", help="put newer versions beside the files you worked in"
    )
    for option, takes_value in lab_options.items():
        starter.add_argument(
            option, action=lab.PassOn, nargs=int(takes_value), help=argparse.SUPPRESS
        )
    commands.add_parser("fetch", help="download the lessons' data, for a class with no network")
    commands.add_parser(
        "progress",
        help="show which exercises you have done",
        description="It reads the checks in your saved notebooks, and runs nothing.",
    ).add_argument("folder", type=Path, help="where your copy of the course lives")
    homework.add_to(commands)
    parser.set_defaults(for_lab=[])
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Run the command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _parser(lab.options_among(arguments, ours=["-h", "--help", "--no-open", "--newer"]))
    given = parser.parse_args(arguments)
    if given.command == "fetch":
        return fetch()
    if given.command in homework.COMMANDS:
        return homework.run(given)
    folder = given.folder.expanduser().resolve()
    if given.command == "progress":
        return show_progress(folder)
    if given.no_open and given.for_lab:
        parser.error(f"with --no-open, there is no JupyterLab to take {' '.join(given.for_lab)}")
    if status := start(folder, given.newer):
        return status
    if given.no_open:
        print(f"Begin with {Path(lab.FIRST_LESSON)}.")
    else:
        print("Opening JupyterLab. To stop it, choose File > Shut Down, or press Ctrl+C twice.")
        sys.stdout.flush()
        lab.serve(folder, given.for_lab)
    return 0
