"""Set a week's problems: for one learner to practise on, or for a class to hand in."""

import secrets
import shlex
from dataclasses import replace
from itertools import count
from pathlib import Path

from tqdm import tqdm

from helpers.base.formatting import counted
from helpers.base.writing import write_new, write_whole
from helpers.classroom import catalogue, key, names, notebooks
from helpers.classroom.catalogue import Changes
from helpers.classroom.key import Handout, Key
from helpers.readers.roster import Student, read_roster

HANDOUTS, SOLUTIONS = "handouts", "solutions.ipynb"


def practise(week: int, folder: Path, seed: int | None, solutions: bool) -> list[str]:
    """Write a practice sheet, and perhaps its solutions. Return what to tell the learner."""
    if seed is not None and seed < 0:
        raise ValueError("The seed must be 0 or more. It is the last number in a sheet's name.")
    seed = secrets.randbelow(100_000) if seed is None else seed
    sheet, path = catalogue.draw_sheet(week, seed), folder / f"practice-{week:02}-{seed}.ipynb"
    again = f"bayes-at-bat practise {week} --seed {seed} --solutions"
    there = f"{again} --out {shlex.quote(str(folder))}" if folder != Path() else again
    about = (
        "Each answer is checked as you go. For worked solutions to these numbers, run "
        f"`{again}` in a terminal."
    )
    said = [f"Kept your {path}."]
    if not path.exists():
        write_whole(path, notebooks.practice(week, sheet, about, solved=False))
        said = [f"Wrote {path}. Open it in JupyterLab."]
    if not solutions:
        return [*said, f"For its solutions, run: {there}"]
    solved = notebooks.practice(week, sheet, f"These are the solutions to `{path.name}`.", True)
    return [
        *said,
        f"Its solutions are in {write_new(path.with_stem(f'{path.stem}-solutions'), solved)}.",
    ]


def assign(week: int, roster: Path, folder: Path, problems: Path | None) -> list[str]:
    """Write a key and a handout for each student. Run again, it adds only those who are new."""
    changes, (students, said) = Changes.read(problems), read_roster(roster)
    example = catalogue.draw_sheet(week, None, changes)
    if (
        problems
        and week not in changes.added
        and not any(k.startswith(f"{week}.") for k in changes.points)
    ):
        said.append(f"{problems} has nothing for set {week}.")
    handouts = _earlier(week, folder, example)
    before, stems = len(handouts), {each.stem for each in handouts}
    new = _newcomers(students, handouts)
    for student in tqdm(new, "Drawing numbers", delay=2, leave=False):
        plain = "-".join(names.words(student.name))[:60] or "student"
        stem = next(s for n in count(1) if (s := f"{plain}-{n}".removesuffix("-1")) not in stems)
        stems.add(stem)
        sheet = catalogue.draw_sheet(week, None, changes, [each.sheet for each in handouts])
        handouts.append(Handout(f"set{week}-{secrets.token_hex(5)}", stem, student, sheet))

    write_whole(folder / key.FILE, Key(week, handouts).to_bytes())  # first: no handout lacks a key
    for each in handouts:
        if not (path := folder / HANDOUTS / f"{each.stem}-set{week}.ipynb").exists():
            write_whole(path, notebooks.handout(week, each.sheet, each.code, each.student.name))
    if not (folder / SOLUTIONS).exists():
        about = "These are the worked solutions, on numbers that were drawn for no student."
        write_whole(folder / SOLUTIONS, notebooks.practice(week, example, about, solved=True))
    kept = f", and kept the {before:,} from before" if before else ""
    return [
        *said,
        f"Wrote {counted(len(new), 'handout')} in {folder / HANDOUTS}{kept}. "
        "Give each student their own.",
        f"Keep {folder / key.FILE} and {SOLUTIONS} to yourself. "
        "Marking needs the key, so back it up.",
    ]


def _earlier(week: int, folder: Path, example: catalogue.Sheet) -> list[Handout]:
    """Return the handouts that the folder's key already has."""
    if not (folder / key.FILE).exists():
        if any((folder / HANDOUTS).glob("*.ipynb")):
            raise ValueError(
                f"{folder} has handouts but no key. Put it back, or choose another --out."
            )
        return []
    found = Key.read(folder)
    if found.week != week:
        raise ValueError(f"{folder} holds set {found.week}. Choose another --out for set {week}.")
    old, new = (
        (catalogue.worth(sheet), [problem.title for problem in sheet.values()])
        for sheet in (found.handouts[0].sheet, example)
    )
    if old != new:
        raise ValueError(
            f"{folder} was set with other problems or points. To add students, give the same "
            "--problems as before. To start afresh, choose another --out."
        )
    return found.handouts


def _newcomers(students: list[Student], handouts: list[Handout]) -> list[Student]:
    """Return the students with no handout, and bring the others' rows up to date."""
    new, free = [], dict(enumerate(handouts))
    for student in students:
        place = next((k for k, each in free.items() if student.is_same(each.student)), None)
        if place is None:
            new.append(student)
        elif not {*names.words(student.name)} & {*names.words(free[place].student.name)}:
            raise ValueError(
                f"{student.name} now has the ID that {free[place].student.name} had. Give each "
                "student the same ID as before, so that nobody gets another's handout."
            )
        else:
            handouts[place] = replace(free.pop(place), student=student)
    return new
