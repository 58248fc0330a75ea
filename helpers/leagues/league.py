"""What every fitted league can do, whichever kind it is."""

from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.base import validation
from helpers.base.formatting import avg
from helpers.leagues import export

MIN_TO_CHECK = 10  # players or matches
CONVINCING = np.log(20)  # one model beats another if it makes the results 20 times as probable


def rounded(probability: float) -> str:
    """Write a probability without rounding it to impossible or certain."""
    if not 0.01 <= probability <= 0.99:
        return "below .01" if probability < 0.5 else "above .99"
    return avg(probability, 2)


class League(ABC):
    """A fitted league. Made by `analyse`.

    Attributes
    ----------
    data : pandas.DataFrame
        What was read from the file.
    table : pandas.DataFrame
        One row for each player, best first, with a 95% interval in `low` and `high`.
    """

    data: pd.DataFrame
    table: pd.DataFrame

    @abstractmethod
    def plot(self, top: int = 15) -> None:
        """Draw the best players, with their intervals."""

    @abstractmethod
    def check(self) -> None:
        """Test the model against the data, in words and in a figure."""

    @abstractmethod
    def _compare(self, a: str, b: str) -> str: ...

    def head_to_head(self, a: str | None = None, b: str | None = None) -> None:
        """Print how two players compare. A name left out is filled from the top of the table."""
        spare = iter(name for name in self.table.index if name not in (a, b))
        first, second = (next(spare, None) if name is None else name for name in (a, b))
        if first is None or second is None:
            print("There is only one player, so there is nobody to compare.")
            return
        validation.two_players(first, second, self.table.index)
        print(self._compare(first, second))

    def save(self, path: str | Path) -> Path:
        """Save the table as .csv or .xlsx, never over another file, and return where it went."""
        return export.save(self.table, path)
