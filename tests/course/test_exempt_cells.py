"""A cell may skip nbval only if it shows sampled numbers, and its section asserts them."""

import ast
import re

import nbformat
import pytest

from helpers.base import course

SAMPLES = re.compile(r"\b(pm\.sample\w*|rank|track|analyse|cross_validate)\(")
ASSERTS = re.compile(r"\b(confirm\.(close|converged|that)|check)\(")


def names(tree, context):
    found = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {node.id for node in found if isinstance(node.ctx, context)}


def exempt(cell):
    return "nbval-ignore-output" in cell.metadata.get("tags", [])


def unproved(cells):
    """Follow sampled values from name to name, and return the exempt cells that break the rule."""
    sampled, sections = set(), [([], set())]  # each: its exempt cells, and the names it asserts
    for cell in cells:
        if cell.cell_type == "markdown":
            sections += [([], set()) for _ in re.findall("^## ", cell.source, re.MULTILINE)]
            continue
        tree = ast.parse(cell.source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign | ast.FunctionDef) and (
                SAMPLES.search(ast.unparse(node)) or names(node, ast.Load) & sampled
            ):
                for target in getattr(node, "targets", None) or [ast.parse(node.name)]:
                    sampled |= names(target, ast.Load | ast.Store)
        used = names(tree, ast.Load | ast.Store) & sampled
        if exempt(cell):
            sections[-1][0].append((cell.source, used))
        elif ASSERTS.search(cell.source):
            sections[-1][1].update(used)
    return [code for shown, asserted in sections for code, used in shown if not used & asserted]


@pytest.mark.parametrize("lesson", course.lessons(), ids=lambda path: path.stem)
def test_every_exempt_cell_is_proved(lesson):
    assert unproved(nbformat.read(lesson, as_version=4).cells) == []


@pytest.mark.parametrize(
    ("shown", "between", "proof", "passes"),
    [
        ("print(table)", "Text", "confirm.close('top', table.max(), 3, 0.1)", True),
        ("print(len(matches))", "Text", "confirm.close('top', table.max(), 3, 0.1)", False),
        ("print(table)", "Text", "confirm.close('size', len(matches), 3, 0.1)", False),
        ("print(table)", "## Next", "confirm.close('top', table.max(), 3, 0.1)", False),
    ],
)
def test_the_rule_can_fail(shown, between, proof, passes):
    cells = [
        nbformat.v4.new_code_cell("table = rank(matches).table()"),
        nbformat.v4.new_code_cell(shown, metadata={"tags": ["nbval-ignore-output"]}),
        nbformat.v4.new_markdown_cell(between),
        nbformat.v4.new_code_cell(proof),
    ]
    assert (unproved(cells) == []) == passes
