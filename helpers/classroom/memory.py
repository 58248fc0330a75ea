"""What one run of `grade` leaves for the next, in a hidden file beside the gradebook."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers.base.writing import write_whole
from helpers.classroom.problems import VERSION, check_version
from helpers.classroom.records import Record, Saved

FILE = ".memory.json"


@dataclass
class Memory:
    """Without it, nothing typed is lost, but a cell that we wrote may be taken for typed."""

    rows: dict[str, dict[str, str]] = field(default_factory=dict)  # all that we wrote, by stamp
    points: dict[str, float] = field(default_factory=dict)  # as changed since handing out
    work: dict[str, Any] = field(default_factory=dict)  # the file that counted, by handout

    @classmethod
    def read(cls, folder: Path) -> "Memory":
        """Read what the last run left, if anything."""
        try:
            stored = json.loads((folder / FILE).read_bytes())
            version, memory = stored.pop("version"), cls(**stored)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return cls()
        check_version(version, str(folder / FILE))
        return memory

    def save(self, folder: Path) -> None:
        """Leave this for the next run."""
        write_whole(folder / FILE, json.dumps({"version": VERSION, **vars(self)}).encode())

    def keep(self, path: str, saved: Saved, numbers: set[str]) -> None:
        """Note a student's file. Of its code, only any of these given `numbers` matter."""
        latest = {"records": [vars(each) for each in saved.latest().values()]}
        sets = {"openings": sorted(saved.openings & numbers), "edited": sorted(saved.edited)}
        self.work[saved.handout] = [path, vars(saved) | latest | sets]

    def recall(self, code: str) -> tuple[str, Saved]:
        """Return the file that last counted for a handout."""
        path, kept = self.work[code]
        sets = (frozenset(kept[name]) for name in ("openings", "edited"))
        return path, Saved(code, kept["name"], [Record(**each) for each in kept["records"]], *sets)
