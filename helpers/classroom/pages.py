"""The pages that marking writes. Every word in them goes through `text`, and none has a script."""

import html
import re
from collections import Counter
from collections.abc import Mapping

from helpers.base.formatting import counted
from helpers.classroom.catalogue import written_id
from helpers.classroom.gradebook import Gradebook, Row, column
from helpers.classroom.key import Handout, Key
from helpers.classroom.marking import BLANK, COPIED, UNKNOWN, Script
from helpers.classroom.sheets import shown
from helpers.classroom.submissions import HandedIn
from helpers.exercises.grading import LOOKS
from helpers.exercises.rubric import sentences
from helpers.notices import box

STYLE = """
body { font: 17px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
body { overflow-wrap: anywhere } h2 { margin-top: 1.8em } h3 { margin-bottom: 0 }
div { margin: .6em 0 } small { color: #555 }
blockquote { white-space: pre-wrap; margin: .6em 0; padding: .6em 1em; background: #f2f2f2 }
td, th { padding: .3em 1em .3em 0; text-align: left; vertical-align: top }
td:not(:last-child), th { white-space: nowrap }
"""


def text(tag: str, words: object) -> str:
    """Put words in a tag, as plain text."""
    return f"<{tag}>{html.escape(str(words))}</{tag}>"


def feedback(
    week: int, handout: Handout, handed: HandedIn, script: Script | None, row: Row, book: Gradebook
) -> bytes:
    """Return one student's page. It names no other student."""
    body = []
    if row[book.total]:
        waiting = script and any(not row[column(name)] for name in script.words)
        rest = " Your written answer is still to be marked." if waiting else ""
        body += [text("p", f"You have {row[book.total]} of {row[book.out_of]} points.{rest}")]
    body += [text("blockquote", row[book.comment])] * bool(row[book.comment])
    if notes := handed.notes:
        heading = "About your files." if script else "Your work could not be marked."
        body += [box(heading, " ".join(notes).replace("`", "'"), LOOKS["partly"][2])]
    for number, problem in handout.sheet.items() if script else ():
        assert script
        body += [
            text("h2", f"{number} · {problem.title}: {row[column(number)]} of {problem.points:g}")
        ]
        body += [_ours(problem.text)]
        for name, judged in script.parts[number].items():
            symbol, _, colour = LOOKS["right" if judged.is_right else "wrong"]
            right = f"With your numbers, the answer is {shown(problem.parts[name].right)}."
            body += [box(f"{symbol} {name}", sentences(judged.message, right), colour)]
        if problem.written:
            mark = row[column(written_id(number))] or "not yet marked, out"
            body += [text("h3", f"In your own words: {mark} of {problem.written.points:g}")]
            body += [_ours(problem.written.question)]
            body += [text("blockquote", script.words[written_id(number)] or BLANK)]
    return _page(f"Problem set {week}: {handout.student.name}", body)


def written(key: Key, scripts: Mapping[str, Script]) -> bytes:
    """Return the page of written answers, each beside the numbers that it should describe."""
    body = []
    for number, problem in key.handouts[0].sheet.items():
        if not problem.written:
            continue
        name = written_id(number)
        how = (
            f"Type each mark, out of {problem.written.points:g}, in the gradebook's "
            f"column `{column(name)}`."
        )
        body += [text("h2", f"{number} · {problem.title}"), _ours(problem.written.question)]
        body += [box("Notes for the marker.", problem.written.notes, LOOKS["partly"][2])]
        body += [_ours(f"{how} Then run `grade` again.")]
        for each in key.handouts:
            if (script := scripts.get(each.code)) and script.words[name]:
                facts = [
                    f"{part} is {shown(each.sheet[number].parts[part].right)}"
                    + ("" if judged.is_right else " (theirs was not)")
                    for part, judged in script.parts[number].items()
                ]
                body += [text("h3", " · ".join([each.student.name, *each.student.ids[:1]]))]
                body += [text("small", "; ".join(facts)), text("blockquote", script.words[name])]
    return _page(f"Problem set {key.week}: written answers", body)


def summary(key: Key, scripts: Mapping[str, Script]) -> bytes:
    """Return the page for the next class. It names nobody, so it can be shown."""
    sheet = key.handouts[0].sheet
    judged = [(k, parts.values()) for each in scripts.values() for k, parts in each.parts.items()]
    right = Counter(number for number, parts in judged if all(each.is_right for each in parts))
    causes = Counter(
        (number, cause)
        for number, parts in judged
        for cause in dict.fromkeys(each.cause for each in parts)
    )
    common = [
        [str(count), f"{number} · {sheet[number].title}", cause.replace("`", "")]
        for (number, cause), count in causes.most_common()
        if cause not in ("", BLANK, COPIED, UNKNOWN)
    ]
    each = [
        [f"{k} · {problem.title}", *map(str, [right[k], causes[k, UNKNOWN], causes[k, BLANK]])]
        for k, problem in sheet.items()
    ]
    body = [text("p", f"Marked {counted(len(scripts), 'student')} of {len(key.handouts):,}.")]
    body += [text("h2", "The commonest mistakes")]
    body += [_table(["Students", "Problem", "Mistake"], common) if common else text("p", "None.")]
    body += [
        text("h2", "By problem"),
        _table(["Problem", "All right", "Cause unknown", "Blank"], each),
    ]
    return _page(f"Problem set {key.week}: how it went", body)


def _ours(words: str) -> str:
    """Set a question, with its paragraphs, emphasis and code."""
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(words))
    marked = re.sub(r"(?<![\w*])\*+(\w[^*]*)\*+", r"<em>\1</em>", marked)
    return "".join(f"<p>{paragraph}</p>" for paragraph in marked.split("\n\n"))


def _table(names: list[str], rows: list[list[str]]) -> str:
    lines = [[text("th", name) for name in names], *([text("td", x) for x in row] for row in rows)]
    return f"<table>{''.join(f'<tr>{"".join(line)}</tr>' for line in lines)}</table>"


def _page(title: str, body: list[str]) -> bytes:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    start = f'<!doctype html><html lang="en">{head}{text("title", title)}<style>{STYLE}</style>'
    return "\n".join([start, text("h1", title), *body, "</html>\n"]).encode(errors="replace")
