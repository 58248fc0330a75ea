"""Tell whose name or number is in a file's path, as course websites write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from helpers.classroom.key import Handout

SHORTEST_ID = 4  # anything shorter turns up in paths by chance
LONGEST_NAME = 8  # words


def words(text: str) -> list[str]:
    """Split text into words of letters and digits, with no case or accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain).casefold())


@dataclass(frozen=True)
class Mention:
    """The handouts of the student, or the namesakes, to whom some words may refer."""

    codes: set[str]
    is_sure: bool  # a name of several words is. A number or a single word may be there by chance


class Directory:
    """The spellings by which a path may name each student."""

    def __init__(self, handouts: Iterable[Handout]) -> None:
        self._codes: dict[str, set[str]] = defaultdict(set)
        self._full: set[str] = set()
        for each in handouts:
            name, ids = words(each.student.name), [i.partition("@")[0] for i in each.student.ids]
            turns = {"".join(name[k:] + name[:k]) for k in range(len(name))}  # family name first
            numbers = {joined for i in ids if len(joined := "".join(words(i))) >= SHORTEST_ID}
            for spelling in turns | numbers:
                self._codes[spelling].add(each.code)
            self._full |= turns if len(name) > 1 else set()

    def sender(self, path: str, owner: str) -> Mention | None:
        """Return who seems to have handed in a file, which was written for `owner`.

        A website puts the sender's name first. With no full name, any sign of the owner will do.
        The longest spelling wins, so Mary Ann Lee is not Ann Lee.
        """
        parts, found, start = words(unquote(path)), [], 0
        while start < len(parts):
            ends = range(min(len(parts), start + LONGEST_NAME), start, -1)
            end = next((k for k in ends if "".join(parts[start:k]) in self._codes), None)
            if end:
                spelling = "".join(parts[start:end])
                found.append(Mention(self._codes[spelling], spelling in self._full))
            start = end or start + 1
        return min(
            found,
            key=lambda m: (not m.is_sure, not m.is_sure and owner not in m.codes),
            default=None,
        )
