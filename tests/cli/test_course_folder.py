"""A small course of our own goes through several releases."""

import nbformat
import pytest

from helpers.base import course
from helpers.cli.course_folder import RECORD, Report, lay_out

LESSON, NEW, NEWER = (f"notebooks/student/01_a{end}.ipynb" for end in ("", "-new", "-new2"))
PAGE = "docs/page.md"


@pytest.fixture
def release(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "ROOT", tmp_path / "shipped")

    def ship(text):
        for name in (LESSON, PAGE):
            (course.ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        cell = nbformat.v4.new_code_cell(text, id="only")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), course.ROOT / LESSON)
        (course.ROOT / PAGE).write_text(text, encoding="utf-8")

    return ship


@pytest.fixture
def folder(release, tmp_path):
    release("first")
    assert lay_out(tmp_path / "mine") == Report(added=[LESSON, PAGE])
    return tmp_path / "mine"


def edit(path, change=lambda notebook: notebook.cells[0].update(source="my answer")):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def source(path):
    return nbformat.read(path, 4).cells[0].source


def test_untouched_files_follow_every_release(folder, release):
    assert lay_out(folder) == Report()
    for text in ("second", "third"):
        release(text)
        assert lay_out(folder) == Report(updated=[LESSON, PAGE])
        assert source(folder / LESSON) == (folder / PAGE).read_text(encoding="utf-8") == text


def test_opening_and_saving_is_not_work(folder, release):
    edit(folder / LESSON, lambda n: n.metadata.update(language_info={"name": "python"}))
    release("second")
    assert LESSON in lay_out(folder).updated


@pytest.mark.parametrize(
    "work",
    [
        lambda n: n.cells[0].update(source="my answer"),
        lambda n: n.cells[0].update(execution_count=1),
        lambda n: n.cells[0].outputs.append(nbformat.v4.new_output("stream", text="mine")),
        lambda n: n.cells[0].metadata.update(tags=["slide"]),
        lambda n: n.cells.append(nbformat.v4.new_markdown_cell("my note")),
        lambda n: n.metadata.update(title="mine"),
    ],
)
def test_work_is_kept_and_mentioned_only_if_there_is_a_newer_version(folder, release, work):
    mine = edit(folder / LESSON, work)
    assert lay_out(folder, newer=True) == Report()
    release("second")
    assert lay_out(folder) == Report(updated=[PAGE], outdated=[LESSON])
    assert lay_out(folder, newer=True) == Report(beside=[NEW])
    assert lay_out(folder) == Report()
    assert (folder / LESSON).read_bytes() == mine
    assert source(folder / NEW) == "second"


def test_a_newer_copy_is_treated_like_any_other(folder, release):
    edit(folder / LESSON)
    release("second")
    lay_out(folder, newer=True)
    release("third")
    assert NEW in lay_out(folder).updated
    mine = edit(folder / NEW)
    release("fourth")
    assert lay_out(folder, newer=True).beside == [NEWER]
    assert ((folder / NEW).read_bytes(), source(folder / NEWER)) == (mine, "fourth")


@pytest.mark.parametrize("record", [b"", b"[1]", b"{}"])
def test_with_no_record_nothing_is_replaced(folder, release, record):
    (folder / RECORD).write_bytes(record)
    release("second")
    assert lay_out(folder) == Report(outdated=[LESSON, PAGE])


def test_half_of_our_notebook_is_mended_and_half_of_theirs_is_kept(folder):
    path = folder / LESSON
    path.write_bytes(path.read_bytes()[:-40])
    assert lay_out(folder) == Report(updated=[LESSON])
    path.write_bytes(half := edit(path)[:-40])
    assert lay_out(folder) == Report(damaged=[LESSON])
    assert path.read_bytes() == half
