"""Run the worked lessons and save their outputs: `python -m tools.refresh [02 05 ...]`."""

import base64
import os
import sys
from itertools import pairwise
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from helpers.base import course
from helpers.cli.saving import keep_pictures
from helpers.datasets import download
from helpers.exercises import STRICT_VARIABLE


def execute(path: Path, record_timing: bool = False) -> NotebookNode:
    """Run a notebook in a fresh kernel, from its own folder."""
    return run(nbformat.read(path, as_version=4), path.parent, record_timing)


def run(notebook: NotebookNode, folder: Path, record_timing: bool = False) -> NotebookNode:
    """Run a notebook that is already open, in `folder`."""
    NotebookClient(
        notebook,
        resources={"metadata": {"path": str(folder)}},
        record_timing=record_timing,
        coalesce_streams=True,
        store_widget_state=False,
    ).execute()
    return notebook


def tidy(notebook: NotebookNode) -> None:
    """Drop what changes from run to run, give each picture its alt text, and fold the answers."""
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
        **{key: value for key, value in notebook.metadata.items() if key == course.METADATA},
    }
    keep_pictures(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.metadata = {"image/png": {"alt": cell.metadata.get("alt", "")}}
    for cell in giveaways(notebook):
        if cell.outputs:
            cell.metadata.update(collapsed=True)
            cell.metadata.setdefault("jupyter", {})["outputs_hidden"] = True
            # JupyterLab shows the first line of a folded output, so we put an empty one first.
            cell.outputs.insert(0, nbformat.v4.new_output("display_data"))


def giveaways(notebook: NotebookNode) -> list[NotebookNode]:
    """Return each solution, and the check after it. Their outputs give the answer away."""
    pairs = pairwise(notebook.cells)
    return [
        cell for pair in pairs if "solution" in pair[0].metadata.get("tags", []) for cell in pair
    ]


def exported_figures(notebook: NotebookNode) -> dict[Path, bytes]:
    """Return the picture of each cell that has `save_as` in its metadata, under that path."""
    return {
        course.ROOT / cell.metadata["save_as"]: base64.b64decode(output.data["image/png"])
        for cell in notebook.cells
        if "save_as" in cell.metadata
        for output in cell.outputs
        if "image/png" in output.get("data", {})
    }


def main(prefixes: list[str]) -> None:
    """Refresh the lessons whose names start with one of `prefixes`, or all of them."""
    os.environ[STRICT_VARIABLE] = "1"
    paths = [path for path in course.notebooks() if path.name.startswith(tuple(prefixes) or "")]
    if not paths:
        sys.exit(f"No lesson's name starts with {' or '.join(prefixes)}.")
    try:
        for name in {name for path in paths for name in course.downloads(path)}:
            download.fetch(name)
    except download.DataUnavailableError as problem:
        sys.exit(f"Saved outputs must come from the real data. {problem}")
    for path in paths:
        notebook = execute(path)
        tidy(notebook)
        text = nbformat.writes(notebook) + "\n"
        changed = text != path.read_text(encoding="utf-8")
        if changed:
            path.write_text(text, encoding="utf-8", newline="\n")
        for target, picture in exported_figures(notebook).items():
            target.write_bytes(picture)
        print(f"{path.name}: {'updated' if changed else 'unchanged'}")


if __name__ == "__main__":
    main(sys.argv[1:])
