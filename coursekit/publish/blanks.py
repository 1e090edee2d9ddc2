"""Blank exercises, made from the notebooks in solutions/.

A solution notebook uses nbgrader's markers and metadata. Its cells tagged `explanation` give
answers away, so anything made for students starts from `without_explanations`.
"""

import copy
import hashlib
import json
import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
lazy from nbgrader import preprocessors, utils
lazy from nbgrader.nbgraderformat import MetadataValidator

from coursekit.publish.files import tagged, write

CHECK_CALL = re.compile(r"""\bcheck\(\s*["'][^"']+["'],\s*(?P<answer>\w+)\s*\)""")
STUB = "# Your code here"
UNWRITTEN = "*Double-click here, and write your answer.*"


def exercise_name(solution_name: str) -> str:
    """The name of the blank that a solution gives, with or without ".ipynb".

    >>> exercise_name("04_solutions.ipynb"), exercise_name("week_2")
    ('04_exercises.ipynb', 'week_2')
    """
    return re.sub(r"^(\d\d)_solutions(?=(\.ipynb)?$)", r"\1_exercises", solution_name)


def solutions_in(folder: Path) -> dict[str, Path]:
    """The notebooks in a course's solutions/, by the names of their blanks."""
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("solutions/[!.]*.ipynb")):
        if (first := found.setdefault(exercise_name(path.name), path)) != path:
            raise ValueError(f"{first} and {path.name} are the same set. Move one of them away.")
    return found


def require_nbgrader(purpose: str) -> None:
    if not find_spec("nbgrader"):
        raise ValueError(
            f"{purpose} needs nbgrader, so run this with `uv run --extra instructor` "
            "or after `pip install nbgrader jupyterlab-deck`."
        )


def without_explanations(solution: NotebookNode) -> NotebookNode:
    """A copy with no explanations, empty cells or outputs. The marked solutions remain."""
    cells = [
        copy.deepcopy(cell)
        for cell in solution.cells
        if cell.source.strip() and not tagged(cell, "explanation")
    ]
    for cell in cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
            cell.metadata.pop("execution", None)
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def student_copy(solution: NotebookNode, file_name: str) -> NotebookNode:
    """The notebook with a placeholder for each answer, and a link to solutions/`file_name`."""
    notebook = without_explanations(solution)
    MetadataValidator().validate_nb(notebook)
    answers = preprocessors.ClearSolutions(text_stub=UNWRITTEN)
    steps = [answers, preprocessors.ClearHiddenTests(), preprocessors.ClearMarkScheme()]
    for index, cell in enumerate(notebook.cells):
        if utils.is_solution(cell):
            # An answer that is marked by hand is its own graded cell, and has no check.
            graded = next(filter(utils.is_grade, notebook.cells[index:]), cell)
            answers.code_stub = {"python": STUB + _placeholder(cell, graded)}
        for step in steps:
            step.preprocess_cell(cell, {"language": "python"}, index)
        if "attachment:" not in cell.source:  # a picture pasted into a model answer
            cell.pop("attachments", None)
    link = nbformat.v4.new_markdown_cell(
        f"Afterwards, read the [worked solutions](../solutions/{quote(file_name)}). "
        "They may take another route than yours.",
        id="solutions-link",
        metadata={"tags": ["solutions-link"]},
    )
    notebook.cells.append(link)
    notebook.metadata["coursekit"] = {"blank": fingerprint(notebook)}
    return notebook


def _placeholder(answer: NotebookNode, graded: NotebookNode) -> str:
    """`return ...` inside a function, and otherwise `name = ...` for the name checked next."""
    if re.search(r"^def .*\n(\s.*\n|\).*\n)*? +#+ BEGIN SOLUTION", answer.source, re.MULTILINE):
        return "\nreturn ..."
    call = CHECK_CALL.search(graded.source)
    return f"\n{call['answer']} = ..." if call else ""


def blank(solution: Path) -> bytes:
    """The exercise notebook that a solution gives. A ValueError says why it gives none."""
    require_nbgrader(f"Leaving the answers out of {solution.name}")
    try:
        notebook = student_copy(nbformat.read(solution, as_version=4), solution.name)
    except (ValueError, RuntimeError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"{solution}: {str(error).strip().splitlines()[0]}") from error
    return f"{nbformat.writes(notebook)}\n".encode()


def fingerprint(notebook: Mapping[str, Any]) -> str:
    """A digest of what is written in a notebook. Running and saving it changes nothing."""
    sources = ("".join(cell["source"]) for cell in notebook["cells"])
    written = [source for source in sources if source.strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()


def relinked(content: bytes, was: str, now: str) -> bytes:
    """A file whose links to one path lead to another. An untouched blank still counts as one."""
    changed = content.replace(f"../{was}".encode(), f"../{now}".encode())
    if changed == content or holds_work(content):
        return changed
    before, after = (fingerprint(json.loads(text)).encode() for text in (content, changed))
    return changed.replace(before, after)


def holds_work(content: bytes) -> bool:
    """Whether a notebook differs from the blank that it was generated as, or never was one."""
    try:
        notebook = json.loads(content)
        return bool(notebook["metadata"]["coursekit"]["blank"] != fingerprint(notebook))
    except ValueError, KeyError, TypeError:
        return True


def write_exercises(folder: Path) -> bool:
    """Write exercises/ from solutions/, and say whether all went well. Work is never replaced."""
    require_nbgrader("Making exercises")
    if not (solutions := solutions_in(folder)):
        raise ValueError(f"there are no notebooks in {folder / 'solutions'}")
    complete = True
    for name, solution in solutions.items():
        target = folder / "exercises" / name
        try:
            fresh = blank(solution)
            before = target.read_bytes() if target.exists() else None
            if before is not None and holds_work(before):
                raise ValueError(f"{target} holds answers or edits. Move it away, and run again.")
            if before != fresh:
                write(target, fresh, replace=True)
            print("Up to date:" if before == fresh else "Wrote", target)
        except (OSError, ValueError) as error:
            print(f"Skipped {name}. {error}", file=sys.stderr)
            complete = False
    return complete
