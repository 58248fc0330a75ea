"""Run the worked lessons and save their outputs: `python -m tools.refresh [02 05 ...]`."""

import base64
import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from helpers import course, datasets
from helpers.exercises import STRICT_VARIABLE

WIDGET = "application/vnd.jupyter.widget-view+json"
README_FIGURE = course.ROOT / "docs" / "three-scenarios.png"


def execute(path: Path, record_timing: bool = False) -> NotebookNode:
    """Run a notebook in a fresh kernel, from its own folder."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        resources={"metadata": {"path": str(path.parent)}},
        record_timing=record_timing,
        coalesce_streams=True,
        store_widget_state=False,
    ).execute()
    return notebook


def tidy(notebook: NotebookNode) -> None:
    """Drop what changes from run to run, and give each picture its cell's alt text."""
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
            if "image/png" in output.get("data", {}):
                output.metadata = {"image/png": {"alt": cell.metadata.get("alt", "")}}


def first_figure(notebook: NotebookNode) -> bytes:
    """Return a notebook's first picture, as PNG."""
    shown = (
        output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )
    return base64.b64decode(next(data["image/png"] for data in shown if "image/png" in data))


def main(prefixes: list[str]) -> None:
    """Refresh the lessons whose names start with one of `prefixes`, or all of them."""
    os.environ[STRICT_VARIABLE] = "1"
    paths = [path for path in course.lessons() if path.name.startswith(tuple(prefixes) or "")]
    if not paths:
        sys.exit(f"No lesson's name starts with {' or '.join(prefixes)}.")
    if any(course.needs_tennis(path) for path in paths):
        try:
            datasets.atp_2011()
        except datasets.DataUnavailableError as problem:
            sys.exit(f"Saved outputs must come from the real season. {problem}")
    for path in paths:
        notebook = execute(path)
        tidy(notebook)
        text = nbformat.writes(notebook) + "\n"
        changed = text != path.read_text(encoding="utf-8")
        if changed:
            path.write_text(text, encoding="utf-8", newline="\n")
        if path.name.startswith("04"):
            README_FIGURE.write_bytes(first_figure(notebook))
        print(f"{path.name}: {'updated' if changed else 'unchanged'}")


if __name__ == "__main__":
    main(sys.argv[1:])
