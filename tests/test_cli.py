"""`coursekit init` and `coursekit start` on a small course: above all, nothing is ever lost."""

import errno
import io
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from coursekit import cli
from coursekit.publish import blanks, course, files, hub, start

LESSONS = ["notebooks/00_start_here.ipynb", "notebooks/01_a.ipynb", "notebooks/02_b.ipynb"]
EXERCISE, SOLUTION = "exercises/01_exercises.ipynb", "solutions/01_solutions.ipynb"
HANDOUT = {*LESSONS, EXERCISE, "notebooks/trial.csv", "docs/reference.md", "docs/grids.md"}
WHOLE = {*HANDOUT, SOLUTION, "docs/teaching.md"}
FLAGS = [[], ["--no-solutions"], ["--instructor"]]
WIDGET = "application/vnd.jupyter.widget-view+json"


def ran(code, text):
    return new_code_cell(code, execution_count=1, outputs=[new_output("stream", text=text)])


def answer(name, code):
    role = {"grade": False, "solution": True, "locked": False, "schema_version": 3}
    source = f"### BEGIN SOLUTION\n{code}\n### END SOLUTION"
    return new_code_cell(source, metadata={"nbgrader": role | {"grade_id": name}})


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)


def edit(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook.cells)
    nbformat.write(notebook, path)


def sources(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    root = tmp_path / "a/b/installed/source"
    text = new_markdown_cell("θ is in the [reference](../docs/reference.md#top).")
    link = new_markdown_cell(f"[Answers](../{SOLUTION})", metadata={"tags": ["solutions-link"]})
    save(root / LESSONS[0], text, link)
    for name in [*LESSONS[1:], "notebooks/.ipynb_checkpoints/01_a-checkpoint.ipynb"]:
        code = [ran("y = 8\nn = 10", "set"), ran("print(y / n)", "0.8")]
        save(root / name, text, code[0], new_markdown_cell("So"), code[1])
    save(root / SOLUTION, new_code_cell("import coursekit as ck"), answer("a", "secret = 0.75"))
    files.write(root / EXERCISE, blanks.blank(root / SOLUTION))
    for name in WHOLE - {*LESSONS, EXERCISE, SOLUTION}:
        files.write(
            root / name, b"See [the guide](teaching.md) and [the code](../coursekit/cli.py)."
        )
    monkeypatch.setattr(course, "SOURCE", root)
    monkeypatch.setattr("coursekit.checks.quiz.questions", dict)  # the small course has no quizzes
    return root


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The current folder, far from the course and from other tests' hand-outs."""
    (desk := tmp_path / "home/zoe").mkdir(parents=True)
    monkeypatch.chdir(desk)
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    return desk


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr(start, "open_lab", lambda *call: calls.append(call))
    return calls


@pytest.fixture
def folder(desk):
    return desk / "Zoë's stats [2] $x" / "cours d'été"


def run(*words):
    cli.main([str(word) for word in words])


def contents(folder):
    paths = (
        path for path in folder.rglob("*") if path.is_file() and ".originals" not in path.parts
    )
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_init_copies_the_course_exactly_and_says_so(folder, source, capsys):
    run("init", folder)
    assert set(contents(folder)) == WHOLE
    assert (folder / LESSONS[0]).read_bytes() == (source / LESSONS[0]).read_bytes()
    assert "Wrote 9 files" in capsys.readouterr().out
    run("init", folder)
    assert "Wrote nothing.\nKept 9 files" in capsys.readouterr().out


def test_a_handout_has_no_answers_and_no_link_to_them(folder):
    run("init", folder, "--no-solutions")
    assert set(contents(folder)) == HANDOUT
    assert [cell.source for cell in nbformat.read(folder / LESSONS[0], 4).cells] == [
        "θ is in the [reference](../docs/reference.md#top)."
    ]
    assert (folder / "docs/reference.md").read_text() == "See the guide and the code."


@pytest.mark.parametrize("removed", [[], [EXERCISE], LESSONS])
def test_start_never_adds_solutions_to_a_handout(folder, removed):
    run("init", folder, "--no-solutions")
    for name in removed:
        (folder / name).unlink()
    run("start", folder)
    assert set(contents(folder)) == HANDOUT


def test_a_handout_is_refused_where_solutions_already_are(folder):
    run("init", folder)
    with pytest.raises(SystemExit, match="already holds solutions, so choose a new folder"):
        run("init", folder, "--no-solutions")
    assert set(contents(folder)) == WHOLE


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("command", ["init", "start"])
def test_an_upgrade_adds_new_files_and_changes_none(folder, source, command, flags, capsys):
    run(command, folder, *flags)
    for name in {*contents(folder), "my notes.txt"} - {"grading/nbgrader_config.py"}:
        (folder / name).write_text("my work")
    mine = contents(folder)
    nbformat.write(new_notebook(), source / LESSONS[1])
    nbformat.write(new_notebook(), source / "notebooks/03_new.ipynb")
    run(command, folder, *flags)
    after = contents(folder)
    assert after.pop("notebooks/03_new.ipynb")
    assert after == mine
    said = capsys.readouterr().out
    assert "Wrote notebooks/03_new.ipynb." in said
    assert f"{LESSONS[1]} differs" in said


def test_start_completes_a_folder_that_has_one_lesson_of_its_own(folder):
    (folder / "notebooks").mkdir(parents=True)
    (folder / LESSONS[0]).write_text("mine")
    run("start", folder)
    assert set(contents(folder)) == WHOLE
    assert (folder / LESSONS[0]).read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege on Windows")
def test_a_link_or_folder_with_a_lessons_name_is_kept(folder, tmp_path):
    (folder / LESSONS[1]).mkdir(parents=True)
    (folder / LESSONS[0]).symlink_to(tmp_path / "unplugged drive")
    run("init", folder)
    assert (folder / LESSONS[0]).is_symlink() and (folder / LESSONS[1]).is_dir()
    assert not (tmp_path / "unplugged drive").exists()


@pytest.mark.parametrize("flags", FLAGS)
@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "Disk full")])
def test_stopping_in_any_file_leaves_whole_files_and_start_finishes(
    tmp_path, monkeypatch, flags, mishap
):
    run("init", tmp_path / "far/away/whole", *flags)
    whole = contents(tmp_path / "far/away/whole")
    write_bytes = Path.write_bytes
    for count in range(1, len(whole)):
        folder = tmp_path / f"stopped after {count}/on/its own/copy"
        turns = iter(range(count, -1, -1))

        def write_until_stopped(path, content, turns=turns):
            if ".originals" in path.parts or next(turns):
                return write_bytes(path, content)
            write_bytes(path, content[: len(content) // 2])
            # What a power cut would leave behind at this moment.
            assert all(
                json.loads(found.read_bytes()) for found in path.parent.parent.glob("*.ipynb")
            )
            assert path.suffix != ".ipynb"
            raise mishap

        with monkeypatch.context() as patch, pytest.raises(SystemExit, match="again|Disk full"):
            patch.setattr(Path, "write_bytes", write_until_stopped)
            run("init", folder, *flags)
        assert len(contents(folder)) == count
        assert contents(folder).items() <= whole.items()
        run("start", folder, *(flag for flag in flags if flag == "--instructor"))
        assert contents(folder) == whole


@pytest.mark.parametrize("command", ["init", "start"])
def test_a_folder_that_cannot_be_written_gets_one_sentence(tmp_path, command, opened):
    (tmp_path / "essay").write_text("mine")
    with pytest.raises(SystemExit, match=r"^Cannot use .*essay.*\.$"):
        run(command, tmp_path / "essay")
    assert (tmp_path / "essay").read_text() == "mine"
    assert not opened


def test_instructor_without_the_extra_says_how_to_get_it(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    with pytest.raises(SystemExit, match="--extra instructor"):
        run("init", folder, "--instructor")
    assert not folder.exists()


def test_start_without_a_folder_makes_one_then_finds_it_from_inside(desk, monkeypatch, opened):
    made = desk / "posterior-course"
    for here in (desk, desk, made, made / "exercises"):
        monkeypatch.chdir(here)
        run("start")
        assert opened.pop() == (made, [])
    assert set(contents(made)) == WHOLE


@pytest.mark.parametrize(
    "words, name, options",
    [
        ("--port 8899 --no-browser", "posterior-course", "--port 8899 --no-browser"),
        ("mine --port 8899", "mine", "--port 8899"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("--port 8899 -y --debug mine --ip=::1", "mine", "--port 8899 -y --debug --ip=::1"),
        ("--port=8899 mine", "mine", "--port=8899"),
        ("--no-solutions mine --port=8899", "mine", "--port=8899"),
        ("mine --port=8899 --no-solutions", "mine", "--port=8899"),
    ],
)
def test_start_passes_options_on(desk, opened, words, name, options):
    run("start", *words.split())
    assert opened == [(desk / name, options.split())]
    assert os.listdir() == [name]
    assert os.path.exists(f"{name}/solutions") == ("--no-solutions" not in words)


@pytest.mark.parametrize(
    "markdown, expected",
    [
        ("[a](gone.md#part) [b](here.md) [c](#top)", "a [b](here.md) [c](#top)"),
        ("[`f`](../gone/) ![a plot](gone.png)", "`f` a plot"),
        ("[web](https://example.org/a.md)", None),
        ("`f[0](a.b)` and\n```python\nf[0](a.b)\n```", None),
        (r"$E[Y](0.5)$ and $$[0, 1](1.5)$$", None),
    ],
)
def test_only_dead_links_become_text(markdown, expected):
    assert files.unlink(markdown, "docs/a.md", {"docs/here.md"}) == (expected or markdown)


def test_only_a_handout_from_worked_exercises_needs_nbgrader(desk, source, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    run("init", "first", "--no-solutions")
    assert set(contents(desk / "first")) == HANDOUT
    (source / EXERCISE).write_text("<<<<<<< answer = 0.75")
    with pytest.raises(SystemExit, match="Leaving the answers .* needs nbgrader"):
        run("init", "second", "--no-solutions")
    assert not (desk / "second").exists()


def commit(source):
    git = ["git", "-C", source, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for words in ("init -q", "add .", "commit -qm first --no-gpg-sign"):
        subprocess.run([*git, *words.split()], check=True)


@pytest.fixture(params=["own folder", "clone"])
def teaching(request, desk, source, monkeypatch):
    """Where an instructor works, as the current folder."""
    if request.param == "clone":
        commit(source)
    else:
        run("init", desk / "teaching")
    monkeypatch.chdir(source if request.param == "clone" else desk / "teaching")
    return Path.cwd()


@pytest.mark.parametrize(
    "cell",
    [
        new_code_cell("secret = 0.75", execution_count=1),
        new_code_cell("secret = 0.75"),
        new_markdown_cell("secret = 0.75"),
        ran("", "secret = 0.75"),
    ],
    ids=["run", "never run", "a note", "erased after running"],
)
def test_an_instructors_answers_stay_out_of_a_handout(folder, teaching, cell):
    edit(teaching / EXERCISE, lambda cells: cells.append(cell))
    shutil.copy(teaching / EXERCISE, teaching / "exercises/first try.ipynb")
    before = contents(teaching)
    run("init", folder, "--no-solutions")
    assert set(contents(folder)) == HANDOUT
    assert sources(folder / EXERCISE) == ["import coursekit as ck", "# Your code here"]
    assert b"secret" not in contents(folder)[EXERCISE]
    assert contents(teaching) == before


def test_a_handout_has_the_instructors_exercises_and_notes(folder, teaching, monkeypatch, capsys):
    question = new_markdown_cell("My question")
    edit(teaching / SOLUTION, lambda cells: cells.extend([question, answer("b", "secret = 2")]))
    save(teaching / "solutions/week 2.ipynb", question, answer("a", "secret = 3"))
    aside = new_markdown_cell("Ask about the secret", metadata={"tags": ["explanation"]})
    edit(teaching / LESSONS[1], lambda cells: cells.extend([new_markdown_cell("My note"), aside]))
    save(teaching / "notebooks/extra.ipynb", ran("print(1)", "1"))
    own = {"docs/syllabus.md": "Café".encode("cp1252"), "notebooks/data/class.csv": b"a,b"}
    files.write_missing(teaching, own)
    monkeypatch.chdir(teaching / "notebooks")
    run("init", folder, "--no-solutions")
    made = contents(folder)
    assert set(made) == HANDOUT | {*own, "notebooks/extra.ipynb", "exercises/week 2.ipynb"}
    assert own.items() <= made.items()
    assert sources(folder / EXERCISE)[-2:] == ["My question", "# Your code here"]
    assert sources(folder / LESSONS[1])[-1] == "My note"
    assert not any(b"secret" in content for content in made.values())
    said = capsys.readouterr().out
    assert f"made from {teaching}" in said and all(name in said for name in own)


def test_spare_copies_and_loose_answers_are_left_out_by_name(folder, teaching, capsys):
    strays = {
        "solutions/01_solutions-Copy1.ipynb": SOLUTION,
        "solutions/scratch.ipynb": LESSONS[1],
        "notebooks/Untitled2.ipynb": LESSONS[1],
        "notebooks/01_a-Copy1.ipynb": LESSONS[1],
        "notebooks/for the lecture.ipynb": SOLUTION,
        "docs/teaching-old.md": "docs/teaching.md",
    }
    for name, original in strays.items():
        shutil.copy(teaching / original, teaching / name)
    run("init", folder, "--no-solutions")
    assert set(contents(folder)) == HANDOUT
    said = capsys.readouterr().out
    assert all(f"Left out {name}" in said for name in strays)


def what_if(cells):
    cells[1].source, cells[3].outputs[0].text = "y = 1\nn = 10", "0.1"


def split(cells):
    cells[1:2] = [new_code_cell("y = 1"), new_code_cell("n = 10")]


def without_ids(cells):
    what_if(cells)
    for number, cell in enumerate(cells):
        cell.id = f"other-{number}"


def run_only(cells):
    cells[3].outputs = [new_output("display_data", {WIDGET: {"model_id": "gone"}})]


@pytest.mark.parametrize(
    "lecture",
    [what_if, split, without_ids, run_only, lambda cells: cells.insert(2, ran("y + 1", "9"))],
)
def test_a_handout_undoes_a_lecture(folder, teaching, lecture, capsys):
    edit(teaching / LESSONS[1], lecture)
    run("init", folder, "--no-solutions")
    cells = nbformat.read(folder / LESSONS[1], 4).cells
    assert [cell.source for cell in cells[1:]] == ["y = 8\nn = 10", "So", "print(y / n)"]
    assert [output.text for output in cells[3].outputs] == ["0.8"]
    assert ("Left out your changes" in capsys.readouterr().out) == (lecture is not run_only)


def test_a_handout_keeps_cuts_moves_and_tagged_code(folder, teaching):
    def rewrite(cells):
        what_if(cells)
        cells[1].metadata.tags = ["keep"]
        cells[1].outputs = [new_output("display_data", {WIDGET: {}, "text/plain": "a picture"})]
        del cells[2:]

    edit(teaching / LESSONS[1], rewrite)
    edit(teaching / LESSONS[2], lambda cells: cells.insert(0, cells.pop(3)))
    run("init", folder, "--no-solutions")
    assert sources(folder / LESSONS[1])[1:] == ["y = 1\nn = 10"]
    assert nbformat.read(folder / LESSONS[1], 4).cells[1].outputs[0].data == {
        "text/plain": "a picture"
    }
    assert sources(folder / LESSONS[2]) == sources(teaching / LESSONS[2])


def test_a_lecture_is_undone_to_the_edition_that_the_folder_has(desk, source, monkeypatch):
    run("init", "teaching")
    edit(desk / "teaching" / LESSONS[1], what_if)
    save(source / LESSONS[1], ran("a_new_edition = True", ""))
    monkeypatch.chdir("teaching")
    run("start")
    run("init", "../hand-out", "--no-solutions")
    assert sources(desk / "hand-out" / LESSONS[1])[1] == "y = 8\nn = 10"


def test_a_damaged_notebook_is_named_and_no_handout_is_begun(folder, teaching):
    (teaching / LESSONS[1]).write_text("<<<<<<<")
    with pytest.raises(SystemExit, match=f"{LESSONS[1]} is damaged"):
        run("init", folder, "--no-solutions")
    assert not folder.exists()


def test_solutions_under_their_earlier_names_get_no_doubles(folder, source, monkeypatch):
    run("init", folder)
    old = (folder / SOLUTION).rename(folder / "solutions/01_exercises.ipynb")
    edit(old, lambda cells: cells.append(new_markdown_cell("My question")))
    mine = old.read_bytes()
    shutil.rmtree(folder / ".originals")
    for name in (EXERCISE, LESSONS[0]):
        (folder / name).unlink()
    shutil.copy(source / SOLUTION, source / "solutions/02_solutions.ipynb")
    run("start", folder)
    assert sorted(os.listdir(old.parent)) == [old.name, "02_solutions.ipynb"]
    assert old.read_bytes() == mine
    for name in (EXERCISE, LESSONS[0]):
        assert f"(../solutions/{old.name})" in sources(folder / name)[-1]
    assert blanks.write_exercises(folder)
    monkeypatch.chdir(folder)
    run("init", "hand-out", "--no-solutions")
    assert sources(folder / "hand-out" / EXERCISE)[-1] == "My question"


def solutions_under(folder):
    return [name for name, content in contents(folder).items() if b"secret" in content]


@pytest.mark.parametrize(
    "handout, here, words, opens",
    [
        ("hand-out", "hand-out", "hand-out", "hand-out"),
        ("hand-out", "hand-out", "", "hand-out"),
        ("hand-out", "hand-out/exercises/my/figures", "", "hand-out"),
        ("hand-out", "hand-out/notebooks", ".", "hand-out"),
        ("hand-out", ".", "hand-out/exercises", "hand-out"),
        ("hand-out", ".", "", "hand-out"),
        ("hand-out", ".", ".", "hand-out"),
        ("hand-out", "essays", "", "hand-out"),
        ("hand-out/hand-out", ".", "hand-out", "hand-out/hand-out"),
        ("hand-out/hand-out", "hand-out", "", "hand-out/hand-out"),
        ("Downloads/hand-out/hand-out", ".", "", "Downloads/hand-out/hand-out"),
        ("hand-out", ".", "handout", "handout"),
        ("hand-out", "hand-out", "../mine", "mine"),
        ("hand-out/hand-out", "essays", "mine", "essays/mine"),
    ],
)
def test_no_start_in_above_or_beside_a_handout_gives_solutions(
    desk, monkeypatch, opened, handout, here, words, opens
):
    run("init", handout, "--no-solutions")
    (desk / here).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(desk / here)
    with pytest.raises(SystemExit, match="is a hand-out"):
        run("start", *words.split(), "--instructor")
    run("start", *words.split())
    assert opened == [(desk / opens, [])]
    assert set(contents(desk / opens)) == HANDOUT
    assert solutions_under(desk) == []


@pytest.mark.parametrize("name", ["notes.txt", "01_exercises.ipynb", "01_solutions.ipynb"])
def test_a_students_own_solutions_folder_changes_nothing(folder, source, name):
    run("init", folder, "--no-solutions")
    files.write(folder / "solutions" / name, (source / SOLUTION).read_bytes())
    shutil.copy(source / SOLUTION, source / "solutions/02_solutions.ipynb")
    run("start", folder)
    assert set(contents(folder)) == HANDOUT | {f"solutions/{name}"}


def test_start_asks_when_it_cannot_tell_which_handout_or_finds_it_zipped(desk):
    (desk / "hand-out.zip").touch()
    with pytest.raises(SystemExit, match=r"Unzip .*hand-out\.zip first"):
        run("start", "hand-out")
    run("init", "week 1", "--no-solutions")
    run("init", "week 2", "--no-solutions")
    with pytest.raises(SystemExit, match="Name the folder to open: .*week 1 or .*week 2"):
        run("start")
    assert solutions_under(desk) == []


def test_an_instructors_handout_does_not_get_in_their_way(teaching, opened):
    run("init", "hand-out", "--no-solutions")
    run("start")
    run("start", "../spare")
    assert [folder for folder, _ in opened] == [teaching, teaching.parent / "spare"]
    assert set(contents(teaching.parent / "spare")) == WHOLE


def test_a_name_that_the_terminal_cannot_show_is_no_error(desk, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    run("init", "Łukasz")
    assert set(contents(desk / "Łukasz")) == WHOLE
    assert b"ukasz\nWrote 9 files" in terminal.buffer.getvalue().replace(b"\r", b"")


def test_the_record_of_a_server_that_crashed_does_not_stop_a_start(folder, tmp_path, opened):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        port = unheard.getsockname()[1]
        record = {"pid": os.getpid(), "root_dir": str(folder), "port": port, "token": ""}
        record["url"] = f"http://127.0.0.1:{port}/"
        files.write(tmp_path / "runtime/jpserver-1.json", json.dumps(record).encode())
        run("start", folder)
    assert opened == [(folder, [])]


def test_start_opens_the_checkout_even_with_a_broken_notebook(source, opened, monkeypatch):
    (source / LESSONS[1]).write_text("<<<<<<< a merge conflict")
    before = contents(source)
    monkeypatch.chdir(source)
    run("start")
    assert opened == [(source, [])]
    assert contents(source) == before


def test_mark_and_site_get_their_arguments(desk, monkeypatch):
    calls = []
    monkeypatch.setattr("coursekit.cli.mark", calls.append)
    monkeypatch.setattr("coursekit.cli.write_site", lambda *call: calls.append(call))
    for words in ("mark", "mark downloads", "site web", "site web --solutions"):
        run(*words.split())
    assert calls == [desk, desk / "downloads", (desk / "web", False), (desk / "web", True)]
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    with pytest.raises(SystemExit, match="Marking needs nbgrader"):
        run("mark")


def test_start_says_how_far_the_student_has_come(folder, monkeypatch, capsys):
    monkeypatch.setattr(start, "progress_line", lambda path: f"Half way in {path.name}")
    run("start", folder)
    assert capsys.readouterr().out.endswith(f"Half way in {folder.name}\n")


def test_a_hub_is_refused_a_checkout_or_worked_exercises(source, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="Students could read answers"):
        hub.prepare_machine("ada", tmp_path / "exchange")
    monkeypatch.setattr(course, "SOURCE", source.rename(source.with_name("material")))
    edit(course.SOURCE / EXERCISE, lambda cells: cells.append(new_code_cell("secret = 0.75")))
    with pytest.raises(ValueError, match="Students could read answers"):
        hub.prepare_machine("ada", tmp_path / "exchange")
    assert not (tmp_path / "exchange").exists()


def test_a_handout_has_no_saved_widget_state(folder, teaching):
    notebook = nbformat.read(teaching / LESSONS[1], 4)
    notebook.metadata.widgets = {"state": {"a slider": {}}}
    nbformat.write(notebook, teaching / LESSONS[1])
    run("init", folder, "--no-solutions")
    assert b"a slider" not in contents(folder)[LESSONS[1]]
