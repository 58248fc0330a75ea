"""One answer within a problem: its form, its right result, and the results of known mistakes.

Each builder takes the right result, the result of each mistake under its message, and advice for
any other wrong answer. `draws` is how many independent draws a sound answer may rest on.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers.exercises import answers, results, slips
from helpers.exercises.fits import STANDARD_ERRORS
from helpers.exercises.rubric import SEVERAL, FormError, Rubric, third_digit

SIMULATED = 20_000  # the fewest draws that a sheet tells students to keep
SAMPLED, MCMC = 16_000, 3_000  # the draws that a sheet's settings give, and their least worth
APART = 2  # tolerances, between the right result and any mistake
WIDTH_AT_90 = 0.83  # of an 89% or 90% interval, as a share of the 95% one
NOT_95 = "That is about what an 89% or 90% interval would be. Is yours 95%?"
FORMS = {"number": "a single number", "probability": "a probability", "interval": "(low, high)"}


class Also(str):
    """The message of a lesser mistake, which is kept only if a student's numbers tell it apart."""


def read(form: str, answer: Any) -> list[float]:
    """Return an answer as numbers, or raise a FormError that says nothing of their rightness."""
    if form == "interval":
        low, high = answers.array(answer, "two numbers, `(low, high)`", 2).tolist()
        if low > high:
            raise FormError("Put the lower end first.")
        return [low, high]
    value = answers.number(answer)
    if form == "probability" and not 0 <= value <= 1:
        raise FormError(f"A probability lies from 0 to 1, and this is {answers.show(value)}.")
    return [value]


@dataclass(frozen=True)
class Part:
    """All that is needed to mark one answer, as plain data that a key can store."""

    form: str
    right: list[float]
    within: list[float]
    mistakes: dict[str, list[float]]
    advice: str
    exact: bool = False  # there is no room for a simulation's luck

    def rubric(self, answer: Any) -> Rubric:
        """Hold an answer against this part."""
        given = read(self.form, answer)
        build = self._interval_rubric if self.form == "interval" else self._number_rubric
        return replace(build(given), most_listed=3)  # marked homework has no second try

    def _number_rubric(self, given: list[float]) -> Rubric:
        mistakes = {text: value for text, [value] in self.mistakes.items()}
        [right], [within] = self.right, self.within
        rubric = results.value(given, right, mistakes, self.advice, within=within)
        # A mistake has the same luck in it as the right answer, unless it is in other units.
        alike = abs(right) / 20 < abs(given[0]) < 3 * abs(right) or 0 in mistakes.values()
        return replace(rubric, mistakes_within=within) if alike else rubric

    def _interval_rubric(self, given: list[float]) -> Rubric:
        middle = np.mean(self.right)
        at_90 = middle + WIDTH_AT_90 * np.subtract(self.right, middle)

        def like_90(ends: list[float]) -> bool:
            return bool(np.all(abs(ends - at_90) <= self.within))

        is_shared = any(map(like_90, self.mistakes.values()))
        usual = {} if is_shared else {f"{NOT_95} If it is: {self.advice}": at_90}
        wrong = usual | self.mistakes
        rubric = results.interval(given, self.right, wrong, self.advice, within=self.within)
        if is_shared and like_90(given):
            return replace(rubric, seen=f"{rubric.seen} {NOT_95} If it is, read on.")
        return rubric

    def fault(self) -> str | None:
        """Return the message of a mistake that these numbers could not tell apart, if any."""
        for text, apart in self.rubric(self.right).separation().items():
            if text in self.mistakes and (
                apart < APART or self.judge(self.mistakes[text])[2] != text
            ):
                return text
        return None

    def judge(self, answer: Any) -> tuple[bool, str, str | None]:
        """Return whether an answer is right, what to say, and any one mistake that explains it."""
        is_right, message = (rubric := self.rubric(answer)).judge()
        named = (text for text in rubric.mistakes if text in message and SEVERAL not in message)
        return is_right, message, max(named, key=len, default=None)

    def essential(self) -> "Part":
        """Return this part without its lesser mistakes."""
        kept = {text: x for text, x in self.mistakes.items() if not isinstance(text, Also)}
        return replace(self, mistakes=kept)

    def settled(self) -> "Part":
        """Return this part with those of its lesser mistakes that can be named with no doubt."""
        part = self.essential()
        for text, result in self.mistakes.items():
            if isinstance(text, Also):
                wider = replace(part, mistakes=part.mistakes | {str(text): result})
                with suppress(FormError):  # such a result is turned away before it is recorded
                    part = part if wider.fault() else wider
        return part

    def is_near(self, other: "Part") -> bool:
        """Say whether a sound answer to another student's numbers might pass for these."""
        ends = zip(self.right, other.right, self.within, other.within, strict=True)
        return all(abs(ours - theirs) <= room + more for ours, theirs, room, more in ends)


def number(
    right: float, mistakes: Mapping[str, Any], advice: str, within: float | None = None
) -> Part:
    """Ask for a number, to three significant digits unless `within` allows more."""
    room = max(within or 0, third_digit(right))
    return _part("number", right, room, mistakes, advice, exact=not within)


def chance(
    right: float, mistakes: Mapping[str, Any], advice: str, draws: int | None = None
) -> Part:
    """Ask for a probability."""
    noise = STANDARD_ERRORS * np.sqrt((right * (1 - right) + 1 / draws) / draws) if draws else 0
    if not np.isclose(1 - right, [*mistakes.values()]).any():
        mistakes = {**mistakes, slips.OTHER_SIDE: 1 - right}
    return _part("probability", right, max(noise, third_digit(right)), mistakes, advice, not draws)


def event(right: Any, mistakes: Mapping[str, Any], advice: str, draws: int = MCMC) -> Part:
    """Ask for an event's chance, given that chance's distribution. Each draw may play it once."""
    average, doubt = right.mean(), right.std() ** 2
    whole = average * (1 - average)
    error = doubt / draws + (whole - doubt) / max(draws, SAMPLED)
    return chance(average, mistakes, advice, round(whole / error))


def mean(right: Any, mistakes: Mapping[str, Any], advice: str, draws: int = MCMC) -> Part:
    """Ask for the mean of a SciPy distribution. A mistake is another one, or a number."""
    wrong = {text: x.mean() if hasattr(x, "ppf") else x for text, x in mistakes.items()}
    return number(right.mean(), wrong, advice, STANDARD_ERRORS * right.std() / np.sqrt(draws))


def width(right: Any, mistakes: Mapping[str, Any]) -> Part:
    """Ask for the mean width of many 95% intervals, given the distribution of their widths."""
    usual = {
        "That is half of the width.": right.mean() / 2,
        Also("That is about what 89% or 90% intervals would have. Are yours 95%?"): (
            WIDTH_AT_90 * right.mean()
        ),
    }
    advice = "Take the lower end from the upper end of each interval, and average."
    return mean(right, {**usual, **mistakes}, advice, draws=200)


def interval(right: Any, mistakes: Mapping[str, Any], advice: str, draws: int = MCMC) -> Part:
    """Ask for a SciPy distribution's 95% interval. A mistake is another one, or two ends."""
    tails, luck = np.array([0.025, 0.975]), STANDARD_ERRORS * np.sqrt(0.025 * 0.975 / draws)
    ends = right.ppf(tails)
    within = np.maximum(abs(right.ppf(tails + np.array([-luck, luck])) - ends), third_digit(ends))
    wrong = {text: x.ppf(tails) if hasattr(x, "ppf") else x for text, x in mistakes.items()}
    return _part("interval", ends, within, wrong, advice)


def _part(
    form: str,
    right: Any,
    within: Any,
    mistakes: Mapping[str, Any],
    advice: str,
    exact: bool = False,
) -> Part:
    def plain(values: Any) -> list[float]:
        return [float(value) for value in np.ravel(values)]

    return Part(
        form, plain(right), plain(within), {k: plain(v) for k, v in mistakes.items()}, advice, exact
    )
