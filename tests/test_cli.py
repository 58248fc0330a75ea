import pytest

from helpers import cli, course, download


def test_start_lays_out_the_course_and_keeps_a_learners_work(tmp_path, capsys):
    folder = tmp_path / "mon cours d'été"
    assert cli.main(["start", str(folder), "--no-open"]) == 0
    for lesson in course.lessons():
        assert (folder / "notebooks" / lesson.name).read_bytes() == lesson.read_bytes()
        assert (folder / "notebooks" / "student" / lesson.name).is_file()
    (folder / cli.FIRST_LESSON).write_bytes(b"my work")
    (folder / "docs" / "glossary.md").unlink()
    assert cli.main(["start", str(folder), "--no-open"]) == 0
    assert (folder / cli.FIRST_LESSON).read_bytes() == b"my work"
    assert (folder / "docs" / "glossary.md").is_file()
    assert f"Kept your {cli.FIRST_LESSON}" in capsys.readouterr().out


def test_start_in_a_place_that_cannot_be_a_folder(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert cli.main(["start", str(tmp_path / "taken"), "--no-open"]) == 1
    assert "Choose another folder" in capsys.readouterr().err


def test_fetch_says_where_the_file_belongs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv(download.FOLDER_VARIABLE, str(tmp_path))
    assert cli.main(["fetch"]) == 1
    assert str(tmp_path / download.NAME) in capsys.readouterr().err


def test_a_mistyped_option():
    with pytest.raises(SystemExit):
        cli.main(["fetch", "--now"])
