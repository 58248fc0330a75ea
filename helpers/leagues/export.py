"""Save a table for a spreadsheet."""

import io
from datetime import datetime
from pathlib import Path

import pandas as pd

from helpers.base.formatting import not_a_formula
from helpers.base.writing import write_new


def save(table: pd.DataFrame, path: str | Path) -> Path:
    """Write `table` with its index of names, as CSV or a workbook, and return where it went.

    A different file already at `path` is never replaced: the new one gets "-2" added to its name.
    """
    wanted = Path(path).expanduser()
    writers = {".csv": _csv, ".txt": _csv, "": _csv, ".xlsx": _workbook}
    if wanted.suffix.lower() not in writers:
        raise ValueError(f"Cannot save as {wanted.suffix}. End the name in .csv or .xlsx.")
    dates = table.select_dtypes("datetime")
    table = table.assign(**{name: dates[name].dt.strftime("%Y-%m-%d") for name in dates})
    data = writers[wanted.suffix.lower()](table.round(table.attrs.get("digits", 3) + 1))
    try:
        return write_new(wanted, data)
    except OSError as error:
        problem = f"Cannot save to {wanted} ({error.strerror}). Choose another folder."
        raise ValueError(problem) from None


def _csv(table: pd.DataFrame) -> bytes:
    safe = table.rename(index=lambda name: not_a_formula(str(name)))
    return str(safe.to_csv(lineterminator="\n")).encode("utf-8-sig")


def _workbook(table: pd.DataFrame) -> bytes:
    """Names are stored as text. The date is fixed, so that one table always gives one file."""
    from xlsxwriter import Workbook

    data, cells = io.BytesIO(), table.reset_index()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with Workbook(data, as_text) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet("Table")
        rows = [list(cells), *cells.astype(object).where(cells.notna(), None).to_numpy().tolist()]
        for number, row in enumerate(rows):
            sheet.write_string(number, 0, str(row[0]))
            sheet.write_row(number, 1, row[1:])
        sheet.autofit()
    return data.getvalue()
