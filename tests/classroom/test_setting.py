"""`practise` and `assign`, and their notebooks in a real kernel."""

import re
import zipfile
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from helpers.base import course
from helpers.classroom import Homework
from tools import refresh

EXAMPLE = re.search(
    r"```python\n(.*?)```", (course.ROOT / "docs/homework.md").read_text("utf-8"), re.S
)[1]


def run(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    refresh.run(notebook, path.parent)
    nbformat.write(notebook, path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return [output.data["text/plain"] for output in outputs if "data" in output]


def test_a_practice_sheet_and_its_solutions(command, tmp_path):
    said = command("practise", 3, "--out", tmp_path)
    [sheet] = tmp_path.iterdir()
    assert [text[:13] for text in run(sheet)] == [f"○ Problem 3.{k}" for k in range(1, 7)]
    mine = sheet.read_bytes()
    command(*said.partition("run: bayes-at-bat ")[2].split())
    assert sheet.read_bytes() == mine
    assert [text[0] for text in run(sheet.with_stem(f"{sheet.stem}-solutions"))] == ["✓"] * 6
    command("practise", 3, "--out", tmp_path)
    assert len(list(tmp_path.iterdir())) == 3
    command("practise", 13, fails="They run from 1 to 12")


def test_the_example_in_the_docs_from_setting_to_marking(assigned, tmp_path):
    (tmp_path / "ours.py").write_text(EXAMPLE, encoding="utf-8")
    week = assigned("--problems", tmp_path / "ours.py", week=3)
    (tmp_path / "ours.py").unlink()
    sheet, notebook = week.of["Ann"].sheet, nbformat.read(week.handout("Ann"), as_version=4)
    assert list(sheet) == [f"3.{k}" for k in range(2, 8)]
    for cell in notebook.cells:
        if found := re.search(r'record\("(3\.\d)"', cell.source):
            cell.source = cell.source.replace(
                "sheet.record", f"{sheet[found[1]].solution}\nsheet.record"
            )
        cell.source = cell.source.replace('"""\n...', '"""\nA $\\beta$ "prior".')
    nbformat.write(notebook, path := week.inbox / "renamed.ipynb")
    assert run(path)[-1].startswith("Not saved.")
    row = week.grade()["Ann"]
    assert (row["3.6"], row["3.7"], row["total"], row["out of"]) == ("6", "3", "17", "23")
    assert "A $\\beta$ &quot;prior&quot;." in week.page("written")
    (tmp_path / "points.py").write_text('POINTS = {"3.7": 10}', encoding="utf-8")
    assert week.grade("--problems", tmp_path / "points.py")["Ann"]["total"] == "24"
    assert week.grade()["Ann"]["total"] == "24"
    assert "Changed after" not in week.said
    path.write_text(path.read_text("utf-8").replace("= belief.mean,", "= 1,"), "utf-8")
    assert (
        "Changed after it was last run, so the earlier answer counts: 3.7"
        in week.grade()["Ann"]["notes"]
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("given.days - given.late", "given.days - given.lat", "Line 8 stopped with AttributeError"),
        ("def campus_bus(rng):", "def campus_bus(rng)", "SyntaxError"),
        ("{late} of", "{lat} of", "KeyError: 'lat'"),
        ("given.late / given.days}", "right.mean()}", "leads too near"),
        ('"3.1": 0', '"3.9": 1', "this set has 3.1"),
        ('"3.1": 0', "3.1: 0", "should be like"),
        ("{3: [campus_bus]}", "{3: campus_bus}", "to lists"),
    ],
)
def test_a_fault_in_an_instructors_file(old, new, message, command, tmp_path):
    (tmp_path / "ours.py").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    (tmp_path / "class.csv").write_text("Name\nAl", encoding="utf-8")
    options = "--roster", tmp_path / "class.csv", "--problems", tmp_path / "ours.py"
    command("assign", 3, *options, "--out", tmp_path / "out", fails=message)
    assert not (tmp_path / "out").exists()


def test_assigning_again_adds_students_and_replaces_nothing(assigned, command, tmp_path):
    first = assigned()
    first.handout("Ann").write_text("my notes", encoding="utf-8")
    first.handout("Bo").unlink()
    second = assigned(roster="Name,ID\nNew Comer,9000\nAnn Lee-Smith,417\n")
    assert {name: second.of[name].sheet for name in first.of} == {
        k: v.sheet for k, v in first.of.items()
    }
    assert second.handout("Ann").read_text(encoding="utf-8") == "my notes"
    assert len(list((second.folder / "handouts").iterdir())) == 5
    options = "--roster", tmp_path / "class.csv", "--out", second.folder
    (tmp_path / "class.csv").write_text("Name,ID\nAl Abbot,417", encoding="utf-8")
    command("assign", 2, *options, fails="now has the ID that Ann Lee-Smith had")
    command("assign", 1, *options, fails="holds set 2")
    (second.folder / "key.json").unlink()
    command("assign", 2, *options, fails="handouts but no key")


def shown(call, *arguments, **answers):
    with patch("IPython.display.display") as display:
        call(*arguments, **answers)
    return re.sub("<.*?>", "", display.call_args.args[0]._repr_html_())


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"p": 0.25, "ends": [1, 2]}, ": recorded. p is 0.25. ends is 1 to 2."),
        ({"p": ..., "ends": (1, 2)}, "partly recorded. ends is 1 to 2. p is still blank."),
        ({"p": 25, "ends": (2, 1)}, "from 0 to 1, and this is 25. ends is not recorded. Put the"),
        ({"p": float("nan"), "ends": "wide"}, "NaN"),
    ],
)
def test_a_handout_speaks_only_of_form(answers, message):
    sheet = Homework("set1-0123456789", {"1.1": {"p": "probability", "ends": "interval"}}, 1)
    assert message in shown(sheet.record, "1.1", **answers)
    with pytest.raises(ValueError, match="It needs"):
        sheet.record("1.1", p=1)


def test_ready_reads_the_saved_file(assigned, monkeypatch):
    week, names = assigned(), {}
    monkeypatch.chdir(week.inbox)
    exec(nbformat.read(week.handout("Ann"), 4).cells[2].source, names)
    ready = names["sheet"].ready
    week.hand_in("mine.ipynb", week.work("Ann", {"2.2": {"fresh": ...}}))
    assert "Still to record: 2.2." in shown(ready)
    week.hand_in("mine.ipynb", week.work("Ann"))
    week.hand_in("other.ipynb", week.handout("Bo").read_bytes())
    assert "recorded and saved. Hand in mine.ipynb" in shown(ready)
    shown(names["sheet"].record, "2.2", fresh=0.5)
    assert "Your latest answers to 2.2 are not in mine.ipynb" in shown(ready)


def test_version_1_is_still_marked_and_still_runs(command, tmp_path):
    zipfile.ZipFile(Path(__file__).with_name("version-1.zip")).extractall(tmp_path)
    book = tmp_path / "week" / "marks" / "gradebook.csv"
    before = book.read_bytes()
    command("grade", tmp_path / "week", tmp_path / "in")
    assert book.read_bytes() == before
    book.unlink()
    command("grade", tmp_path / "week", tmp_path / "in")
    assert "Ann Lee,00417,1,2,2,2,2,4,,13,17,marked" in book.read_text(encoding="utf-8")
    assert [text[0] for text in run(tmp_path / "practice.ipynb")] == ["✓"] * 6
    assert run(tmp_path / "week/handouts/ann-lee-set2.ipynb")[-1].startswith("Not ready.")
