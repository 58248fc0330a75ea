"""Cut each lesson's finished page into a deck: a paragraph, a cell or a figure to a slide."""

import html
import math
import re
from collections.abc import Iterable, Iterator
from itertools import batched
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from helpers.base import course

LEFT_OUT = ".headerlink, .reading-copy, .tag_solution, .tag_check, .tag_proof"
GUESS = re.compile(r"\b[Gg]uess\b")
MAX_LINES = 16  # of code, or their like, above which things get a slide each
MAX_REMARK = 260  # letters in a paragraph that shares a slide with a cell or a figure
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


class Piece(NamedTuple):
    """What may fill a slide. Its `kind` is "remark", "code", "result", or "" to stand alone."""

    heading: str
    body: str
    kind: str = ""


def write_all(site: Path) -> None:
    """Write the folder `slides`."""
    (site / "slides").mkdir()
    for lesson in course.lessons():
        page = (site / "notebooks" / f"{lesson.stem}.html").read_text(encoding="utf-8")
        (site / "slides" / f"{lesson.stem}.html").write_text(deck(page, lesson.stem), "utf-8")


def deck(page: str, stem: str) -> str:
    """Return the slides for a lesson's page."""
    [article] = _parsed(page).select("article > section")
    hints = [each for each in article.select("details") if each.text.strip().startswith("Hint")]
    setup, links = article.select("div.cell")[0], article.select("p")[-1]
    for each in [*hints, setup, links, *article.select(LEFT_OUT)]:
        each.extract()
    for link in article.select("a[href]"):  # they were written from the folder of lessons
        link["href"] = str(link["href"]) if "/" in link["href"] else f"../notebooks/{link['href']}"

    title, question = (each.extract().text for each in article.select("h1, p")[:2])
    way_back = f'<a href="../notebooks/{stem}.html">the lesson</a>'
    opening = f"<h1>{html.escape(title)}</h1><p>{html.escape(question)}</p>"
    cut = [Piece("", f"{opening}<small>Use the arrow keys, or go back to {way_back}.</small>")]
    cut += _joined(_pieces(article, title))
    slides = [
        f'<section id="{number}" aria-label="{html.escape(heading)}"><header>'
        f"<span>{html.escape(heading)}</span>{number} / {len(cut)}"
        f"</header><main><div>{body}</div></main></section>"
        for number, (heading, body, _) in enumerate(cut, 1)
    ]
    return PAGE.format(title=html.escape(title), slides="\n".join(slides))


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Put a remark under the result before it, or else above the cell after it, if both fit."""
    slides = [Piece("", "")]
    for piece in pieces:
        last, body = slides[-1], slides[-1].body + piece.body
        fits = last.heading == piece.heading and _lines(body) <= MAX_LINES
        is_lead_in = last.kind == "remark" and not last.body.endswith("?</p>")  # or it is answered
        if fits and (last.kind, piece.kind) == ("result", "remark"):
            slides[-1] = Piece(last.heading, body)
        elif fits and is_lead_in and piece.kind in ("code", "result"):
            slides[-1] = piece._replace(body=body)
        else:
            slides.append(piece)
    return slides[1:]


def _pieces(section: Tag, heading: str) -> Iterator[Piece]:
    """Cut up a section. A list, table or formula stays with its words, and a task whole."""
    held, after_formula = "", False
    for part in section.find_all(recursive=False):
        classes = part.get_attribute_list("class")
        is_display = "math-wrapper" in classes or "table-wrapper" in classes
        belongs = is_display or part.name in ("ul", "ol")
        goes_on = after_formula or heading.startswith("Exercise")
        belongs = belongs or (goes_on and part.name == "p" and "Guess first" not in part.text)
        after_formula = "math-wrapper" in classes
        if held and not (belongs and _length(held) + len(part.text) < 650):
            yield _words(heading, held)
            held = ""
        if part.name in ("h2", "h3"):
            heading = part.text
        elif part.name == "section":
            yield from _pieces(part, heading)
        elif part.name == "details":
            part.select("summary")[0].extract()
            yield Piece(f"{heading}: the answer", part.decode_contents())
        elif "cell" in classes:
            yield from (Piece(heading, *each) for each in _cell(part))
        elif len(rows := part.select("tbody > tr")) > MAX_ROWS:
            headings = "".join(map(str, part.select("thead")))
            for some in batched(rows, MAX_ROWS):
                yield Piece(heading, f"<table>{headings}{''.join(map(str, some))}</table>")
        elif part.text.strip():
            held += str(part)
    if held:
        yield _words(heading, held)


def _words(heading: str, markup: str) -> Piece:
    """A short paragraph is a remark, unless it asks the class to guess."""
    is_plain = [each.name for each in _parsed(markup).select("body > *")] == ["p"]
    is_remark = is_plain and _length(markup) <= MAX_REMARK and not GUESS.search(markup)
    return Piece(heading, markup, "remark" * is_remark)


def _parsed(markup: str) -> BeautifulSoup:
    return BeautifulSoup(markup, "lxml")


def _length(markup: str) -> int:
    return len(_parsed(markup).text)


def _lines(markup: str) -> float:
    """Estimate a slide's height, in lines of code."""
    soup = _parsed(markup)
    code = sum(each.text.count("\n") for each in soup.select("pre"))
    words = sum(1.4 * math.ceil(len(each.text) / 100) for each in soup.select("body > p"))
    pictures = 11.5 * len(soup.select("img")) + 2 * len(soup.select(".sliders"))
    return code + words + pictures + 1.5 * len(soup.select("tr"))


def _cell(cell: Tag) -> Iterator[tuple[str, str]]:
    """Yield each body and its kind. A figure comes without the code that draws it."""
    if figures := cell.select(".sliders") or cell.select("img"):
        yield from ((str(each), "result") for each in [*cell.select(".stream"), *figures])
        return
    parts = [str(each) for each in cell.select(".cell_input, .cell_output")]
    for body in parts if _lines(str(cell)) > MAX_LINES else ["".join(parts)]:
        yield body, "result" if "cell_output" in body else "code"
