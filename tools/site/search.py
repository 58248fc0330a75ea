"""Prepare the pages for Pagefind, so that a search finds where a thing is explained."""

from pathlib import Path

from bs4 import BeautifulSoup

UNSEARCHED = ".headerlink, .reading-copy, .hide, .cell_output"
WEIGHTS = {".cell_input": "0.2", "p > strong": "4"}  # a term is in bold where it is defined


def write_copies(site: Path, folder: Path) -> None:
    """Write the words of each page to be indexed, with each section's anchor on its heading."""
    for page in site.rglob("*.html"):
        if page.stem == "search" or "_static" in page.parts:
            continue
        [article] = BeautifulSoup(page.read_text(encoding="utf-8"), "lxml").select("article")
        for each in article.select(UNSEARCHED):
            each.extract()
        for heading in article.select("section[id] > :is(h2, h3)"):
            assert heading.parent
            heading["id"] = heading.parent.attrs.pop("id")
        for selector, weight in WEIGHTS.items():
            for each in article.select(selector):
                each["data-pagefind-weight"] = weight
        copy = folder / page.relative_to(site)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(f'<html lang="en"><body>{article}</body></html>', encoding="utf-8")
