"""Makes grading/: its config, and each lesson's exercises and quiz as nbgrader assignments."""

import json
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode, v4
from nbgrader import utils
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, NbGraderPreprocessor
from traitlets.config import Config

from coursekit.checks import quiz
from coursekit.publish.blanks import solutions_in, student_copy, without_explanations
from coursekit.publish.files import Files, parse, without_dead_links, write

from .statements import checks_in

QUIZ = "_quiz"
CONFIG = """\
from pathlib import Path

from coursekit.grading import configure

c = get_config()  # noqa: F821
here = Path(__file__).resolve().parent

configure(c)
c.CourseDirectory.course_id = "posterior"
c.CourseDirectory.root = str(here)
c.Exchange.root = str(here / "exchange")
"""
SETTINGS = {
    "Autograde": {
        "force": True,
        "pre_convert_hook": "coursekit.grading.expect_notebooks",
        "exporter_class": "coursekit.grading.Marker",
        "sanitize_preprocessors": [],
        "autograde_preprocessors": [
            "coursekit.grading.SaveMarks",
            "nbgrader.preprocessors.AssignLatePenalties",
        ],
    },
    "GenerateFeedback": {
        "force": True,
        "exporter_class": "coursekit.grading.FeedbackPage",
        "preprocessors": [
            "coursekit.grading.ShowMarks",
            "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
        ],
    },
    "ExchangeCollect": {"update": True},
    "ExportApp": {"plugin_class": "coursekit.grading.Export"},
}
QUIZ_INTRODUCTION = """\
# Quiz {lesson}

Your numbers are your own. Choose **Run ▸ Run All Cells** to see the questions, and replace each \
`...` with your work. Give numbers unrounded, or to at least three significant digits.

Nothing here says whether an answer is right. Your feedback will."""
QUIZ_IMPORTS = """\
import numpy as np
from scipy import integrate, optimize, stats

import coursekit as ck
from coursekit.checks import quiz"""


def configure(config: Config) -> None:
    """Make nbgrader's commands mark as `coursekit mark` does.

    config: the `c` of an nbgrader_config.py.

    >>> configure(c := Config())
    >>> c.ExchangeCollect["update"]
    True
    """
    config.merge(Config(SETTINGS))
    steps = GenerateAssignment.preprocessors.default()
    config.GenerateAssignment.preprocessors = [
        LeaveBlanks if step is ClearSolutions else step for step in steps
    ]


def adopt(root: Path) -> None:
    """Give our settings to a config that lacks them, in a second file that nbgrader also reads."""
    config, second = root / "nbgrader_config.py", root / "nbgrader_config.json"
    if config.exists() and b"configure(" not in config.read_bytes():
        saved = parse(second.name, second.read_bytes()) if second.exists() else {}
        whole = saved | {part: ours | saved.get(part, {}) for part, ours in SETTINGS.items()}
        if whole != saved:
            write(second, json.dumps(whole, indent=1).encode(), replace=True)


def course_files(folder: Path) -> Files:
    """The files of grading/, from the folder's solutions with any changes the instructor made."""
    adopt(folder / "grading")
    notebooks = {}
    for name, path in solutions_in(folder).items():
        try:
            solution = without_explanations(nbformat.read(path, as_version=4))
            refuse_checks_marked_by_hand(solution)
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            print(f"Left solutions/{path.name} out of grading/: {str(error).splitlines()[0]}")
        else:
            notebooks[Path(name).stem] = solution
    for lesson, names in quiz.questions().items():
        notebooks.setdefault(f"{lesson:0>2}{QUIZ}", quiz_notebook(lesson, names))
    files = {
        f"grading/source/{name}/{name}.ipynb": nbformat.writes(notebook).encode()
        for name, notebook in notebooks.items()
    }
    return without_dead_links({"grading/nbgrader_config.py": CONFIG.encode()} | files)


def refuse_checks_marked_by_hand(notebook: NotebookNode) -> None:
    for cell in filter(utils.is_solution, notebook.cells):
        if utils.is_grade(cell) and cell.cell_type == "code" and checks_in(cell.source):
            name = cell.metadata.nbgrader.grade_id
            raise ValueError(f"{name} is marked by hand, so move its check to a cell of tests.")


def quiz_notebook(lesson: str, names: list[str]) -> NotebookNode:
    def cell(make: Any, name: str, source: str, **roles: Any) -> NotebookNode:
        usual = {"grade": False, "solution": False, "task": False, "locked": True}
        roles = usual | roles | {"grade_id": name, "schema_version": 3}
        return make(source, id=name, metadata={"nbgrader": roles})

    start = '# On a JupyterHub, leave this as it is.\nquiz.start(name="")'
    cells = [
        cell(v4.new_markdown_cell, "title", QUIZ_INTRODUCTION.format(lesson=lesson)),
        cell(v4.new_code_cell, "set-up", QUIZ_IMPORTS),
        v4.new_code_cell(start, id="quiz-name"),
    ]
    for name in names:
        tag, answer = name.replace(".", "-"), quiz.answer_name(name)
        solution = f"### BEGIN SOLUTION\n### END SOLUTION\n{answer} = ..."
        record = f'quiz.record("{name}", {answer})'
        cells += [
            cell(v4.new_markdown_cell, f"quiz-title-{tag}", f"## {quiz.problem(name, '').title}"),
            cell(v4.new_code_cell, f"quiz-question-{tag}", f'quiz.ask("{name}")'),
            cell(v4.new_code_cell, f"quiz-answer-{tag}", solution, solution=True, locked=False),
            cell(v4.new_code_cell, f"quiz-check-{tag}", record, grade=True, points=1),
        ]
    return without_explanations(v4.new_notebook(cells=cells))


class LeaveBlanks(NbGraderPreprocessor):
    """Stands in for ClearSolutions, whose blanks raise an error and so stop Run All."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        adopt(Path.cwd())  # without our settings, a check would pass a blank
        refuse_checks_marked_by_hand(nb)
        blanks = filter(utils.is_solution, student_copy(nb, "").cells)
        by_id = {cell.metadata.nbgrader.grade_id: cell for cell in blanks}
        for cell in filter(utils.is_solution, nb.cells):
            blank = by_id.get(cell.metadata.nbgrader.grade_id, {})
            cell.source = blank.get("source", "")
            if "attachments" not in blank:
                cell.pop("attachments", None)
        return nb, resources
