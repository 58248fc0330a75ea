"""Every piece of advice is followed, by pasting it into the call."""

import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

from helpers import read_batting, read_matches
from helpers.readers import read_either


@pytest.mark.parametrize(
    ("text", "message", "advice"),
    [
        (
            "Champ,Chump / a,b",
            "which columns hold the players",
            {
                "winner='Champ', loser='Chump'": "a>b",
                "winner='Chump', loser='Champ'": "b>a",
                "header=False, winner=0, loser=1": "Champ>Chump a>b",
                "header=False, winner=1, loser=0": "Chump>Champ b>a",
            },
        ),
        (
            "Home,Away,x,y / a,b,1,2",
            "who won",
            {"players=('Home', 'Away'), scores=('x', 'y')": "b>a"},
        ),
        (
            "P1,P2,Result / a,b,1 / a,b,0",
            "two ways",
            {"codes=('1', '0')": "a>b b>a", "codes=('0', '1')": "b>a a>b"},
        ),
        (
            "Home,Away,HG,AG,Winner / a,b,1,1,b",
            "Row 2 .* disagree",
            {"result='Winner'": "b>a", "scores=('HG', 'AG')": "a=b"},
        ),
        (
            "Home,Away,Score,Result / a,b,2-1,H / a,c,3-0,A",
            "^Row 3 .* disagree",
            {"result='Result'": "a>b c>a", "result='Score'": "a>b a>c"},
        ),
        (
            "Home,Away,White,Black,Result / a,b,c,d,1-0",
            "players",
            {"players=('Home', 'Away')": "a>b", "players=('White', 'Black')": "c>d"},
        ),
        ("Winner,Loser,Draw / a,b,Main", "Row 2 .* 'Main'", {"drawn=False": "a>b"}),
        (
            "Winner,Loser,Drawn,Score / a,b,yes,2-1",
            "drawn, but its scores differ",
            {"scores=False": "a=b"},
        ),
        (
            "Winner,Loser,Score / a,b,6-1 6-1 / a,c,3-6 2-6",
            "^Row 3 .* scored less",
            {"scores=False": "a>b a>c"},
        ),
        (
            "Winner,Loser,Weight / a,b,2 / b,c,1",
            "how many matches",
            {"count='Weight'": "a>b a>b b>c", "count=False": "a>b b>c"},
        ),
        ("Winner,Loser,Weight / a,b,0.5", "how many matches", {"count=False": "a>b"}),
        (
            "Winner,Loser / a,b / c,42 / d,a",
            "^Row 3 .* '42' where a name",
            {"names=['42']": "a>b c>42 d>a"},
        ),
        (
            "Winner,Loser / a,NA / b,NA / c,NA",
            "missing opponent",
            {"names=['NA']": "a>NA b>NA c>NA"},
        ),
        (
            "Home,Away,Score,Status / a,b,2-1,FT / a,c,0-0,Frozen pitch",
            "^Row 3 .* if it was played",
            {"status='Status'": "a>b", "status=False": "a>b a=c"},
        ),
        (
            "Home,Away,Score,Status / a,b,2-1,FT / a,c,1-0,Postponed",
            "^Row 3 .* if it was played",
            {"status='Status'": "a>b", "status=False": "a>b a>c"},
        ),
        (
            "Home,Away,Score,Status / a,b,2-1,FT / a,c,,Final",
            "^Row 3 .* no result",
            {"status='Status'": "a>b"},
        ),
        (
            "Home,Away,Score,Notes / a,b,2-1, / a,c,0-0,called off",
            "^Row 3 .* if it was played",
            {"status='Notes'": "a>b", "status=False": "a>b a=c"},
        ),
        ("Home,Away,Score,Neutral / a,b,2-1,partly", "Row 2 .* 'partly'", {"home=False": "a>b"}),
        (
            "Team,Opponent,Venue,Score / a,b,H,2-1 / a,c,A,0-2",
            "whose score comes first",
            {"score_order='players'": "a>b c>a", "score_order='home'": "a>b a>c"},
        ),
        (
            "Who,Opponent,Result / a,b,W / c,a,L",
            "who played each opponent",
            {"players=('Who', 'Opponent')": "a>b a>c", "team='league'": "league>b a>league"},
        ),
    ],
)
def test_matches(saved, follow, text, message, advice):
    assert follow(read_matches, saved(text), message) == advice


@pytest.mark.parametrize(
    ("text", "message", "advice"),
    [
        (
            "Player,FT,FTA / Ann,3,4",
            "hits= and at_bats=",
            {"player='Player', hits='FT', at_bats='FTA'": "Ann 3/4"},
        ),
        (
            "Ann,3,10 / Bo,12,40",
            "hits=",
            {"header=False, player=0, hits=1, at_bats=2": "Ann 3/10, Bo 12/40"},
        ),
        (
            "Player,AB,H,Hits / Ann,10,3,4",
            "could be hits",
            {"hits='H'": "Ann 3/10", "hits='Hits'": "Ann 4/10"},
        ),
        (
            "Who,Year,AB,H / Ann,2001,10,3 / Bo,2002,4,1",
            "the names",
            {"player='Who'": "Ann 3/10, Bo 1/4", "player=False": "league 4/14"},
        ),
        (
            "Player,AB,H / a,20,5 / b,30,9 / c,50,14 / d,9,1",
            "^Row 4 .* sum of the rows",
            {"names=['c']": "a 5/20, b 9/30, c 14/50, d 1/9"},
        ),
        (
            "Player,AB,H,AVG / a,4,1,.250 / b,5,1,.200 / c,2,1,.500 / d,40,2,.300",
            "^Row 5 .* average",
            {"hits='H', at_bats='AB'": "a 1/4, b 1/5, c 1/2, d 2/40"},
        ),
    ],
)
def test_batting(saved, follow, text, message, advice):
    for read in (read_batting, read_either):
        assert follow(read, saved(text), message) == advice


def test_only_neighbours_that_are_named_alike_are_offered_as_scores(saved, follow):
    path = saved("Home,Away,goals_h,goals_a,crowd,cards / a,b,1,2,900,4")
    assert [*follow(read_matches, path).values()] == ["b>a"]


def test_wins_and_losses_for_each_pair(saved, follow):
    assert [*follow(read_matches, saved("Player,Opponent,W,D,L / a,b,2,1,0")).values()] == [
        "a>b a>b a=b"
    ]


def test_advice_can_take_several_steps(saved, follow):
    path = saved("Home,Away,x,y,n,Neutral / a,b,1,2,2,partly")
    found = follow(read_matches, path, players=("Home", "Away"), scores=("x", "y"))
    assert found == {"count='n', home=False": "b>a b>a", "count=False, home=False": "b>a"}


def test_a_long_row_is_quoted_in_part_and_a_short_one_whole(saved):
    with pytest.raises(ValueError) as error:
        read_batting(saved(f"Player,AB,H / Ann,3,4 / {'x' * 200},1,2"))
    short, long = str(error.value).splitlines()[:2]
    assert short.endswith(": Ann, 3, 4")
    assert long.endswith(f": {'x' * 117}...")


def test_a_header_is_not_offered_as_data_nor_a_crowd_of_guesses(saved, follow):
    assert follow(read_batting, saved("Who,p,q,r,s / Ann,1,2,3,4")) == {}
    advice = follow(read_matches, saved("Date,Victor,Other / 1 May,a,b"))
    assert [*advice.values()] == ["a>b", "b>a"]


def test_a_first_row_of_data_is_not_lost_as_a_header(saved, follow):
    advice = follow(read_matches, saved("a,c,2,11 / c,d,11,7"), players=(0, 1), scores=(2, 3))
    assert advice == {"header=False": "c>a c>d"}


def test_text_with_no_byte_order_mark(saved, follow):
    path = saved("Winner,Loser / a,b", encoding="utf-16-le")
    assert follow(read_matches, path, "not text") == {"encoding='utf-16-le'": "a>b"}


def test_all_the_bad_rows_are_listed_at_once(saved):
    with pytest.raises(ValueError) as error:
        read_batting(saved("Player,AB,H / " + "Ann,3,4 / " * 8 + "Bo,x,1 / Cy,3"))
    rows = [line.split()[1] for line in str(error.value).splitlines() if line.startswith("Row")]
    assert sorted(map(int, rows)) == [2, 3, 4, 5, 6, 10, 11]
    assert "and 3 more, 8 in all" in str(error.value)


def test_in_a_notebook_the_message_stands_alone(capsys):
    shell = InteractiveShell(user_ns={"read": read_matches, "table": pd.DataFrame({"x": [1]})})
    assert not shell.run_cell("read(table)", store_history=False).success
    (shown,) = capsys.readouterr().out.splitlines()
    assert "we cannot tell which columns" in shown
