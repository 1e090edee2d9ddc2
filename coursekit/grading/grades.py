"""The gradebook as the grades file gives it: each student's score, status and note."""

import csv
import io
import json
from pathlib import Path
from typing import Any

from nbgrader import api
from nbgrader.coursedir import CourseDirectory
from nbgrader.plugins import ExportPlugin

from coursekit.publish.files import write

from .steps import folder_of

COLUMNS = (
    "assignment duedate timestamp student_id last_name first_name email raw_score "
    "late_submission_penalty score max_score status note"
)


def uncounted(assignment: api.Assignment) -> list[api.BaseCell]:
    """The written tasks that the instructor has marked for nobody. They count for nobody."""
    graded = [cell for nb in assignment.notebooks for cell in nb.grade_cells + nb.task_cells]
    by_hand = [
        cell
        for cell in graded
        if cell.type == "TaskCell" or cell.name in {s.name for s in cell.notebook.solution_cells}
    ]
    return [
        cell
        for cell in by_hand
        if len(by_hand) < len(graded)
        and not any(g.manual_score is not None and _was_run(g.notebook) for g in cell.grades)
    ]


def _was_run(notebook: api.SubmittedNotebook) -> bool:
    return any(grade.auto_score is not None for grade in notebook.grades)


def is_waiting(grade: api.Grade) -> bool:
    return grade.auto_score is None and grade.manual_score is None


def marked_notebooks(course: CourseDirectory, assignment: str, student: str) -> list[Any]:
    paths = sorted(folder_of(course, "autograded", assignment, student).glob("*.ipynb"))
    try:
        return [json.loads(path.read_bytes()) for path in paths]
    except ValueError:  # cut short while it was written
        return []


def rows(course: CourseDirectory, gradebook: api.Gradebook, name: str) -> list[dict[str, Any]]:
    """Each student's line of the grades file, for one assignment."""
    assignment = gradebook.find_assignment(name)
    left_out = uncounted(assignment)
    submissions = {submission.student_id: submission for submission in assignment.submissions}
    most = assignment.max_score - sum(cell.max_score for cell in left_out)
    found = []
    for student in gradebook.students:
        row = {"assignment": name, "duedate": assignment.duedate, "student_id": student.id}
        row |= {key: getattr(student, key) for key in ("last_name", "first_name", "email")}
        notebooks = marked_notebooks(course, name, student.id)
        notes = [
            n for nb in notebooks for n in nb["metadata"].get("coursekit", {}).get("notes", [])
        ]
        submission = submissions.get(student.id)
        parts = submission.notebooks if submission else []
        grades = [grade for part in parts for grade in part.grades if grade.cell not in left_out]
        waiting = sorted(grade.name for grade in grades if is_waiting(grade))
        by_hand = any(grade.manual_score is not None for grade in grades)
        is_in = folder_of(course, "submitted", name, student.id).exists()
        if is_in and not notebooks and not by_hand:
            status, notes = "not graded", ["run coursekit mark"]
        elif not submission:
            status = "missing"
        elif waiting and len(waiting) == len(grades):
            status = "not graded"
        else:
            status = "partly marked" if waiting else "marked"
            notes += [f"to mark by hand: {', '.join(waiting)}"] if waiting else []
        if status != "not graded":
            raw = sum((grade.score for grade in grades), 0.0)
            penalty = sum((part.late_submission_penalty or 0 for part in parts), 0.0)
            row |= {"raw_score": raw, "late_submission_penalty": penalty}
            row["score"] = max(0.0, raw - penalty)
        row |= {"timestamp": submission and submission.timestamp, "max_score": most}
        found.append(row | {"status": status, "note": "; ".join(notes)})
    return found


def write_grades(path: Path, table: list[dict[str, Any]]) -> None:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS.split(), lineterminator="\r\n")
    writer.writeheader()
    writer.writerows({key: _as_text(value) for key, value in row.items()} for row in table)
    write(path, text.getvalue().encode(errors="replace"), replace=True)


def _as_text(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


class Export(ExportPlugin):
    """nbgrader's columns, and two more that tell a 0 from work that is missing or not graded."""

    def export(self, gradebook: api.Gradebook) -> None:
        students, wanted = [*map(str, self.student)], [*map(str, self.assignment)]
        names = [a.name for a in gradebook.assignments if a.name in wanted or not wanted]
        table = [row for name in names for row in rows(self.parent.coursedir, gradebook, name)]
        table = [row for row in table if row["student_id"] in students or not students]
        write_grades(Path(self.to or "grades.csv"), table)
