"""The one-page reference must run, and must leave nothing out."""

import re

import pytest

from helpers import Beta, Form, Ranking, datasets, plots, prob_better, rank, read_matches, track
from helpers.base import course

PAGE = (course.ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def test_every_line_runs():
    matches = read_matches(datasets.sample_file("club_results.csv"))
    ranking = rank(matches, seed=1)
    names = {"Beta": Beta, "prob_better": prob_better, "belief": Beta(7, 31), "other": Beta(2, 1)}
    names |= {"ranking": ranking, "a": ranking.players[0], "b": ranking.players[1]}
    names |= {"form": track(matches), "plots": plots}
    rows = re.findall(r"^\| `(.*?)` \|.*\| (.*?) ?\|$", PAGE, re.MULTILINE)
    assert len(rows) > 20
    for code, shown in rows:
        result = eval(code, names)
        if re.fullmatch(r"[\d.]+", shown):
            assert result == pytest.approx(float(shown), abs=0.00051, rel=0.002), code


@pytest.mark.parametrize(("kind", "name"), [(Beta, "belief"), (Ranking, "ranking"), (Form, "form")])
def test_everything_public_is_listed(kind, name):
    public = {word for word in dir(kind) if word[0] != "_"} - {"in_order", "labels"}
    assert {word for word in public if f"{name}.{word}" not in PAGE} == set()
