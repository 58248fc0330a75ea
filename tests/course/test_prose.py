"""Every number in the text must come from an output.

A number passes if it is the rounding of one that its own section (under the same `##` heading)
prints or has in its code. Cells exempt from nbval do not count, so the text can quote MCMC results
only as `confirm` asserts them. A summary may repeat the lesson's other numbers. Otherwise the cell
says where the number is from: `<!-- from 04: .199 -->` for another output, which is checked, or
`<!-- given: .400 -->` for a fact that we do not compute.
"""

import re

import nbformat
import pytest

from helpers.base import course

NUMBER = re.compile(
    r"Beta\([\d.]+, [\d.]+\)"
    r"|(?<![\w.])-?(?:\d{1,3}(?:[,_]\d{3})+|\d+)(?:\.\d+)?%?|(?<![\w.])-?\.\d+"
)
NOT_CLAIMS = re.compile(
    r"<!--.*?-->|\$\$.*?\$\$|```.*?```|(?<=\])\(.*?\)|^# \d\d"
    r"|^#+ Exercise [\dP.]+|\*About \d+ minutes|problem set \d+"
    r"|[Ll]essons? \d\d(?:(?:,| to| and) \d\d)*|\[\d\d[] ]"
    r"|\b(?:18|19|20)\d\d\b(?!,\d)|(?<![\d.])95%",
    re.DOTALL | re.MULTILINE,
)
NOTE = re.compile(r"<!-- (?:given|from (\d\d)): (.*?) -->")
LESSONS = {path.name[:2]: nbformat.read(path, as_version=4) for path in course.notebooks()}


def value(number):
    return float(number.rstrip("%").replace(",", "")) / (100 if "%" in number else 1)


def rounds_to(quoted, source):
    if "Beta" in quoted + source:
        return quoted == source
    digits = len(quoted.rstrip("%").partition(".")[2]) + 2 * ("%" in quoted)
    return abs(value(quoted) - value(source)) <= 0.5001 * 10**-digits


def claims(text):
    numbers = NUMBER.findall(NOT_CLAIMS.sub(" ", text))
    return [number for number in numbers if not re.fullmatch(r"-?(\d|10)", number)]


def printed(cells):
    trusted = [c for c in cells if "nbval-ignore-output" not in c.metadata.get("tags", [])]
    outputs = [output for cell in trusted for output in cell.get("outputs", [])]
    texts = [
        o.get("text") or o.data.get("text/plain", "")
        for o in outputs
        if "image/png" not in o.get("data", {})
    ]
    return NUMBER.findall(re.sub(r"within \S+ of|^✓ Exercise.*", "", "\n".join(texts), flags=re.M))


def unsupported(text, pool):
    missing = []
    for lesson, numbers in NOTE.findall(text):
        noted = NUMBER.findall(numbers)
        pool = pool + noted
        if lesson:
            there = printed(LESSONS[lesson].cells)
            missing += [n for n in noted if not any(rounds_to(n, source) for source in there)]
    return missing + [n for n in claims(text) if not any(rounds_to(n, source) for source in pool)]


def stale_numbers(notebook):
    sections = [[]]  # each holds pieces of text, and code cells
    for cell in notebook.cells:
        if cell.cell_type == "code":
            sections[-1].append(cell)
            continue
        before, *rest = re.split(r"^(?=## )", cell.source, flags=re.MULTILINE)
        sections[-1].append(before)
        sections += [[piece] for piece in rest]
    stale, said = [], []
    for section in sections:
        text = "\n".join(part for part in section if isinstance(part, str))
        cells = [part for part in section if not isinstance(part, str)]
        code = "\n".join(cell.source for cell in cells)
        pool = printed(cells) + NUMBER.findall(code) + NUMBER.findall(code.replace("Beta", ""))
        pool += said if text.startswith("## Summary") else []
        stale += [f"{n} under {text.splitlines()[0]!r}" for n in unsupported(text, pool)]
        said += claims(text)
    return stale


@pytest.mark.parametrize("lesson", LESSONS)
def test_numbers_in_a_lesson_match_its_outputs(lesson):
    assert not (stale := stale_numbers(LESSONS[lesson])), "\n".join(stale)


def test_numbers_in_the_readme_match_the_lessons_and_the_benchmarks():
    readme = (course.ROOT / "README.md").read_text(encoding="utf-8")
    for paragraph in re.split(r"\n\n|\n- ", re.sub(r"(?s)```.*?```", "", readme)):
        pages = re.findall(r"docs/(?:performance|methods)\.md", paragraph)
        pool = [
            n for page in pages for n in NUMBER.findall((course.ROOT / page).read_text("utf-8"))
        ]
        assert unsupported(paragraph, pool) == []


@pytest.mark.parametrize(
    ("old", "new"), [(".205", ".206"), ("Beta(8, 31), with", "Beta(8, 30), with"), (".667", ".677")]
)
def test_a_stale_number_is_noticed(old, new):
    notebook = nbformat.from_dict(LESSONS["03"])
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(old, new)
    assert stale_numbers(notebook)
