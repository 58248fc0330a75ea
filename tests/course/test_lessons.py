"""The shape of the worked lessons."""

import importlib
import re

import nbformat
import pytest

from helpers.base import course
from tools import solutions


@pytest.fixture(params=course.lessons(), ids=lambda path: path.stem)
def lesson(request):
    notebook = nbformat.read(request.param, as_version=4)
    notebook.number = int(request.param.name[:2])
    notebook.text = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    notebook.code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return notebook


def tags(cell):
    return cell.metadata.get("tags", [])


def test_the_course_is_complete():
    assert [int(path.name[:2]) for path in course.lessons()] == list(range(14))


def test_a_lesson_has_its_parts(lesson):
    assert re.match(r"# \d\d · .*\n\n\*\*.*\?\*\*", lesson.text)
    assert re.search(r"\*About \d+ minutes\.\* You will.*\n\n- ", lesson.text)
    assert "## Summary" in lesson.text
    assert lesson.number == 0 or re.search(r"misreading\n\n.*\n\n<details>", lesson.text)


def test_each_exercise_has_a_hint_a_folded_solution_and_a_check(lesson):
    rubrics = vars(importlib.import_module(f"helpers.exercises.rubrics.lesson{lesson.number:02}"))
    names = [f"{lesson.number}.{name[9:]}" for name in rubrics if name.startswith("exercise_")]
    assert len(names) >= (3 if lesson.number else 1)
    assert re.findall(r"### Exercise (\S+)", lesson.text) == names
    places = [i for i, cell in enumerate(lesson.cells) if "solution" in tags(cell)]
    for name, place in zip(names, places, strict=True):
        question, solution, check = lesson.cells[place - 1 : place + 2]
        assert "<summary>Hint</summary>" in question.source.split(f"### Exercise {name}")[-1]
        assert solution.metadata.jupyter.source_hidden
        assert solution.source.startswith(solutions.HEADING)
        assert check.source.startswith(f'check("{name}"')
        assert check.outputs[0].data["text/plain"].startswith(f"✓ Exercise {name}: right.")


def test_nothing_is_hidden_from_nbval_in_other_ways(lesson):
    assert [cell.execution_count for cell in lesson.code] == list(range(1, len(lesson.code) + 1))
    source = "\n".join(cell.source for cell in lesson.code)
    assert "NBVAL_" not in source
    assert "filterwarnings" not in source
    for cell in lesson.code:
        assert set(tags(cell)) <= {"solution", "proof", "nbval-ignore-output", "slider-input"}


def test_outputs_are_clean(lesson):
    for output in (output for cell in lesson.code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        if "image/png" not in output.get("data", {}):
            assert not re.search(r" at 0x|<Axes|np\.float|it/s", str(output))


def test_every_figure_has_alt_text(lesson):
    figures = [(c, o) for c in lesson.code for o in c.outputs if "image/png" in o.get("data", {})]
    assert figures
    for cell, output in figures:
        assert len(cell.metadata.alt.split()) >= 12
        assert output.metadata["image/png"]["alt"] == cell.metadata.alt


def test_a_lesson_links_to_its_neighbours(lesson):
    for other in course.lessons():
        if abs(int(other.name[:2]) - lesson.number) == 1:
            assert f"]({other.name})" in lesson.cells[-1].source
