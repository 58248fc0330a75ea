"""Who won, from two scores or from a result column: 1 for the first side, -1, or 0 for a draw."""

import re
from collections.abc import Sequence

import numpy as np

from helpers.base.types import Floats
from helpers.readers import values
from helpers.readers.headers import OWN_SIDE, key
from helpers.readers.table import Table

WALKOVER = (
    r".*\b(w/o|w\.o|walk[ -]?over)\b.*|wo|forfeit(ed)?"
    r"|\+ ?[/:-]? ?-|- ?[/:-]? ?\+|[01]f? ?- ?[01]f|[01]f ?- ?[01]"  # forfeits in chess
)
UNPLAYED = r"postponed|ppd\.?|p-p|cancell?ed|not played|unplayed|sched(uled)?|upcoming|void|tb[acd]"
NO_RESULT = rf"{values.NO_VALUE}|\*|vs?\.?|-:-|abandoned|no result|{UNPLAYED}"
DRAW = r"d|t|x|=|draw|drawn|drew|tie|tied|tie \(.*\)|both.?bad|0?[.,]5|½|1/2"
_ALSO_CALLED = {
    **{mark: [mark[0]] for mark in ("home", "left", "right", "white", "black")},
    **{mark: ["a", "away"] for mark in ("away", "visitor", "visiting", "road")},
}
_SCORE = r"(1/2|\d*½|\d+(?:[.,]5)?)"


def from_scores(table: Table, positions: Sequence[int]) -> Floats:
    """Compare two columns of scores. The higher wins, and two empty cells give NaN."""
    first, second = values.numbers(table, *positions, whole=False)
    table.refuse(np.isnan(first) != np.isnan(second), "has only one of its two scores.")
    return np.sign(first - second)


def from_result(
    table: Table,
    position: int,
    sides: Sequence[int],
    marks: Sequence[str],
    codes: Sequence[str] | None,
) -> Floats:
    """Read a result column: names, words such as H/D/A, or score lines. No result gives NaN."""
    column = table.column(position)
    if "white" in marks:
        table.leave_out(column.like("0 ?[-–:] ?0"), "a double forfeit")
    played = table.kept & ~column.like(NO_RESULT)
    number: dict[str, int] = {}
    named, first, second = (
        table.column(i).map(lambda text: number.setdefault(text.casefold(), len(number)), np.intp)
        for i in (position, *sides)
    )
    by_name = np.select([named == first, named == second, column.like(DRAW)], [1, -1, 0], np.nan)
    if codes is not None:
        meaning = {
            str(code).casefold(): sign for code, sign in zip(codes, (1, -1, 0), strict=False)
        }
        outcome = column.map(lambda text: meaning.get(text.casefold(), np.nan), float)
    elif not np.isnan(by_name[played]).any():
        outcome = by_name
    else:
        words = _vocabulary(table, position, sides, marks)
        # A score line follows the order of the columns, except that 1-0 in chess is always White.
        order = -1 if marks[0] in ("home", *OWN_SIDE) and sides[0] > sides[1] else 1
        by_word = column.map(lambda text: _sign(text, words, order), float)
        outcome = np.where(np.isnan(by_word), by_name, by_word)
    problem = (
        f"has {{cell}} in column {table.label(position)}, "
        "which is neither player's name nor a result that we know. Correct it (Excel turns scores "
        "such as 3-1 into dates), or add codes=(first wins, second wins, drawn)."
    )
    table.refuse(played & np.isnan(outcome), problem, column)
    return outcome


def _vocabulary(
    table: Table, position: int, sides: Sequence[int], marks: Sequence[str]
) -> dict[str, int]:
    """Return the words that mean a win for each side, given what the sides are called."""
    used = {_word(text) for text in table.column(position).used(table.kept)}
    words = {}
    if marks[0] in OWN_SIDE or (used & {"l", "loss", "lost"} and marks[0] != "left"):
        words = {"w": 1, "win": 1, "won": 1, "l": -1, "loss": -1, "lost": -1}
    for sign, side, mark in zip((1, -1), sides, marks, strict=True):
        by_place = ["first", "left"] if side == min(sides) else ["second", "right"]
        for call in [key(table.names[side]), mark, *_ALSO_CALLED.get(mark, by_place)]:
            words |= {call + ending: sign for ending in ("", "win", "wins", "won") if call}
    if "h" in used and "home" not in marks:
        raise table.puzzle(
            "we cannot tell which side is at home", 'codes=("H", "A", "D") or the reverse'
        )
    if "2" in used:
        words |= {"1": 1, "2": -1, "0": 0}
    elif used & {"0.5", ".5", "½", "1/2"}:
        words |= {"1": 1, "0": -1}
    elif "0" in used:
        advice = 'codes=("1", "0") if 1 means that the first player won, or codes=("0", "1")'
        raise table.puzzle(f"column {table.label(position)} could be read in two ways", advice)
    return words


def _word(text: str) -> str:
    """Simplify a result: 'Player 1' becomes 'player1', and '0,50' becomes '0.5'."""
    if re.fullmatch(r"\d*[.,]\d+", text):
        return f"{float(text.replace(',', '.')):g}"
    if letter := re.fullmatch(r"([WLTD])(-wo|,? \d+[-–]\d+.*)", text):  # W-wo, or W 3-1
        return letter[1].lower()
    return key(text) if re.search(r"[^\W\d½]", text) else text


def _sign(text: str, words: dict[str, int], order: int) -> float:
    line = re.sub(r"(?i)\([^)]*\)|\b(aet|ot|so)\b", "", text).strip()  # tie-breaks and shoot-outs
    part = rf"{_SCORE} ?[-–—:] ?{_SCORE}"
    if re.fullmatch(rf"{part}([ ,;]+{part})*", line):  # one score, or several sets
        pairs = [
            [float(re.sub("1/2|½", ".5", x).replace(",", ".")) for x in pair]
            for pair in re.findall(part, line)
        ]
        return float(order * np.sign(sum(np.sign(a - b) for a, b in pairs)))
    is_draw = re.fullmatch(DRAW, _word(text), re.IGNORECASE) or re.fullmatch(
        DRAW, text, re.IGNORECASE
    )
    return words.get(_word(text), 0 if is_draw else np.nan)
