"""Everything that a caller can tell a reader. The readers' docstrings explain each."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from helpers.readers.errors import ReadError

type Where = str | int  # a column's name, or its position counting from 0

_CHOICES = {"date_order": ("dmy", "mdy", "ymd"), "score_order": ("players", "home")}


@dataclass(frozen=True)
class Options:
    """None leaves a matter to the reader. For a column, False says that there is none."""

    header: bool = True
    sheet: str | int | None = None
    encoding: str | None = None
    names: Sequence[str] = ()
    # Batting
    player: Where | None = None
    hits: Where | None = None
    at_bats: Where | None = None
    # Results
    winner: Where | None = None
    loser: Where | None = None
    drawn: Where | None = None
    players: Any = None
    scores: Any = None
    result: Where | None = None
    codes: Sequence[str] | None = None
    score_order: str | None = None
    wins: Any = None
    count: Where | None = None
    status: Where | None = None
    team: str | None = None
    home: Where | None = None
    date: Where | None = None
    date_order: str | None = None
    year: int | None = None
    keep: Sequence[Where] = ()

    def __post_init__(self) -> None:
        for name in ("players", "scores", "wins"):
            pair = getattr(self, name)
            if pair not in (None, False) and (not isinstance(pair, tuple | list) or len(pair) != 2):
                raise ReadError(f'{name} must name two columns, as in {name}=("Home", "Away").')
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in (None, *choices):
                raise ReadError(f"{name} must be one of {choices}, not {getattr(self, name)!r}.")
        if self.year is not None and self.year not in range(1500, 2500):
            raise ReadError(f"year must be a whole year, such as 2025, not {self.year!r}.")
        for name in ("names", "keep"):  # one will do in place of a list
            value = getattr(self, name)
            listed = [value] if isinstance(value, str | int) else [] if value is None else value
            object.__setattr__(self, name, list(listed))

    def given(self) -> set[str]:
        """Return the names of the options that the caller set."""
        values = {field.name: (getattr(self, field.name), field.default) for field in fields(self)}
        return {
            name for name, (value, usual) in values.items() if value is not usual and value != []
        }

    def columns(self) -> list[str]:
        """Return the column names that the caller used, which help to find the header."""
        pairs = [*(self.players or ()), *(self.scores or ()), *(self.wins or ()), *self.keep]
        single = [self.player, self.hits, self.at_bats, self.winner, self.loser, self.result]
        return [name for name in (*pairs, *single) if isinstance(name, str)]
