"""Answer problem sets as students would, but in this process. The tests use this too."""

import json
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from helpers.classroom import Problem, notebooks
from helpers.classroom.problems import WORDS


def solve(problem: Problem, seed: int | None) -> dict[str, Any]:
    """Run a problem's worked solution, and return its answers."""
    names: dict[str, Any] = {}
    exec(notebooks.IMPORTS, names)
    names["rng"] = np.random.default_rng(seed)
    names["settings"] |= {"random_seed": seed}
    with redirect_stdout(None):
        exec(f"{problem.code}\n{problem.solution}", names)
    return {name: names[name] for name in problem.parts}


def right_answers(sheet: dict[str, Problem]) -> dict[str, dict[str, Any]]:
    """Return the key's own answers to a sheet, and some words for any written one."""
    answers: dict[str, dict[str, Any]] = {}
    for number, problem in sheet.items():
        answers[number] = {name: part.right for name, part in problem.parts.items()}
        if problem.written:
            answers[f"{number} written"] = {WORDS: "The interval is wide."}
    return answers


def filled_in(handout: Path, answers: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Return a handout as it would be saved, after its answer cells had recorded these."""
    notebook, names = json.loads(handout.read_bytes()), dict[str, Any]()
    exec(notebook["cells"][2]["source"], names)
    for count, cell in enumerate(notebook["cells"], 1):
        with suppress(StopIteration), patch("IPython.display.display") as display:
            number = next(k for k in answers if f'.record("{k}",' in cell["source"])
            names["sheet"].record(number, **answers[number])
            [shown] = display.call_args.args
            data = {"text/plain": [repr(shown)], "text/html": [shown._repr_html_()]}
            output = {"output_type": "display_data", "data": data, "metadata": {}}
            cell.update(execution_count=count, outputs=[output])
    return dict(notebook)
