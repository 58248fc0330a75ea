"""Sliders with no kernel: each lesson draws its figure at some stops, and a script swaps them."""

import html
import json
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from multiprocessing import get_context
from pathlib import Path

import nbformat

from helpers.base import course
from helpers.datasets import download
from helpers.widgets import Explorer
from tools import refresh

CALL = re.compile(r"^widgets\.(\w+)\(.*\)\Z", re.MULTILINE)  # the last line of a slider's cell
SAVE = "import sys; sys.path.append({!r}); import tools.site.frames as f; f.save({}, {!r})"
# Each slider also stops where it starts. Between them these must allow whatever "Try it" asks.
STOPS: dict[str, list[list[float]]] = {
    "prior_and_data": [[0, 30], [120], [0, 2, 25, 80], [0, 3, 40, 120]],
    "two_players": [[50, 100, 200, 500, 1000], [0.17, 0.23, 0.265], [0.2, 0.23, 0.3]],
    "prior_strength": [[10, 20, 50, 200, 500, 1000], [0, 60, 200, 600], [0.15, 0.3]],
    "season": [[0, 1, 2, 5, 10, 20, 50, 75, 100, 150, 200, 300, 400, 500, 600]],
    "step_size": [[0.001, 0.003, 0.01, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5, 1, 3, 10]],
    "head_to_head": [[1, 2, 3, 5, 10, 20, 50], [1, 2, 4, 5, 10, 20, 50, 100]],
    "outlier": [[40, 55, 60, 65, 68, 70, 72, 74, 80, 90, 100], [1, 2, 10, 30]],
    "prior_lines": [[0.01, 0.03, 0.1, 0.2, 0.3, 0.4, 1, 3, 10], [1, 3, 30, 100]],
    "bayes_factor": [[2, 5, 50, 200, 500, 2000], [50, 70, 95]],
    "bandit": [[0, 10, 25, 50, 100, 200, 300, 750, 1000, 1500, 2000]],
}


def draw_all(folder: Path) -> dict[str, str]:
    """Draw every figure's frames in `folder`, and return the HTML for each figure, by name."""
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(partial(_run, folder), reversed(course.lessons())))
    return {name: (folder / name / "sliders.txt").read_text(encoding="utf-8") for name in STOPS}


def _run(folder: Path, lesson: Path) -> None:
    """Run a lesson as far as its last slider, so that the frames are of the lesson's own data."""
    notebook, last = nbformat.read(lesson, as_version=4), 0
    notebook.cells = [
        cell for cell in notebook.cells if "proof" not in cell.metadata.get("tags", [])
    ]
    for place, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code" and (call := CALL.search(cell.source)):
            drawing = SAVE.format(str(course.ROOT), call[0], str(folder / call[1]))
            cell.source = cell.source[: call.start()] + drawing
            last = place
    if last:
        for name in course.downloads(lesson):
            try:
                download.fetch(name)
            except download.DataUnavailableError as problem:
                raise ValueError(f"The site's sliders must show the real data. {problem}") from None
        notebook.cells = notebook.cells[:last]
        refresh.run(notebook, lesson.parent)


def save(explorer: Explorer, where: str) -> None:
    """Write a picture for every setting of the sliders, and the HTML that shows them."""
    folder, sliders = Path(where), explorer.sliders
    folder.mkdir(parents=True)
    stops = [sorted({*more, s.value}) for s, more in zip(sliders, STOPS[folder.name], strict=True)]
    titles = {}
    for places in product(*map(range, map(len, stops))):
        name = "-".join(map(str, places))
        values = [each[place] for each, place in zip(stops, places, strict=True)]
        (folder / f"{name}.png").write_bytes(explorer.png(*values))
        titles[name] = " ".join(explorer.ax.get_title().split())

    starts = [each.index(slider.value) for slider, each in zip(sliders, stops, strict=True)]
    controls = [
        f'<label>{html.escape(slider.description)} <input type="range" max="{len(each) - 1}" '
        f'value="{start}" autocomplete="off" data-stops="{each}">'
        f"<output>{each[start]:g}</output></label>"
        for slider, each, start in zip(sliders, stops, starts, strict=True)
    ]
    first = "-".join(map(str, starts))
    address, alt = f"../frames/{folder.name}/{first}.png", html.escape(titles[first])
    picture = f'<img src="{address}" alt="{alt}" width="800" height="400">'
    opening = f'<div class="sliders" data-titles="{html.escape(json.dumps(titles))}">'
    (folder / "sliders.txt").write_text(f"{opening}{''.join(controls)}{picture}</div>", "utf-8")
