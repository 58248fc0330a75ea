"""Take a clean table and change one thing. The reading must stay the same, or be refused."""

import csv
import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers.readers import ReadError, read_either

NAMES = ["Ann Lee", "Bo O'Neil", "Cy", "Dara Núñez", "Eli Marsh", "Fay"]
LAYOUTS = {
    "winner": ("Date Winner Loser Score", lambda d, a, b, x, y: [d, a, b, f"{x}-{y}"]),
    "plain": ("Winner Loser", lambda d, a, b, x, y: [a, b]),
    "scores": ("Date Home HG AG Away Crowd", lambda d, a, b, x, y: [d, b, y, x, a, 100 + x]),
    "chess": (
        "White Black Result Notes",
        lambda d, a, b, x, y: [a, b, "1-0", "windy" if y == 1 else ""],
    ),
    "line": ("Round Home Score Away", lambda d, a, b, x, y: [x, b, f"{y}-{x}", a]),
    "batting": ("Date Player G AB H RBI", lambda d, a, b, x, y: [d, a, 1, x, y, x + y]),
}
cases = given(st.sampled_from(list(LAYOUTS)), st.integers(0, 10**6), st.integers(1, 14))
quick = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=24)


def clean(layout, seed):
    """Return the rows, and what they must read as. Every name is in several."""
    rng, (header, row) = np.random.default_rng(seed), LAYOUTS[layout]
    pairs = rng.permutation(np.transpose(np.triu_indices(len(NAMES), 1)))
    facts = [
        (
            f"2031-05-{day:02}",
            *(NAMES[i] for i in rng.permutation(pair)),
            3 + day % 3,
            rng.integers(3),
        )
        for day, pair in enumerate(pairs, 1)
    ]
    truth = " ".join(f"{a}>{b}" for _, a, b, _, _ in facts)
    if layout == "batting":
        names = dict.fromkeys(fact[1] for fact in facts)
        totals = {n: np.sum([f[3:] for f in facts if f[1] == n], axis=0) for n in names}
        truth = ", ".join(f"{name} {h}/{n}" for name, (n, h) in totals.items())
    return [header.split(), *([str(cell) for cell in row(*fact)] for fact in facts)], truth


def text(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def with_row(rows, k, *new):
    return [*rows[:k], *new, *rows[k + 1 :]]


def with_cell(rows, k, j, *new):
    return with_row(rows, k, [*rows[k][:j], *new, *rows[k][j + 1 :]])


HARMLESS = {
    "nothing": lambda r, k: text(r),
    "semicolons": lambda r, k: text(r, delimiter=";"),
    "all quoted": lambda r, k: text(r, quoting=csv.QUOTE_ALL, delimiter="\t"),
    "a title": lambda r, k: text([["Spring league"], [], *r]),
    "an empty row": lambda r, k: text(with_row(r, k, [""] * len(r[0]), r[k])),
    "a heading": lambda r, k: text(with_row(r, k, ["Week 2"], r[k])),
    "a comment": lambda r, k: text(with_row(r, k, ["# checked by Cy", " twice"], r[k])),
    "a footer": lambda r, k: text([*r, ["Source: the club's book"]]),
    "the header again": lambda r, k: text(with_row(r, k, r[0], r[k])),
    "padding": lambda r, k: text(with_row(r, k, [f" {cell}  " for cell in r[k]])),
    "trailing commas": lambda r, k: text([r[0], *([*row, ""] for row in r[1:])]),
    "row numbers": lambda r, k: text([[i or "ID", *row] for i, row in enumerate(r)]),
    "a long remark": lambda r, k: text(
        [[*row, "Report" if not i else "Wet, then\ndry" * (i == k)] for i, row in enumerate(r)]
    ),
    "the last column first": lambda r, k: (
        text([[row[-1], *row[:-1]] for row in r]) if "Away" not in r[0][-1] else text(r)
    ),
}
DAMAGING = {
    "a cell lost": lambda r, k, j: text(with_cell(r, k, j)),
    "a cell added": lambda r, k, j: text(with_cell(r, k, j, "2", r[k][j])),
    "a name split": lambda r, k, j: text(with_cell(r, k, j, r[k][j], "Jr")),
    "a comma lost": lambda r, k, j: text(
        with_row(r, k, [*r[k][:j], " ".join(r[k][j : j + 2]), *r[k][j + 2 :]])
    ),
    "all commas lost": lambda r, k, j: text(with_row(r, k, [" ".join(r[k])])),
    "other separators": lambda r, k, j: text(with_row(r, k, [";".join(r[k])])),
    "two rows joined": lambda r, k, j: text(
        [*r[:k], [*r[k][:-1], r[k][-1] + r[k + 1][0], *r[k + 1][1:]], *r[k + 2 :]]
    ),
    "a row broken": lambda r, k, j: text(with_row(r, k, r[k][:j], r[k][j:])),
    "a stray quote": lambda r, k, j: text(with_cell(r, k, j, f"§{r[k][j]}")).replace("§", '"'),
    "two stray quotes": lambda r, k, j: text(
        with_cell(with_cell(r, k, j, "§"), k + 1, j, "§")
    ).replace("§", '"'),
    "a row above the header": lambda r, k, j: text([r[k], *with_row(r, k)]),
}


@pytest.mark.parametrize("change", HARMLESS)
@quick
@cases
def test_a_harmless_change_reads_the_same(change, saved, summary, layout, seed, k):
    rows, truth = clean(layout, seed)
    assert summary(read_either(saved(HARMLESS[change](rows, k)), quiet=True)) == truth


@pytest.mark.parametrize("change", DAMAGING)
@settings(quick, max_examples=48)
@cases
def test_damage_reads_the_same_or_is_refused(change, saved, summary, layout, seed, k):
    rows, truth = clean(layout, seed)
    try:
        table = read_either(saved(DAMAGING[change](rows, k, seed % len(rows[0]))), quiet=True)
    except ReadError as error:
        assert str(error).startswith("Row ")
    else:
        assert summary(table) == truth
