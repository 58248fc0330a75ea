"""Write one student's problems as a notebook: a handout, a practice sheet, or the solutions."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from helpers.classroom import catalogue
from helpers.classroom.catalogue import Sheet, written_id
from helpers.classroom.parts import FORMS, SIMULATED
from helpers.classroom.problems import VERSION, WORDS
from helpers.classroom.sheets import Practice

type Cell = tuple[str, str]  # its type and its source

IMPORTS = """\
import logging

import arviz as az
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pymc as pm
from scipy import stats
from scipy.special import expit, logit

from helpers import Beta, confirm, fit_prior, plots, prob_better, rank

plots.use_style()
logging.getLogger("pymc").setLevel(logging.WARNING)  # no chatter
az.rcParams["stats.ci_prob"] = 0.95
rng = np.random.default_rng()
settings = {"draws": 4000, "chains": 4, "nuts_sampler": "nutpie", "quiet": True}
settings["target_accept"] = 0.97  # short steps, which seldom diverge"""
RULES = f"""\
- Run the next two cells first. Each problem then has one cell, with its numbers at the top. Write your working below them, and leave the last line as it is.
- Do not round. Give a probability as a number from 0 to 1. An interval is the equal-tailed 95% interval, as `(low, high)`, and the second number of a Normal is its SD.
- Unless an answer is marked "by exact calculation", you may simulate. Keep at least {SIMULATED:,} draws, counted after any that you throw away. With PyMC, the draws of `fit = pm.sample(**settings)` are enough. Check it with `confirm.converged(fit)`, and take draws with `az.extract(fit, var_names="name")`.
- The people, teams and data are made up."""  # noqa: E501


def handout(week: int, sheet: Sheet, code: str, student: str) -> bytes:
    """Return a notebook that records answers. It holds no solution, seed or verdict."""
    forms = {}
    for number, problem in sheet.items():
        forms[number] = {name: part.form for name, part in problem.parts.items()}
        if problem.written:
            forms[written_id(number)] = {WORDS: "words"}
    listed = "".join(f"        {json.dumps(k)}: {json.dumps(v)},\n" for k, v in forms.items())
    name = re.sub(r"[^\w\s]", lambda mark: f"&#{ord(mark[0])};", student)  # never Markdown or maths
    about = (
        f"This copy is for **{name}**. Its numbers are yours alone, and you will be "
        "marked on them. "
        "Running an answer cell records the answer in this notebook, without saying whether it is "
        "right. You may change an answer and run its cell again."
    )
    setup = (
        f'from helpers.classroom import Homework\n\nsheet = Homework(\n    "{code}",\n    '
        f"{{\n{listed}    }},\n"
    )
    ending = (
        "## Before you hand in\n\nSave this notebook, and then run the next cell. Hand in the "
        "`.ipynb` file itself, with its outputs: only they are marked."
    )
    cells = [*_opening(week, about, setup), *_problems(sheet, "record", solved=False)]
    cells += [("markdown", ending), ("code", "sheet.ready()")]
    return _notebook(cells, {"version": VERSION, "handout": code, "student": student})


def practice(week: int, sheet: Sheet, about: str, solved: bool) -> bytes:
    """Return a notebook with instant checks. If `solved`, the answers are filled in."""
    lines = "".join(f'    "{line}"\n' for line in textwrap.wrap(Practice.scramble(sheet), 80))
    setup = f"from helpers.classroom import Practice\n\nsheet = Practice(\n{lines[:-1]},\n"
    cells = [*_opening(week, about, setup), *_problems(sheet, "check", solved)]
    return _notebook(cells, {"version": VERSION})


def _opening(week: int, about: str, setup: str) -> list[Cell]:
    return [
        ("markdown", f"# Problem set {week}\n\n{catalogue.theme(week)}\n\n{about}\n\n{RULES}"),
        ("code", IMPORTS),
        ("folded", f"# Run this cell, and leave it as it is\n{setup}    version={VERSION},\n)"),
    ]


def _problems(sheet: Sheet, method: str, solved: bool) -> Iterator[Cell]:
    for number, problem in sheet.items():
        yield (
            "markdown",
            f"## {number} · {problem.title} ({_points(problem.points)})\n\n{problem.text}",
        )
        blanks = "\n".join(
            f"{k} = ...  # {FORMS[part.form]}{', by exact calculation' * part.exact}"
            for k, part in problem.parts.items()
        )
        names = ", ".join(f"{name}={name}" for name in problem.parts)
        # With the numbers in the same cell, running it again never picks up another problem's.
        code = [problem.code, problem.solution if solved else blanks]
        yield "code", "\n\n".join([*filter(None, code), f'sheet.{method}("{number}", {names})'])
        if not (written := problem.written):
            continue
        yield "markdown", f"### In your own words ({_points(written.points)})\n\n{written.question}"
        if method == "record":
            call = f'sheet.record("{written_id(number)}", {WORDS}={WORDS})'
            yield "code", f'{WORDS} = r"""\n...\n"""\n\n{call}'
        elif solved:
            yield "markdown", f"**Notes for marking it.** {written.notes}"
        else:
            yield "markdown", "*Double-click here and write. The solutions say what to look for.*"


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def _notebook(cells: list[Cell], ours: dict[str, Any]) -> bytes:
    def cell(place: int, kind: str, source: str) -> dict[str, Any]:
        made = {"cell_type": kind, "id": f"cell-{place}", "metadata": {}, "source": source}
        if kind == "folded":
            made["metadata"] = {"jupyter": {"source_hidden": True}}
        run: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
        return made if kind == "markdown" else made | run

    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook = {
        "cells": [cell(place, *each) for place, each in enumerate(cells)],
        "metadata": {"bayes_at_bat": ours, "kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"
