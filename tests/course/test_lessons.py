"""The shape of the worked lessons."""

import ast
import importlib
import inspect
import re
from itertools import pairwise

import nbformat
import pytest

from helpers.base import course
from helpers.classroom import catalogue
from helpers.exercises.grading import rubric_for
from tools import solutions


@pytest.fixture(params=course.lessons(), ids=lambda path: path.stem)
def lesson(request):
    return read(request.param)


@pytest.fixture(params=course.notebooks(), ids=lambda path: path.stem)
def notebook(request):
    return read(request.param)


def read(path):
    notebook = nbformat.read(path, as_version=4)
    notebook.number = "P" if path.stem == "primer" else int(path.name[:2])
    notebook.text = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
    notebook.code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return notebook


def tags(cell):
    return cell.metadata.get("tags", [])


def test_the_course_is_complete():
    assert [int(path.name[:2]) for path in course.lessons()] == list(range(23))


def test_a_lesson_has_its_parts(lesson):
    assert re.match(r"# \d\d · .*\n\n\*\*.*\?\*\*", lesson.text)
    assert re.search(r"\*About \d+ minutes\.\* You will.*\n\n- ", lesson.text)
    assert "## Summary" in lesson.text
    assert lesson.number == 0 or re.search(r"misreading\n\n.*\n\n<details>", lesson.text)


def test_the_teaching_guide_gives_a_lessons_own_minutes(lesson):
    minutes = re.search(r"\*About (\d+) minutes", lesson.text)[1]
    guide = (course.ROOT / "docs" / "teaching.md").read_text("utf-8")
    table = guide.partition("## Lesson by lesson")[2]
    assert re.search(rf"(?m)^\| \[{lesson.number:02}\]\S* \| (\d+) ", table)[1] == minutes


@pytest.mark.parametrize("week", catalogue.WEEKS)
def test_the_last_lesson_before_a_problem_set_points_to_it(week):
    last = course.lessons()[int(re.findall(r"\d\d", catalogue.theme(week))[-1])]
    assert f"[problem set {week}]" in read(last).text
    page = (course.ROOT / "docs" / "homework.md").read_text("utf-8")
    assert re.search(rf"(?m)^\| {week} \|.*/{last.name}\) \|$", page)


def test_each_exercise_has_a_hint_an_explained_solution_and_a_check(notebook):
    module = "primer" if notebook.number == "P" else f"lesson{notebook.number:02}"
    rubrics = vars(importlib.import_module(f"helpers.exercises.rubrics.{module}"))
    numbers = re.findall(r"exercise_(\d+)\b", " ".join(rubrics))
    names = [f"{notebook.number}.{number}" for number in numbers]
    assert len(names) >= {0: 1, 1: 3}.get(notebook.number, 4)
    assert sorted(re.findall(r"### Exercise (\S+)", notebook.text)) == names
    places = [i for i, cell in enumerate(notebook.cells) if "solution" in tags(cell)]
    for number, name, place in zip(numbers, names, places, strict=True):
        question, solution, check = notebook.cells[place - 1 : place + 2]
        assert "<summary>Hint</summary>" in question.source.split(f"### Exercise {name}")[-1]
        assert solution.metadata.jupyter.source_hidden
        assert len(solutions.explanation(solution.source).split()) >= 12
        assert re.match(rf'check\(\s*"{name}"', check.source)
        assert ("edition=2" in check.source) == (f"exercise_{number}_edition_2" in rubrics)
        assert check.outputs[-1].data["text/plain"].startswith(f"✓ Exercise {name}: right.")
        for cell in (solution, check):
            assert not cell.outputs or cell.metadata.jupyter.outputs_hidden


def test_a_lesson_has_a_task_of_several_parts(lesson):
    if lesson.number >= 2:
        sources = [cell.source for cell in lesson.cells]
        task = sources[sources.index("## On your own") :]
        solution = next(source for source in task if source.startswith(solutions.HEADING))
        assert solutions.starter(solution).count("...") >= 2


def test_a_check_calls_each_part_what_the_learner_does(notebook):
    for cell in notebook.code:
        if cell.source.startswith("check("):
            call = ast.parse(cell.source).body[0].value
            rubric = rubric_for(call.args[0].value, 1 + len(call.keywords))
            if inspect.isgeneratorfunction(rubric):
                assert [name.id for name in call.args[1:]] == [
                    *inspect.signature(rubric).parameters
                ]


def test_a_lesson_has_two_questions_for_a_show_of_hands(lesson):
    questions = [
        cell.source for cell in lesson.cells if cell.source.startswith("### Show of hands")
    ]
    assert len(questions) == 2
    for asked, _, answered in (text.partition("<details>") for text in questions):
        options = re.findall(r"^- \*\*(\w)\.\*\* ", asked, re.MULTILINE)
        reasons = re.findall(r"^- \*\*(\w)(: no| is right)\.\*\* .{20}", answered, re.MULTILINE)
        assert options == [letter for letter, _ in reasons] == ["A", "B", "C"]
        assert [verdict for _, verdict in reasons].count(" is right") == 1


def test_a_worked_copy_says_what_it_is(notebook):
    assert "This is the **worked copy**" in notebook.cells[0].source[:300]


def test_part_two_checks_its_priors_and_its_fits(lesson):
    if lesson.number >= 14:
        taught = " ".join(cell.source for cell in lesson.code if "solution" not in tags(cell))
        assert "pm.sample_prior_predictive(" in taught
        assert "pm.sample_posterior_predictive(" in taught
        assert "**Guess first:**" in lesson.cells[0].source
        assert any("pm.Model(" in c.source for c in lesson.code if "solution" in tags(c))


def test_each_model_is_stated_in_symbols_first(lesson):
    stated = False
    for cell in lesson.cells:
        stated = r"\sim" in cell.source or (stated and not cell.source.startswith("## "))
        if cell.cell_type == "code" and "solution" not in tags(cell):
            assert stated or "pm.Model(" not in cell.source, cell.source


def test_running_a_cell_does_not_scroll_its_picture_away(notebook):
    """Shift + Enter scrolls to the next cell, so that must be short. Headings start a cell."""
    for cell, following in pairwise(notebook.cells):
        if following.cell_type == "markdown":
            assert "\n#" not in following.source
            if "alt" in cell.metadata:
                assert len(re.sub(r"<!--.*?-->|\]\(.*?\)", "", following.source)) < 650


def test_nothing_is_hidden_from_nbval_in_other_ways(notebook):
    assert [cell.execution_count for cell in notebook.code] == list(
        range(1, len(notebook.code) + 1)
    )
    source = "\n".join(cell.source for cell in notebook.code)
    assert "NBVAL_" not in source
    assert "filterwarnings" not in source
    for cell in notebook.code:
        assert set(tags(cell)) <= {"solution", "proof", "nbval-ignore-output", "slider-input"}


def test_outputs_are_clean(notebook):
    for output in (output for cell in notebook.code for output in cell.outputs):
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
