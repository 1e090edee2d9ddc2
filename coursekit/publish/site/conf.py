"""Sphinx's settings, with formulas as MathML, which needs no script."""

import re
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from fontTools import subset
from math_core import LatexError, LatexToMathML
from sphinx.util.logging import getLogger

from coursekit.explore.frame import SCRIPT, STYLE
from coursekit.publish.course import START_PAGE

project = html_title = "Summarizing a Bayesian posterior"
root_doc = START_PAGE.removesuffix(".ipynb")
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.githubpages"]
source_suffix = {".ipynb": "myst-nb", ".md": "myst-nb"}
suppress_warnings = ["myst.header", "misc.highlighting_failure"]

myst_enable_extensions = ["amsmath", "attrs_block", "dollarmath", "html_image", "strikethrough"]
myst_dmath_double_inline = True
myst_heading_anchors = 6
nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show, nb_code_prompt_hide = "Show the result", "Hide the result"
autodoc_inherit_docstrings = False
autodoc_typehints = "none"
autodoc_member_order = "bysource"
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static", str(SCRIPT), str(STYLE)]
html_css_files = [STYLE.name, "site.css"]
html_js_files = [("site.js", {"type": "module"})]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False
html_math_renderer = "mathml"
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"

_characters: set[str] = set()


def _write_formula(page: Any, node: Any) -> None:
    block = isinstance(node, nodes.math_block)
    try:
        mathml = _mathml(node.astext(), block)
    except LatexError as error:
        getLogger(__name__).warning("A formula is shown as typed. %s", error, location=node)
        mathml = f"<code>{page.encode(node.astext())}</code>"
    _characters.update(mathml)
    if block:
        page.body.append(f'<div class="ck-formula">{mathml}</div>')
    else:  # a line could otherwise break between a formula and its bracket or comma
        before = "&NoBreak;" if page.body[-1].endswith("(") else ""
        page.body.append(f'<span class="ck-inline">{before}{mathml}&NoBreak;</span>')
    raise nodes.SkipNode


def _mathml(latex: str, block: bool) -> str:
    """Formulas that stand side by side are kept apart, so that a phone can stack them."""
    convert = partial(LatexToMathML().convert_with_local_state, displaystyle=block)
    try:
        return "".join(map(convert, re.split(r"\\q?quad", latex) if block else [latex]))
    except LatexError:
        return convert(latex)


def _write_font(app: Any, _: Any) -> None:
    """Few phones have a font for mathematics, so bring the part of one that the pages use."""
    # Browsers set variables in Unicode's mathematical italics, and draw roots by themselves.
    italics = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), *map(ord, "ℎ√")]
    font = files("ziamath.fonts") / "STIXTwoMath-Regular.ttf"
    codes = ",".join(f"{code:x}" for code in [*italics, *map(ord, _characters)])
    options = ["--flavor=woff", "--no-hinting", "--name-IDs=*", "--layout-features=ssty,dtls,flac"]
    target = Path(app.outdir, "_static", "math.woff")
    subset.main([str(font), f"--unicodes={codes}", f"--output-file={target}", *options])


def _fit_docstring(app: Any, kind: str, name: str, thing: Any, _: Any, lines: list[str]) -> None:
    """A docstring as reStructuredText."""
    text, *example = "\n".join(lines).partition(">>>")
    text = re.sub(r"`([^`]+)`", r"``\1``\\ ", text)
    text = re.sub(r"(?m)^((?:\w+, )*[*\w]+): ", r"\n``\1``\n    ", text)
    lines[:] = "".join([text, *example]).splitlines()


def setup(app: Any) -> None:
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    app.connect("autodoc-process-docstring", _fit_docstring)
    app.connect("build-finished", _write_font)
