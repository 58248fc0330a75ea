"""`analyse` chooses between fixed and changing skills."""

import openpyxl
import pandas as pd
import pytest

from benchmarks.sports import Sport, play
from helpers import Form, Ranking, analyse
from helpers.datasets import download


def results(drift, seed=1):
    return play(Sport(years=4, drift=drift), seed)[["winner", "loser", "date"]]


def test_changing_skills_are_tracked_through_the_whole_workflow(tmp_path, capsys):
    league = analyse(results(drift=1))
    assert isinstance(league.ranking, Form)
    league.plot()
    league.head_to_head()
    league.check()
    printed = capsys.readouterr().out
    assert "- Chose skills that change over time, since they forecast the last 510" in printed
    assert " today with probability" in printed
    assert "The ranking beats chance." in printed
    saved = pd.read_csv(league.save(tmp_path / "t.csv"))
    assert list(saved)[:9] == ["player", *analyse(results(0)).table]
    assert set(saved.last_played) == {"2003-12-20"}
    assert (
        "2003-12-20"
        in list(openpyxl.load_workbook(league.save(tmp_path / "t.xlsx")).active.values)[1]
    )


@pytest.mark.parametrize("seed", range(5))
def test_steady_skills_are_not(seed):
    league = analyse(results(0, seed))
    assert isinstance(league.ranking, Ranking)
    assert "did not forecast the last 510 matches clearly better" in league.reason


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda m: m.drop(columns="date"), "no dates"),
        (lambda m: m.assign(date=m.date[0]), "the same date"),
        (lambda m: m.head(100), "takes 150 matches"),
        (lambda m: m.assign(date=m.date[200:]), "200 matches have no date"),
        (lambda m: m.assign(date=m.date.mask(m.index == 5, pd.Timestamp("2100"))), "mistyped"),
    ],
)
def test_dates_that_cannot_be_used_leave_skills_fixed_and_say_why(spoil, reason, capsys):
    assert isinstance(analyse(spoil(results(1))).ranking, Ranking)
    assert reason in capsys.readouterr().out


def test_a_few_missing_dates_are_left_out_aloud():
    matches = results(1)
    league = analyse(matches.assign(date=matches.date[2:]))
    assert league.reason.endswith("Left out 2 matches with no date.")
    assert league.table.wins.sum() == len(matches) - 2


def test_the_choice_can_be_made_by_hand(capsys):
    assert isinstance(analyse(results(1), changing=False).ranking, Ranking)
    assert isinstance(analyse(results(1), prior_sd=1).ranking, Ranking)
    analyse(results(0), changing=True).check()
    assert "Chose skills that change over time, as you asked" in capsys.readouterr().out
    with pytest.raises(ValueError, match="prior_sd is for fixed skills"):
        analyse(results(0), changing=True, prior_sd=1)
    with pytest.raises(ValueError, match="need a column named date"):
        analyse(results(0).drop(columns="date"), changing=True)


@pytest.mark.usefixtures("internationals")
def test_countries_that_are_gone_have_no_rank():
    table = analyse(download.folder() / download.FOOTBALL).table
    assert table.loc[["Czechoslovakia", "Yugoslavia"], "rank"].isna().all()
    assert set(table.index[:2]) == {"Spain", "Argentina"}
