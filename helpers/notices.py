"""Boxed messages in a notebook."""

import html
import re
from dataclasses import dataclass
from typing import NoReturn

import pandas as pd

from helpers import datasets


def box(heading: str, message: str, colour: str, extra_style: str = "") -> str:
    """Return HTML for a message with a coloured edge.

    Words between backticks are set as code. Nothing in the text is read as HTML or maths.
    """
    text = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(message))
    style = f"border-left:6px solid {colour};background:{colour}22;padding:.6em 1em;{extra_style}"
    return (
        f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">'
        f"<strong>{html.escape(heading)}</strong> {text}</div>"
    )


@dataclass(frozen=True, repr=False)
class Alarm:
    """A notice that nobody can miss."""

    heading: str
    message: str

    def __repr__(self) -> str:
        return f"{self.heading} {self.message}"

    def _repr_html_(self) -> str:
        return box(
            self.heading,
            self.message,
            "#D55E00",
            "border:6px solid #D55E00;font-size:1.3em;overflow-wrap:anywhere",
        )


def tennis_season() -> tuple[pd.DataFrame, bool]:
    """Return the 2011 matches and True or, under a large notice, the practice season and False."""
    from IPython.display import display

    try:
        return datasets.atp_2011(), True
    except datasets.DataUnavailableError as problem:
        message = (
            "This lesson is running on a simulated season with made-up players. The code and the "
            f"checks all work, but names and numbers will not match the text. {problem}"
        )
        display(Alarm("⚠ THIS IS NOT THE REAL 2011 SEASON.", message))
        return datasets.practice_season(), False


class StopLesson(datasets.DataUnavailableError):
    """Stops a notebook with one line, and no traceback."""

    line = "This lesson cannot go on without its data."

    def _render_traceback_(self) -> list[str]:
        return [self.line]


class NoLeague:
    """Holds a league's place until `analyse` succeeds, and says so to any cell that uses it."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        stop = StopLesson("There is no league yet.")
        stop.line = "Your file has not been read. Go back to `analyse`, and see what it says."
        raise stop


def football_results() -> pd.DataFrame:
    """Return the international results or, under a notice that says how to get them, stop."""
    from IPython.display import display

    try:
        return datasets.international_results()
    except datasets.DataUnavailableError as problem:
        display(Alarm("⚠ THIS LESSON NEEDS A FILE.", f"{problem} and run this cell again."))
        raise StopLesson(str(problem)) from None
