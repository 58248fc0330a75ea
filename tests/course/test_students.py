import ast

import nbformat
import pytest

from helpers import course, download
from helpers.exercises import STRICT_VARIABLE
from tools import refresh, students

each_lesson = pytest.mark.parametrize("lesson", course.lessons(), ids=lambda path: path.stem)


def shown(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return [output.data["text/plain"] for output in outputs if "data" in output]


@each_lesson
def test_student_copies_are_up_to_date(lesson):
    saved = (students.FOLDER / lesson.name).read_text(encoding="utf-8")
    assert saved == students.student_copy(lesson), "run: python -m tools.students"


@each_lesson
def test_student_copies_leak_no_solution(lesson):
    copy = nbformat.read(students.FOLDER / lesson.name, as_version=4)
    assert not any(cell.get("outputs") or cell.metadata for cell in copy.cells)
    everything = " ".join(" ".join(cell.source for cell in copy.cells).split())
    for cell in nbformat.read(lesson, as_version=4).cells:
        if "solution" not in cell.metadata.get("tags", []):
            continue
        assert " ".join(cell.source.split()[2:]) not in everything
        for statement in ast.parse(cell.metadata.starter).body:
            if isinstance(statement, ast.Assign | ast.FunctionDef):
                assert ast.unparse(statement).endswith("...")


@each_lesson
def test_student_copies_run_untouched(lesson, monkeypatch):
    monkeypatch.delenv(STRICT_VARIABLE)
    verdicts = [
        text for text in shown(refresh.execute(students.FOLDER / lesson.name)) if "Exercise" in text
    ]
    assert len(verdicts) == lesson.read_text(encoding="utf-8").count("### Exercise")
    assert all("not attempted yet" in verdict for verdict in verdicts)


@pytest.mark.parametrize(
    "lesson", [*filter(course.needs_tennis, course.lessons())], ids=lambda p: p.stem
)
def test_tennis_lessons_pass_their_checks_on_the_practice_season(lesson, tmp_path, monkeypatch):
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    assert "NOT THE REAL 2011 SEASON" in shown(refresh.execute(lesson))[0]


def test_regenerating_keeps_a_learners_work(tmp_path):
    assert students.write_all(tmp_path) == []
    typed, ran, broken, old = (tmp_path / path.name for path in course.lessons()[:4])
    for path in (typed, ran, old):
        notebook = nbformat.read(path, as_version=4)
        if path == ran:
            notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="mine")]
        else:
            notebook.cells[1].source += "\n# changed"
        if path == old:  # as an earlier edition of the lesson would have left it
            notebook.metadata[students.MARK] = students.fingerprint(notebook)
        nbformat.write(notebook, path)
    broken.write_text("{", encoding="utf-8")
    before = [path.read_bytes() for path in (typed, ran, broken)]
    assert students.write_all(tmp_path) == [typed, ran, broken]
    assert [path.read_bytes() for path in (typed, ran, broken)] == before
    assert "# changed" not in old.read_text(encoding="utf-8")
