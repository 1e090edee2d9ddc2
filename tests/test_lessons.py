"""What nbval does not see in the lessons."""

import ast
import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import arviz_base as arviz
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

ROOT = Path(__file__).parents[1]
START, *LESSONS = sorted(ROOT.glob("notebooks/[0-9][0-9]_*.ipynb"))
OPTION = re.compile(r"<details><summary>.+?</summary>\n\n\*\*(Right|Not quite)\.\*\* \S")

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")


@pytest.fixture(autouse=True)
def beside_the_lessons(monkeypatch):
    monkeypatch.chdir(ROOT / "notebooks")


def cells_of(lesson):
    return nbformat.read(lesson, 4).cells


def computes(cell):
    return cell.cell_type == "code" and not is_scratch(cell)


def is_scratch(cell):
    """An explorer, which stands alone, or the empty cell of a Your turn."""
    return "ck.explore." in cell.source or "your-turn" in cell.metadata.get("tags", [])


def run(source, names):
    """What a cell prints, with the value of its last line."""
    tree, printed = ast.parse(source), io.StringIO()
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    with contextlib.redirect_stdout(printed):
        exec(compile(tree, "cell", "exec"), names)
        if (value := eval(ast.unparse(last), names)) is not None:
            print(repr(value))
    for number in plt.get_fignums():
        labels = [text.get_text() for ax in plt.figure(number).axes for text in ax.texts]
        print(labels, file=printed)
    plt.close("all")
    return printed.getvalue()


def sections(cells):
    """Each cell, with its section's heading if that section goes beyond the chapter."""
    beyond = None
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            beyond = cell.id if cell.source.startswith("## Going further") else None
        yield cell, beyond


@each_lesson
def test_tasks_give_their_results_and_going_back_changes_nothing(lesson):
    names, first = {}, {}
    for cell in cells_of(lesson):
        if computes(cell):
            first[cell.source] = run(cell.source, names)
        elif cell.source.startswith("<details><summary>Compare"):
            (code,) = re.findall(r"```python\n(.*?)```", cell.source, re.S)
            promised = re.findall(r"^print\(.*\)  # (.*)", code, re.M)
            assert promised and run(code, names).splitlines() == promised
    assert {source: run(source, names) for source in reversed(first)} == first


@each_lesson
def test_a_reader_may_skip_what_goes_further(lesson):
    marked = [(cell, beyond) for cell, beyond in sections(cells_of(lesson)) if computes(cell)]
    names = {}
    for cell, beyond in marked:
        if not beyond:
            run(cell.source, names)
    # Each such section needs only the chapter's cells, and none of those comes after it.
    assert not any(before and not after for (_, before), (_, after) in pairwise(marked))
    own_names = {beyond: dict(names) for _, beyond in marked}
    for cell, beyond in marked:
        if beyond:
            run(cell.source, own_names[beyond])


def predictions(lesson):
    return [OPTION.findall(c.source) for c in cells_of(lesson) if "**Predict" in c.source]


def minutes(lesson):
    return int(re.search(r"about (\d+) minutes", cells_of(lesson)[0].source)[1])


@each_lesson
def test_the_reader_acts_often(lesson):
    assert len(predictions(lesson)) >= 2
    for replies in predictions(lesson):
        assert 2 <= len(replies) <= 4 and replies.count("Right") == 1
    tasks = [cell for cell in cells_of(lesson) if cell.source.startswith("**Your turn.**")]
    assert minutes(lesson) / (len(tasks) + 1) <= 10


@each_lesson
def test_a_collapsed_output_opens_with_a_title_and_not_with_its_result(lesson):
    # JupyterLab shows the first line of a collapsed output.
    for cell in cells_of(lesson):
        if cell.metadata.get("jupyter", {}).get("outputs_hidden"):
            title = cell.outputs[0].text.splitlines()[0]
            assert title.endswith(":") and cell.source.startswith(f'print("{title}")')


def test_the_right_option_has_no_fixed_place():
    places = Counter(replies.index("Right") for path in LESSONS for replies in predictions(path))
    assert len(places) >= 3 and max(places.values()) < places.total() / 2


@each_lesson
def test_every_still_figure_has_alt_text(lesson):
    figures = [cell for cell in cells_of(lesson) if computes(cell) and "plt.show" in cell.source]
    assert figures and all(len(cell.metadata.get("alt", "")) > 30 for cell in figures)


def test_the_lists_of_lessons_agree_with_the_lessons():
    start = "\n".join(cell.source for cell in cells_of(START))
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    titles = [cells_of(lesson)[0].source.splitlines()[0].removeprefix("# ") for lesson in LESSONS]
    links = [(title, lesson.name) for title, lesson in zip(titles, LESSONS, strict=True)]
    rows = re.findall(r"^\| \[(.*?)\]\((.*?)\) \|.*\| (\d+) \|$", start, re.M)
    assert rows == [(*link, str(minutes(path))) for link, path in zip(links, LESSONS, strict=True)]
    assert re.findall(r"^\| \[(\d.*?)\]\(notebooks/(.*?)\)", readme, re.M) == links
    assert re.findall(r"^### (\d.*)", guide, re.M) == titles
    for lesson, (title, name) in zip([START, *LESSONS], links, strict=False):
        assert f"[{title}]({name})" in cells_of(lesson)[-1].source
    for lesson in LESSONS:
        assert f"[All lessons]({START.name}#The-lessons)" in cells_of(lesson)[-1].source


def test_the_sampler_lesson_s_lines_for_arviz_give_its_table():
    cells = cells_of(ROOT / "notebooks/12_draws_from_a_sampler.ipynb")
    names = {}
    table = [run(cell.source, names) for cell in cells if computes(cell)][-1]
    (shown,) = [cell.source for cell in cells if "import arviz as az" in cell.source]
    code = re.search(r"```python\nimport arviz as az\n(.*?)```", shown, re.S)[1]
    exec(code, names := names | {"az": arviz})
    assert repr(names["table"]) + "\n" == table
    assert names["mu"].mean() == pytest.approx(np.mean(names["good"][:, :, 0]))


def test_a_wrong_formula_fails_a_lesson(tmp_path):
    package = shutil.copytree(ROOT / "coursekit", tmp_path / "coursekit")
    models = (package / "models.py").read_text(encoding="utf-8")
    assert "n - y + b" in models
    (package / "models.py").write_text(models.replace("n - y + b", "n + b"), encoding="utf-8")
    shutil.copy(LESSONS[0], tmp_path)
    sanitize = f"--nbval-sanitize-with={ROOT / 'tests/nbval.cfg'}"
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", sanitize, "-x", LESSONS[0].name],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout
    assert "ck.plots.updating" not in result.stdout and "mean 0.75" in result.stdout
