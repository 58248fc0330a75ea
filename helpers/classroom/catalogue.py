"""Find a week's problems: the course's own, and any changes in an instructor's file."""

import importlib
import runpy
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from helpers.classroom import problems
from helpers.classroom.problems import Maker, Problem

WEEKS = range(1, 13)
RIVALS = 100  # a student's answers are made to differ from this many classmates' before them

type Sheet = dict[str, Problem]  # one student's problems, by their numbers, such as "3.1"


def written_id(number: str) -> str:
    """Return the name under which a problem's written answer is recorded and marked."""
    return f"{number} written"


@dataclass(frozen=True)
class Changes:
    """An instructor's problems for each week, and new points for any problem or written answer."""

    added: Mapping[int, Sequence[Maker]] = field(default_factory=dict)
    points: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path | None) -> "Changes":
        """Run an instructor's file, which sets PROBLEMS or POINTS or both."""
        if path is None:
            return cls()
        try:
            names = runpy.run_path(str(path))
        except Exception as error:
            raise ValueError(f"Cannot run {path}. {_where(error, str(path))}") from None
        added, points = names.get("PROBLEMS", {}), names.get("POINTS", {})
        if not (isinstance(added, dict) and isinstance(points, dict) and (added or points)):
            raise ValueError(f'{path} must set PROBLEMS = {{3: [...]}}, or POINTS = {{"3.1": 4}}.')
        for week, makers in added.items():
            if week not in WEEKS or not isinstance(makers, list | tuple):
                raise ValueError(f"In {path}, PROBLEMS must map weeks from 1 to 12 to lists.")
        for name, value in points.items():
            is_named = isinstance(name, str) and name.partition(".")[0] in map(str, WEEKS)
            if not (is_named and isinstance(value, int | float) and 0 <= value < np.inf):
                raise ValueError(f'In {path}, {name!r}: {value!r} should be like "3.1": 4.')
        return cls(added, points)

    def with_points(self, sheet: Sheet) -> Sheet:
        """Return a sheet with the instructor's points."""
        week = next(iter(sheet)).partition(".")[0]
        for name in self.points:
            if name.partition(".")[0] == week and name not in worth(sheet) and self.points[name]:
                raise ValueError(
                    f"POINTS has {name!r}, but this set has {', '.join(worth(sheet))}."
                )
        points = worth(sheet) | dict(self.points)
        return {
            number: replace(
                each,
                points=points[number],
                written=each.written and replace(each.written, points=points[written_id(number)]),
            )
            for number, each in sheet.items()
        }


def worth(sheet: Sheet) -> dict[str, float]:
    """Return the points for each problem and each written answer."""
    points = {}
    for number, problem in sheet.items():
        points[number] = problem.points
        if problem.written:
            points[written_id(number)] = problem.written.points
    return points


def theme(week: int) -> str:
    """Return what a week's set is about, and the lessons that it follows."""
    return str(importlib.import_module(f"helpers.classroom.sets.week{week:02}").__doc__)


def makers(week: int) -> list[Maker]:
    """Return the course's own problems for a week."""
    if week not in WEEKS:
        raise ValueError(f"There is no set {week}. They run from 1 to {WEEKS[-1]}.")
    return list(importlib.import_module(f"helpers.classroom.sets.week{week:02}").PROBLEMS)


def draw_sheet(
    week: int, seed: int | None, changes: Changes | None = None, others: Sequence[Sheet] = ()
) -> Sheet:
    """Draw one student's problems. Those worth no points are left out."""
    changes, sheet = changes or Changes(), {}
    every = [*makers(week), *changes.added.get(week, ())]
    for place, rng in enumerate(np.random.default_rng(seed).spawn(len(every))):
        number, make = f"{week}.{place + 1}", every[place]
        rivals = [other[number] for other in others[-RIVALS:] if number in other]
        try:
            sheet[number] = problems.draw(make, rng, rivals)
            _ = sheet[number].text
        except Exception as error:
            source = getattr(getattr(make, "__code__", None), "co_filename", "")
            raise ValueError(f"Cannot make problem {number}. {_where(error, source)}") from None
    sheet = changes.with_points(sheet)
    points = worth(sheet)
    kept = {k: v for k, v in sheet.items() if points[k] or points.get(written_id(k))}
    if not kept:
        raise ValueError(f"Every problem of set {week} is worth no points.")
    return kept


def _where(error: Exception, source: str) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [f"Line {frame.lineno} stopped with " for frame in frames if frame.filename == source]
    return f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
