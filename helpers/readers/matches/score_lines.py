"""Read a score that is written in one cell: 3-1, ½-½, or sets such as 6-3 4-6 [10-7]."""

import re
from typing import NamedTuple

import numpy as np

from helpers.base.types import Floats, Mask
from helpers.readers.table import Column, Table

STOPPED = r"\b(ret(ired|'?d|irement)?|def(ault(ed)?)?|dq|disq\w*|awarded|abd|abandoned|injur\w+)\b"
_NUMBER = r"(1/2|\d*½|\d+(?:[.,]5\b)?)"
_PAIR = rf"{_NUMBER} ?[-–—:] ?{_NUMBER}"
_ASIDE = r"\([^)]*\)|\[[^]]*\]|\b(a\.?e\.?t\.?|et|ft|\d?ot|so)(?!\w)|[ ,]+\d+-\d+ (on )?pen\w*"
_CLOCK = r"([01]?\d|2[0-3]):[0-5][05]"


class Lines(NamedTuple):
    """For each row: who won (1, -1, 0 or NaN), and the two scores if there is just one pair."""

    sign: Floats
    first: Floats
    second: Floats
    in_sets: Mask
    close: Mask  # sets that are level but for a tie-break, which files write either way round


def read(column: Column) -> Lines:
    """Read every cell. One that is not a score gives NaN."""
    sign, first, second, in_sets, close = column.map(_line, float).T
    return Lines(sign, first, second, in_sets == 1, close == 1)


def _line(text: str) -> tuple[float, ...]:
    nothing = (np.nan,) * 5
    if re.fullmatch(r"\d+/\d+\S*([ ,;]+\d+/\d+\S*)+", text):  # sets, as in 6/4 3/6 10/7
        text = text.replace("/", "-")
    bare = re.sub(_ASIDE, "", text, flags=re.IGNORECASE).strip()
    if not re.fullmatch(rf"{_PAIR}([ ,;]+{_PAIR})*", bare) or re.search(STOPPED, text, re.I):
        return nothing
    pairs = [tuple(map(_value, pair)) for pair in re.findall(_PAIR, bare)]
    lead = sum(np.sign(a - b) for a, b in pairs)
    if len(pairs) == 1:
        return lead, *pairs[0], False, False
    if lead or not (decider := re.search(rf"(.?) ?([(\[]){_PAIR}[)\]]$", text)):
        return np.sign(lead), np.nan, np.nan, True, not lead
    sign, last = np.sign(_value(decider[3]) - _value(decider[4])), pairs[-1][0] - pairs[-1][1]
    if last == sign and decider[1] != ")" and decider[2] == "(":  # or that set's own tie-break?
        return nothing
    return sign, np.nan, np.nan, True, True


def _value(text: str) -> float:
    return float(re.sub("1/2|½", ".5", text).replace(",", "."))


def kick_off_times(table: Table, column: Column) -> Mask:
    """Mark the cells that hold a time of day, as lists of fixtures do until a match is played."""
    plainly = column.like(r"\d\d?([:.]\d\d)? ?[ap]\.?m\.?|\d\d?:0[05]|0\d:\d\d|\d\d?h\d\d|ko .*")
    clock = column.like(_CLOCK)
    if not clock.any():
        return plainly
    others = table.kept & ~clock & ~plainly & column.like(r"\d+ ?[-–—:] ?\d+.*")
    high_scores = (others & column.like(r"(\d\d+ ?: ?\d+|\d+ ?: ?\d\d+).*")).any()
    return plainly | (clock & (not high_scores and bool(others.any() or plainly.any())))
