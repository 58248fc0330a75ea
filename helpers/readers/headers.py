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


NOTES = _words("comment comments note notes remark remarks info details memo")
DATE = _words("date gamedate matchdate dateplayed playeddate datetime tourneydate utcdate")
DATE += _words("startdate gameday playedon timestamp tstamp createdat kickoff when day played")

# Batting. Where there are several lists, an earlier one is preferred.
BATTER = [
    _words("player name batter hitter playername battername fullname lastnamefirstname namecommon"),
    _words("players names athlete athletename nameascii"),
]
FIRST_NAME = _words("first firstname namefirst givenname forename")
LAST_NAME = _words("last lastname namelast surname familyname lastinitial")
MIDDLE_NAME = _words("middle middlename initial middleinitial")
BATTER_ID = _words("nameadditional playeradditional 9999 playerid batterid bbrefid mlbamid idfg")
HITS = [_words("h hits bh btotalhits totalhits"), ["hit"]]
AT_BATS = [_words("ab abs atbats atbat bab totalatbats")]
AVERAGE = _words("avg ba average battingaverage")
SHIRT = _words("number no jersey shirt uniform")
TEAM = _words("tm team teamid teamname club")
SEASON = _words("year season yearid yr")
GAME = _words("date game gamedate gameid gamenumber gm gtm gcar week matchid matchdate")
ABOUT_A_BATTER = NOTES + _words(
    "lg lgid league lev level pos position possummary awards opp opponent rslt result inngs "
    "venue ballpark homeaway ha day month bats"
)

# Results.
_WHO = ["", *_words("name team player teamname playername model side club fighter pair p")]
_HOW_MANY = _words("score goals goal points pts runs sets games legs frames")
WINNER = [
    sorted(_joined(["winner", "winning"], _WHO) | {"winnertie", "wonby", "winners", "wteam"}),
    ["won", "w", "wins"],
    ["winnerid", "wteamid"],
]
LOSER = [
    sorted(_joined(["loser", "losing"], _WHO) | {"losertie", "losers", "lteam"}),
    ["lost", "l", "losses"],
    ["loserid", "lteamid"],
]
DRAWN = sorted(_joined(_words("is was wasit wasita"), ["draw", "drawn", "tie", "tied"]))
DRAWN += _words("drawn draw tie tied")
RESULT = _words("result res rslt outcome ftr fulltimeresult results wl whowon")
RESULT += sorted(set(WINNER[0]) - {"winnertie"})
SCORE_LINE = _words("score ft finalscore fulltime scores scoreline")
COUNT = _words("count counts frequency freq times timesplayed nmatches nummatches matchcount")
# Those written as r"..." are regular expressions, for columns that go by many names.
STATUS = r"(?!.*(home|away|player|winner|loser)).*(status|termination).*|(game|match)?state"
STATUS += r"|nonmatch|(result|win|victory|finish)type"
PLAYED = r"(is|was)?(it|game|match)?(played|completed?|finished)|isresult"  # yes or no
NOT_PLAYED = r"(is|was)?(postponed|cancell?ed|abandoned|walkover|wo|forfeit(ed)?|bye|void)"
MAYBE_COUNT = r"n|num|size|weights?|howmany|qty|quantity|(n|no|num|number)?(of)?"
MAYBE_COUNT += r"(wins|matches|votes|games|battles|times|comparisons)"
NEUTRAL = r"(?!home|away|visitor).*neutral.*"
VENUE = _words("venue homeaway homeoraway ha han location loc site ground where at")
COLOUR = _words("colour color mycolour mycolor side pieces playedas")
ANOTHER_PLAYER = r"(player|p|name)[34cd](name)?|.*(partner|teammate)\d?|(winner|loser)(player)?[2b]"
ANOTHER_PLAYER += r"|(home|away|team[12ab])(player|p)[2b]|opponent[2b]|player[12][ab]"
ANOTHER_PLAYER += r"|(home|away|red|blue)(2|goalie|defen[cs]e)|with|[ab]2"

# Marks that tell two sides apart, as in "Home Team" and "Away Team", or "Score 1" and "Score 2".
SIDES = [
    *[("home", other) for other in _words("away visitor visitors visiting road guest")],
    *[tuple(pair.split("/")) for pair in _words("left/right white/black 1/2 a/b x/y one/two")],
    *[tuple(pair.split("/")) for pair in _words("first/second red/blue")],
    *product(["player", "team", "tm"], ["opponent", "opp", "opposition"]),
]
OWN_SIDE = ("player", "team", "tm")  # in a log of one side's matches
OPPONENT = _words("opponent opp opposition opponents opponentname versus vs")


@cache
def players(mark: str) -> set[str]:
    """Return the names of a column that holds one side's player."""
    return (_joined([mark], [*_WHO, "neutral"]) | _joined(_WHO, [mark], ["", "name"])) - {"1", "2"}


@cache
def ids(mark: str) -> set[str]:
    """Return the names of a column that holds one side's id."""
    return _joined(players(mark), ["id"])


@cache
def scores(mark: str) -> set[str]:
    """Return the names of a column that holds one side's score."""
    special = {
        "home": "fthg hg hgoal",
        **dict.fromkeys(["away", "visitor"], "ftag ag vgoal"),
        **dict.fromkeys(OWN_SIDE, "score r gf for goalsfor pointsfor runsfor pf ourscore us"),
        **dict.fromkeys(
            OPPONENT, "ra ga against goalsagainst pointsagainst runsagainst pa theirscore them"
        ),
        "winner": "ptsw wscore wsets winningscore",
        "loser": "ptsl lscore lsets losingscore",
    }
    calls = ["opp", "opponent"] if mark in OPPONENT else [mark]
    who = _joined(calls, _WHO) | _joined(_WHO, calls)
    extra = {f"winnermodel{mark}", *_words(special.get(mark, ""))}  # that is 1 for the winner
    return _joined(who, _HOW_MANY) | _joined(_HOW_MANY, who) | extra


@cache
def wins(mark: str) -> set[str]:
    """Return the names of a column that counts one side's wins against the other."""
    plain = "wins won" if mark in OWN_SIDE else "losses lost" if mark in OPPONENT else ""
    who = {mark, *players(mark)}
    return _joined(who, ["wins", "won"]) | _joined(["wins"], who) | set(_words(plain))


# Some tables give both sides' columns one name: "Team, Score, Team, Score".
TWIN_PLAYERS, TWIN_SCORES = _words("team player name"), [*_HOW_MANY, "g"]

_MARKS = {"winner", "loser", *(mark for pair in SIDES for mark in pair)}
KNOWN = set().union(
    *[*BATTER, *HITS, *AT_BATS, *WINNER, *LOSER, BATTER_ID, TEAM, SEASON, GAME, ["id"]],
    *[RESULT, SCORE_LINE, TWIN_SCORES, DRAWN, ["status"], NOTES, COUNT],
    *[*map(players, _MARKS), *map(scores, _MARKS), *map(ids, _MARKS)],
)
KNOWN -= {
    *"abgrxyplw12",
    "draw",
    "tie",
    "won",
    "lost",
    "wins",
    "losses",
    "us",
    "them",
}  # as likely to be data
