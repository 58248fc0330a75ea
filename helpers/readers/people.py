"""Who is who: which cells are names at all, and which of them name the same player."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import combinations as pairs_of
from itertools import zip_longest

import numpy as np

from helpers.base.formatting import counted
from helpers.base.types import Ints, Mask
from helpers.readers import cells
from helpers.readers.table import Column, Table, combinations, examples

PLACEHOLDER = (
    r"[-–—?.*_/ ]+|n/a|#[a-z/0]+[!?]?|\\n|"
    r"\(?(tb[acd]|unknown|nobody|default|not recorded|vacant|free (week|date)|forfeit(ed)?|"
    r"walk ?over|w/o|no (show|opponent|name)|blank|bye( \d+| week)?)\)?( ?[(-].*)?|\W+bye\W+"
    r"|(winner|loser|runner.up)s? (of |(match|game|group|[qs]f) ?\w+$).*"
)
DITTO = r"[\"“”〃„]|''|,,|ditto|same( as above)?"
MAX_COMPARED = 20_000  # names that we search for near ones
_APOSTROPHES = str.maketrans("\u2018\u2019\u00b4\u02bc`\u2010\u2011\u2013", "'''''---")


def identity(name: str) -> str:
    """Return what all ways of typing a name share: 'Bob & Ann' and 'ann/bob' are one pair."""
    plain = unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().rstrip(".")
    parts = re.split(r" ?[/&+] ?| and ", plain)
    return "/".join(sorted(parts)) if len(parts) > 1 and all(parts) else plain


def placeholders(column: Column, real: Collection[str]) -> Mask:
    """Mark the cells that stand where a name should be, such as ?, TBD or BYE."""
    return column.like(PLACEHOLDER) & ~column.among(real)


def check_names(table: Table, columns: Sequence[Column], real: Collection[str]) -> None:
    """Complain of scores, dates, ditto marks and stray numbers among the names."""
    texts = {text for column in columns for text in column.used(table.kept)} - set(real)
    kinds = {
        text: cells.kind(text) for text in texts if not text[-1].isalpha() or text[0].isdigit()
    }
    numbers = {text for text, kind in kinds.items() if kind == "number"}
    odd = {text for text, kind in kinds.items() if kind in ("score", "date")}
    odd |= {text for text in texts if re.fullmatch(r"(?i)(week|round|division) \d+", text)}
    if len(numbers) == 1 or 4 * len(numbers) < len(texts):  # otherwise the players go by numbers
        odd |= {text for text in numbers if not re.fullmatch(r"0\d+|\d{4,}", text)}
    for column in columns:
        table.complain(column.like(DITTO), "has a ditto mark for a name", "Write the name out.")
        fix = {"names": [*real, *sorted(odd)]}, "if that really is a name"
        problem = "has {cell} where a name should be"
        table.complain(
            column.among(odd),
            problem,
            "Has a cell slipped? If the row is a heading, begin it with '# '.",
            *[fix][: len(odd) < 6],
            cell=column,
        )


def identify(
    table: Table, names: Sequence[Column], tags: Sequence[Column] | None = None
) -> tuple[list[Ints], list[str]]:
    """Return the number of the person in each cell, and each person's name.

    Spellings with one `identity` are one person, and the commonest is kept. Tags, such as ids,
    keep namesakes apart. They join two spellings only if those are `related`.
    """
    sides, rows = [], Counter[tuple[str, str]]()
    for name, tag in zip_longest(names, tags or []):
        if tag is None:
            codes, texts = name.codes, [(text, "") for text in name.texts]
        else:
            codes = combinations(name.codes, tag.codes)
            texts = [(name[row], tag[row]) for row in np.unique(codes, return_index=True)[1]]
        rows.update(dict(zip(texts, np.bincount(codes[table.kept]).tolist(), strict=False)))
        sides.append((codes, texts))

    tags_of, names_of = defaultdict[str, set[str]](set), defaultdict[str, list[str]](list)
    for spelling, label in +rows:
        tags_of[identity(spelling)].update([label] if label else [])
    who: dict[tuple[str, str], tuple[str, str]] = {}
    spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (spelling, written), times in (+rows).items():
        plain = identity(spelling)
        label = written or (next(iter(tags_of[plain])) if len(tags_of[plain]) == 1 else "")
        if label and plain not in names_of[label]:
            names_of[label].append(plain)
        kin = names_of[label] if label and not label.startswith("aged") else []
        who[spelling, written] = next((n for n in kin[:20] if related(n, plain)), plain), label
        spellings[who[spelling, written]][spelling] += times

    usual = [each.most_common(1)[0][0] for each in spellings.values()]
    shared = Counter(map(identity, usual))
    labels = [
        f"{name} ({label or 'no id'})" if shared[identity(name)] > 1 else name
        for name, (_, label) in zip(usual, spellings, strict=True)
    ]
    if merged := [" = ".join(each) for each in spellings.values() if len(each) > 1]:
        count = counted(len(merged), "name")
        table.notes.append(f"Merged the spellings of {count}: {examples(merged)}")
    if apart := [label for label, name in zip(labels, usual, strict=True) if label != name]:
        table.notes.append(f"Kept namesakes apart: {examples(apart)}")
    number = {person: position for position, person in enumerate(spellings)}
    found = [
        np.array([number[who[pair]] if pair in who else -1 for pair in texts], np.intp)[codes]
        for codes, texts in sides
    ]
    return found, labels


def _words(name: str) -> list[str]:
    bare = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", re.sub(r"[\u0300-\u036f'’]", "", bare))


def related(one: str, other: str) -> bool:
    """Say whether two names with one id are one person's, as J. Smith and John Smith are."""
    short, long = sorted((_words(one), _words(other)), key=lambda words: len("".join(words)))
    if sorted(short) == sorted(long):
        return bool(short) or one == other
    shortened = all(any(word.startswith(part) for word in long) for part in short)
    return (
        len(short) > 1
        and not re.search(r"\d", one + other)
        and (shortened or bool(_near_keys(one) & _near_keys(other)))
    )


def _near_keys(name: str) -> set[str]:
    """Names that share one of these differ by a letter, accents, punctuation or word order."""
    words = _words(name)
    keys = {"".join(words), " ".join(sorted(words))} - {""}
    for place, word in enumerate(words):
        if len(word) > 3 and word.isalpha() and len(name) > 4:
            for cut in range(len(word)):
                keys.add(
                    "".join([*words[:place], word[:cut], word[cut + 1 :], *words[place + 1 :]])
                )
    return keys


def note_near_names(
    table: Table, names: Sequence[str], met: Callable[[int, int], bool] = lambda a, b: False
) -> None:
    """Point out names that may be one player's, unless the two have `met`."""
    holders = defaultdict(list)
    for number, name in enumerate(names if len(names) <= MAX_COMPARED else []):
        for near in _near_keys(name):
            holders[near].append(number)
    close = {pair for group in holders.values() if len(group) < 6 for pair in pairs_of(group, 2)}
    found = [f"{names[a]} and {names[b]}" for a, b in sorted(close)[:50] if not met(a, b)]
    if found:
        advice = "If two are one player, spell them alike."
        table.notes.append(f"Kept apart names that are nearly alike: {examples(found)}. {advice}")
