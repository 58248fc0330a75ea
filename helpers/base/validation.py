"""Checks on what a learner passes in, with errors in a learner's words."""

import difflib
import math
from collections.abc import Collection, Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.base.types import Floats


def numbers(name: str, values: ArrayLike) -> Floats:
    """Return `values` as an array of finite floats, or say why they are not."""
    if isinstance(values, int | float) and math.isfinite(values):
        return np.array(float(values))
    try:
        if np.asarray(values).dtype.kind not in "iufbO":
            raise TypeError
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be a number, or a list of numbers with none missing, "
            f"but it is {values!r:.60}."
        ) from None
    require(np.isfinite(array), name, array, "cannot be missing or infinite")
    return array


def require(ok: NDArray[np.bool_], name: str, values: Floats, rule: str) -> None:
    """Raise a ValueError that quotes the first of `values` for which `ok` is false."""
    if not (ok.all() if ok.ndim else ok):
        first = int(np.argmin(ok))
        raise ValueError(f"{name} {rule}, but it is {values.flat[first]:g}{_place(values, first)}.")


def _place(values: Floats, position: int) -> str:
    return f" at position {position} (counting from 0)" if values.ndim else ""


def single(name: str, array: Floats) -> float:
    """Return the one number in `array`."""
    if array.ndim:
        raise ValueError(f"{name} must be a single number here, not a list of {array.size}.")
    return float(array)


def positive(name: str, values: ArrayLike) -> Floats:
    """Return `values` as floats, all above zero."""
    array = numbers(name, values)
    require(array > 0, name, array, "must be greater than 0")
    return array


def counts(name: str, values: ArrayLike) -> Floats:
    """Return `values` as floats, all whole and none negative."""
    array = numbers(name, values)
    require(array >= 0, name, array, "is a count and cannot be negative")
    require(array == np.floor(array), name, array, "is a count and must be a whole number")
    return array


def level(value: float) -> float:
    """Return the probability that an interval should hold."""
    array = numbers("The interval's level", value)
    rule = "must lie between 0 and 1 (write 95% as 0.95)"
    require((array > 0) & (array < 1), "The interval's level", array, rule)
    return single("The interval's level", array)


def by_label(labels: pd.Index | None = None, **inputs: Any) -> tuple[pd.Index | None, list[Any]]:
    """Put labelled inputs, such as Series, in one order: that of `labels`, or else the first's.

    Return that order, and the inputs. Those with no labels are left as they are.
    """
    first, ordered, columns = "the belief", [], None
    for name, values in inputs.items():
        if hasattr(values, "to_pandas") and getattr(values, "indexes", None) and values.ndim < 3:
            values = values.to_pandas()  # from xarray
        if isinstance(values, pd.Series | pd.DataFrame):
            if labels is None:
                first, labels = name, values.index
            values = _reordered(values, "index", labels, first, name)
        if isinstance(values, pd.DataFrame):
            columns = values.columns if columns is None else columns
            values = _reordered(values, "columns", columns, first, name)
        ordered.append(values)
    if columns is not None and any(isinstance(values, pd.Series) for values in ordered):
        raise ValueError(f"Give {' and '.join(inputs)} in one shape: not a DataFrame and a Series.")
    return labels, ordered


def _reordered(values: Any, axis: str, labels: pd.Index, first: str, name: str) -> Any:
    own = getattr(values, axis)
    if own.equals(labels):
        return values
    odd = [*own.difference(labels, sort=False)[:1], *labels.difference(own, sort=False)[:1]]
    if odd or not (own.is_unique and labels.is_unique):
        why = f"only one of them has {odd[0]!r}" if odd else "a label is repeated"
        raise ValueError(
            f"The labels of {first} and {name} do not match: {why}. Give both the same players, "
            "or use .to_numpy() if they really are in the same order."
        )
    return values.reindex(labels, axis=axis)


def aligned(**arrays: Floats) -> tuple[Floats, ...]:
    """Stretch single numbers to the length of any lists, which must agree in length."""
    if len({array.shape for array in arrays.values()}) == 1:
        return tuple(arrays.values())
    try:
        return tuple(np.broadcast_arrays(*arrays.values()))
    except ValueError:
        sizes = ", ".join(f"{name} has {array.size}" for name, array in arrays.items())
        raise ValueError(f"Give one value for each player: {sizes}.") from None


def record(hits: ArrayLike, at_bats: ArrayLike) -> tuple[Floats, Floats]:
    """Return a batting record as two arrays of one shape, matched by label if they have any."""
    _, (hits, at_bats) = by_label(hits=hits, at_bats=at_bats)
    h, n = aligned(hits=counts("hits", hits), at_bats=counts("at_bats", at_bats))
    if (h > n).any():
        first = int(np.argmax(h > n))
        raise ValueError(
            f"A batter cannot have more hits ({h.flat[first]:g}) than at-bats "
            f"({n.flat[first]:g}){_place(h, first)}. Are the two the wrong way round?"
        )
    return h, n


def columns(table: Any, needed: Iterable[str], what: str) -> None:
    """Check that `table` is a DataFrame with each of the `needed` columns, once."""
    wanted = ", ".join(needed)
    if not hasattr(table, "iloc") or not hasattr(table, "columns"):
        raise ValueError(
            f"{what} must be a pandas DataFrame with the columns {wanted}, "
            f"not a {type(table).__name__}."
        )
    found = list(table.columns)
    if any(found.count(name) != 1 for name in needed):
        raise ValueError(
            f"{what} needs one column each named {wanted}, but its columns are {found}. "
            "Use .rename(columns=...) to change their names."
        )


def player(name: Hashable, players: Collection[Any]) -> None:
    """Check that `name` is one of `players`, suggesting near names if not."""
    if not isinstance(name, Hashable) or name not in players:
        raise _unknown_player(name, players)


def two_players(a: Hashable, b: Hashable, players: Collection[Any]) -> None:
    """Check that `a` and `b` are different members of `players`."""
    player(a, players)
    player(b, players)
    if a == b:
        raise ValueError(f"{a!r} cannot play themselves. Name two different players.")


def _unknown_player(name: object, players: Iterable[Hashable]) -> ValueError:
    typed = str(name).casefold()
    known = {str(player).casefold(): player for player in players}
    near = [key for key in known if typed in key] or difflib.get_close_matches(typed, known)
    advice = "Look in the table for the names."
    if near:
        advice = f"Did you mean {' or '.join(repr(known[key]) for key in near[:3])}?"
    return ValueError(f"There is no player called {name!r}. {advice}")
