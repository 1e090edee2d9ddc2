"""A hand-out as Sphinx's sources, fitted to a reader who has no kernel."""

import json
import re
from pathlib import Path
from typing import Any

from myst_parser.mdit_to_docutils.base import default_slugify
from nbformat.v4 import new_output

from coursekit.publish import blanks, course
from coursekit.publish.files import Files, notebook_bytes, parse, tagged, with_pictures_inline
from coursekit.publish.site import download
from coursekit.publish.site.frames import CALL, Recorder

Cell = dict[str, Any]
OWN_PAGES = Path(__file__).with_name("pages")
PARTS = ("notebooks", "exercises", "solutions", "docs")
CAPTIONS = {"notebooks": "Lessons", "docs": "Reference"}
SLIDERS = "The sliders work here too, with fewer stops. "
NOTES = {
    "notebooks": "To run or change the code",
    "exercises": "These are the questions. To answer them, with checks and hints",
}


def sources(files: Files, recorder: Recorder) -> Files:
    """Every file that Sphinx reads. Each explorer that is met is given to the recorder."""
    files = files | {"docs/api.md": (OWN_PAGES / "api.md").read_bytes()}
    setting_up = (OWN_PAGES / "download.md").read_text("utf-8")
    files["download.md"] = setting_up.format(zip=download.NAME, wheel=download.WHEEL).encode()
    for name in files:
        if name.endswith(".ipynb"):
            cells = _cells(name, parse(name, files[name])["cells"], recorder)
            cells += [_text(_contents(files))] if name == course.START_PAGE else []
            about = {"language_info": {"name": "python", "pygments_lexer": "ipython3"}}
            notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": about, "cells": cells}
            files[name] = notebook_bytes(notebook)
    return files


def _contents(files: Files) -> str:
    """The navigation, as hidden tables of contents."""
    pages = [name for name in files if name.endswith((".ipynb", ".md"))]
    pages = sorted(set(pages) - {course.START_PAGE}, key=lambda p: (p != "docs/reference.md", p))
    tables = ["```{toctree}\n:hidden:\nStart here <self>\n/download\n```"]
    for part in PARTS:
        if entries := "".join(f"/{page}\n" for page in pages if page.startswith(part)):
            caption = CAPTIONS.get(part, part.title())
            tables.append(f"```{{toctree}}\n:hidden:\n:caption: {caption}\n{entries}```")
    return "\n".join(tables)


def _cells(name: str, cells: list[Cell], recorder: Recorder) -> list[Cell]:
    part, code, kept = name.split("/")[0], [], []
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        if part == "exercises":
            cell["source"] = cell["source"].removesuffix(blanks.STUB).rstrip()
        code += [cell["source"]] if cell["cell_type"] == "code" else []
        if _needs_kernel(cell, part):
            continue
        if cell["cell_type"] == "markdown":
            cell["source"] = _as_jupyter_shows(cell)
        elif cell["cell_type"] == "code":
            if "ck-still" in json.dumps(cell["outputs"]) or CALL.search(cell["source"]):
                _make_live(cell, recorder.plan(name, code, cell["metadata"].get("stops", {})))
            _fit_outputs(cell)
        kept.append(cell)
    if not any(c["cell_type"] == "markdown" and re.search("(?m)^# ", c["source"]) for c in kept):
        kept.insert(0, _text(f"# {Path(name).stem}"))
    if part in NOTES:
        note = SLIDERS + NOTES[part] if any(map(CALL.search, code)) else NOTES[part]
        kept.insert(1, _text(f"{{.ck-note}}\n{note}, [get the notebooks](/download.md)."))
    return [cell | {"id": str(number)} for number, cell in enumerate(kept)]


def _needs_kernel(cell: Cell, part: str) -> bool:
    grading = cell["metadata"].get("nbgrader", {})
    if part == "exercises" and (grading.get("solution") or grading.get("grade_id") == "set-up"):
        # The cell in which to draw a figure holds the data of its task.
        return not (grading.get("grade") and cell["cell_type"] == "code" and cell["source"])
    checks = grading.get("grade") and not grading.get("solution")
    scratch = cell["cell_type"] == "code" and (tagged(cell, "your-turn") or not cell["source"])
    return checks or scratch or tagged(cell, "needs-kernel")


def _as_jupyter_shows(cell: Cell) -> str:
    """Markdown with MyST's form of links to headings, pasted pictures and formulas in a fold."""
    text = with_pictures_inline(cell)
    text = re.sub(r"(\]\([^():]*#)([^()]+)", lambda m: m[1] + default_slugify(m[2]), text)
    return re.sub(r"<summary>(.*\$.*)</summary>", r"<summary>\n\n\1\n\n</summary>", text)


def _fit_outputs(cell: Cell) -> None:
    """Fold what answers a prediction, and make each figure a file with its alt text."""
    about, labels = cell["metadata"], []
    if about.get("jupyter", {}).get("outputs_hidden"):
        about.setdefault("tags", []).append("hide-output")
    for output in cell["outputs"]:
        if "image/png" in (data := output.get("data", {})):
            labels.append("".join(data.get("text/plain", "Figure")))
            output["data"] = {"image/png": data["image/png"]}
    about["mystnb"] = {"image": {"alt": about.get("alt") or ". ".join(labels)}}


def _make_live(cell: Cell, page: str | None) -> None:
    if page:
        cell["outputs"] = [new_output("display_data", {"text/html": page})]
        cell["metadata"].setdefault("tags", []).append("remove-input")


def _text(markdown: str) -> Cell:
    return {"cell_type": "markdown", "id": "added", "metadata": {}, "source": markdown}
