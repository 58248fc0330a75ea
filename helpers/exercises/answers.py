"""Read a learner's answer, in whatever reasonable form it comes, as plain numbers."""

import io
from collections.abc import Callable, Iterable, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any

import numpy as np

from helpers.base.formatting import counted
from helpers.base.types import Floats
from helpers.batting.beta import Beta
from helpers.exercises.grading import BlankError, FormError, Rubric

MIN_DRAWS = 500

# Mistakes that turn up in many lessons.
AT_BATS_FOR_OUTS = "You have used at-bats where outs belong. Outs are the at-bats with no hit."
HITS_AND_OUTS_SWAPPED = "Hits and outs have changed places."
PRIOR_FOR_POSTERIOR = "This is what the prior says. The data have not been used yet."
OTHER_SIDE = "This is the chance of the opposite event. Check which way round you compare."
FLAT_PRIOR_LEFT_OUT = "The flat prior is missing. The record should be added to Beta(1, 1)."


def attempted(answer: Any) -> Any:
    """Return `answer`, unless it is, or holds, the starter's `...`."""
    parts = answer if isinstance(answer, tuple | list) else [answer]
    if answer is None or any(part is ... for part in parts):
        raise BlankError
    return answer


def array(answer: Any, wanted: str, size: int | None = None) -> Floats:
    """Return the answer as a flat array. `wanted` describes what was asked for."""
    if isinstance(attempted(answer), str):
        raise FormError(f"The check needs {wanted}, but got text. Leave out `avg` and `span`.")
    try:
        values = np.asarray(answer, dtype=float).ravel()
    except (TypeError, ValueError):
        raise FormError(f"The check needs {wanted}, but got a {type(answer).__name__}.") from None
    if size is not None and values.size != size:
        raise FormError(f"The check needs {wanted}, but got {counted(values.size, 'number')}.")
    if not np.all(np.isfinite(values)):
        raise FormError("Your answer holds NaN or infinity. Look for an empty array or a zero.")
    return values


def number(answer: Any) -> float:
    """Read a single number."""
    return float(array(answer, "a single number", 1)[0])


def probability(answer: Any) -> float:
    """Read a probability or a batting average."""
    value = number(answer)
    if not 0 <= value <= 1:
        raise FormError(
            f"The answer should lie from 0 to 1, and yours is {value:g}. "
            "Is it a count, a percentage or odds?"
        )
    return value


def interval(answer: Any) -> Floats:
    """Read a pair (low, high)."""
    return array(answer, "two numbers, (low, high)", 2)


def belief(answer: Any) -> Floats:
    """Read a Beta, a frozen scipy.stats.beta or a pair as (alpha, beta)."""
    if isinstance(answer, Beta):
        answer = answer.alpha, answer.beta
    elif getattr(getattr(answer, "dist", None), "name", "") == "beta":
        given = dict(zip("ab", answer.args, strict=False)) | answer.kwds
        answer = given["a"], given["b"]
    return array(answer, "a belief, such as Beta(2, 1)", 2)


def draws(answer: Any) -> Floats:
    """Read an array of random draws, long enough to judge."""
    values = array(answer, "an array of draws")
    if values.size < MIN_DRAWS:
        raise FormError(
            f"The check needs the draws themselves, at least {MIN_DRAWS} of them, "
            f"and it got {values.size}."
        )
    return values


def rates(answer: Any) -> Floats:
    """Read draws of a batting average."""
    values = draws(answer)
    if np.all(values == np.round(values)):
        raise FormError(
            "These are whole numbers, so they are simulated hits or True/False marks. "
            "The posterior is made of the averages that led to them."
        )
    return values


def spread_like(
    values: Floats,
    right: tuple[float, float],
    praise: str,
    mistakes: Mapping[str, tuple[float, float]],
    otherwise: str,
    draws_per_independent: float = 1,
) -> Rubric:
    """Judge draws by their (mean, standard deviation), allowing five standard errors."""
    noise = 5 * np.sqrt(draws_per_independent / values.size) + 0.01
    given = values.mean(), values.std()
    loose = noise * max(given[1], right[1])
    return Rubric(given, right, noise * right[1], praise, mistakes, otherwise, loose)


def moments(distribution: Beta) -> tuple[float, float]:
    """Return a belief's (mean, standard deviation)."""
    return distribution.mean, distribution.sd


def call(function: Any, *arguments: Any) -> tuple[Any, str]:
    """Run a learner's function on copies of `arguments`. Return its result and what it printed."""
    if not callable(attempted(function)):
        raise FormError("Give the check the function itself: its name, with no brackets after it.")
    with redirect_stdout(io.StringIO()) as printed:
        try:
            result = function(*deepcopy(arguments))
        except Exception as error:
            if "ellipsis" in str(error).lower():
                raise BlankError from None
            raise FormError(f"Your function stopped with {type(error).__name__}: {error}") from None
    return result, printed.getvalue()


def results(function: Any, cases: Iterable[tuple[Any, ...]], wanted: str, size: int) -> Floats:
    """Try a learner's function on several cases, and join the results into one array."""
    found = []
    for case in cases:
        result, _ = call(function, *case)
        if result is None:
            raise FormError("Your function returns nothing. Does it end with a return statement?")
        found.append(array(result, f"your function to return {wanted}", size))
    return np.concatenate(found)


def behaves_like(
    function: Any,
    cases: list[tuple[Any, ...]],
    wanted: str,
    right: Callable[..., Any],
    within: float,
    praise: str,
    mistakes: Mapping[str, Callable[..., Any]],
    otherwise: str,
) -> Rubric:
    """Judge a function by holding it against a right one, and against mistaken ones."""
    size = np.size(right(*cases[0]))
    given = results(function, cases, wanted, size)
    wrong = {text: results(mistake, cases, wanted, size) for text, mistake in mistakes.items()}
    return Rubric(given, results(right, cases, wanted, size), within, praise, wrong, otherwise)
