"""Save a table for a spreadsheet."""

from itertools import count
from pathlib import Path

import pandas as pd

from helpers.base.writing import write_whole


def save_csv(table: pd.DataFrame, path: str | Path) -> Path:
    """Write `table` with its index of names, and return where it went.

    A different file already at `path` is never replaced: the new one gets "-2" added to its name.
    A name that a spreadsheet would run as a formula gets an apostrophe in front.
    """
    safe = table.rename(index=lambda name: f"'{name}" if str(name).lstrip()[:1] in "=+-@" else name)
    data = safe.round(4).to_csv(lineterminator="\n").encode("utf-8-sig")
    wanted = target = Path(path).expanduser()
    for number in count(2):
        if not target.exists() or (target.is_file() and target.read_bytes() == data):
            break
        target = wanted.with_stem(f"{wanted.stem}-{number}")
    try:
        if not target.exists():
            write_whole(target, data)
    except OSError as error:
        raise ValueError(
            f"Cannot save to {target} ({error.strerror}). Choose another folder."
        ) from None
    return target
