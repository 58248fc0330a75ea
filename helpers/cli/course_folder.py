"""Lay out a learner's copy of the course, and keep it up to date without touching their work.

The folder keeps a record of the fingerprint that each file had when we wrote it. A file that
still has that fingerprint is ours to replace. Any other is the learner's.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from helpers.base import course
from helpers.base.writing import write_whole
from helpers.cli import fingerprints

RECORD = ".bayes-at-bat.json"
FIRST_RELEASE = Path(__file__).with_name("release-1.0.0.json")  # which left no record of its own


@dataclass
class Report:
    """What became of the files, by their paths within the folder."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    beside: list[str] = field(default_factory=list)  # newer copies of files that were worked in
    outdated: list[str] = field(default_factory=list)  # worked in, and we have a newer one
    damaged: list[str] = field(default_factory=list)


def lay_out(folder: Path, newer: bool = False) -> Report:
    """Add and update the course's files. With `newer`, put new versions beside worked-in ones."""
    found = _read_record(folder / RECORD)
    record, report = _read_record(FIRST_RELEASE) | found, Report()
    try:
        for name in course.files():
            _place(name, folder, record, newer, report)
    finally:
        if record != found and folder.is_dir():
            write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return report


def _place(name: str, folder: Path, record: dict[str, str], newer: bool, report: Report) -> None:
    """Give the folder the latest version of one file, under its own name if that is free."""
    source = course.ROOT / name
    data, latest = source.read_bytes(), fingerprints.of_file(source)
    if latest is None:  # the course's own file is broken, and must not replace a sound one
        return
    for place in _places(name):
        target = folder / place
        present = fingerprints.of_file(target)
        if present == latest:
            record[place] = latest
            return
        if not target.exists(follow_symlinks=False):
            if place != name and not newer:
                report.outdated.append(name)
                return
            done = report.added if place == name else report.beside
        elif _is_ours(target, present, record.get(place), data):
            done = report.updated
        elif present is None:
            report.damaged.append(place)
            return
        elif record.get(place) == latest:  # their work began from the latest version
            return
        else:
            continue
        write_whole(target, data)
        record[place] = latest
        done.append(place)
        return


def _places(name: str) -> Iterator[str]:
    """Yield a file's own name, and then the names for newer copies beside it."""
    path = PurePosixPath(name)
    yield name
    for number in count(1):
        yield str(path.with_stem(f"{path.stem}-new{number if number > 1 else ''}"))


def _is_ours(target: Path, present: str | None, written: str | None, data: bytes) -> bool:
    """Say whether a file is as we wrote it, or is the first part of a write that was cut short."""
    if target.is_symlink() or not target.is_file():
        return False
    if present is None:
        return data.startswith(target.read_bytes())
    return present == written


def _read_record(path: Path) -> dict[str, str]:
    """Without a record we can prove less, and so we replace less."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
