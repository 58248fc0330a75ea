"""Tell whether anyone has worked in a file."""

import hashlib
import json
from pathlib import Path

import nbformat

DIGEST = "bayes_at_bat_fingerprint"  # where a student copy in the repository keeps its own
# JupyterLab writes these by itself, when a notebook is merely opened and saved.
_NOT_WORK = {"kernelspec", "language_info", "trusted", DIGEST}


def of_notebook(notebook: nbformat.NotebookNode) -> str:
    """Return a digest that changes when anyone types in a notebook, marks it up or runs it."""

    def content(node: nbformat.NotebookNode) -> dict[str, object]:
        metadata = {key: value for key, value in node.metadata.items() if key not in _NOT_WORK}
        return {**node, "metadata": metadata}

    whole = content(notebook) | {"cells": [content(cell) for cell in notebook.cells]}
    return _digest(json.dumps(whole, sort_keys=True).encode())


def of_file(path: Path) -> str | None:
    """Return a file's digest, or None if it cannot be read as what its name says."""
    try:
        data = path.read_bytes()
        if path.suffix != ".ipynb":
            return _digest(data)
        return of_notebook(nbformat.v4.to_notebook_json(json.loads(data)))
    except (OSError, ValueError, AttributeError, KeyError, TypeError):
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
