"""Find an exercise's rubric, apply it, and give a verdict."""

import importlib
import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, Literal

from helpers.exercises.rubric import BlankError, FormError, Rubric, sentences
from helpers.notices import box

Status = Literal["blank", "partly", "right", "wrong"]
LOOKS: dict[Status, tuple[str, str, str]] = {
    "blank": ("○", "not attempted yet", "#777777"),
    "partly": ("◐", "part done", "#0072B2"),
    "right": ("✓", "right", "#009E73"),
    "wrong": ("✗", "not right yet", "#D55E00"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a check has to say."""

    exercise: str
    status: Status
    message: str
    kind: str = "Exercise"

    @classmethod
    def read(cls, text: str) -> "Verdict | None":
        """Return the verdict that printed as `text`, if one did."""
        for status, (symbol, words, _) in LOOKS.items():
            if found := re.match(rf"{symbol} Exercise (\S+): {words}\. ?(.*)", text, re.DOTALL):
                return cls(found[1], status, found[2])
        return None

    def _heading(self) -> str:
        symbol, words, _ = LOOKS[self.status]
        return f"{symbol} {self.kind} {self.exercise}: {words}."

    def __repr__(self) -> str:
        return f"{self._heading()} {self.message.replace('`', '')}"

    def _repr_html_(self) -> str:
        return box(self._heading(), self.message, LOOKS[self.status][2])


def rubric_for(exercise: str, edition: int = 1) -> Callable[..., Rubric | Iterator[Rubric]]:
    """Find a rubric: "2.1" is `exercise_1` in `rubrics/lesson02.py`, or `exercise_1_edition_2`."""
    lesson, _, number = str(exercise).partition(".")
    module = f"helpers.exercises.rubrics.{'primer' if lesson == 'P' else f'lesson{lesson:0>2}'}"
    name = f"exercise_{number}" + ("" if edition == 1 else f"_edition_{edition}")
    rubric = getattr(importlib.import_module(module), name, None) if find_spec(module) else None
    if not callable(rubric):
        which = "" if edition == 1 else f" in edition {edition}"
        raise ValueError(
            f'There is no exercise {exercise!r}{which}. Names look like "2.1". '
            "If this notebook is newer than your copy of the course, upgrade that."
        )
    return rubric


def parts(exercise: str, *arguments: Any, edition: int = 1) -> Iterator[tuple[str, Rubric]]:
    """Yield a rubric for each part of an exercise, which is read only once it is reached."""
    rubric = rubric_for(exercise, edition)
    signature = inspect.signature(rubric)
    try:
        signature.bind(*arguments)
    except TypeError:
        wanted = ", ".join([f'"{exercise}"', *signature.parameters])
        raise FormError(f"The check cell has been changed. It needs `check({wanted})`.") from None
    found = rubric(*arguments)
    if isinstance(found, Rubric):
        yield "", found
        return
    for name in signature.parameters:  # one part for each answer, in order
        try:
            yield name, next(found)
        except StopIteration:
            return
        except (BlankError, FormError) as problem:
            problem.add_note(name)
            raise


def grade(exercise: str, answer: Any, *more: Any, edition: int = 1) -> Verdict:
    """Judge an answer. `more` is any further answers, and then any data that the check needs."""
    return verdict_on(exercise, parts(exercise, answer, *more, edition=edition))


def verdict_on(
    exercise: str, rubrics: Iterator[tuple[str, Rubric]], kind: str = "Exercise"
) -> Verdict:
    """Judge the named parts of an answer in turn, as far as the first that is not right."""
    done: list[str] = []

    def verdict(status: Status, message: str) -> Verdict:
        return Verdict(exercise, status, message, kind)

    def so_far() -> str:
        return f"{' and '.join(done)} {'is' if len(done) == 1 else 'are'} right." if done else ""

    def wrong(name: str, message: str) -> Verdict:
        return verdict("wrong", sentences(so_far(), name and f"In `{name}`:", message))

    try:
        for name, rubric in rubrics:
            is_right, message = rubric.judge()
            if not is_right:
                return wrong(name, message)
            done.append(f"`{name}`")
    except BlankError as blank:
        if done:
            return verdict("partly", f"{so_far()} Next comes `{blank.__notes__[0]}`.")
        cells = "both cells" if kind == "Exercise" else "this cell"
        return verdict("blank", f"Replace each ... with your code, and run {cells}.")
    except FormError as problem:
        return wrong(getattr(problem, "__notes__", [""])[0], str(problem))
    return verdict("right", message)
