"""Judge one student's recorded answers against the key."""

from dataclasses import dataclass, field
from typing import Any

from helpers.classroom.catalogue import written_id
from helpers.classroom.key import Handout, Key
from helpers.classroom.parts import Part
from helpers.classroom.problems import WORDS
from helpers.classroom.records import Saved
from helpers.classroom.sheets import MAX_LETTERS
from helpers.exercises.rubric import BlankError, FormError

BLANK, COPIED, UNKNOWN = (
    "No answer was recorded.",
    "These are a classmate's numbers.",
    "Wrong in some other way.",
)


@dataclass(frozen=True)
class Judged:
    """The verdict on one part. `cause` is the same for all who made the same mistake."""

    is_right: bool
    message: str
    cause: str = ""


@dataclass
class Script:
    """One student's marked work."""

    parts: dict[str, dict[str, Judged]] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)  # the written answers, which may be ""
    marks: dict[str, float] = field(default_factory=dict)  # none for words that are still to mark
    lacking: list[str] = field(default_factory=list)  # the problems with something not recorded
    warnings: list[str] = field(default_factory=list)


def numbers_set(key: Key) -> set[tuple[str, str]]:
    """Return each problem's number, with each version of its given values that the class has."""
    return {(k, each.code) for h in key.handouts for k, each in h.sheet.items() if each.code}


def mark(handout: Handout, saved: Saved, everyones: set[tuple[str, str]]) -> Script:
    """Mark a notebook. Each part of a problem earns an equal share of its points."""
    script, found = Script(), saved.latest()
    # Whatever its code now says, a cell that holds a classmate's numbers began as theirs.
    copied = [
        number
        for number, problem in handout.sheet.items()
        if problem.code not in saved.openings
        and any((number, opening) in everyones for opening in saved.openings)
    ]
    for number, problem in handout.sheet.items():
        answers = found[number].answers if number in found else {}
        script.parts[number] = judged = {
            name: Judged(False, COPIED, COPIED)
            if number in copied
            else _judge(part, answers.get(name, ...))
            for name, part in problem.parts.items()
        }
        share = sum(each.is_right for each in judged.values()) / len(judged)
        script.marks[number] = round(problem.points * share, 2)
        script.lacking += [number] * any(each.cause == BLANK for each in judged.values())
        if problem.written:
            name = written_id(number)
            words = found[name].answers.get(WORDS, "") if name in found else ""
            script.words[name] = str(words)[:MAX_LETTERS].encode(errors="replace").decode()
            if not words:
                script.marks[name] = 0
                script.lacking.append(name)
    if edited := [number for number in found if number in saved.edited]:
        script.warnings.append(
            f"Changed after it was last run, so the earlier answer counts: {', '.join(edited)}."
        )
    if copied:
        script.warnings.append(f"The notebook shows a classmate's numbers for {', '.join(copied)}.")
    return script


def _judge(part: Part, answer: Any) -> Judged:
    try:
        is_right, message, cause = part.judge(answer)
    except BlankError:
        return Judged(False, BLANK, BLANK)
    except (FormError, OverflowError):
        return Judged(False, "The recorded answer has been altered, and cannot be read.", UNKNOWN)
    return Judged(is_right, message, "" if is_right else cause or UNKNOWN)
