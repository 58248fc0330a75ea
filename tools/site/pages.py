"""Lay out the pages that Sphinx reads: the repository's own, changed to suit a website."""

import re
import shutil
from pathlib import Path

import nbformat

from helpers.base import course
from tools import refresh, solutions, students
from tools.site import downloads, frames

GUIDES = "glossary reference your-data teaching homework install methods performance developing"
FOLDS = {
    "solution": "the solution",
    "check": "what the check says",
    "proof": "the check on these numbers",
}
COMMAND = "pip install uv &amp;&amp; uv run bayes-at-bat start my-course"
DOWNLOAD = f'<a href="{{}}{downloads.ZIP}" download>download the course</a>'
DOWNLOAD += ", unzip it, and in that folder run"


def gather(source: Path, sliders: dict[str, str]) -> None:
    """Put everything that the site shows into one folder, laid out as in the repository."""
    shutil.copytree(course.ROOT / "docs", source / "docs")
    shutil.copytree(course.ROOT / "data", source / "data", ignore=shutil.ignore_patterns("*.csv"))
    shutil.copy(course.ROOT / "CHANGELOG.md", source)
    shutil.copy(Path(__file__).with_name("api.rst"), source)
    for page in source.glob("*/*.md"):
        text = page.read_text(encoding="utf-8").replace(
            "](../notebooks/student/", "](../notebooks/"
        )
        page.write_text(_with_headings(text) if page.stem == "glossary" else text, encoding="utf-8")
    (source / "notebooks").mkdir()
    for lesson in course.notebooks():
        nbformat.write(_reading_copy(lesson, sliders), source / "notebooks" / lesson.name)

    front = _front_page()
    front += _contents("Lessons", [f"notebooks/{lesson.stem}" for lesson in course.notebooks()])
    guides = [f"docs/{page}" for page in GUIDES.split()]
    front += _contents("Guides", [*guides, "data/README", "api", "CHANGELOG"])
    (source / "index.md").write_text(front, encoding="utf-8")


def _front_page() -> str:
    """Return the README for a visitor, who has no clone and need not build the site."""
    text = (course.ROOT / "README.md").read_text(encoding="utf-8")
    text = text.replace("In a clone or an unzipped download:", f"To run it, {DOWNLOAD.format('')}:")
    text = re.sub(r"(?m)^.*uv run pytest.*\n", "", text)
    decks = (f'<a href="slides/{each.stem}.html">{each.stem[:2]}</a>' for each in course.lessons())
    ours = f"## Slides\n\nEach lesson has a deck: {' · '.join(decks)}.\n\n"
    return re.sub(r"(?ms)^## The website and slides\n.*?(?=^## )", ours, text)


def _reading_copy(lesson: Path, sliders: dict[str, str]) -> nbformat.NotebookNode:
    """Tell myst-nb which cells to fold and what each picture shows, and put in the sliders."""
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells[0].source = students.BANNER.sub(_notice(lesson), notebook.cells[0].source)
    for cell in refresh.giveaways(notebook):
        cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
        cell.source = solutions.unmarked(cell.source)
        cell.metadata.setdefault("tags", ["check"])
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        options: dict[str, object] = {"image": {"alt": cell.metadata.get("alt", "")}}
        for tag in FOLDS.keys() & tags:
            tags.append("hide-cell")
            options |= {
                f"code_prompt_{way}": f"{way.title()} {FOLDS[tag]}" for way in ("show", "hide")
            }
        cell.metadata["mystnb"] = options
        if cell.cell_type == "code" and (call := frames.CALL.search(cell.source)):
            cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": sliders[call[1]]})]
    return notebook


def _notice(lesson: Path) -> str:
    deck = f' To teach it, there are <a href="../slides/{lesson.stem}.html">slides</a>.'
    return (
        '\n\n<div class="reading-copy">This is a <strong>reading copy</strong>, so its cells do '
        f"not run. To do the exercises, {DOWNLOAD.format('../')} <code>{COMMAND}</code>. Or take "
        f'just this <a href="../student/{lesson.name}" download>student notebook</a>.'
        f"{deck * (lesson in course.lessons())}</div>"
    )


def _with_headings(glossary: str) -> str:
    """Give each term a heading, so that it has an anchor and search can lead to it."""

    def entry(row: re.Match[str]) -> str:
        term, meaning, *lesson = re.split(r" (?<!\\)\| ", row[1])
        return "\n".join([f"\n### {term}\n", meaning, *(f"Lesson {each}." for each in lesson)])

    return re.sub(r"(?m)^\| (.*) \|$", entry, re.sub(r"(?m)^\| Term .*\n\|---.*\n", "", glossary))


def _contents(caption: str, pages: list[str]) -> str:
    """Return one group of the site's navigation."""
    return "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}\n", *pages, "```\n"])
