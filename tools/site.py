"""Build the website in site/: `python -m tools.site`. Nothing in it needs a network."""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat

from helpers.base import course
from tools import solutions

SETTINGS = Path(__file__).with_name("website")
GUIDES = [
    "glossary",
    "reference",
    "your-data",
    "teaching",
    "homework",
    "install",
    "methods",
    "performance",
    "developing",
]


def copy_lesson(lesson: Path, target: Path) -> None:
    """Copy a lesson, telling myst-nb which cells to fold and what each picture shows."""
    notebook = nbformat.read(lesson, as_version=4)
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        options: dict[str, object] = {}
        if "solution" in tags:
            cell.source = solutions.unmarked(cell.source)
        if "alt" in cell.metadata:
            options["image"] = {"alt": cell.metadata["alt"]}
        for tag, name in [("solution", "the solution"), ("proof", "the check on these numbers")]:
            if tag in tags:
                tags.append("hide-input" if tag == "solution" else "hide-cell")
                options |= {"code_prompt_show": f"Show {name}", "code_prompt_hide": f"Hide {name}"}
        cell.metadata["mystnb"] = options
    nbformat.write(notebook, target)


def contents(caption: str, pages: list[str]) -> str:
    """Return one group of the site's navigation."""
    return "\n".join(["\n```{toctree}", ":hidden:", f":caption: {caption}\n", *pages, "```\n"])


def gather(source: Path) -> None:
    """Put everything that the site shows into one folder, laid out as in the repository."""
    shutil.copytree(course.ROOT / "docs", source / "docs")
    shutil.copytree(course.ROOT / "data", source / "data", ignore=shutil.ignore_patterns("*.csv"))
    shutil.copy(course.ROOT / "CHANGELOG.md", source)
    shutil.copy(SETTINGS / "api.rst", source)
    (source / "notebooks").mkdir()
    for lesson in course.notebooks():
        copy_lesson(lesson, source / "notebooks" / lesson.name)
    front = (course.ROOT / "README.md").read_text(encoding="utf-8")
    front += contents("Lessons", [f"notebooks/{lesson.stem}" for lesson in course.notebooks()])
    front += contents(
        "Guides", [*(f"docs/{page}" for page in GUIDES), "data/README", "api", "CHANGELOG"]
    )
    (source / "index.md").write_text(front, encoding="utf-8")


def main() -> int:
    """Build the site. Any warning, such as a broken link, is an error."""
    from sphinx.cmd.build import build_main

    with tempfile.TemporaryDirectory() as folder:
        source, built, site = Path(folder, "source"), Path(folder, "built"), course.ROOT / "site"
        gather(source)
        options = ["-W", "-q", "-c", str(SETTINGS), "-d", str(Path(folder, "cache"))]
        status: int = build_main([*options, str(source), str(built)])
        if not status:
            shutil.copytree(built, site, dirs_exist_ok=True)
            print(f"Open {site / 'index.html'}")
    return status


if __name__ == "__main__":
    sys.exit(main())
