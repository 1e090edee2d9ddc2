"""The parts that we give nbgrader's autograde, so that its commands and Formgrader use them too."""

import hashlib
import html
import re
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode, v4
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute, SaveAutoGrades
from nbgrader.utils import is_grade, is_locked, is_task

from coursekit.publish.files import with_pictures_inline

from .judge import Entry, Judge
from .process import Runner
from .rebuild import AFTER, BEFORE, WITHIN, Assignment, Cell, read_cells

# Canvas numbers each upload, and Blackboard dates it.
UPLOAD = re.compile(r"^[^_]+_(?:LATE_)?\d+_(\d+)_|_attempt_([\d-]+)")
ROUGHER = re.compile(r"## (9\.1|9\.3|10\.1) .*\b20,000", re.DOTALL)


def folder_of(course: CourseDirectory, step: str, assignment: str, student: str = ".") -> Path:
    """One of nbgrader's folders, such as a student's "submitted"."""
    return Path(course.format_path(getattr(course, f"{step}_directory"), student, assignment))


def expect_notebooks(assignment: str, student: str, notebooks: list[str]) -> None:
    """Have nbgrader ask for the notebooks that were released, whatever the student's are called."""
    released = [path.name for path in sorted(Path("release", assignment).glob("*.ipynb"))]
    if released and any(Path(path).name not in released for path in notebooks):
        notebooks[:] = [str(Path(notebooks[0]).with_name(name)) for name in released]


def digest(course: CourseDirectory, gradebook: Gradebook, assignment: str, student: str) -> str:
    """Changes when the student's files do, or the assignment's cells."""
    folder = folder_of(course, "submitted", assignment, student)
    files = [path.read_bytes() for path in sorted(folder.glob("[!.]*")) if path.is_file()]
    notebooks = gradebook.find_assignment(assignment).notebooks
    cells = sorted(cell.checksum or "" for notebook in notebooks for cell in notebook.source_cells)
    return hashlib.sha256(repr((files, cells)).encode()).hexdigest()


def choose(folder: Path, assignment: Assignment) -> tuple[list[Cell], str]:
    """The cells of the student's newest notebook with answers, and a note if there was a choice."""
    found, faults = [], []
    for path in filter(Path.is_file, sorted(folder.glob("[!.]*.ipynb*"))):
        try:
            cells = read_cells(path)
            if not assignment.likeness(cells):
                raise ValueError("is not this assignment's notebook")
        except ValueError as error:
            faults.append(f"{path.name} {error}")
            continue
        worked = not all(assignment.is_untouched(cell) for cell in cells if cell.kind == "code")
        upload = "".join(match.groups("")) if (match := UPLOAD.search(path.name)) else ""
        order = (worked, upload.zfill(30), path.stat().st_mtime, len(path.name))
        found.append((order, path.name, cells))
    if not found:
        raise ValueError("; ".join(faults) or "no notebook was handed in")
    _, name, cells = max(found, key=lambda file: file[:2])
    count = len(found) + len(faults)
    return cells, "; ".join([f"marked {name}, of {count} notebooks", *faults]) if count > 1 else ""


def assemble(assignment: Assignment, cells: list[Cell], hidden: dict[str, str]) -> list[Entry]:
    """Our cells, with their hidden tests back, and the student's among them."""
    places, entries = assignment.arrange(cells), []
    for index, ours in enumerate(assignment.cells):
        node = nbformat.from_dict(ours.saved | {"source": "".join(ours.saved["source"])})
        if is_locked(node) or is_task(node):
            node.source = hidden.get(ours.label, node.source)
        before, answer, after = (
            [
                Entry(as_node(cell), assignment.section(index + (side == AFTER)), True, is_work)
                for cell in places[index, side]
                if (is_work := not assignment.is_untouched(cell)) or cell.sets
            ]
            for side in (BEFORE, WITHIN, AFTER)
        )
        if work := [entry for entry in answer if entry.is_work]:
            work[-1].node.metadata = node.metadata
        else:
            answer = [Entry(node, assignment.section(index), not is_locked(node))]
        entries += before + answer + after
    for number, entry in enumerate(entries):
        entry.node.id = f"cell-{number}"
    return entries


def as_node(cell: Cell) -> NotebookNode:
    if cell.kind == "code":
        return v4.new_code_cell(cell.source)
    node = v4.new_markdown_cell(cell.source, attachments=cell.saved.get("attachments") or {})
    # Text copied from another cell leaves its pictures behind, and nbconvert would refuse the page.
    return v4.new_markdown_cell(re.sub(r"attachment:(?=\S)", "lost:", with_pictures_inline(node)))


class Marker(NotebookExporter):
    """In place of cleaning the student's file, builds a notebook from it and runs that."""

    parent: Any

    @cached_property
    def runner(self) -> Runner:
        seconds = Execute(parent=self).timeout
        return Runner(seconds if seconds and seconds > 0 else 24 * 3600)

    def from_filename(self, filename: str, resources: Any = None, **kwargs: Any) -> Any:
        course, ids = self.parent.coursedir, resources["nbgrader"]
        folder = partial(folder_of, course, assignment=ids["assignment"])
        handed_in, marked = (folder(s, student=ids["student"]) for s in ("submitted", "autograded"))
        if Path(filename).parent != handed_in:  # the second pass, which saves the marks
            return super().from_filename(filename, resources, **kwargs)
        name = Path(filename).name
        with Gradebook(course.db_url, course.course_id) as gradebook:
            stored = gradebook.find_notebook(ids["notebook"], ids["assignment"]).source_cells
            hidden = {cell.name: cell.source for cell in stored}
            version = digest(course, gradebook, ids["assignment"], ids["student"])
        assignment = Assignment(folder("release") / name, folder("source") / name)
        marked.mkdir(parents=True, exist_ok=True)
        try:
            cells, note = choose(handed_in, assignment)
            entries = assemble(assignment, cells, hidden)
        except (ValueError, nbformat.ValidationError) as error:
            cells, note = [], str(error).partition("\n")[0]
            entries = assemble(assignment, [], hidden)
        notebook = v4.new_notebook(cells=[entry.node for entry in entries])
        notebook.metadata = nbformat.read(folder("release") / name, 4).metadata
        if not cells:
            for node in filter(is_grade, notebook.cells):
                node.metadata["coursekit"] = {"state": "undecided"}
            said = f"<b>Not graded automatically:</b> {html.escape(note)}."
            notebook.cells.insert(0, v4.new_markdown_cell(f"<p>{said}</p>"))
        elif notebook.metadata.get("kernelspec", {}).get("name", "python3") != "python3":
            Execute(parent=self).preprocess(notebook, {"metadata": {"path": str(marked)}})
        else:
            run = partial(self.runner.run, folder=marked, student=ids["student"])
            Judge(assignment, entries, run).decide()
            spare_rough_simulations(cells, notebook)
        notes = [note, other_numbers(cells, notebook)]
        for node in notebook.cells:
            if said := node.metadata.get("coursekit", {}).get("note"):
                notes.append(f"{node.metadata.nbgrader.grade_id}: {said}")
        notebook.metadata["coursekit"] = {"pending": version, "notes": [*filter(None, notes)]}
        return self.from_notebook_node(notebook, resources, **kwargs)


def spare_rough_simulations(cells: list[Cell], notebook: NotebookNode) -> None:
    """Stored notebooks ask for fewer draws than three checks need. Their near misses are no 0."""
    asked = [ROUGHER.match(cell.source) for cell in cells if cell.kind == "markdown"]
    spared = {f"check-{match[1].replace('.', '-')}" for match in asked if match}
    for node in filter(is_grade, notebook.cells):
        is_near = node.metadata.get("coursekit", {}).get("mistake") == "near miss"
        if is_near and node.metadata.nbgrader.grade_id in spared:
            note = "close, and this copy of the question asks for only 20,000 draws"
            node.metadata["coursekit"] = {"state": "undecided", "note": note}
            node.outputs[-1].traceback = [f"Not marked yet: {note}."]


def other_numbers(cells: list[Cell], notebook: NotebookNode) -> str:
    """A note if a quiz showed the student other questions than theirs, as a mistyped name does."""
    seen, theirs = (
        set(re.findall(r"quiz numbers (\w{8})", str(outputs)))
        for outputs in ([cell.saved.get("outputs") for cell in cells], notebook.cells)
    )
    return "the quiz showed numbers that are not this student's" if seen - theirs else ""


class SaveMarks(SaveAutoGrades):
    """Leaves what could not be decided without a score, for a mark by hand."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        record = nb.metadata["coursekit"]
        record["digest"] = record.pop("pending")  # this is written only once the marks are saved
        return super().preprocess(nb, resources)

    def _add_score(self, cell: NotebookNode, resources: Any) -> None:
        if cell.metadata.get("coursekit", {}).get("state") != "undecided":
            return super()._add_score(cell, resources)
        where = self.notebook_id, self.assignment_id, self.student_id
        grade = self.gradebook.find_grade(cell.metadata.nbgrader.grade_id, *where)
        grade.auto_score, grade.needs_manual_grade = None, grade.manual_score is None
        self.gradebook.db.commit()
