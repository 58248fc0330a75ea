"""Read a result column: the winner's name, a word such as H or W, or a score."""

import re
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from helpers.base.types import Floats, Mask
from helpers.readers import cells
from helpers.readers.errors import Fix
from helpers.readers.headers import key
from helpers.readers.matches import sides
from helpers.readers.matches.layout import Layout
from helpers.readers.options import Options
from helpers.readers.table import Column, Table

NO_RESULT = rf"{cells.NO_VALUE}|\*|vs?\.?"
DRAW = r"d|t|x|=|draw|drawn|drew( with)?|halved|tie|tied|tie \(.*\)|both.?bad|0?[.,]50*|½|1/2"
SAYS_DRAWN = r"(match |game )?(drawn?|tied?|halved|stalemate)|(½|1/2) ?- ?(½|1/2)"
WITH_SCORE = r"([WLTD])(?:-wo|,? ?\(?(\d+) ?[-–] ?(\d+).*)"  # W-wo, or W 3-1
_ALSO_CALLED = {
    **{mark: [mark[0]] for mark in ("home", "left", "right", "white", "black")},
    **{mark: ["a", "away"] for mark in ("away", "visitor", "visitors", "visiting", "road")},
}


@dataclass
class Witness:
    """What one column, or one pair of scores, says about each row."""

    argument: dict[str, Any]  # what would choose it alone
    sign: Floats  # 1 if the first side won, -1 if the second did, 0 if drawn, NaN if it cannot say
    scores: tuple[Floats, Floats] | None = None
    scored: Mask | bool = False  # where it holds a score, of whatever kind


def by_words(
    table: Table, position: int, layout: Layout, names: list[Column], options: Options
) -> Floats:
    """Return 1 where a word or a name says that the first side won, -1 for the second, or 0."""
    column = table.column(position)
    if options.codes is not None:
        codes = zip(options.codes, (1, -1, 0), strict=False)
        meaning = {_word(str(code)): sign for code, sign in codes}
        return column.map(lambda text: meaning.get(_word(text), np.nan), float)
    plain = column.without(sides.SEEDING)
    named = [sides.same_name(plain, side) for side in names]
    by_name = np.select([*named, column.like(DRAW)], [1, -1, 0], np.nan)
    if table.share(np.isnan(by_name), of=~column.like(NO_RESULT)) == 0:
        return by_name
    words = _vocabulary(table, column, layout)
    by_word = column.map(lambda text: words.get(_word(text), np.nan), float)
    return np.where(np.isnan(by_word), by_name, by_word)


def possible_codes(table: Table, position: int) -> list[Fix]:
    """Offer the ways of reading a column of two or three codes that we do not know."""
    column = table.column(position)
    codes = sorted(column.used(table.kept & ~column.like(NO_RESULT)), reverse=True)
    if not 2 <= len(codes) <= 3 or any(
        cells.kind(c) in ("date", "score") or ":" in c for c in codes
    ):
        return []
    draws = [code for code in codes if re.fullmatch(DRAW, code, re.IGNORECASE)]
    orders = permutations(code for code in codes if code not in draws)
    return [({"codes": (*order, *draws)}, "") for order in orders]


def _vocabulary(table: Table, column: Column, layout: Layout) -> dict[str, int]:
    """Return the words that mean a win for each side, given what the sides are called."""
    used = {_word(text) for text in column.used(table.kept)}
    words = {"d": 0, "t": 0, "beat": 1, "bt": 1, "def": 1, "defeated": 1, "lostto": -1}
    if layout.is_log or (used & {"l", "loss", "lost"} and layout.marks[0] != "left"):
        words |= {"w": 1, "win": 1, "won": 1, "l": -1, "loss": -1, "lost": -1, "lose": -1}
    for sign, side, mark in zip((1, -1), layout.sides, layout.marks, strict=False):
        by_place = ["first", "left"] if side == min(layout.sides) else ["second", "right"]
        calls = (
            [] if layout.team else [key(table.names[side]), mark, *_ALSO_CALLED.get(mark, by_place)]
        )
        words |= {call + end: sign for call in calls if call for end in ("", "win", "wins", "won")}
    if "h" in used and "home" not in layout.marks:
        return {}  # we cannot tell which side is at home
    if table.share(column.like(r"[\d.,½]+|1/2|x"), of=~column.like(NO_RESULT)) > 0.5:
        if "2" in used and not layout.is_log:  # in a log, 2 could be the points for a win
            words |= {"1": 1, "2": -1, "0": 0}
        elif used & {"0.5", "½", "1/2"}:
            words |= {"1": 1, "0": -1}
        elif "0" in used:
            return {}  # 1 could be a win for the first side, or the second side's number
    return words


def _word(text: str) -> str:
    """Simplify a result: 'Player 1' becomes 'player1', and '0,50' becomes '0.5'."""
    if re.fullmatch(r"\d*[.,]\d+", text):
        return f"{float(text.replace(',', '.')):g}"
    if letter := re.fullmatch(WITH_SCORE, text):
        return letter[1].lower()
    return key(text) if re.search(r"[^\W\d½]", text) else text
