"""Cut each lesson's finished page into a deck: a paragraph, a cell or a figure to a slide."""

import html
from collections.abc import Iterator
from itertools import batched
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from helpers.base import course

LEFT_OUT = ".headerlink, .reading-copy, .tag_solution, .tag_check, .tag_proof"
MAX_LINES = 16  # of code and output together, above which they get a slide each
MAX_ROWS = 8  # of a table in the text
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<link rel="stylesheet" href="../_static/pygments.css">
<link rel="stylesheet" href="../_static/shared.css">
<link rel="stylesheet" href="../_static/slides.css">
<script defer src="../_static/sliders.js"></script>
<script defer src="../_static/slides.js"></script>
<body data-theme="light">
{slides}
</body></html>
"""


def write_all(site: Path) -> None:
    """Write the folder `slides`."""
    (site / "slides").mkdir()
    for lesson in course.lessons():
        page = (site / "notebooks" / f"{lesson.stem}.html").read_text(encoding="utf-8")
        (site / "slides" / f"{lesson.stem}.html").write_text(deck(page, lesson.stem), "utf-8")


def deck(page: str, stem: str) -> str:
    """Return the slides for a lesson's page."""
    [article] = BeautifulSoup(page, "lxml").select("article > section")
    hints = [each for each in article.select("details") if each.text.strip().startswith("Hint")]
    setup, links = article.select("div.cell")[0], article.select("p")[-1]
    for each in [*hints, setup, links, *article.select(LEFT_OUT)]:
        each.extract()
    for link in article.select("a[href]"):  # they were written from the folder of lessons
        link["href"] = str(link["href"]) if "/" in link["href"] else f"../notebooks/{link['href']}"

    title, question = (each.extract().text for each in article.select("h1, p")[:2])
    way_back = f'<a href="../notebooks/{stem}.html">the lesson</a>'
    opening = f"<h1>{html.escape(title)}</h1><p>{html.escape(question)}</p>"
    cut = [("", f"{opening}<small>Use the arrow keys, or go back to {way_back}.</small>")]
    cut += _slides(article, title)
    slides = [
        f'<section id="{number}"><header><span>{html.escape(heading)}</span>{number} / {len(cut)}'
        f"</header><main><div>{body}</div></main></section>"
        for number, (heading, body) in enumerate(cut, 1)
    ]
    return PAGE.format(title=html.escape(title), slides="\n".join(slides))


def _slides(section: Tag, heading: str) -> Iterator[tuple[str, str]]:
    """Yield a heading and a body for each slide. What a paragraph introduces stays with it."""
    held = ""
    for part in section.find_all(recursive=False):
        belongs = part.name in ("ul", "ol") or {"math-wrapper", "table-wrapper"} & {
            *part.get_attribute_list("class")
        }
        if held and not (belongs and _length(held) + len(part.text) < 650):
            yield heading, held
            held = ""
        if part.name in ("h2", "h3"):
            heading = part.text
        elif part.name == "section":
            yield from _slides(part, heading)
        elif part.name == "details":
            part.select("summary")[0].extract()
            yield f"{heading}: the answer", part.decode_contents()
        elif "cell" in part.get_attribute_list("class"):
            yield from ((heading, body) for body in _cell(part))
        elif len(rows := part.select("tbody > tr")) > MAX_ROWS:
            headings = "".join(map(str, part.select("thead")))
            for some in batched(rows, MAX_ROWS):
                yield heading, f"<table>{headings}{''.join(map(str, some))}</table>"
        elif part.text.strip():
            held += str(part)
    if held:
        yield heading, held


def _length(markup: str) -> int:
    return len(BeautifulSoup(markup, "lxml").text)


def _cell(cell: Tag) -> Iterator[str]:
    """A figure stands alone, without the code that draws it."""
    if figures := cell.select(".sliders") or cell.select("img"):
        yield from map(str, [*cell.select(".cell_output .stream"), *figures])
        return
    parts = cell.select(".cell_input, .cell_output")
    lines = sum(each.text.count("\n") for each in cell.select("pre")) + 1.5 * len(cell.select("tr"))
    yield from map(str, parts) if lines > MAX_LINES else ["".join(map(str, parts))]
