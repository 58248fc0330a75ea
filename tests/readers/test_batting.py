import pandas as pd
import pytest

from helpers import read_batting


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("NAME,at bats,HITS / Ann*,10,3 / Bo#,4,1", {"Ann": (3, 10), "Bo": (1, 4)}),
        ("First,Last,AB,H / Ann,Lee,10,3 / Ann,Ray,4,1", {"Ann Lee": (3, 10), "Ann Ray": (1, 4)}),
        ("playerID,yearID,AB,H / ann01,2001,10,3 / ann01,2002,4,1", {"ann01": (4, 14)}),
        ("Player,AB,H / Ann Lee,10,3 / ann  lee ,4,1 / Ann Lee,1,0", {"Ann Lee": (4, 15)}),
        (
            "Player,AB,H / None,10,3 / Player,AB,H / 7,4,1 / 007,0,",
            {"None": (3, 10), "7": (1, 4), "007": (0, 0)},
        ),
        # Totals, with a label or without.
        ("Player,AB,H / Ann,10,3 / Team Totals,10,3 / Rank in 15 NL teams,2,9", {"Ann": (3, 10)}),
        ("Player,AB,H / Ann,10,3 / Bo,4,1 / ,14,4", {"Ann": (3, 10), "Bo": (1, 4)}),
        ("Rk,Player,AB,H / 1,Ann,10,3 / Total,,99,3", {"Ann": (3, 10)}),
        ("Player,AB,H / Ann,20,8 / Totals,20,8 / Opponents,60,15", {"Ann": (8, 20)}),
        (
            "Name,AB,H / A,9,3 / B,9,2 / C,9,1 / Tigers,27,6",
            {"A": (3, 9), "B": (2, 9), "C": (1, 9)},
        ),
        ("Season,Level,AB,H / 2021,MLB,500,150 / 2021,AAA,100,40", {"league": (150, 500)}),
        # Traded players.
        ("Player,Tm,AB,H / Ann,TOT,10,3 / Ann,A,6,2 / Ann,B,4,1", {"Ann": (3, 10)}),
        ("Player,Team,AB,H / Ann,A,6,2 / Ann,B,4,1 / Ann,2TM,10,3", {"Ann": (3, 10)}),
        (
            "Player,Tm,AB,H / Ann,TOT,12,4 / Ann,TOT,10,3 / Ann,A,6,2 / Ann,B,4,1 / Ann,C,2,1",
            {"Ann": (4, 12)},
        ),
        ("Player,Tm,AB,H / Ann,A,6,2 / Ann,B,4,1 / Bo,TOT,5,1", {"Ann": (3, 10), "Bo": (1, 5)}),
        ("Player,Date,Tm,AB,H / Ann,1 May,TOT,4,2 / Ann,2 May,TOT,3,1", {"Ann": (3, 7)}),
        # One player's seasons or games.
        (
            "Year,Tm,AB,H / 2001,A,5,1 / 2002,TOT,10,3 / 2002,A,6,2 / 2002,B,4,1 / 2 Yrs,,15,4 / "
            "162 Game Avg.,,600,160 / A (2 yrs),,11,3",
            {"league": (4, 15)},
        ),
        (
            "Date,Opp,AB,H / 1 May,X,4,2 / May,Opp,AB,H / 2 "
            "May,Y,Inactive,Inactive / 3 May,Y,3,1 / ,,7,3",
            {"league": (3, 7)},
        ),
        # Namesakes.
        ("Name,Surname,AB,H / Ann,Lee,4,1 / Ann,Ray,5,2", {"Ann Lee": (1, 4), "Ann Ray": (2, 5)}),
        ("Number,Name,AB,H / 3,Al,4,1 / 14,Al,5,2", {"Al (3)": (1, 4), "Al (14)": (2, 5)}),
        (
            "Name,AB,H,Name-additional / Al,10,3,al01 / Al,4,1,al02",
            {"Al (al01)": (3, 10), "Al (al02)": (1, 4)},
        ),
        ("Name,AB,H / Al*\\al01,10,3 / Al\\al02,4,1", {"Al (al01)": (3, 10), "Al (al02)": (1, 4)}),
        (
            "Name,Age,AB,H / Al,32,10,3 / Al,26,4,1",
            {"Al (aged 32)": (3, 10), "Al (aged 26)": (1, 4)},
        ),
        ("Name,Year,Age,AB,H / Al,2001,22,10,3 / Al,2005,26,4,1", {"Al": (4, 14)}),
        ("ID,Name,AB,H / 1,Al,4,3 / 2,Bo,4,1 / 3,Al,4,1", {"Al": (4, 8), "Bo": (1, 4)}),
        ("No.,Name,AB,H / 1,Al,4,3 / 2,Al,4,1", {"Al": (4, 8)}),
        ("playerID,Name,AB,H / 1,Al,4,3 / 1,Bo,4,1", {"Al": (3, 4), "Bo": (1, 4)}),
        (
            "Name,AB,H / Reds,7,3 / A,4,1 / B,3,2 / Blues,6,1 / C,5,1 / D,1,0",
            {"A": (1, 4), "B": (2, 3), "C": (1, 5), "D": (0, 1)},
        ),
        ("Name,AB,H / Al,4,1 / Bo,4,1 / Cy,8,2", {"Al": (1, 4), "Bo": (1, 4), "Cy": (2, 8)}),
        (
            "Name,Year,AB,H / Al,2001,4,1 / Al,Career,4,1 / Bo,Career,9,2",
            {"Al": (1, 4), "Bo": (2, 9)},
        ),
        ("Name,AB,H / Total Eclipse,4,1 / ?,3,1", {"Total Eclipse": (1, 4)}),
        ("ID,Name,AB,H / 101,Al,4,2 / 104,Al,5,1 / 102,Bo,3,1", {"Al": (3, 9), "Bo": (1, 3)}),
        (
            "First,Last,Suffix,AB,H / Al,Lee,Sr,4,1 / Al,Lee,Jr,3,1",
            {"Al Lee Sr": (1, 4), "Al Lee Jr": (1, 3)},
        ),
        ("Name,DOB,AB,H / Al,1990,4,1 / Al,2001,3,1", {"Al (1990)": (1, 4), "Al (2001)": (1, 3)}),
        (
            "Name,When,AB,H / A,x,10,3 / A,y,30,9 / A,z,40,12 / B,x,9,1 / B,y,21,2 / B,z,30,3",
            {"A": (12, 40), "B": (3, 30)},
        ),
        ("Name,Year,AB,H / A,1,10,3 / A,2,30,7 / A,3,40,10", {"A": (20, 80)}),
        (
            "Date,Opp,AB,H / May 1,x,4,2 / May 8,y,3,1 / May,,7,3 / June 1,x,4,0",
            {"league": (3, 11)},
        ),
        ("Name,Team,AB,H / Al,A/B,10,3 / Al,A,6,2 / Al,B,4,1", {"Al": (3, 10)}),
        ("Name,First Name,AB,H / Lee,Jo,4,1 / Lee,Al,3,1", {"Jo Lee": (1, 4), "Al Lee": (1, 3)}),
        ("#,Name,AB,H / 7,Al,4,1 / 21,Al,5,2", {"Al (7)": (1, 4), "Al (21)": (2, 5)}),
        ("Name,Member No,AB,H / Al,55,4,1 / Al,62,5,2", {"Al (55)": (1, 4), "Al (62)": (2, 5)}),
        (
            "Name,AB,H / a,4,1 / b,3,1 / X,7,2 / c,5,2 / d,1,0 / Y,6,2 / Club,13,4",
            {"a": (1, 4), "b": (1, 3), "c": (2, 5), "d": (0, 1)},
        ),
        ("#,Name,AB,H / 1,Al,4,2 / 4,Al,5,1 / 2,Bo,3,1 / 5,Bo,1,0", {"Al": (3, 9), "Bo": (1, 4)}),
        ("#,Name,AB,H / 1,Al,4,2 / 5,Al,5,1 / 9,Bo,3,1", {"Al": (3, 9), "Bo": (1, 3)}),
        (
            "Name,AB,H / a,2,1 / b,2,0 / c,4,1 / d,8,2",
            {"a": (1, 2), "b": (0, 2), "c": (1, 4), "d": (2, 8)},
        ),
        (
            "Name,sheet_id,AB,H / Al,70,4,1 / Bo,70,3,1 / Al,85,5,2 / Bo,85,1,0",
            {"Al": (3, 9), "Bo": (1, 4)},
        ),
        (
            "Name,AB,H / a,2,1 / b,2,0 / c,3,1 / d,7,2",
            {"a": (1, 2), "b": (0, 2), "c": (1, 3), "d": (2, 7)},
        ),
        ("id,Name,Date,AB,H / 1,Al,1 May,4,3 / 2,Al,2 May,4,1", {"Al": (4, 8)}),
    ],
)
def test_each_at_bat_counts_once(saved, text, expected):
    table = read_batting(saved(text))
    assert list(table) == ["player", "hits", "at_bats"]
    assert {name: (hits, at_bats) for name, hits, at_bats in table.to_numpy()} == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Player,AB,H / Ann,10,3 / Bo,2,5", "Row 3 .* more hits than at-bats"),
        ("Player,AB,H / Ann,ten,3", "Row 2 .* 'ten' in column 'AB'"),
        ("Player,AB,H / Ann,10,0.300", "Row 2 .* whole number"),
        ("Player,AB,H / Ann,10,-1", "Row 2 .* whole number"),
        ("Player,AB,H / Ann,10,", "Row 2 .* no hits"),
        ("Player,AB,H / Ann,10,3 / ,4,1", "Row 3 .* no name"),
        ("Player,PA,H / Ann,10,3", r"\['Player', 'PA', 'H'\].*at_bats="),
        ("Player,AB,H,RBI / a,10,3,1 / b,8,2,5 / c,12,4,2 / d,30,9,3", "Row 5 .* sum of the rows"),
        ("AB,H,Player / 10,3,Ann / 4 Ann", "Row 3 .* in one cell"),
        ("Player,AB,H,RBI / Ann,10,3, / Bo,9,2,1 / Cy,4,1", "Row 4 .* short of a cell"),
    ],
)
def test_no_silent_guesses(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read_batting(saved(text))


def test_arguments_settle_it(saved):
    path = saved("Our team / Who,Tries,Good / Ann,10,3 / Bo,4,1")
    assert read_batting(path, player="who", hits="Good", at_bats=1).hits.tolist() == [3, 1]
    assert read_batting(path, player=False, hits="Good", at_bats="Tries").hits.tolist() == [4]


def test_in_a_workbook_a_row_that_alone_ends_early_is_pointed_out():
    rows = [["a", 9, 5, None], ["b", 33, 11, 6], ["c", 30, 9, 2], ["d", 35, 10, 6]]
    table = read_batting(pd.DataFrame(rows, columns=["Player", "AB", "H", "RBI"]))
    assert "Counted 1 row (0): it alone has no 'RBI'" in table.attrs["report"][1]


def test_naming_a_usual_column_still_finds_the_header(saved):
    path = saved("Our team,2026,spring / Player,AB,H / Ann,10,3")
    assert read_batting(path, player="Player", hits="H", at_bats="AB").hits.tolist() == [3]


def test_the_report(saved, capsys):
    path = saved(
        "Player,Tm,AB,H / Ann,TOT,10,3 / Ann,A,6,2 / Ann,B,4,1 / Bo,A,1,0 / bo,A,1,1 / Totals,,12,4"
    )
    report = read_batting(path).attrs["report"]
    printed = capsys.readouterr().out
    assert all(line in printed for line in report)
    for words in ["2 players, 4 for 12", "1 row (7): totals", "Bo = bo", "2 rows (3, 4): already"]:
        assert words in printed
