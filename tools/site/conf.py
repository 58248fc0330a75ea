"""Sphinx settings for the website."""

from typing import Any

from docutils import nodes
from latex2mathml.converter import convert

project = html_title = "Bayes at Bat"
copyright = "The Bayes at Bat developers"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
autodoc_typehints = "none"
autodoc_member_order = "bysource"
default_role = "code"
napoleon_use_ivar = True
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["shared.css", "course.css"]
html_js_files = [(name, {"defer": "defer"}) for name in ("sliders.js", "small-screens.js")]
templates_path = ["templates"]
html_copy_source = html_domain_indices = html_use_index = False
html_math_renderer = "mathml"  # browsers draw MathML themselves, so no script has to be fetched


def _mathml(node: Any, display: str) -> str:
    """Convert a formula. The converter takes "is drawn from" for a letter, so we mend that."""
    return str(convert(node.astext(), display=display)).replace(
        "<mi>&#x0007E;</mi>", "<mo>&sim;</mo>"
    )


def _inline(writer: Any, node: Any) -> None:
    writer.body.append(_mathml(node, "inline"))
    raise nodes.SkipNode


def _block(writer: Any, node: Any) -> None:
    writer.body.append(f'<div class="formula">{_mathml(node, "block")}</div>')
    raise nodes.SkipNode


def _not_abstract(app: Any, kind: str, name: str, member: Any, *_: Any) -> None:
    """A reader only ever meets leagues whose methods are filled in."""
    if getattr(member, "__isabstractmethod__", False) and callable(member):
        member.__isabstractmethod__ = False


def setup(app: Any) -> None:
    """Register the MathML renderer, and tidy the API page."""
    app.connect("autodoc-skip-member", _not_abstract)
    app.add_html_math_renderer("mathml", (_inline, None), (_block, None))
