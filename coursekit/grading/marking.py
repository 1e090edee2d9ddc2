"""`coursekit mark`: take in, mark what is new, and write the feedback and the grades."""

import hashlib
import logging
import sys
import warnings
from collections import Counter
from contextlib import chdir, suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import Any

import nbformat
from nbgrader.api import Gradebook, SubmittedAssignment
from nbgrader.apps.baseapp import NbGrader
from nbgrader.converters import Autograde, GenerateAssignment, GenerateFeedback, NbGraderException
from nbgrader.exchange.default import ExchangeReleaseFeedback
from traitlets.config import Config

from coursekit.publish.files import write

from . import grades
from .assignments import QUIZ, SETTINGS, adopt
from .class_page import class_page, headings
from .intake import Collect, take_downloads
from .steps import digest, folder_of

SIGNS = ("nbgrader_config.py", "source")
OURS = "source release submitted autograded feedback class ../notebooks ../exercises ../solutions"


def mark(folder: Path) -> None:
    """Mark what has been handed in, and write the feedback, the grades and the class's pages.

    folder: a course, or its grading/ folder. Or a folder of downloaded notebooks, to be marked
        in the course that you are in.
    """
    folder = folder.resolve()
    if not folder.is_dir():
        raise ValueError(f"{folder} is not a folder. If it is a zip file, unpack it first.")
    near = [folder, *folder.parents, Path.cwd(), *Path.cwd().parents]
    roots = (root for place in near for root in (place, place / "grading"))
    root = next((r for r in roots if all((r / part).exists() for part in SIGNS)), None)
    if root is None:
        raise ValueError("Run this in a course that `coursekit init FOLDER --instructor` made.")
    adopt(root)
    # nbgrader's gradebook sets off warnings that mean nothing to an instructor.
    with chdir(root), warnings.catch_warnings(action="ignore"):
        is_ours = any(folder.is_relative_to((root / part).resolve()) for part in OURS.split())
        Marking().run(None if is_ours or root.is_relative_to(folder) else folder)


class Marking:
    def __init__(self) -> None:
        self.app = NbGrader(log_level=logging.ERROR)
        self.app.initialize([])
        self.app.update_config(Config(SETTINGS))
        self.course = self.app.coursedir
        self.ours = {"coursedir": self.course, "parent": self.app}
        self.names = [path.name for path in sorted(self.folder("source", "").glob("[!.]*/"))]
        self.exchange = Path(Collect(**self.ours).root, self.course.course_id)

    def folder(self, step: str, name: str, student: str = ".") -> Path:
        return folder_of(self.course, step, name, student)

    def gradebook(self) -> Gradebook:
        return Gradebook(self.course.db_url, self.course.course_id)

    def run(self, downloads: Path | None) -> None:
        for name in self.names:
            if any(self.exchange.glob(f"inbound/*+{name}+*")):
                self.course.assignment_id = name
                Collect(**self.ours).start()
        if downloads:
            take_downloads(downloads, self.course, self.names)
        handed_in = {name: self.students(name) for name in self.names}
        for name, students in handed_in.items():
            if students:
                self.course.assignment_id = name
                self.autograde(name, students)
                self.feedback(name)
        with self.gradebook() as gradebook:
            tables = {
                a.name: grades.rows(self.course, gradebook, a.name) for a in gradebook.assignments
            }
            for name in filter(handed_in.get, tables):
                self.account(gradebook, name, tables[name])
        grades.write_grades(Path("grades.csv"), [row for table in tables.values() for row in table])
        if not any(handed_in.values()):
            print("Nothing has been handed in. For downloaded notebooks: coursekit mark FOLDER")
        print(f"Grades: {Path.cwd() / 'grades.csv'}")

    def students(self, name: str) -> list[str]:
        everyone = sorted(self.folder("submitted", "").glob("[!.]*/"))
        return [
            path.name for path in everyone if self.folder("submitted", name, path.name).is_dir()
        ]

    def autograde(self, name: str, students: list[str]) -> None:
        with self.gradebook() as gradebook:
            is_made = name in [assignment.name for assignment in gradebook.assignments]
        if not is_made or not self.folder("release", name).exists():
            try:
                GenerateAssignment(**self.ours, force=True).start()
            except NbGraderException as error:
                raise ValueError(f"{name} cannot be made, for the reason above.") from error
        with self.gradebook() as gradebook:
            notebooks = [notebook.name for notebook in gradebook.find_assignment(name).notebooks]
            for student in students:
                gradebook.update_or_create_student(student)
            due = [student for student in students if self.is_due(gradebook, name, student)]
        folders = [self.folder("submitted", name, student) for student in due]
        work = {str(f): [str(f / f"{notebook}.ipynb") for notebook in notebooks] for f in folders}
        self.convert(Autograde, work, f"Marking {name}")

    def is_due(self, gradebook: Gradebook, name: str, student: str) -> bool:
        """Whether a submission is new or changed, or could not be decided last time."""
        notebooks = grades.marked_notebooks(self.course, name, student)
        versions = {nb["metadata"].get("coursekit", {}).get("digest") for nb in notebooks}
        cells = [cell["metadata"].get("coursekit", {}) for nb in notebooks for cell in nb["cells"]]
        states = {cell["state"] for cell in cells if cell}
        if versions == {digest(self.course, gradebook, name, student)}:
            return "undecided" in states
        feedback = self.folder("feedback", name, student)
        if name.endswith(QUIZ) and feedback.exists() and states - {"undecided"}:
            print(f"{student}'s {name} changed after its feedback, which has the answers.")
            print(f"  The first mark stands. To mark it again, delete {feedback}")
            return False
        parts = gradebook.find_submission(name, student).notebooks if states else []
        if any(g.manual_score is not None for nb in parts for g in nb.grades):
            print(f"{student}'s {name} has changed. Look again at your marks by hand, which stay.")
        return True

    def feedback(self, name: str) -> None:
        """Write and release each page whose notebook, marks or comments have changed."""
        with self.gradebook() as gradebook:
            assignment = gradebook.find_assignment(name)
            now = datetime.now(UTC).replace(tzinfo=None)
            left_out = sorted(cell.name for cell in grades.uncounted(assignment))
            stamps = {
                submission.student_id: self.stamp(submission, left_out)
                for submission in assignment.submissions
                if not (name.endswith(QUIZ) and (submission.duedate or now) > now)
            }
            if held := len(assignment.submissions) - len(stamps):
                print(f"The feedback on {name} waits for its due date, for {held} students.")
        work = {}
        for student, stamp in stamps.items():
            old = self.folder("feedback", name, student) / ".version"
            marked = self.folder("autograded", name, student)
            if marked.exists() and not (old.exists() and old.read_bytes() == stamp):
                work[student] = [str(path) for path in marked.glob("*.ipynb")]
        folders = {str(self.folder("autograded", name, s)): paths for s, paths in work.items()}
        self.convert(GenerateFeedback, folders, f"Feedback on {name}")
        for student in work:
            if (page := self.folder("feedback", name, student)).exists():
                if (page / "submission_secret.txt").exists() and self.exchange.exists():
                    self.course.student_id = student
                    ExchangeReleaseFeedback(**self.ours).start()
                    self.course.student_id = "*"
                write(page / ".version", stamps[student], replace=True)

    def stamp(self, submission: SubmittedAssignment, left_out: list[str]) -> bytes:
        marked = grades.marked_notebooks(self.course, submission.name, submission.student_id)
        facts: list[Any] = [left_out, [nb["metadata"].get("coursekit") for nb in marked]]
        for notebook in submission.notebooks:
            facts.append(sorted((g.name, g.score, grades.is_waiting(g)) for g in notebook.grades))
            facts.append(sorted((comment.name, comment.comment) for comment in notebook.comments))
            facts.append(notebook.late_submission_penalty)
        return hashlib.sha256(repr(facts).encode()).hexdigest().encode()

    def convert(self, kind: Any, work: dict[str, list[str]], doing: str) -> None:
        """Run one of nbgrader's converters on these notebooks alone, and count them off."""
        done = iter(range(1, len(work) + 1))

        class Converter(kind):
            def init_notebooks(self) -> None:
                self.assignments = work

            def run_pre_convert_hook(self) -> None:
                end = "\r" if (number := next(done)) < len(work) and sys.stdout.isatty() else "\n"
                print(f"{doing}: {number} of {len(work)}", end=end, flush=True)
                super().run_pre_convert_hook()

        if work:
            with suppress(NbGraderException):  # it has said why, and the account names them
                Converter(**self.ours).start()

    def account(self, gradebook: Gradebook, name: str, table: list[dict[str, Any]]) -> None:
        tally = Counter(row["status"] for row in table)
        scores = [row["score"] for row in table if row["status"].endswith("marked")]
        middle = f" Median {median(scores):g} of {table[0]['max_score']:g}." if scores else ""
        counts = ", ".join(f"{count} {status}" for status, count in tally.most_common())
        print(f"\n{name}: {counts}.{middle}")
        if left_out := grades.uncounted(gradebook.find_assignment(name)):
            tasks = ", ".join(sorted(cell.name for cell in left_out))
            print(f"  Not counted, until you mark one in Formgrader: {tasks}")
        for row in table:
            if row["note"]:
                said = f"  {row['student_id']} ({row['status']}): {row['note']}"
                print("".join(filter(str.isprintable, said)))
        students = [row["student_id"] for row in table]
        marked = [nb for s in students for nb in grades.marked_notebooks(self.course, name, s)]
        released = [nbformat.read(path, 4) for path in self.folder("release", name).glob("*.ipynb")]
        page = Path("class", f"{name}.html")
        write(page, class_page(name, marked, headings(released)).encode(), replace=True)
        print(f"  What the class got wrong: {page.resolve()}")
