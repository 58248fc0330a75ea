"""Dates, home sides, scores and kept columns."""

from datetime import date

import pandas as pd
import pytest

from helpers import read_matches
from helpers.datasets import download


def dated(saved, dates, **options):
    rows = " / ".join(f"{day};a;b" for day in dates.split("|"))
    table = read_matches(saved(f"Date;Winner;Loser / {rows}"), **options)
    found = table["date"].dt.strftime("%Y-%m-%d").fillna("?") if "date" in table else []
    return " ".join(found), "\n".join(table.attrs["report"])


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "2025-01-12|2025/1/2|2025-03-04T19:45:00Z|20140106",
            "2025-01-12 2025-01-02 2025-03-04 2014-01-06",
        ),
        ("12/01/2025|26/01/2025 20:00", "2025-01-12 2025-01-26"),
        ("12/01/2025|1/26/2025 8:00 PM", "2025-12-01 2025-01-26"),
        ("08/08/15|24.04.16|1-2-98", "2015-08-08 2016-04-24 1998-02-01"),
        (
            "1 Jan 99|2025 Sep 4|2025-01-12|1/1/2025|2025-13-32",
            "1999-01-01 2025-09-04 2025-01-12 2025-01-01 ?",
        ),
        ("1|31|500", ""),
        ("08/08/15|09/09/15", "2015-08-08 2015-09-09"),
        ("45669|45669.75|1736640000", "2025-01-12 2025-01-12 2025-01-12"),
        ("Sat 3rd January 2026|Sept. 4, 2025|04-Sep-25|4Sep2025", "2026-01-03" + " 2025-09-04" * 3),
        (
            "2025-01-12||2025-02-30|soon|2025-01-13|2025-01-14",
            "2025-01-12 ? ? ? 2025-01-13 2025-01-14",
        ),
    ],
)
def test_dates(saved, written, expected):
    assert dated(saved, written)[0] == expected


@pytest.mark.parametrize(
    ("written", "order", "expected"),
    [
        ("12/01/2025|11/02/2025", "dmy", "2025-01-12 2025-02-11"),
        ("12/01/2025|11/02/2025", "mdy", "2025-12-01 2025-11-02"),
        ("25/01/12|25/01/13|25/02/14", "ymd", "2025-01-12 2025-01-13 2025-02-14"),
        ("03/04/2025|10/04/2025|04/31/2025", "dmy", "2025-04-03 2025-04-10 ?"),
        ("13/01/2025|01/14/2025", "dmy", "2025-01-13 ?"),
        ("2025-12-01|13/01/2025", "dmy", "2025-12-01 2025-01-13"),  # half converted by Excel
    ],
)
def test_an_order_that_is_not_settled_is_never_guessed(saved, written, order, expected):
    found, report = dated(saved, written)
    assert found == ""
    assert "date_order=" in report
    assert dated(saved, written, date_order=order)[0] == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("4 Sep|Dec 30|2-Jan", "2030-09-04 2030-12-30 2031-01-02"),
        ("2 Jan|30 Dec|4 Sep", "2031-01-02 2030-12-30 2030-09-04"),
        ("4 Mar|4 Oct", "2030-03-04 2030-10-04"),
        ("4 Jun|4 Mar|4 May|4 Apr|4 Jun|4 Mar|4 May", " ".join(f"2030-0{m}-04" for m in "6354635")),
    ],
)
def test_dates_with_no_year(saved, written, expected):
    assert dated(saved, written, year=2030)[0] == expected
    found, report = dated(saved, written)
    assert 0 <= (date.today() - date.fromisoformat(max(found.split()))).days <= 366
    assert "add year=" in report


def test_a_year_from_the_title_or_a_column(saved):
    for text in (
        "Ladder 2019 / Date,Winner,Loser / 4 Sep,a,b",
        "Year,Date,Winner,Loser / 2019,4 Sep,a,b",
        "Season,Date,Winner,Loser / 2019/20,4 Sep,a,b",
        "Oak FC (est. 1987), 2019 / Date,Winner,Loser / 4 Sep,a,b",
    ):
        assert read_matches(saved(text))["date"].tolist() == [pd.Timestamp("2019-09-04")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Away,Home,Score / a,b,3-1 / a,c,0-2", "a b b 3 1; c a c 2 0"),
        ("Home,Away,HG,AG,Neutral / a,b,1,2,no / a,c,1,1,TRUE", "b a a 2 1; a c - 1 1"),
        ("Home,Away,Result,Venue / a,b,H,Park / a,c,A,Neutral", "a b a; c a -"),
        ("Home,Away,Result,stadium_neutral / a,b,H,FALSE / a,c,A,TRUE", "a b a; c a -"),
        ("Team,Opponent,Result / a,b (H),W / a,b (A),L / a,c (N),W", "a b a; b a b; a c -"),
        ("Black,White,Result / a,b,1-0 / a,c,½-½", "b a b; c a c"),
        ("Player 1,Player 2,Score,Venue / a,b,1-3,Home", "b a 3 1"),
        ("Player 1,Player 2,Score / a,b,6-1 6-2", "a b"),
        (
            "Team,Opponent,H/A,GF,GA / a,b,H,2,0 / a,c,A,1,3 / a,d,N,1,0",
            "a b a 2 0; c a c 3 1; a d - 1 0",
        ),
        (
            "Team,Opponent,Result / a,vs b,W 3-1 / a,@b,L 3-1 / a,at b,L 0-2",
            "a b a 3 1; b a b 3 1; b a b 2 0",
        ),
        (
            "Team,Opponent,Venue,Home Score,Away Score / a,b,Home,3,1 / a,c,Away,0,2",
            "a b a 3 1; a c c 2 0",
        ),
        ("Team,Opponent,Venue,Score,Result / a,b,H,3-1,W / a,c,A,0-2,W", "a b a 3 1; a c c 2 0"),
        ("Winner,,Loser,PtsW,PtsL / a,@,b,31,10 / a,,c,9,3", "a b b 31 10; a c a 9 3"),
        ("Home,Away,Winner,Loser,Score / a,b,b,a,0-2 / a,c,a,c,1-0", "b a a 2 0; a c a 1 0"),
        ("Winner,Loser,Wsets,Lsets,Comment / a,b,2,1, / a,c,0,1,Retired", "a b 2.0 1.0; a c - -"),
    ],
)
def test_home_and_scores(saved, text, expected):
    table = read_matches(saved(text))
    rows = table.drop(columns="drawn").astype(object).fillna("-").to_numpy()
    assert "; ".join(" ".join(map(str, row)) for row in rows) == expected
    assert read_matches(table).equals(table)


def test_a_season_runs_over_the_new_year(saved):
    table = read_matches(saved("Season 2024-25 / Date,Winner,Loser / 11 Jan,a,b / 28 Dec,a,b"))
    assert table["date"].dt.year.tolist() == [2025, 2024]


def test_weekdays_settle_the_year(saved):
    days = pd.date_range(end=f"{date.today().year - 3}-01-05", periods=2, freq="7D")
    for shift in (0, 1):  # so that it holds for odd years and even ones
        real = days - pd.DateOffset(years=shift)
        found = dated(saved, "|".join(real.strftime("%a %d %b")))[0]
        assert pd.to_datetime(found.split()).day_of_week.tolist() == real.day_of_week.tolist()


def test_kept_columns(saved):
    path = saved(
        "Date,Winner,Loser,Surface,Best of,Court / 20140106,a,b,Clay,5,01 / 20140107,b,c,,3,2"
    )
    table = read_matches(path, keep=["surface", "Best of", 5])
    assert list(table) == ["winner", "loser", "drawn", "surface", "Best of", "Court", "date"]
    assert table.iloc[:, 3:6].fillna("-").to_numpy().tolist() == [["Clay", 5, "01"], ["-", 3, "2"]]
    assert "Surface" in read_matches(path, keep="Surface")
    with pytest.raises(ValueError, match="keep='Ground' does not pick out one column"):
        read_matches(path, keep=["Ground"])


def test_excel_dates(tmp_path):
    days = pd.to_datetime(["2025-01-02 00:00", "2025-03-04 19:30"])
    table = pd.DataFrame({"Date": days, "Winner": "a", "Loser": "b"})
    table.to_excel(tmp_path / "t.xlsx", index=False)
    for source in (table, tmp_path / "t.xlsx"):
        assert read_matches(source)["date"].tolist() == days.normalize().tolist()


def public(name):
    if not (path := download.folder() / name).is_file():
        pytest.skip(f"needs {name} in the data folder")
    return path


def test_the_international_results_agree_with_pandas():
    path = public("international_results.csv")
    ours, raw = read_matches(path, keep=["tournament"]), pd.read_csv(path)
    assert (len(ours), ours.drawn.sum(), len({*ours.winner, *ours.loser})) == (49_520, 11_258, 337)
    assert ours.winner.equals(raw.home_team.where(raw.home_score >= raw.away_score, raw.away_team))
    assert ours.home.equals(raw.home_team.mask(raw.neutral))
    assert ours.date.equals(pd.to_datetime(raw.date))
    assert (ours.winner_score - ours.loser_score).equals((raw.home_score - raw.away_score).abs())
    assert ours.tournament.equals(raw.tournament)


def test_eleven_years_of_tennis():
    ours = read_matches(public("user_files/atp_matches_2014_2024.csv"), keep=["surface"])
    assert (len(ours), ours.surface.isna().sum(), ours.drawn.sum()) == (30_295, 53, 0)
    assert ours.date[0] == pd.Timestamp("2014-01-06")
