"""The column names that we recognise. Each is compared by its `key`."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import product


def key(name: object) -> str:
    """Drop case, spaces and punctuation: 'At-Bats' and 'at_bats' are both 'atbats'."""
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def _words(text: str) -> list[str]:
    return text.split()


def _joined(*parts: Iterable[str]) -> set[str]:
    return {"".join(words) for words in product(*parts)}


# Batting. Where there are several lists, an earlier one is preferred.
BATTER = [
    _words("player name batter hitter playername battername fullname lastnamefirstname namecommon"),
    _words("players names athlete nameascii"),
]
FIRST_NAME = _words("first firstname namefirst givenname")
LAST_NAME = _words("last lastname namelast surname")
BATTER_ID = _words("nameadditional playeradditional 9999 playerid batterid bbrefid mlbamid idfg id")
HITS = [_words("h hits bh btotalhits totalhits"), ["hit"]]
AT_BATS = [_words("ab abs atbats atbat bab totalatbats")]
SHIRT = _words("number no jersey")
TEAM = _words("tm team teamid teamname club")
SEASON = _words("year season yearid yr")
GAME = _words("date game gamedate gameid gamenumber gm gtm gcar week")
ABOUT_A_BATTER = _words(
    "lg lgid league lev level pos position possummary awards opp opponent rslt result inngs "
    "notes note comment comments venue ballpark homeaway ha day month bats"
)

# Results.
_WHO = ["", *_words("name team player teamname playername model side club fighter p")]
_HOW_MANY = _words("score goals goal points pts runs sets games")
WINNER = [
    sorted(_joined(["winner", "winning"], _WHO) | {"winnertie", "wonby"}),
    ["won", "w"],
    ["winnerid"],
]
LOSER = [sorted(_joined(["loser", "losing"], _WHO) | {"losertie"}), ["lost", "l"], ["loserid"]]
DRAWN = [_words("drawn draw tie tied isdraw istie")]
RESULT = [
    *_words("result res outcome ftr fulltimeresult results wl"),
    *set(WINNER[0]) - {"winnertie"},
]
SCORE_LINE = _words("score ft finalscore fulltime")
STATUS = _words("comment comments status note notes remarks")

# Marks that tell two sides apart, as in "Home Team" and "Away Team", or "Score 1" and "Score 2".
SIDES = [
    *[("home", other) for other in _words("away visitor visiting road")],
    *[tuple(pair.split("/")) for pair in _words("left/right white/black 1/2 a/b x/y one/two")],
    *[
        tuple(pair.split("/"))
        for pair in _words("first/second red/blue player/opponent team/opponent tm/opp team/opp")
    ],
    ("winner", "loser"),
]
OWN_SIDE = ("player", "team", "tm")  # in a log of one side's matches


@cache
def players(mark: str) -> set[str]:
    """Return the names of a column that holds one side's player."""
    return _joined([mark], [*_WHO, "neutral"]) | _joined(_WHO, [mark], ["", "name"])


@cache
def ids(mark: str) -> set[str]:
    """Return the names of a column that holds one side's id."""
    return _joined(players(mark), ["id"])


@cache
def scores(mark: str) -> set[str]:
    """Return the names of a column that holds one side's score."""
    special = {
        "home": _words("fthg hg"),
        "away": _words("ftag ag"),
        **dict.fromkeys(OWN_SIDE, _words("score r gf for goalsfor pointsfor")),
        **dict.fromkeys(
            ["opponent", "opp"], _words("ra ga against goalsagainst pointsagainst oppscore")
        ),
        "winner": ["ptsw"],
        "loser": ["ptsl"],
    }
    who = _joined([mark], _WHO) | _joined(_WHO, [mark])
    flag = {f"winnermodel{mark}"}  # 1 for the winner, and 0 for the other
    return _joined(who, _HOW_MANY) | _joined(_HOW_MANY, who) | flag | set(special.get(mark, []))


# Some tables give both sides' columns one name: "Team, Score, Team, Score".
TWIN_PLAYERS, TWIN_SCORES = _words("team player name"), [*_HOW_MANY, "g"]

_MARKS = {mark for pair in SIDES for mark in pair}
OF_RESULTS = set().union(*WINNER, *LOSER, RESULT, SCORE_LINE, TWIN_SCORES, *map(players, _MARKS))
OF_RESULTS -= {"g", "tm", *TWIN_PLAYERS} | _joined(TWIN_PLAYERS, ["name"])
KNOWN = OF_RESULTS.union(
    *[*BATTER, *HITS, *AT_BATS, *DRAWN, BATTER_ID, TEAM, SEASON, GAME, STATUS],
    *[*map(scores, _MARKS), *map(ids, _MARKS)],
)
KNOWN -= {*"abgrxyplw12", "draw", "tie", "won", "lost"}  # as likely to be data as a header
LAYOUTS = "winner=..., loser=...; or players=(..., ...) with scores=(..., ...) or result=..."
