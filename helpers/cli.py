"""The `bayes-at-bat` command."""

import argparse
import io
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from helpers import course, download
from helpers.formatting import counted

COURSE_FILES = ["notebooks/[0-9]*.ipynb", "notebooks/student/[0-9]*.ipynb", "data/*.*", "docs/*.*"]
FIRST_LESSON = Path("notebooks", "student", "00_start_here.ipynb")


def lay_out(folder: Path) -> tuple[list[Path], list[Path]]:
    """Copy in the course, never over an existing file. Return the files added, and those kept."""
    added, kept = [], []
    for source in (path for pattern in COURSE_FILES for path in sorted(course.ROOT.glob(pattern))):
        target = folder / source.relative_to(course.ROOT)
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())
            added.append(target)
        elif target.read_bytes() != source.read_bytes():
            kept.append(target)
    return added, kept


def jupyter_command(folder: Path, *options: str) -> list[str]:
    """Return the command that opens JupyterLab on `folder`, in this Python environment."""
    settings = Path(__file__).with_name(
        "jupyter"
    )  # these show the glossary as a page, not as source
    in_container = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        *[sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"],
        f"--LabApp.app_settings_dir={settings}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON.as_posix()}",
        *["--allow-root"] * in_container,
        *options,
    ]


def start(folder: Path, no_open: bool, options: list[str]) -> int:
    """Lay out the course, and open it."""
    added, kept = lay_out(folder)
    print(f"The course is in {folder} ({counted(len(added), 'file')} added).")
    for path in kept:
        print(
            f"Kept your {path.relative_to(folder)}. For a fresh one, rename it and run this again."
        )
    if no_open:
        print(f"Begin with {FIRST_LESSON}.")
        return 0
    print(
        "Opening JupyterLab. To stop it, choose File > Shut Down, or press Ctrl+C twice here.",
        flush=True,
    )
    server = subprocess.Popen(jupyter_command(folder, *options))
    while True:
        with suppress(KeyboardInterrupt):  # JupyterLab gets Ctrl+C too, and asks before it stops
            return server.wait()


def main(arguments: list[str] | None = None) -> int:
    """Run the command line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="bayes-at-bat", description="A first course in Bayesian inference."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    starter = commands.add_parser(
        "start",
        help="copy the lessons into a folder and open JupyterLab",
        description="Existing files are never changed. Other options go to JupyterLab.",
    )
    starter.add_argument("folder", type=Path, help="where your copy of the course lives")
    starter.add_argument("--no-open", action="store_true", help="only copy the lessons")
    commands.add_parser("fetch", help="download the tennis file, for a class with no network")
    given, others = parser.parse_known_args(arguments)
    if others and (given.command == "fetch" or given.no_open):
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if given.command == "start":
            return start(given.folder.expanduser().resolve(), given.no_open, others)
        print(f"The tennis file is ready: {download.tennis_file()}")
    except download.DataUnavailableError as problem:
        print(problem, file=sys.stderr)
        return 1
    except OSError as problem:
        print(
            f"Cannot use {problem.filename} ({problem.strerror}). Choose another folder.",
            file=sys.stderr,
        )
        return 1
    return 0
