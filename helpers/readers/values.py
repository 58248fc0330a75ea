"""What the text in a column means: numbers, and people."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd

from helpers.base.formatting import counted
from helpers.base.types import Floats, Ints
from helpers.readers.table import Column, Table, examples

NO_VALUE = r"|[-–—?]+|na|n/a|#n/a|nan|null|none"
_GROUPED = r"[-+]?[1-9]\d{0,2}%s\d{3}"  # 1,234 or 1.234: a thousand and more, or one and a bit?


def numbers(table: Table, *positions: int, whole: bool) -> list[Floats]:
    """Read columns of numbers that are spelled alike. An empty cell gives NaN."""
    columns = [table.column(position) for position in positions]
    spelled = [_plain(text) for column in columns for text in column.used(table.kept)]
    decimal = _decimal_mark([text for text in spelled if re.search(r"\d", text)], whole)
    results = []
    for position, column in zip(positions, columns, strict=True):
        found = f"has {{cell}} in column {table.label(position)}"
        if decimal is None:
            advice = "which could be thousands or decimals. Save the numbers without separators."
            table.refuse(column.like(_GROUPED % "[.,]"), f"{found}, {advice}", column)
        values = column.map(lambda text: _number(text, decimal or "."), float)
        table.refuse(
            np.isnan(values) & ~column.like(NO_VALUE), f"{found}, which is not a number.", column
        )
        if whole:
            bad = (values < 0) | (values > np.floor(values)) | (values > 1e12)
            table.refuse(bad, f"{found}, but a count must be a whole number, 0 or more.", column)
        results.append(values)
    return results


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.replace("½", ".5")).replace("−", "-")
    return re.sub(r"""^="?|^'|"$|(?<=\d)[ '’](?=\d{3}\b)""", "", text)


def _decimal_mark(texts: list[str], whole: bool) -> str | None:
    """Return the decimal mark that the numbers show, or None if they leave it open."""
    unclear = [text for text in texts if re.fullmatch(_GROUPED % "[.,]", text)]
    for text in texts:
        marks = re.findall("[.,]", text)
        if marks and not re.fullmatch(_GROUPED % "[.,]", text):
            return marks[-1] if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]
    if not unclear:
        return "."
    mark = str(unclear[0][-4])
    if len(unclear) == len(texts) and (not whole or all(text.endswith("000") for text in texts)):
        return mark  # every number has three decimals
    return ",."[mark == ","] if whole else None


def _number(text: str, decimal: str) -> float:
    thousands = re.escape(",."[decimal == ","])
    digits = rf"(\d*|\d{{1,3}}({thousands}\d{{3}})+)({re.escape(decimal)}\d*)?"
    text = _plain(text)
    if not re.fullmatch(rf"[-+]?(?=.?\d){digits}([eE][-+]?\d{{1,2}})?", text):
        return np.nan
    return float(re.sub(thousands, "", text).replace(",", "."))


def people(
    table: Table,
    names: list[Column],
    ids: list[Column] | None = None,
    clean: Callable[[str], str] = str,
) -> tuple[list[Ints], list[str]]:
    """Work out who each cell names. Return a person's number for each cell, and their names.

    Spellings that differ only in case or spacing are one person, and get the commonest spelling.
    Where there are ids, they decide: namesakes stay apart, and have their ids added to their names.
    """
    ids = ids or [table.column(None)] * len(names)
    sides, rows = [], Counter[tuple[str, str]]()
    for name, tag in zip(names, ids, strict=True):
        codes, pairs = pd.factorize(name.codes * len(tag.texts) + tag.codes)
        texts = [
            (clean(name.texts[i]), tag.texts[j])
            for i, j in zip(*np.divmod(pairs, len(tag.texts)), strict=True)
        ]
        for pair, count in zip(
            texts, np.bincount(codes[table.kept], minlength=len(texts)), strict=True
        ):
            rows[pair] += int(count)
        sides.append((codes, texts))

    tags: dict[str, set[str]] = {}
    for spelling, tag_text in +rows:
        tags.setdefault(spelling.casefold(), set()).update([tag_text] if tag_text else [])

    def identity(spelling: str, tag_text: str) -> tuple[str, str]:
        known = tags.get(spelling.casefold(), set())
        tag_text = tag_text or (next(iter(known)) if len(known) == 1 else "")
        return (tag_text, "") if tag_text else ("", spelling.casefold())

    spellings: dict[tuple[str, str], Counter[str]] = {}
    for pair, times in (+rows).items():
        spellings.setdefault(identity(*pair), Counter())[pair[0]] += times
    usual = [each.most_common(1)[0][0] for each in spellings.values()]
    shared = Counter(name.casefold() for name in usual)
    labels = [
        f"{name} ({tag_text or 'no id'})" if shared[name.casefold()] > 1 else name
        for name, (tag_text, _) in zip(usual, spellings, strict=True)
    ]
    if merged := [" = ".join(each) for each in spellings.values() if len(each) > 1]:
        table.notes.append(
            f"Merged the spellings of {counted(len(merged), 'name')}: {examples(merged)}"
        )
    if apart := [label for label, name in zip(labels, usual, strict=True) if label != name]:
        table.notes.append(f"Kept namesakes apart: {examples(apart)}")
    number = {who: position for position, who in enumerate(spellings)}
    found = [
        np.array([number.get(identity(*pair), -1) for pair in texts], np.intp)[codes]
        for codes, texts in sides
    ]
    return found, labels
