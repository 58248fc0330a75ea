"""What a student's notebook calls: a handout records answers, and a practice sheet checks them."""

import base64
import json
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from helpers.classroom import parts, records
from helpers.classroom.parts import Part
from helpers.classroom.problems import VERSION, Problem, check_version
from helpers.exercises.answers import attempted, show
from helpers.exercises.grading import LOOKS, Status, verdict_on
from helpers.exercises.rubric import BlankError, FormError, Rubric
from helpers.notices import box

MAX_LETTERS = 5000  # in a written answer


@dataclass(frozen=True, repr=False)
class Receipt:
    """A box for the student, over plain text for whatever reads the notebook."""

    status: Status
    heading: str
    message: str
    plain: str = ""

    def __repr__(self) -> str:
        return self.plain or f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return box(self.heading, self.message, LOOKS[self.status][2])


class Homework:
    """One student's handout. It knows the form of each answer, and never whether it is right."""

    def __init__(self, code: str, forms: dict[str, dict[str, str]], version: int) -> None:
        check_version(version, "This handout")
        self.code, self.forms, self._made = code, forms, dict[str, records.Record]()

    def record(self, problem: str, /, **answers: Any) -> None:
        """Write a problem's answers into this cell's output, where the marker will find them."""
        from IPython import get_ipython
        from IPython.display import display

        kept, lacking, faults = {}, [], []
        for name, form in _expected(self.forms, problem, answers).items():
            try:
                kept[name] = (
                    _words(answers[name]) if form == "words" else parts.read(form, answers[name])
                )
            except BlankError:
                lacking.append(f"`{name}` is still blank.")
            except FormError as fault:
                faults.append(f"`{name}` is not recorded. {fault}")
        history = shell.history_manager.input_hist_raw if (shell := get_ipython()) else [""]
        cell = history[-1] and records.digest(history[-1])
        self._made[problem] = made = records.Record(
            VERSION, self.code, problem, kept, time.time(), cell
        )
        status: Status = "wrong" if faults else "partly" if kept else "blank"
        state = (
            "not recorded" if not kept else "partly recorded" if faults + lacking else "recorded"
        )
        message = " ".join([*(f"`{k}` is {shown(v)}." for k, v in kept.items()), *lacking, *faults])
        display(Receipt(status, f"Problem {problem}: {state}.", message, made.line()))

    def ready(self) -> None:
        """Say whether this notebook, as last saved, holds every answer."""
        from IPython.display import display

        name, saved = self._saved()
        found = saved.latest() if saved else self._made
        lacking = [
            problem
            for problem, forms in self.forms.items()
            if problem not in found or set(forms) - set(found[problem].answers)
        ]
        stale = [
            k
            for k, v in self._made.items()
            if v.answers != (found[k].answers if k in found else {})
        ]
        if stale:
            advice = (
                f"Your latest answers to {', '.join(stale)} are not in {name}. "
                "Save, and run this again."
            )
            display(Receipt("wrong", "Not saved.", advice))
        elif saved and saved.edited:
            advice = (
                f"You have changed {', '.join(sorted(saved.edited))} since it ran. "
                "Run it again, and save."
            )
            display(Receipt("wrong", "Not ready.", advice))
        elif lacking:
            advice = f"Still to record: {', '.join(lacking)}. Answer each, run its cell, and save."
            display(Receipt("wrong", "Not ready.", advice))
        elif saved:
            advice = f"Hand in {name}. Whether the answers are right, you will hear after marking."
            display(Receipt("partly", "Every answer is recorded and saved.", advice))
        else:
            advice = (
                "We cannot see this notebook's file from here. "
                "Save it, with its outputs, and hand it in."
            )
            display(Receipt("partly", "Every answer is recorded.", advice))

    def _saved(self) -> tuple[str, records.Saved | None]:
        """Find this notebook's file, whatever it is now called: the newest with its code."""
        for path in sorted(Path().glob("*.ipynb"), key=lambda path: -path.lstat().st_mtime):
            with suppress(OSError, ValueError):
                if (saved := records.read(path.read_bytes())).handout == self.code:
                    return path.name, saved
        return "", None


class Practice:
    """A practice sheet. It carries its own answers, scrambled, so later releases mark it alike."""

    def __init__(self, scrambled: str, version: int) -> None:
        check_version(version, "This practice sheet")
        stored = json.loads(zlib.decompress(base64.b64decode(scrambled)))
        self._parts = {
            k: {name: Part(**v) for name, v in each.items()} for k, each in stored.items()
        }

    @staticmethod
    def scramble(sheet: dict[str, Problem]) -> str:
        """Return what a practice sheet is made from."""
        stored = {number: problem.stored()["parts"] for number, problem in sheet.items()}
        return base64.b64encode(zlib.compress(json.dumps(stored).encode())).decode()

    def check(self, problem: str, /, **answers: Any) -> None:
        """Show whether a problem's answers are right, and if not, why not."""
        from IPython.display import display

        wanted = _expected(self._parts, problem, answers)

        def rubrics() -> Iterator[tuple[str, Rubric]]:
            for name, part in wanted.items():
                try:
                    yield name, part.rubric(answers[name])
                except (BlankError, FormError) as fault:
                    fault.add_note(name)
                    raise

        display(verdict_on(problem, rubrics(), kind="Problem"))


def shown(answer: list[float] | str) -> str:
    """Write a recorded answer briefly."""
    return (
        f"{len(answer.split())} words long"
        if isinstance(answer, str)
        else " to ".join(map(show, answer))
    )


def _expected[T](
    sheet: dict[str, dict[str, T]], problem: str, answers: dict[str, Any]
) -> dict[str, T]:
    if problem not in sheet:
        raise ValueError(f"This sheet has no problem {problem!r}. It has {', '.join(sheet)}.")
    if set(answers) != set(sheet[problem]):
        names = ", ".join(f"{name}={name}" for name in sheet[problem])
        raise ValueError(f'The last line has been changed. It needs ("{problem}", {names}).')
    return sheet[problem]


def _words(answer: Any) -> str:
    if not isinstance(attempted(answer), str):
        raise FormError("Write your answer between the triple quotes.")
    if not answer.strip(". \n"):
        raise BlankError
    if len(answer) > MAX_LETTERS:
        raise FormError(f"The limit is {MAX_LETTERS:,} letters, and this has {len(answer):,}.")
    return str(answer.strip())
