"""Compare an answer with the right result, and with the results of the usual mistakes."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers.notices import box

_LOOKS = {
    "blank": ("○", "not attempted yet", "#777777"),
    "right": ("✓", "right", "#009E73"),
    "wrong": ("✗", "not right yet", "#D55E00"),
}


class BlankError(Exception):
    """The answer still holds the starter's `...`."""


class FormError(Exception):
    """The answer is not the kind of thing that was asked for. The message says why."""


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check has to say."""

    exercise: str
    status: Literal["blank", "right", "wrong"]
    message: str

    def _heading(self) -> str:
        symbol, words, _ = _LOOKS[self.status]
        return f"{symbol} Exercise {self.exercise}: {words}."

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message}"

    def _repr_html_(self) -> str:
        return box(self._heading(), self.message, _LOOKS[self.status][2])


@dataclass(frozen=True)
class Rubric:
    """An answer boiled down to a few numbers, and what those numbers could mean."""

    given: ArrayLike
    right: ArrayLike
    within: ArrayLike  # room for rounding and for Monte Carlo noise
    praise: str
    mistakes: Mapping[str, ArrayLike]  # message: the numbers that this mistake leads to
    otherwise: str
    mistakes_within: ArrayLike | None = None  # where a mistake's result is known only roughly

    def judge(self) -> tuple[Literal["right", "wrong"], str]:
        """Return the status and the message of the nearest result that matches."""
        if self._distance(self.right, self.within) <= 1:
            return "right", self.praise
        within = self.within if self.mistakes_within is None else self.mistakes_within
        distances = {text: self._distance(result, within) for text, result in self.mistakes.items()}
        nearest = min(distances, key=distances.__getitem__)
        return "wrong", nearest if distances[nearest] <= 1 else self.otherwise

    def _distance(self, result: ArrayLike, within: ArrayLike) -> float:
        given = np.asarray(self.given, dtype=float)
        if given.shape != np.shape(result) or not np.all(np.isfinite(given)):
            return np.inf
        return float(np.max(np.abs(given - np.asarray(result)) / np.asarray(within)))


def rubric_for(exercise: str) -> Callable[..., Rubric]:
    """Find an exercise's rubric: "2.1" is `exercise_1` in `rubrics/lesson02.py`."""
    lesson, _, number = str(exercise).partition(".")
    try:
        module = importlib.import_module(f"helpers.exercises.rubrics.lesson{lesson:0>2}")
        rubric: Callable[..., Rubric] = getattr(module, f"exercise_{number}")
    except (ModuleNotFoundError, AttributeError):
        raise ValueError(f'There is no exercise {exercise!r}. Names look like "2.1".') from None
    return rubric


def grade(exercise: str, answer: Any, *context: Any) -> Verdict:
    """Judge an answer. Some exercises also need `context`, such as the matches."""
    try:
        return Verdict(exercise, *rubric_for(exercise)(answer, *context).judge())
    except BlankError:
        return Verdict(exercise, "blank", "Replace each ... with your code, and run both cells.")
    except FormError as problem:
        return Verdict(exercise, "wrong", str(problem))
