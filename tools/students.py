"""Make the student copies from the worked lessons: `python -m tools.students`."""

import re
import sys
from pathlib import Path

import nbformat

from helpers.base import course
from helpers.cli import fingerprints
from tools import solutions

FOLDER = course.ROOT / "notebooks" / "student"
BANNER = re.compile(r"\n\n> .*<!-- worked -->")  # in which a worked copy says what it is


def student_copy(lesson: Path) -> str:
    """Return a lesson with starter code for its solutions, and no outputs or proof cells."""
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells = [
        cell for cell in notebook.cells if "proof" not in cell.metadata.get("tags", [])
    ]
    for cell in notebook.cells:
        if "solution" in cell.metadata.get("tags", []):
            cell.source = solutions.starter(cell.source)
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
        else:  # drop the notes for the number test, and allow for being one folder deeper
            cell.source = re.sub(r" *<!--.*?-->", "", BANNER.sub("", cell.source)).replace(
                "](../", "](../../"
            )
        cell.metadata = {}
    _link_solutions(notebook.cells, lesson)
    notebook.metadata.pop(course.METADATA, None)
    notebook.metadata[fingerprints.DIGEST] = fingerprints.of_notebook(notebook)
    return str(nbformat.writes(notebook)) + "\n"


def _link_solutions(cells: list[nbformat.NotebookNode], lesson: Path) -> None:
    """End each exercise's hint with a link to its place in the worked lesson."""
    number = ""
    for cell in cells:
        if heading := re.match(r"### Exercise (\S+)", cell.source):
            number = heading[1]
        if "<summary>Hint</summary>" in cell.source:
            place = f"../{lesson.name}#Exercise-{number}"
            cell.source += f"\n\n[Solution to {number}]({place}), in the worked copy"


def worked_in(path: Path) -> bool:
    """Say whether a student copy has changed since it was made."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except ValueError:  # no longer a notebook that we can read, so certainly not ours to replace
        return True
    return bool(notebook.metadata.get(fingerprints.DIGEST) != fingerprints.of_notebook(notebook))


def write_all(folder: Path = FOLDER) -> list[Path]:
    """Write each student copy, except those that someone has worked in. Return those."""
    folder.mkdir(exist_ok=True)
    kept = []
    for lesson in course.notebooks():
        target = folder / lesson.name
        if target.exists() and worked_in(target):
            kept.append(target)
        else:
            target.write_text(student_copy(lesson), encoding="utf-8", newline="\n")
    return kept


if __name__ == "__main__":
    if untouched := write_all():
        names = ", ".join(path.name for path in untouched)
        sys.exit(f"Kept, because someone has worked in them: {names}. Move one away to remake it.")
    print(f"The student copies in {FOLDER.relative_to(course.ROOT)} are up to date.")
