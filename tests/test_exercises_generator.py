"""Making exercises/ from solutions/."""

import re
import shutil
import textwrap
from pathlib import Path

import nbformat
import pytest

from coursekit.checks.generate import main
from coursekit.publish.blanks import (
    exercise_name,
    fingerprint,
    holds_work,
    solutions_in,
    student_copy,
)

ROOT = Path(__file__).parents[1]
SOLUTIONS = {
    name: path
    for name, path in solutions_in(ROOT).items()
    if re.fullmatch(r"\d\d_exercises.ipynb", name)
}
NAMES = list(SOLUTIONS)
FIRST = NAMES[0]
STALE = "exercises/ is stale: run python -m coursekit.checks.generate, and commit the result."


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "my cöurse"
    (folder / "solutions").mkdir(parents=True)
    for name in NAMES[:2]:
        shutil.copy(SOLUTIONS[name], folder / "solutions" / name)
    assert main([str(folder)]) == 0
    return folder


def read(path):
    return nbformat.read(path, as_version=4)


def edit(path, change):
    notebook = read(path)
    change(notebook.cells)
    nbformat.write(notebook, path)


def retitle(cells):
    cells[0].source = "# A new title"


def is_fresh(solution, exercise):
    """Whether the exercise was generated from the solution as it stands, answered or not."""
    fresh, stored = student_copy(read(solution), solution.name), read(exercise)
    if holds_work(exercise.read_bytes()):
        # The mark of what was generated outlives a student's answers.
        return stored.metadata.coursekit.blank == fingerprint(fresh)
    return written(stored) == written(fresh)


def written(notebook):
    cells = [cell for cell in notebook.cells if cell.source.strip()]
    return [(cell.id, cell.source, cell.metadata.get("nbgrader")) for cell in cells]


@pytest.mark.parametrize("name", NAMES)
def test_the_exercises_are_fresh(name):
    assert is_fresh(SOLUTIONS[name], ROOT / "exercises" / name), STALE


def test_freshness_ignores_a_students_progress_and_notices_a_changed_solution(course):
    pair = course / "solutions" / FIRST, course / "exercises" / FIRST
    edit(pair[1], answer)
    assert is_fresh(*pair)
    edit(pair[0], retitle)
    assert not is_fresh(*pair)
    pair = course / "solutions" / NAMES[1], course / "exercises" / NAMES[1]
    edit(pair[0], lambda cells: cells[0].metadata.nbgrader.update(locked=False))
    assert not is_fresh(*pair)


@pytest.mark.parametrize(
    "name, expected",
    [
        ("04_solutions.ipynb", "04_exercises.ipynb"),
        ("04_solutions", "04_exercises"),
        ("04_exercises.ipynb", None),
        ("04_solutions-Copy1.ipynb", None),
        ("my_solutions.ipynb", None),
        ("week_04_solutions.ipynb", None),
    ],
)
def test_only_a_numbered_solution_changes_its_name(name, expected):
    assert exercise_name(name) == (expected or name)


def test_a_set_under_its_new_name_gives_the_same_blank_and_under_both_is_refused(course, capsys):
    old, new = course / "solutions" / FIRST, course / "solutions/01_solutions.ipynb"
    shutil.copy(old, new)
    with pytest.raises(SystemExit):
        main([str(course)])
    assert "01_solutions.ipynb are the same set" in capsys.readouterr().err
    old.unlink()
    assert main([str(course)]) == 0
    assert sorted(path.name for path in (course / "exercises").iterdir()) == NAMES[:2]
    assert (
        "(../solutions/01_solutions.ipynb)" in read(course / "exercises" / FIRST).cells[-1].source
    )


def test_answers_marked_by_hand_are_blanked():
    def cell(make, source, name, solution=True, **more):
        marks = {"grade": True, "solution": solution, "locked": False, "points": 1}
        marks |= {"grade_id": name, "schema_version": 3}
        return make(source, metadata={"nbgrader": marks}, **more)

    text, code = nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell
    picture = {"a.png": {"image/png": "secret"}}
    cells = [
        cell(text, "The secret is ![it](attachment:a.png)", "write-1", attachments=picture),
        cell(
            text, "**Report.**\n<!-- BEGIN SOLUTION -->\nsecret\n<!-- END SOLUTION -->", "write-2"
        ),
        cell(
            code,
            "for a in (1, 2):\n    ### BEGIN SOLUTION\n    secret\n    ### END SOLUTION",
            "draw-1",
        ),
        cell(code, "plt.plot(secret)", "draw-2"),
        cell(code, 'ck.check("1.1", shapes)', "check", solution=False),
    ]
    blank = student_copy(nbformat.v4.new_notebook(cells=cells), FIRST)
    assert "secret" not in nbformat.writes(blank)
    assert [cell.source for cell in blank.cells[:4]] == [
        "*Double-click here, and write your answer.*",
        "**Report.**\n*Double-click here, and write your answer.*",
        "for a in (1, 2):\n    # Your code here",
        "# Your code here",
    ]


def test_a_changed_solution_is_regenerated_though_the_blank_was_run(course):
    def run_and_save(cells):
        code = next(cell for cell in cells if cell.cell_type == "code")
        code.update(execution_count=1, outputs=[nbformat.v4.new_output("stream", text="hello")])
        cells.append(nbformat.v4.new_code_cell(""))

    edit(course / "exercises" / FIRST, run_and_save)
    edit(course / "solutions" / FIRST, retitle)
    assert main([str(course)]) == 0
    assert read(course / "exercises" / FIRST).cells[0].source == "# A new title"


def test_a_second_run_changes_nothing(course, capsys):
    capsys.readouterr()
    assert main([str(course)]) == 0
    assert capsys.readouterr().out.count("Up to date") == 2
    assert sorted(path.name for path in (course / "exercises").iterdir()) == NAMES[:2]


def answer(cells):
    cell = next(cell for cell in cells if cell.id == "answer-1-1")
    cell.source = cell.source.replace("...", "(20, 9)")


def note_by_the_link(cells):
    cells[-1].source += "\n\nAsk about 1.6 on Monday."


@pytest.mark.parametrize(
    "work",
    [
        lambda path: edit(path, answer),
        lambda path: edit(path, note_by_the_link),
        lambda path: edit(path, lambda cells: cells.append(nbformat.v4.new_markdown_cell("Note"))),
        lambda path: nbformat.write(nbformat.v4.new_notebook(), path),
        lambda path: path.write_text("<<<<<<< a merge gone wrong"),
        lambda path: path.write_text("[]"),
    ],
)
def test_someones_work_is_never_overwritten(course, work, capsys):
    work(course / "exercises" / FIRST)
    before = (course / "exercises" / FIRST).read_bytes()
    for name in NAMES[:2]:
        edit(course / "solutions" / name, retitle)
    assert main([str(course)]) == 1
    assert "holds answers or edits" in capsys.readouterr().err
    assert (course / "exercises" / FIRST).read_bytes() == before
    assert read(course / "exercises" / NAMES[1]).cells[0].source == "# A new title"


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda cell: cell.metadata.pop("nbgrader"), "non-solution cell"),
        (lambda cell: cell.update(source="### BEGIN SOLUTION\nx = 1"), "no end solution"),
        (lambda cell: cell.metadata.nbgrader.update(grade_id="title"), "Duplicate grade id"),
    ],
)
def test_a_badly_marked_solution_is_refused(course, fault, words, capsys):
    before = (course / "exercises" / FIRST).read_bytes()
    edit(
        course / "solutions" / FIRST,
        lambda cells: fault(next(cell for cell in cells if cell.id == "answer-1-1")),
    )
    assert main([str(course)]) == 1
    assert words in capsys.readouterr().err
    assert (course / "exercises" / FIRST).read_bytes() == before


def test_a_folder_with_no_solutions_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    assert f"no notebooks in {tmp_path / 'solutions'}" in capsys.readouterr().err


def test_an_instructor_can_add_the_exercise_in_the_manual(course):
    manual = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
    section = manual.partition("## Add an exercise")[2].partition("\n## ")[0]
    blocks = map(textwrap.dedent, re.findall("```python\n(.*?)```", section, re.DOTALL))
    roles = [{"locked": True}, {"solution": True}, {"grade": True, "points": 1}]

    def add_cells(cells):
        for number, (code, role) in enumerate(zip(blocks, roles, strict=True)):
            marks = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
            marks |= role | {"grade_id": f"own-{number}"}
            cells.append(nbformat.v4.new_code_cell(code, metadata={"nbgrader": marks}))

    edit(course / "solutions" / FIRST, add_cells)
    assert main([str(course)]) == 0
    for part, verdict in [("solutions", "Right."), ("exercises", "Not attempted.")]:
        cells, names = read(course / part / FIRST).cells, {}
        *steps, last = [cell.source for cell in cells if cell.cell_type == "code"]
        exec("\n".join(steps), names)
        assert repr(eval(last, names)).startswith(verdict)
