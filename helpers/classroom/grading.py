"""Mark a class's submissions, and write the gradebook and the pages."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from helpers.base.formatting import counted
from helpers.classroom import marking, pages, submissions
from helpers.classroom.catalogue import Changes
from helpers.classroom.gradebook import Gradebook
from helpers.classroom.key import Key
from helpers.classroom.memory import Memory
from helpers.classroom.setting import HANDOUTS
from helpers.classroom.uploads import uploads

MARKS = "marks"


def grade(folder: Path, source: Path, problems: Path | None = None) -> list[str]:
    """Mark what is in `source`, a folder or a zip. Return what to tell the instructor."""
    key, changes, out = Key.read(folder), Changes.read(problems), folder / MARKS
    if source.resolve() in (
        folder.resolve() / HANDOUTS,
        folder.resolve(),
        *folder.resolve().parents,
    ):
        raise ValueError(f"{source} holds the blank handouts too. Name the submissions alone.")
    memory, everyones = Memory.read(out), marking.numbers_set(key)
    if problems:
        memory.points = dict(changes.points)
    scored = Changes(points=memory.points).with_points
    key = Key(key.week, [replace(each, sheet=scored(each.sheet)) for each in key.handouts])
    book, numbers = Gradebook(out, key, memory.rows), {code for _, code in everyones}
    handed, strays = submissions.collect(key, uploads(source))

    scripts, files, said = {}, {}, []
    for each in key.handouts:
        own = handed[each.code]
        if not own.good and each.code in memory.work:
            own.good.append(memory.recall(each.code))
            own.asides.append(f"Marked {own.good[0][0]}, from an earlier run.")
        if own.counted:
            memory.keep(*own.counted, numbers)
            scripts[each.code] = marking.mark(each, own.counted[1], everyones)
        script = scripts.get(each.code)
        row = book.enter(each, own, script)
        files[f"feedback/{each.stem}.html"] = pages.feedback(key.week, each, own, script, row, book)
        if notes := [*own.notes, *own.asides, *(script.warnings if script else [])]:
            said.append(f"- {each.student.name} ({own.status}): {' '.join(notes)}")
    files |= {
        "written.html": pages.written(key, scripts),
        "summary.html": pages.summary(key, scripts),
    }

    memory.save(out)  # first, so that no row is ever without its stamp
    path = book.save()
    (out / "feedback").mkdir(exist_ok=True)
    for name, page in files.items():
        (out / name).write_bytes(page)
    tally = Counter(each.status for each in handed.values())
    return [
        *said,
        *(f"- {line}" for line in strays),
        f"{counted(len(handed), 'student')}: "
        f"{', '.join(f'{n:,} {k}' for k, n in tally.most_common())}.",
        f"The marks are in {path}. Beside it are written.html, summary.html and the "
        "feedback folder.",
    ]
