"""Work out whose each file is, and which of a student's files counts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from helpers.classroom import records
from helpers.classroom.key import Key
from helpers.classroom.names import Directory, Mention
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
        return max(self.good, key=lambda each: each[1].answered or 0, default=None)

    @property
    def status(self) -> str:
        """One or two words for the gradebook."""
        found = [status for status, _ in self.bad]
        return MARKED if self.good else min(found, key=TELLING.index, default=MISSING)

    @property
    def notes(self) -> list[str]:
        """What the student should be told about their files."""
        # Beside a notebook that was marked, a PDF or a website's receipt is no news.
        notes = [text for _, text in self.bad if not self.good or ".ipynb" in text.lower()]
        if self.counted and len(self.good) > 1:
            others = ", ".join(path for path, saved in self.good if saved is not self.counted[1])
            notes.append(f"Marked {self.counted[0]}, which was answered last, and not {others}.")
        return notes or ([] if self.good else ["No file was found."])


def collect(key: Key, files: Iterable[Upload]) -> tuple[dict[str, HandedIn], list[str]]:
    """Return what was handed in for each handout's code, and a line on each file with no owner."""
    directory, handouts = Directory(key.handouts), {each.code: each for each in key.handouts}
    handed, strays = {code: HandedIn() for code in handouts}, []

    def accept(path: str, saved: Saved) -> None:
        if saved.answered is None:
            why = "Its answer cells were not run, or it was not saved, or its outputs were cleared."
            handed[saved.handout].bad.append((UNSAVED, f"{path} has no recorded answers. {why}"))
        else:
            handed[saved.handout].good.append((path, saved))

    def refuse(path: str, senders: set[str], status: str, why: str, aside: str = "") -> None:
        if len(senders) != 1:
            strays.append(f"{path}: {why}, and we cannot tell who handed it in.")
            return
        [sender] = senders
        handed[sender].bad.append((status, f"Could not mark {path}: {why}."))
        handed[sender].asides += [aside] * bool(aside)

    passed_on: list[tuple[str, Saved, Mention]] = []
    for file in files:
        saved, code, fault = _read(file)
        # The name that we gave a handout says whose it is, and not who sent it.
        ours = f"{handouts[code].stem}-set{key.week}" if code in handouts else "\0"
        sender = directory.sender(file.path.replace(ours, ""), code)
        if saved and code in handouts:
            if sender and code not in sender.codes:
                passed_on.append((file.path, saved, sender))
            else:
                accept(file.path, saved)
            continue
        # With no full name in its path, what a file says of itself is the better guide.
        if not (sender and sender.is_sure):
            written_for = directory.sender(saved.name, "") if saved else None
            sender = Mention({code}, True) if code in handouts else written_for or sender
        week = code.removeprefix("set").partition("-")[0]
        if saved and week not in ("", str(key.week)):
            fault = f"it is the handout of set {week}"
        why = fault or "it is not a handout from this assignment"
        refuse(
            file.path, sender.codes if sender else set(), WRONG_FILE if saved else UNREADABLE, why
        )

    for path, saved, sender in passed_on:
        owner = handed[saved.handout]
        if sender.is_sure or (owner.good and not any(handed[code].good for code in sender.codes)):
            whose = f"It is the handout of {handouts[saved.handout].student.name}."
            refuse(path, sender.codes, NOT_THEIRS, "it was written for another student", whose)
            owner.asides.append(f"A copy of their notebook came in as {path}.")
        else:
            accept(path, saved)
    return handed, strays


def _read(file: Upload) -> tuple[Saved | None, str, str]:
    """Return a file's notebook, any handout's code that can be seen in it, and any fault."""
    fault = file.fault
    if not fault:
        try:
            saved = records.read(file.data)
            return saved, saved.handout, ""
        except ValueError as error:
            fault = str(error)
    found = records.CODE.search(file.data[:100_000].decode("ascii", "replace"))
    return None, found[0] if found else "", fault
