import pytest

from helpers.exercises import STRICT_VARIABLE, check, grade


def test_a_learner_is_never_stopped(monkeypatch, capsys):
    monkeypatch.delenv(STRICT_VARIABLE)
    for answer in (..., 6, 1 / 6):
        check("0.1", answer)
    blank, wrong, right = capsys.readouterr().out.splitlines()
    assert "not attempted yet" in blank
    assert "not right yet. The fraction is upside down" in wrong
    assert "0.1: right" in right


@pytest.mark.parametrize("answer", [..., 6])
def test_a_worked_solution_that_fails_stops_the_run(answer):
    with pytest.raises(AssertionError, match="failed its check"):
        check("0.1", answer)


def test_functions_that_are_unfinished_or_broken():
    assert grade("2.2", lambda draws, level: ...).status == "blank"
    assert grade("2.2", lambda draws, level: draws * ...).status == "blank"
    assert "return statement" in grade("2.2", lambda draws, level: None).message
    assert "ZeroDivisionError" in grade("2.2", lambda draws, level: 1 / 0).message
    assert "no brackets" in grade("2.2", (0.1, 0.9)).message


def test_a_learners_text_is_not_html():
    def broken(draws, level):
        raise ValueError("<b>")

    assert "&lt;b&gt;" in grade("2.2", broken)._repr_html_()


@pytest.mark.parametrize("name", ["2.9", "99.1", "two", ""])
def test_an_unknown_exercise(name):
    with pytest.raises(ValueError, match="no exercise"):
        check(name, 1)
