"""What people hold from release 1.0.0 must go on working.

release-1.0.0.zip is frozen. It has a course folder as that release laid it out (less most of the
worked lessons, which are large), and that release's solution to each exercise.
"""

import importlib
import json
import zipfile
from pathlib import Path

import nbformat
import pytest

from helpers import cli
from helpers.base import course
from helpers.exercises import STRICT_VARIABLE
from tools import refresh

RELEASE = zipfile.ZipFile(Path(__file__).with_name("release-1.0.0.zip"))
SOLUTIONS = json.loads(RELEASE.read("solutions.json"))
NAMES = {
    "": "Beta Ranking analyse avg datasets fit_prior forecast prob_better rank read_batting "
    "read_matches rejection_sample span",
    ".backtest": "TEST_YEARS TRAINING_YEARS cases learn marcel",
    ".confirm": "close converged faults that",
    ".datasets": "DataUnavailableError atp_2011 batting_seasons efron_morris practice_season "
    "practice_skills robinson_careers sample_file spring_training",
    ".exercises": "Verdict check grade",
    ".forecasting": "Constants LEARNED beliefs forecast predictive_interval",
    ".history": "CLUES history past",
    ".leagues": "League analyse",
    ".notices": "tennis_season",
    ".plots": "BLUE GREEN GREY ORANGE RED average_axis beliefs calibration intervals league_check "
    "ranking use_style",
    ".ranking": "ConvergenceError Ranking UnlinkedPlayersWarning rank",
    ".readers": "read_batting read_matches",
    ".scoring": "calibration cross_validate log_loss",
    ".widgets": "head_to_head prior_and_data prior_strength season step_size two_players",
}


@pytest.fixture
def folder(tmp_path):
    RELEASE.extractall(tmp_path)
    return tmp_path / "course"


@pytest.mark.parametrize("module", NAMES)
def test_public_names(module):
    found = vars(importlib.import_module(f"helpers{module}"))
    assert [name for name in NAMES[module].split() if name not in found] == []


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_released_student_copy_runs_blank_and_answered(name, folder, monkeypatch):
    monkeypatch.delenv(STRICT_VARIABLE)
    path = folder / "notebooks" / "student" / name
    notebook = nbformat.read(path, as_version=4)
    for place, cell in reversed(list(enumerate(notebook.cells))):
        if cell.id in SOLUTIONS[name]:  # after the blank and its check, add the answer and a check
            again = SOLUTIONS[name][cell.id], notebook.cells[place + 1].source
            notebook.cells[place + 2 : place + 2] = map(nbformat.v4.new_code_cell, again)
    refresh.run(notebook, path.parent)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = [output.data["text/plain"] for output in outputs if "data" in output]
    verdicts = [text for text in shown if text[1:].startswith(" Exercise")]
    assert [text[0] for text in verdicts] == ["○", "✓"] * len(SOLUTIONS[name]), verdicts


def test_a_released_folder_upgrades_with_every_answer_kept(folder, capsys):
    mine = {}
    for name in list(SOLUTIONS)[::2]:
        path = folder / "notebooks" / "student" / name
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            cell.source = SOLUTIONS[name].get(cell.id, cell.source)
        nbformat.write(notebook, path)
        mine[path] = path.read_bytes()

    assert cli.main(["start", str(folder), "--no-open"]) == 0
    said = capsys.readouterr().out.partition("Begin with")[0]
    assert "notebooks/student/02_uniform_prior.ipynb" in said
    assert (
        cli.main(["start", str(folder), "--no-open", *[w for w in said.split() if "--" in w]]) == 0
    )
    for name in course.files():
        path, latest = folder / name, course.ROOT / name
        if path in mine:
            assert path.read_bytes() == mine[path]
            if name not in said:
                continue
            path = path.with_stem(f"{path.stem}-new")
        if path.suffix == ".ipynb":
            assert nbformat.read(path, 4).cells == nbformat.read(latest, 4).cells
        else:
            assert path.read_bytes() == latest.read_bytes()
