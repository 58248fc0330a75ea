import errno
import os
from pathlib import Path

import pytest

from helpers import cli
from helpers.base import course
from helpers.cli import lab
from helpers.datasets import download


@pytest.fixture
def served(tmp_path, monkeypatch):
    """Work in an empty folder, and record what would be sent to JupyterLab."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(lab, "serve", lambda folder, options: calls.append((folder.name, options)))
    return calls


def test_start_lays_out_the_course(tmp_path, capsys):
    folder = tmp_path / "mon cours d'été"
    assert cli.main(["start", str(folder), "--no-open"]) == 0
    for name in course.files():
        assert (folder / name).read_bytes() == (course.ROOT / name).read_bytes()
    assert (folder / lab.FIRST_LESSON).is_file()
    assert f"({len(course.files())} files added, 0 updated)" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("mine", []),
        ("--port 9000 mine", ["--port=9000"]),
        ("mine --port 9000", ["--port=9000"]),
        ("--port=9000 --no-browser mine", ["--port=9000", "--no-browser"]),
        ("--browser firefox --newer mine -y", ["--browser=firefox", "-y"]),
        ("--ServerApp.port 9000 mine", ["--ServerApp.port=9000"]),
    ],
)
def test_options_go_to_jupyterlab_wherever_they_stand(served, words, options):
    assert cli.main(["start", *words.split()]) == 0
    assert served == [("mine", options)]
    assert [path.name for path in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fetch --now", "unrecognized arguments: --now"),
        ("start --prot 9000 mine", "unrecognized arguments: --prot"),
        ("start --port 9000", "required: folder"),
        ("start my course", "unrecognized arguments: course"),
        ("start mine --no-open --port 9000", "no JupyterLab to take --port=9000"),
    ],
)
def test_a_mistyped_command_does_nothing(served, words, complaint, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(words.split())
    assert stop.value.code == 2
    assert complaint in capsys.readouterr().err
    assert served == list(Path().iterdir()) == []


def test_start_in_a_place_that_cannot_be_a_folder(served, capsys):
    Path("taken").touch()
    assert cli.main(["start", "taken"]) == 1
    assert "Choose another folder" in capsys.readouterr().err
    assert served == []


def test_a_full_disk_leaves_no_half_file(served, monkeypatch, capsys):
    room = [os.fsync] * 3

    def fsync(file):
        if not room:
            raise OSError(errno.ENOSPC, "No space left on device")
        room.pop()(file)

    monkeypatch.setattr(os, "fsync", fsync)
    assert cli.main(["start", "mine"]) == 1
    assert f"{Path('mine').resolve()} (No space left on device)" in capsys.readouterr().err
    written = sorted(path for path in Path("mine").rglob("*") if path.is_file())
    assert [p.read_bytes() for p in written] == [p.read_bytes() for p in course.lessons()[:3]]


def test_fetch_says_where_the_file_belongs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    assert cli.main(["fetch"]) == 1
    assert str(tmp_path / download.TENNIS) in capsys.readouterr().err
