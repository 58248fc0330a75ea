import pandas as pd
import pytest

from helpers import read_matches


def read(source, **options):
    table = read_matches(source, **options)
    assert list(table)[:3] == ["winner", "loser", "drawn"]
    assert table.drawn.dtype == bool
    return " ".join(
        f"{a}{'=' if drawn else '>'}{b}" for a, b, drawn in table.iloc[:, :3].to_numpy()
    )


@pytest.mark.parametrize(
    ("header", "first", "second", "level"),
    [
        ("HomeTeam,AwayTeam,FTR", "H", "A", "D"),
        ("Home,Away,Home Score,Away Score", "10,9", "0,1", "2,2"),
        ("home_team,away_team,away_goals,home_goals", "0,1", "1,0", "0,0"),
        ("Visitor/Neutral,Home/Neutral,PTS,PTS", "101,99", "90,100", "9,9"),
        ("Home,Away,Score", "2–1", "0:3", "1 - 1"),
        ("Home,Away,Result", "1", "2", "X"),
        ("Player 1,Player 2,Score 1,Score 2", "11,7", "½,1½", "1.5,1.50"),
        ("Player A,Player B,Winner", "A", "B", "draw"),
        ("Player1,Player2,Winner", "ann", "Bo ", "tie"),
        ("White,Black,Result", "1-0", "0-1", "1/2-1/2"),
        ("White,Black,Result", "1.0", "0", "0.5"),
        ("White,Black,Winner", "white", "black", "draw"),
        ("left,right,winner", "left", "right", "tie"),
        ("model_a,model_b,winner", "model_a", "model_b", "tie (bothbad)"),
        ("Team,Opponent,Result", "W", "L", "T"),
        ("Team,Opponent,Result", "Win", "Loss", "Draw"),
        ("Team,Opponent,Result", "won", "lost", "drew"),
        ("Team,Opponent,Result", "won", "lose", "tie"),
        ("Team,Opponent,GF,GA", "1,0", "0,1", "1,1"),
        ("Team,Team,Score,Score", "1,0", "0,1", "1,1"),
    ],
)
def test_two_sides_and_an_outcome(saved, header, first, second, level):
    rows = " / ".join(f"Ann,Bo,{outcome}" for outcome in (first, second, level, ""))
    assert read(saved(f"{header} / {rows}")).replace("Bo=Ann", "Ann=Bo") == "Ann>Bo Bo>Ann Ann=Bo"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Loser,WINNER / a,b / # a comment /  / Loser,WINNER / b,c", "b>a c>b"),
        ("Winner,Loser / NA,None / 007,7 / nan,null", "NA>None 007>7 nan>null"),
        (
            "Winner,Loser / Ann Lee,Bo /  ann  LEE ,bo / Bo,Ann Lee",
            "Ann Lee>Bo Ann Lee>Bo Bo>Ann Lee",
        ),
        ("Winner,Loser,Score / a,b,W/O / a,c,6-1 RET / b,BYE,", "a>c"),
        ("Winner,Loser,Comment / a,b,Walkover / a,c,Retired / b,c,Sched", "a>c"),
        ("winner,loser,drawn / a,b,True / a,c,False / b,c,", "a=b a>c b>c"),
        ("Winner/tie,Loser/tie,PtsW,PtsL / a,b,20,20 / a,c,9,3", "a=b a>c"),
        (
            "winner_id,winner_name,loser_id,loser_name / 1,Al,2,Al / 3,Bo,1,Al",
            "Al (1)>Al (2) Bo>Al (1)",
        ),
        ("winner_id,loser_id / 1,2", "1>2"),
        ("Away,Home,Result / a,b,H / a,b,A", "b>a a>b"),
        ("Away,Home,Score / a,b,3-1", "a>b"),
        (
            "Date,Home,Away,HG,AG / Round 1,,,, / 1 May,a,b,1,0 / 2 May,a,c,postponed, "
            "/ Total,,,1,0",
            "a>b",
        ),
        ("White,Black,Result / a,b,+/- / a,c,* / b,c,0-1", "c>b"),
        ("Player 1,Player 2,Winner / B,A,A / A,B,A / NA,A,NA", "A>B A>B NA>A"),
        ("Player 1,Player 2,Winner,Score / a,b,b,6-4 6-3", "b>a"),
        ("Home;Away;HG;AG / a;b;9,75;10,5", "b>a"),
        ("Visitor,G,Home,G / a,4,b,1", "a>b"),
        (
            "model_a,model_b,winner_model_a,winner_model_b,winner_tie / a,b,0,1,0 / a,b,0,0,1",
            "b>a a=b",
        ),
        ("Winner/tie,Loser/tie,PtsW,PtsL / a,b,31,10 / c,a,,", "a>b"),
        ("Winner,Pts,Loser,Pts / (6) a,9,b,3 / a,7,(20) c,0 / c,,b,", "a>b a>c"),
        ("White,Pts.,Result,Pts.,Black / a,2,0 - 1,1,b / a,0,,0,c / b,1,0-0,1,c", "b>a"),
        ("Home,Score,Away / A it,3–1,nl B / B nl,(4) 1–1 (3),it A", "A>B B=A"),
        ("Player 1,Player 2,Score / a,b,4-6 7-6(3) 6-2", "a>b"),
        ("Tm,Opp,W/L / a,b,W / a,c,L-wo / a,d,T 3-3", "a>b c>a a=d"),
        ("Winner,Loser,Notes / a,b / a,c,windy / b,c", "a>b a>c b>c"),
        ("Date,Home,Away,HG,AG / 1 May,a,b,1,0 / 8 May,b,a", "a>b"),
        ("Winner,Loser / Al,b / Al,al / vs. b,@ Al", "Al>b b>Al"),
        ("Home,Away,Score,Notes / a,b,3-0,forfeit / a,c,0-0,postponed from May", "a>b a=c"),
        ("Home,Away,Score,Status / a,b,1-0,Abandoned / a,c,0-0,Final", "a=c"),
        ("Home,Away,HG,AG,Played / a,b,0,0,no / a,c,0,0,yes", "a=c"),
        ("Home,Away,Score / a,b,25:30 / a,c,19:15 / b,c,31:28 / c,a,15:00", "b>a a>c b>c"),
        ("Winner,Loser,Score / a,b,70-72 / a,c,68-75 / b,c,71-74", "a>b a>c b>c"),
        (
            "Winner,Loser,Score / a,b,6-0 5-7 [3-10] / a,c,1-1 (4-3 pens) / c,b,0-1 RET",
            "a>b a>c c>b",
        ),
        ("Team,Opponent,Wins,Losses,Draws / a,b,2,1,1 / b,a,1,2,1", "a>b a>b b>a a=b"),
        (
            "winner_id,winner,loser_id,loser / 1,J. Smith,2,Bo / 1,John Smith,2,Bo",
            "J. Smith>Bo J. Smith>Bo",
        ),
        ("Date,White,Black,Result / 1 May,a,b,1-0 / 1 May,b,a,0-1", "a>b a>b"),
        ("White,Black,Result,Termination / a,b,1-0,Time forfeit", "a>b"),
        ("Player 1,Player 2,Winner,Draw / a,b,a, / a,c,,yes / b,c,,", "a>b a=c"),
        ("white,black,winner,status / a,b,white,mate / a,c,,stalemate", "a>b a=c"),
        ("Home,Away,HG,AG,is_played / a,b,1,0,1 / b,a,0,0,0", "a>b"),
        ("Home,Away,HG,AG,status_short / a,b,1,0,FT / b,a,0,0,PST", "a>b"),
        ("Winner,Loser,was_draw,Method / a,b,0,mate / a,c,1, / b,c,,stalemate", "a>b a=c b=c"),
        ("White,Black,Result / a (1510),b (1490),1-0 / b (1482),a (1518),1-0", "a>b b>a"),
        ("Winner,Loser / a,b (ret.) / a,c (w/o) / b,a", "a>b b>a"),
        ("Home,Away,HG,AG / a,b,1,0 / Total,Goals,1,0", "a>b"),
        ("Player 1,Result,Player 2 / a,beat,b / a,lost to,c / b,drew with,c", "a>b c>a b=c"),
        ("Winner,Loser,Notes / a,b,won by default / a,c,nearly cancelled / b,Default,", "a>c"),
        ("Player 1,Player 2,Score / a,b,6/4 3/6 7/10 / a,c,KO 14:00", "b>a"),
        ("Home,Away,Score / a,b,1-0 / b,c / c,a", "a>b"),
        ("Home,Away,HG,AG,Result / a,b,1,0,1st leg / a,c,0,2,2nd leg", "a>b c>a"),
        ("Home,Away,Score,Won,Lost / a,b,1-0,3,2", "a>b"),
        ("Date,Opponent,GF,GA / 1 May,b,1,0", "league>b"),
        ("winner,white_id,black_id / black,a,b", "b>a"),
        ("Date,Team,Opponent,GF,GA / 1 May,a,b,2,1 / 1 May,b,a,1,2 / 8 May,b,a,1,2", "a>b a>b"),
    ],
)
def test_what_the_rows_mean(saved, text, expected):
    assert read(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Winner,Loser / a,b / c,3-1", "Row 3 .* '3-1' where a name"),
        ("Winner,Loser / a,b / 〃,c", "Row 3 .* ditto"),
        ("Winner,Loser,Notes / a,b, / Lee, Bo,c,", "Row 3 .* more cells"),
        ("Winner,Loser,Venue / a,b,Park / c,Park", "Row 3 .* short of a cell"),
        ("Winner,Loser,Notes / a,b,windy / c,windy", "Row 3 .* short of a cell"),
        ("Player 1,Player 2,Score / a,b,6-1 6-1 / a,b,6-3 6-7 (8-10)", "Row 3 .* neither"),
        ("Player 1,Player 2,Score / a,b,6-1 6-1 / a,b,6-3 2-1 ret.", "Row 3 .* neither"),
        ("Winner,Loser / a,b / Loser,Winner / c,d", "Row 3 .* another header"),
        ("Winner,Loser / a,b / Week 2,Main hall", "Row 3 .* where a name"),
        ("Home,Away,HG,AG / a,b,1,0 / b,a,-1,-1", "Row 3 .* no match"),
        ("Home,Away,HG,AG / a,b,101,90 / b,a,0,0", "Row 3 .* no match"),
        ("Time,Home,Away,HG,AG / 15:00,a,b,1,0 / Postponed,b,a,0,0", "Row 3 .* if it was played"),
        ("Player 1,Player 2,P1 Legs,P2 Legs,Winner / a,b,3,2,b", "Row 2 .* disagree"),
        ("Home,Away,Winner,Loser / a,b,a,b / b,c,c,a", "Row 3 .* did not play"),
        (
            "Date,Team,Opp,R,RA / 1 May,a,b,1,0 / 1 May,b,a,0,1 / 1 May,c,d,1,0 / 1 May,d,c,1,0",
            "Row 4 .* other side",
        ),
        ("Winner,Loser,num_battles / a,b,3", "how many matches"),
        ("Home,Away,Score / " + " / ".join(f"a,b,15/{n}" for n in range(30)), "30 in all"),
        ("Winner,Loser,Games / a,b,3-1 / c,d,1-3", "Row 3 .* scored less"),
        ("winner,loser,size / a,b,5", "how many matches"),
        ("White,Black,Result / a,NA,1-0 / b,NA,1-0", "missing opponent"),
        ("A1,A2,B1,B2,Score / a,b,c,d,11-3", "as in Ann/Bob"),
        ("Player,Wins,Losses / a,8,2", "table of totals"),
        ("Date,Opponent,Tm,Opp,W,L / 1 May,a,90,99,0,1", "which columns say who won"),
        ("Player 1,Player 2,Set 1,Set 2 / a,b,6-1,6-2", "Add a Winner column"),
        ("Team,Opponent,Home Score,Away Score / a,b,1,0", "home="),
        ("Home,Away,Score / a,b,1-0 / b,c", "Row 3 .* short of a cell"),
        ("Winner,Loser / a,b / ,c", "Row 3 .* no name in column 'Winner'"),
        ("Winner,Partner,Loser / a,b,c", "as in Ann/Bob"),
        ("Winner,Loser,count / a,b,6000000", "limit is 5,000,000"),
        ("Winner,Loser / a,b / c,", "Row 3 .* no name in column 'Loser'"),
        ("Home,Away,HG,AG / a,b,1,0 / a,c,2,", "Row 3 .* only one"),
        ("Home,Away,HG,AG / a,b,1,0 / a,c,two,0", "Row 3 .* 'two'"),
        ("Home;Away;HG;AG / a;b;1,204;987", "Row 2 .* thousands or decimals"),
        ("White,Black,Result / a,b,1-0 / a,b,01-Jan", "Row 3 .* '01-Jan'"),
        ("Player 1,Player 2,Winner / a,b,a / a,b,Cy", "Row 3 .* 'Cy'"),
        ("Home,Away,Result / a,b,", "no matches"),
    ],
)
def test_a_bad_value_names_its_row(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read(saved(text))


def test_scores_are_never_paired_with_the_wrong_side(saved):
    path = saved("Away,Home,Away tally,Home tally / a,b,4,1")
    for options in ({}, {"scores": (2, 3)}):
        with pytest.raises(ValueError, match=r"players=\('Away', 'Home'\)"):
            read(path, **options)
    assert read(path, players=("Away", "Home"), scores=(2, 3)) == "a>b"
    assert read(pd.read_csv(saved("Visitor,PTS,Home,PTS / a,99,b,90"))) == "a>b"


@pytest.mark.parametrize(
    ("rows", "noted"),
    [
        ("a,b / a,b / b,c / a,b", False),
        ("a,b / b,c / a,b / b,c", True),
        (" / ".join(["a,b / c,d / a,c / b,d"] * 2), True),
    ],
)
def test_with_no_dates_only_a_run_of_repeats_is_noted(saved, rows, noted):
    table = read_matches(saved(f"Winner,Loser / {rows}"))
    assert len(table) == rows.count(",")
    assert ("pasted twice" in str(table.attrs["report"])) == noted


def test_near_names_that_have_met_are_two_players(saved):
    report = read_matches(saved("Winner,Loser / Gambia,Zambia / Pérez,a / Perez,b")).attrs["report"]
    assert "nearly alike: Perez and Pérez. " in report[-1]


def test_a_dataframe_with_numbers_for_names():
    table = pd.DataFrame({"winner": [1, 2], "loser": [2.0, 3.0], "drawn": [False, True]})
    assert read(table) == read(read_matches(table)) == "1>2 2=3"


def test_a_walkover_is_left_out_whichever_columns_decide(saved):
    assert read(saved("Winner,Loser,Score / a,b,W/O / a,c,1-3"), scores=False) == "a>c"
    path = saved("Home,Away,x,y,Result / a,b,3,0,walkover / a,c,0,1,A")
    assert read(path, scores=("x", "y")) == "c>a"


def test_a_row_number_does_not_hide_a_repeat(saved):
    table = read_matches(saved("No.,Date,Winner,Loser / 1,1 May,a,b / 2,2 May,a,b / 3,1 May,a,b"))
    assert "Counted 1 row (4): repeated" in str(table.attrs["report"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": "Home"}, "must name two columns"),
        ({"date_order": "day"}, "must be one of"),
        ({"year": 25}, "whole year"),
        ({"home": "Score"}, "does not say who was at home"),
    ],
)
def test_bad_arguments(saved, options, message):
    with pytest.raises(ValueError, match=message):
        read(saved("Home,Away,Score / a,b,1-0"), **options)


def test_a_side_really_called_total(saved):
    assert read(saved("Winner,Loser / Total,b / b,c"), names=["Total"]) == "Total>b b>c"


def test_short_and_numbered_names_are_not_called_alike(saved):
    table = read_matches(saved("Winner,Loser / Team A,Room 1001 / Team B,Room 1002 / Al Ng,Al Wu"))
    assert "nearly alike" not in str(table.attrs["report"])
