"""What a ranking does in the same way, whether its skills are fixed or changing."""

import html
import warnings
from abc import ABC, abstractmethod
from collections.abc import Hashable
from functools import cached_property

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.formatting import counted
from helpers.base.types import Ints


class UnlinkedPlayersWarning(UserWarning):
    """Two players were compared although no chain of matches joins them."""


class Answers(ABC):
    """Find players by name, and show the top of the table."""

    players: pd.Index

    @abstractmethod
    def table(self, level: float = 0.95) -> pd.DataFrame: ...

    @property
    @abstractmethod
    def notes(self) -> list[str]: ...

    @abstractmethod
    def _headline(self) -> str: ...

    @cached_property
    @abstractmethod
    def _group(self) -> Ints: ...

    @cached_property
    def groups(self) -> list[list[object]]:
        """The sets of players that chains of matches join, largest first."""
        return [self.players[self._group == g].tolist() for g in range(self._group.max() + 1)]

    def _unlinked(self) -> list[str]:
        if not (apart := int(np.count_nonzero(self._group))):
            return []
        return [
            f"The players fall into {self._group.max() + 1} groups that never meet. Only the "
            f"largest is ranked. The rest, {counted(apart, 'player')}, follow it by group."
        ]

    @cached_property
    def _position(self) -> dict[object, int]:
        return {name: position for position, name in enumerate(self.players)}

    def _find(self, name: Hashable) -> int:
        validation.player(name, self._position)
        return self._position[name]

    def _pair(self, a: Hashable, b: Hashable) -> Ints:
        """Return two players' positions. Call it from a public method, for the warning's sake."""
        validation.two_players(a, b, self._position)
        first, second = self._position[a], self._position[b]
        if self._group[first] != self._group[second]:
            warnings.warn(
                f"No chain of matches joins {a!r} to {b!r}: only the prior links them. "
                "This answer assumes that their groups are equally strong.",
                UnlinkedPlayersWarning,
                stacklevel=3,
            )
        return np.array([first, second])

    @staticmethod
    def _side(a: Hashable, b: Hashable, home: Hashable | None, known: bool) -> int:
        """Return 1 if `a` is at home, -1 if `b` is, and 0 on neutral ground."""
        side = 0 if pd.isna(home) is True else 1 if home == a else -1 if home == b else None
        if side is None:
            raise ValueError(f"home must be {a!r} or {b!r}, or None for neutral, not {home!r}.")
        if side and not known:
            raise ValueError("These matches do not say who was at home, so leave out home=.")
        return side

    def _top(self) -> pd.DataFrame:
        top = self.table().head(10)
        return top.round(dict.fromkeys(["skill", "low", "high"], 2))

    def __repr__(self) -> str:
        return "\n".join([self._headline(), *self.notes, self._top().to_string()])

    def _repr_html_(self) -> str:
        caption = "".join(f"<p>{html.escape(line)}</p>" for line in [self._headline(), *self.notes])
        return f'<div class="tex2jax_ignore mathjax_ignore">{caption}{self._top().to_html()}</div>'
