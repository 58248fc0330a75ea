"""Tell whose name or number is in a file's path, as course websites write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from helpers.classroom.key import Handout

SHORTEST_ID = 4  # anything shorter turns up in paths by chance
LONGEST_NAME = 8  # words


def words(text: str) -> list[str]:
    """Split text into words of letters and digits, with no case or accents."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain).casefold())


class Directory:
    """The spellings by which a path may name each student."""

    def __init__(self, handouts: Iterable[Handout]) -> None:
        self._codes: dict[str, set[str]] = defaultdict(set)
        for each in handouts:
            name, ids = words(each.student.name), [i.partition("@")[0] for i in each.student.ids]
            turns = {"".join(name[k:] + name[:k]) for k in range(len(name))}  # family name first
            numbers = {joined for i in ids if len(joined := "".join(words(i))) >= SHORTEST_ID}
            for spelling in turns | numbers:
                self._codes[spelling].add(each.code)

    def named(self, path: str) -> list[set[str]]:
        """Return the codes of the students whom a path names, from left to right.

        Namesakes share a set. The longest spelling wins, so Mary Ann Lee is not Ann Lee.
        """
        parts, found, start = words(unquote(path)), [], 0
        while start < len(parts):
            ends = range(min(len(parts), start + LONGEST_NAME), start, -1)
            end = next((k for k in ends if "".join(parts[start:k]) in self._codes), None)
            if end:
                found.append(self._codes["".join(parts[start:end])])
            start = end or start + 1
        return found
