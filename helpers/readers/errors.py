"""Errors that a learner can act on."""

from collections.abc import Sequence
from typing import Any

type Fix = tuple[dict[str, Any], str]  # arguments that would settle a problem, and what they mean


class ReadError(ValueError):
    """A table cannot be read as it stands. The message says why, and what to do."""

    def __init__(self, problem: str, fixes: Sequence[Fix] = (), about_rows: bool = False) -> None:
        super().__init__(problem)
        self.problem, self.fixes, self.about_rows = problem, list(fixes), about_rows

    def __str__(self) -> str:
        if not self.fixes:
            return self.problem
        lines = [f"    {written(arguments)}  # {meaning}" for arguments, meaning in self.fixes]
        which = "the line that is right" if len(lines) > 1 else "this, if it is right"
        return "\n".join([self.problem, f"To settle it in your call, add {which}:", *lines])

    def _render_traceback_(self) -> list[str]:
        """In a notebook, show the message alone: the fault is in the file, not in the code."""
        return [f"\x1b[31mCannot read this table.\x1b[0m {self}"]


def written(arguments: dict[str, Any]) -> str:
    """Write keyword arguments as they would be typed."""
    return ", ".join(f"{name}={value!r}" for name, value in arguments.items())
