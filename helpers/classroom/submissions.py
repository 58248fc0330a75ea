"""Work out whose each file is, and which of a student's files counts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from helpers.classroom import records
from helpers.classroom.key import Key
from helpers.classroom.names import Directory
from helpers.classroom.records import Saved
from helpers.classroom.uploads import Upload

MARKED, MISSING, UNREADABLE, UNSAVED = "marked", "missing", "unreadable", "no answers saved"
WRONG_FILE, NOT_THEIRS = "wrong notebook", "a classmate's notebook"
TELLING = [NOT_THEIRS, UNSAVED, WRONG_FILE, UNREADABLE]  # which to report, if there are several


@dataclass
class HandedIn:
    """What one student handed in."""

    good: list[tuple[str, Saved]] = field(default_factory=list)
    bad: list[tuple[str, str]] = field(default_factory=list)  # a status, and a sentence
    asides: list[str] = field(default_factory=list)  # for the instructor alone

    @property
    def counted(self) -> tuple[str, Saved] | None:
        """The file in which an answer was recorded last, whatever its name and date."""
        return max(self.good, key=lambda each: each[1].records[-1].time, default=None)

    @property
    def status(self) -> str:
        """One or two words for the gradebook."""
        found = [status for status, _ in self.bad]
        return MARKED if self.good else min(found, key=TELLING.index, default=MISSING)

    @property
    def notes(self) -> list[str]:
        """What the student should be told about their files."""
        notes = [sentence for _, sentence in self.bad]
        if self.counted and len(self.good) > 1:
            others = ", ".join(path for path, saved in self.good if saved is not self.counted[1])
            notes.append(f"Marked {self.counted[0]}, which was answered last, and not {others}.")
        return notes or ([] if self.good else ["No file was found."])


def collect(key: Key, files: Iterable[Upload]) -> tuple[dict[str, HandedIn], list[str]]:
    """Return what was handed in for each handout's code, and a line on each file with no owner."""
    directory, names = Directory(key.handouts), {h.code: h.student.name for h in key.handouts}
    handed, strays = {code: HandedIn() for code in names}, []
    for file in files:
        saved, fault = None, file.fault
        try:
            saved = None if fault else records.read(file.data)
        except ValueError as error:
            fault = str(error)
        found = records.CODE.search(file.data[:100_000].decode("ascii", "replace"))
        code = saved.handout if saved else found[0] if found else ""
        named = directory.named(file.path)
        others = [codes for codes in named if code not in codes]

        if saved and code in names and not others:
            if saved.latest():
                handed[code].good.append((file.path, saved))
            else:
                advice = (
                    "Its answer cells were not run, or it was not saved, or its outputs "
                    "were cleared."
                )
                handed[code].bad.append((UNSAVED, f"{file.path} has no recorded answers. {advice}"))
            continue
        if saved and code in names:
            status, why = NOT_THEIRS, "it was written for another student"
            handed[code].asides.append(f"A copy of their notebook came in as {file.path}.")
        elif saved:
            week = code.removeprefix("set").partition("-")[0]
            status, why = WRONG_FILE, "it is not a handout from this assignment"
            if week and week != str(key.week):
                why = f"it is the handout of set {week}"
            others = others or directory.named(saved.name)
        else:
            status, why = UNREADABLE, fault
            others = others or ([{code}] if code in names else [])
        if others and len(others[0]) == 1:
            [owner] = others[0]
            handed[owner].bad.append((status, f"Could not mark {file.path}: {why}."))
            if status == NOT_THEIRS:
                handed[owner].asides.append(f"It is the handout of {names[code]}.")
        else:
            strays.append(f"{file.path}: {why}, and we cannot tell who handed it in.")
    return handed, strays
