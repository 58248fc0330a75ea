"""One table, saved in the ways that people save it."""

import csv
import io
import unicodedata

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers import read_batting, read_matches
from helpers.readers import files

ROWS = [["José Peña", 345, 1204], ["Lee, Ann", 0, 0], ["NA", 12, 40], ["007", 1, 3]]
TABLE = pd.DataFrame(ROWS, columns=["Player", "H", "AB"])


def read(source, **options):
    return read_batting(source, **options).to_numpy().tolist()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " "])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("above", ["", "Summer league, 2026\n\n", "sep=;\n", "\n\n"])
def test_separators_line_ends_and_titles(saved, separator, end, above):
    text = (
        above + TABLE.to_csv(index=False, sep=separator, lineterminator="\n") + "\n\nSource:book\n"
    )
    assert read(saved(text.replace("\n", end))) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(saved, encoding):
    assert read(saved(TABLE.to_csv(index=False), encoding=encoding)) == ROWS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łukasz Řehák", "cp1250"),
        ("大谷翔平", "cp932"),
        ("Ян", "cp1251"),
        ("é", "utf-8-sig"),
        ("Ã©", "cp1252"),
    ],
)
def test_an_encoding_can_be_named(saved, name, encoding):
    assert read(saved(f"Player,H,AB / {name},1,2", encoding=encoding), encoding=encoding) == [
        [name, 1, 2]
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters(min_codepoint=0xC0, categories=["Lu", "So"]), min_size=1, max_size=4))
def test_valid_utf8_is_never_read_as_anything_else(saved, name):
    name = unicodedata.normalize("NFC", f"x{name}x")
    assert read(saved(f"Player,H,AB / {name},1,2")) == [[name, 1, 2]]


@pytest.mark.parametrize("encoding", ["utf-8", "no-such"])
def test_a_named_encoding_that_does_not_fit_is_not_replaced(saved, encoding):
    with pytest.raises(ValueError, match=f"cannot be read with encoding='{encoding}'"):
        read(saved("Player,H,AB / José,1,2", encoding="cp1252"), encoding=encoding)


def test_columns_lined_up_with_spaces(saved):
    assert read(saved("Player      H   At Bats / Ann Lee     3   10 / Bo          12  40")) == [
        ["Ann Lee", 3, 10],
        ["Bo", 12, 40],
    ]


def test_a_web_table_named_xls(saved):
    menu = "<table><tr><td>Home</td></tr></table>"
    assert read(saved(f"<html>{menu}{TABLE.to_html(index=False)}</html>", "league.xls")) == ROWS


def test_workbooks(tmp_path):
    path = tmp_path / "league.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Read me": ["hello"]}).to_excel(book, sheet_name="About", index=False)
        TABLE.to_excel(book, sheet_name="2026", index=False, startrow=2, startcol=1)
    assert read(path) == ROWS
    with pd.ExcelWriter(path, mode="a", engine="openpyxl") as book:
        TABLE.head(1).to_excel(book, sheet_name="2025", index=False)
    with pytest.raises(ValueError, match=r"(?s)sheet='2026'.*sheet='2025'"):
        read(path)
    assert read(path, sheet="2025") == ROWS[:1]


def test_dataframes():
    assert (
        read(TABLE) == read(TABLE.set_index("Player")) == read(TABLE.astype({"H": float})) == ROWS
    )
    assert read(read_batting(TABLE)) == read(TABLE.set_index("Player").rename_axis(None)) == ROWS


@pytest.mark.parametrize(
    ("hits", "at_bats"),
    [
        ("345", "1,204"),
        ("345", "1.204"),
        ("345", "1\u202f204"),
        ("345", "1'204"),
        ("345.0", "1,204.0"),
        ("345,00", "1.204,00"),
        ("+345", "1.204E+03"),
        ("345.000", "1204.000"),
        ('="345"', " 01204 "),
    ],
)
def test_number_spellings(saved, hits, at_bats):
    assert read(saved(f"Player\tH\tAB / a\t{hits}\t{at_bats}")) == [["a", 345, 1204]]


def test_a_file_with_no_header(saved):
    path = saved("007,3,10 / 1.0,12,40")
    assert read(path, header=False, player=0, hits=1, at_bats=2) == [
        ["007", 3, 10],
        ["1.0", 12, 40],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Player,H,AB", "no batting records"),
        ("Title / Player,H,AB / Ann,3,10 / Lee, Bo,12,40", "Row 4 .* more cells"),
        ("Player,H,AB / " + "Ann,3,10 / " * 99 + "a,b,c,d,e,f", "Row 101 .* more cells"),
        ('Player,H,AB / Ann,3,10 / "Bo,12,40 / Cy,1,2', "Row 3 .* never closes"),
        ("Player,H,AB / A\0nn,3,10", "not text"),
        ("PK\x03\x04 broken", "not a workbook"),
    ],
)
def test_broken_files(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read(saved(text))


def test_missing_files_and_limits(saved, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="no file at"):
        read(tmp_path / "nowhere.csv")
    monkeypatch.setattr(files, "MAX_ROWS", 2)
    for source in (TABLE, saved(TABLE.to_csv(index=False))):
        with pytest.raises(ValueError, match="limit is 2 rows"):
            read(source)
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="limit is 10 bytes"):
        read(saved(TABLE.to_csv(index=False)))


cell = st.sampled_from(
    ["", "Ann", "Bo", "1", "0", "2,5", "-3", "1-0", "W/O", "TOT", "Total", '"', "H", "$"]
)
header = st.sampled_from(
    ["Player H AB Tm Year Age", "Winner Loser Drawn Score", "Home Away Result HG AG", "x"]
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(header, st.lists(st.lists(cell, max_size=6), max_size=6), st.sampled_from(",;\t"))
def test_any_rubbish_gives_a_sound_table_or_our_own_error(saved, names, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([names.split(), *rows])
    try:
        table = (read_batting if "AB" in names else read_matches)(saved(text.getvalue()))
    except ValueError as error:
        assert "league.csv" in str(error)
    else:
        assert table.eval("0 <= hits <= at_bats" if "AB" in names else "winner != loser").all()
