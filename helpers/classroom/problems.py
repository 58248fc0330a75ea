"""A problem with one student's numbers, and how to draw numbers that can be marked fairly."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pprint import pformat
from types import SimpleNamespace
from typing import Any

import numpy as np

from helpers.classroom.parts import Part
from helpers.exercises.rubric import FormError

VERSION = 1  # of keys, handouts, practice sheets and recorded answers
MAX_TRIES = 300
TRIES_TO_DIFFER = 10
WORDS = "interpretation"  # the name of a written answer

Given = SimpleNamespace  # a problem's numbers and lists of numbers, by name


@dataclass(frozen=True)
class Written:
    """A question to answer in words, with notes for whoever marks it."""

    question: str
    notes: str
    points: float = 3


@dataclass(frozen=True)
class Problem:
    """A question, with one student's numbers.

    `question` is Markdown, in which `{name}` stands for one of the `given` values. Those are also
    variables in the student's notebook, and in `solution`, which is code that sets a variable for
    each of the `parts`. `sport` and `model` say whether it is about sport, and whether it needs a
    model or a simulation of the student's own.
    """

    title: str
    question: str
    given: Given
    parts: dict[str, Part]
    solution: str
    written: Written | None = None
    points: float = 2
    sport: bool = True
    model: bool = False

    @property
    def text(self) -> str:
        """The question, with its numbers."""
        return self.question.format(**vars(self.given))

    @property
    def code(self) -> str:
        """The code that defines the given values."""
        lines = []
        for name, value in vars(self.given).items():
            shown = pformat(value, width=76 - len(name), compact=True)
            start = f"{name} = np.array(" if isinstance(value, list) else f"{name} = "
            lines += [start + shown.replace("\n", "\n" + " " * len(start)) + ")" * ("(" in start)]
        return "\n".join(lines)

    def stored(self) -> dict[str, Any]:
        """Return what JSON can hold."""
        return asdict(self) | {"given": vars(self.given)}

    @classmethod
    def restore(cls, stored: dict[str, Any]) -> "Problem":
        """Undo `stored`."""
        parts = {name: Part(**part) for name, part in stored["parts"].items()}
        written = stored["written"] and Written(**stored["written"])
        made: dict[str, Any] = {
            "given": Given(**stored["given"]),
            "parts": parts,
            "written": written,
        }
        return cls(**stored | made)


type Maker = Callable[[np.random.Generator], Problem]


def draw(make: Maker, rng: np.random.Generator, others: Sequence[Problem] = ()) -> Problem:
    """Draw numbers until every mistake shows, and if possible until no answer suits `others`."""
    fault, sound = None, 0
    for _ in range(MAX_TRIES):
        try:
            problem = make(rng)
            faults = (part.essential().fault() for part in problem.parts.values())
            if found := next(filter(None, faults), None):
                fault = f"{found!r} leads too near to the right result, or to another mistake"
                continue
        except FormError as error:
            fault = f"a right or a mistaken result has the wrong form ({error})"
            continue
        sound += 1
        if sound == TRIES_TO_DIFFER or not any(is_near(problem, other) for other in others):
            given = {
                name: np.asarray(value).tolist() for name, value in vars(problem.given).items()
            }
            solution = textwrap.dedent(problem.solution).strip()
            parts = {name: part.settled() for name, part in problem.parts.items()}
            return replace(problem, given=Given(**given), parts=parts, solution=solution)
    if sound:
        return draw(make, rng)
    raise ValueError(f"in {MAX_TRIES} tries, no numbers could be marked fairly: {fault}.")


def is_near(one: Problem, other: Problem) -> bool:
    """Say whether the answers to one student's numbers might all pass for another's."""
    return all(part.is_near(other.parts[name]) for name, part in one.parts.items())


def check_version(version: Any, what: str) -> None:
    """Refuse something stored by a later release."""
    if version != VERSION:
        raise ValueError(f"{what} was made by a newer release of the course. Upgrade this one.")
