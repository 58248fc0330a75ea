"""Compare an answer with the right result, and with the results of the usual mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.base.types import Floats

# One result fits clearly better than another if its squared distance, in tolerances, is less by
# this much. A tolerance is about four standard errors, so that is odds of over 100 to 1.
CLEARLY = 0.6
SEVERAL = "More than one slip leads there, so the check cannot say which."
TOO_CLOSE = (
    "That is near the right result, but a common slip would explain it better. "
    "Look over your working, keep all the digits, and if you simulate, take more draws."
)
ROUNDED = "Close, but rounded"


class BlankError(Exception):
    """The answer still holds the starter's `...`."""


class FormError(Exception):
    """The answer is not the kind of thing that was asked for. The message says why."""


@dataclass(frozen=True)
class Rubric:
    """An answer boiled down to a few numbers, and what those numbers could mean."""

    given: ArrayLike
    right: ArrayLike
    within: ArrayLike  # room for Monte Carlo noise, or for the third significant digit
    praise: str
    mistakes: Mapping[str, ArrayLike]  # message: the numbers that this mistake leads to
    otherwise: str  # advice that is sound whatever went wrong
    mistakes_within: ArrayLike | None = None  # if it differs from `within`
    seen: str = ""  # what is true of a wrong answer, whatever its cause
    also: Sequence[ArrayLike] = ()  # the results of other sound methods
    complaint: str = ""  # a lesser fault, which waits until the numbers are right
    most_listed: int = 0  # how many causes to offer, if the answer fits several

    def judge(self) -> tuple[bool, str]:
        """Return whether the answer is right, and what to say. Name a cause only if one fits."""
        rights, digits = [self.right, *self.also], self._digits()
        off = min(self._distance(result, self.within) for result in rights)
        rounded = [text for text, result in self.mistakes.items() if self._rounds(result)]
        equal = [text for text in rounded if self._distance(self.mistakes[text], 1e-9) <= 1]

        # An answer that equals a result, or is a rounding of one, needs no allowance for luck.
        if any(self._rounds(result) and self._has_three_digits_of(result) for result in rights):
            return self._passed()
        if equal and (off > 1 or digits > 4):
            return self._failed(equal)
        if any(map(self._rounds, rights)):
            if off <= 1 or (digits > 1 and not rounded):
                return self._passed(f"{ROUNDED}: there is no need to round." if off > 1 else "")
            return False, f"{ROUNDED}, or else a rough figure. Give every digit that you work out."
        if off > 1:
            return self._failed(rounded if rounded and digits > 1 else self._likeliest())

        # It is within luck of the right result. That is enough unless a mistake fits far better.
        if rounded and digits > 4:
            return self._failed(rounded)
        rivals = [self._distance(result, self.within) for result in self.mistakes.values()]
        if (rounded and self._decimals() > 2) or off**2 - min(rivals, default=off) ** 2 > CLEARLY:
            return False, TOO_CLOSE
        return self._passed()

    def separation(self) -> dict[str, float]:
        """Return how many tolerances each mistake lies from the nearest right result."""
        rights = [self.right, *self.also]
        return {
            text: min(_distance(right, result, self.within) for right in rights)
            for text, result in self.mistakes.items()
        }

    def _passed(self, note: str = "") -> tuple[bool, str]:
        return (False, self.complaint) if self.complaint else (True, sentences(note, self.praise))

    def _failed(self, causes: list[str]) -> tuple[bool, str]:
        advice = causes[0] if len(causes) == 1 else self.otherwise
        if 1 < len(causes) <= self.most_listed:
            each = (f"({place}) {text}" for place, text in enumerate(causes, 1))
            advice = sentences("See if one of these fits.", *each, "If none does:", advice)
        return False, sentences(self.seen, SEVERAL if len(causes) > 1 else "", advice)

    def _likeliest(self) -> list[str]:
        within = self.within if self.mistakes_within is None else self.mistakes_within
        squares = {
            text: self._distance(result, within) ** 2 for text, result in self.mistakes.items()
        }
        best = min(squares.values(), default=np.inf)
        return [text for text, square in squares.items() if square <= min(1, best + CLEARLY)]

    def _distance(self, result: ArrayLike, within: ArrayLike) -> float:
        return _distance(self.given, result, within)

    def _decimals(self) -> int:
        given = np.asarray(self.given, dtype=float)
        return next((n for n in range(9) if np.array_equal(given, given.round(n))), 9)

    def _digits(self) -> float:
        """Count the significant digits that the answer was given to."""
        largest = np.max(np.abs(np.asarray(self.given, dtype=float)), initial=0)
        return float(self._decimals() + np.floor(np.log10(largest)) + 1) if largest else 0

    def _has_three_digits_of(self, result: ArrayLike) -> bool:
        return self._distance(result, third_digit(result)) <= 1

    def _rounds(self, result: ArrayLike) -> bool:
        # A bare 0 or 1 is seldom a rounding of anything.
        coarse = np.isin(self.given, [-1, 0, 1]).all()
        return self._distance(result, 1e-9 if coarse else 0.5001 * 10.0 ** -self._decimals()) <= 1


def _distance(one: ArrayLike, other: ArrayLike, within: ArrayLike) -> float:
    if np.shape(one) != np.shape(other):
        return np.inf
    gaps: Floats = np.abs(np.asarray(one, dtype=float) - np.asarray(other, dtype=float))
    return float(np.max(np.nan_to_num(gaps / np.asarray(within), nan=np.inf, posinf=np.inf)))


def third_digit(right: ArrayLike) -> float:
    """Return half a unit in the third significant digit of the largest number."""
    return float(0.51 * 10 ** (np.floor(np.log10(np.max(np.abs(right)) or 1)) - 2))


def sentences(*parts: str) -> str:
    """Join the parts that are not empty."""
    return " ".join(filter(None, parts))
