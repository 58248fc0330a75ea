import re

import nbformat
import pytest

from helpers.base import course

PAGES = [
    path
    for pattern in [
        "*.md",
        "docs/*.md",
        "data/*.md",
        "notebooks/*.ipynb",
        "notebooks/student/*.ipynb",
    ]
    for path in sorted(course.ROOT.glob(pattern))
]


def text_of(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.relative_to(course.ROOT).as_posix())
def test_links_lead_where_they_say(page):
    for words, target, anchor in re.findall(
        r"\[([^]]*)\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if number := re.fullmatch(r"(?:← )?(?:[Ll]esson )?(\d\d)(?: →)?", words):
            assert linked.name.startswith(number[1])
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), flags=re.MULTILINE)
            if linked.suffix == ".md":  # JupyterLab leaves a notebook's headings as they are
                headings = [re.sub(r"[^\w -]", "", heading).lower() for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["README.md", "notebooks/00_start_here.ipynb"])
def test_the_maps_show_every_lesson(page):
    text = text_of(course.ROOT / page)
    assert [path.name for path in course.lessons() if f"{path.name})" not in text] in (
        [],
        [page[10:]],
    )


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if p.parent.name in ("docs", "data", "student")],
    ids=lambda path: path.name,
)
def test_only_a_link_to_a_solution_leaves_the_student_copies(page):
    for words, target in re.findall(r"\[([^]]*)\]\(([^)#]*\.ipynb)", text_of(page)):
        is_student = (page.parent / target).resolve().parent.name == "student"
        assert is_student != words.startswith("Solution to"), target
