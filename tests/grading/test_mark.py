"""`coursekit mark`: what it takes in, what it keeps, and what it says."""

import getpass
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path

import nbformat
import pytest
from classroom import ALL, SET, Classroom, cell, insert, save, solved, strip
from nbformat import v4

from coursekit import grading

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs the exchange or signals")
FORMULA = '=HYPERLINK("x"),<b>'


def test_a_download_goes_to_its_students_and_nothing_is_a_silent_zero(tmp_path):
    room, downloads = Classroom(tmp_path, SET, "05_exercises"), tmp_path / "Downloads"
    lacking = solved()
    cell(lacking, "answer-4-6").source = "import no_such\ntrue_coverage = no_such.coverage()"
    as_utf_16 = v4.writes(solved({5})).replace("\\n", "\\r\\n").encode("utf-16")
    files = {
        "byronada_LATE_101_9002_04_exercises-1.ipynb": solved(),
        "byronada_101_9001_04_exercises.ipynb": solved({1}),
        "byronada_102_9003_Untitled.ipynb": solved({6}),
        "Zoé Roy_55_assignsubmission_file_/04_exercises (1).ipynb": solved({1, 2}),
        "Li Wei_56_assignsubmission_file_hw.ipynb": solved({1}),
        "Li Wei_57_assignsubmission_file_hw.ipynb": solved({4}),
        "Week_4_s123_attempt_2027-01-09-10-00-00_final.ipynb": solved({4, 5}),
        "Week_4_s123_attempt_2027-01-08-10-00-00_first.ipynb": solved(),
        "Week_4_s123_attempt_2027-01-08-10-00-00.txt": b"A receipt",
        "cy/04_exercises-Copy1.ipynb": solved({6}),
        "cy/04_exercises.ipynb": solved(()),
        "cy/.ipynb_checkpoints/04_exercises-checkpoint.ipynb": solved(),
        "dee_04_exercises.ipynb.txt": as_utf_16,
        "eve_05_exercises.ipynb": solved(lesson=5),
        "lacking.ipynb": lacking,
        "swapped_04_exercises.ipynb": solved(lesson=5),
        "cut_04_exercises.ipynb": v4.writes(solved()).encode()[:900],
        "printed_103_9004_04_exercises.pdf": b"%PDF",
        "04_exercises (2).ipynb": solved(),
        "__MACOSX/._cut_04_exercises.ipynb": b"\0",
    }
    if sys.platform != "win32":
        files[f"{FORMULA}.ipynb"] = solved(())
    for name, notebook in files.items():
        save(notebook, downloads / name)
    said = room.mark(downloads)

    scores = room.scores()
    assert sys.platform == "win32" or scores.pop(f"'{FORMULA}") == 0
    marked = {"byronada~101": 10, "byronada~102": 3, "Zoé Roy": 2, "Li Wei~56": 1, "Li Wei~57": 2}
    marked |= {"s123": 4, "cy": 3, "dee": 2, "eve": 0, "lacking": 7}
    assert scores == marked | {"swapped": "", "cut": "", "printed~103": ""}
    assert (
        room.scores("05_exercises")["eve"]
        == float(room.grades("05_exercises")["eve"]["max_score"])
        > 0
    )
    assert room.grades()["eve"]["status"] == "missing"
    for words in (
        "swapped (not graded): swapped_04_exercises.ipynb is not this assignment's notebook",
        "cut (not graded): cut_04_exercises.ipynb is damaged",
        "printed~103 (not graded): no notebook was handed in",
        "lacking (partly marked): check-4-6: ModuleNotFoundError: No module named 'no_such'",
        "cy (marked): marked 04_exercises-Copy1.ipynb, of 2 notebooks",
        "Left out 04_exercises (2).ipynb",
    ):
        assert words in said

    for number in ALL:
        room.by_hand("cut", f"check-4-{number}", 1)
    room.by_hand("cut", "write-4", 2)
    room.mark(downloads)
    row = room.grades()["cut"]
    assert (row["score"], row["max_score"], row["status"]) == ("6.0", "10.0", "marked")


def test_marking_again_does_only_what_has_changed_and_keeps_hand_marks(tmp_path):
    room, wrote = Classroom(tmp_path, SET), solved()
    cell(wrote, "write-4").source = "The interval is wide."
    unlabelled = solved({1})
    insert(unlabelled, "write-4", v4.new_markdown_cell("In a cell of my own."))
    strip(unlabelled)
    for student, notebook in {"ada": wrote, "bob": solved(()), "cy": unlabelled}.items():
        room.hand_in(student, notebook)
    said = room.mark()
    assert room.scores() == {"ada": 10, "bob": 0, "cy": 1}
    assert {(r["max_score"], r["status"]) for r in room.grades().values()} == {("10.0", "marked")}
    assert "Not counted, until you mark one in Formgrader" in said and "write-4" in said
    assert "(Score: 10.0 / 10.0)" in room.feedback("ada")

    said = room.mark()
    assert "Marking" not in said and "Feedback" not in said

    room.by_hand("ada", "write-4", 1.5)
    room.by_hand("bob", "check-4-6", 1)
    room.hand_in("bob", solved({1, 2, 6}))
    said = room.mark()
    assert "Marking 04_exercises: 1 of 1" in said
    assert "bob's 04_exercises has changed" in said
    assert room.scores() == {"ada": 11.5, "bob": 3, "cy": 1}
    states = {who: (row["max_score"], row["status"]) for who, row in room.grades().items()}
    done = ("12.0", "marked")
    assert states == {"ada": done, "bob": done, "cy": ("12.0", "partly marked")}
    assert "(Score: 11.5 / 12.0)" in room.feedback("ada")
    assert "Not marked yet." in room.feedback("cy")


def test_the_class_page_counts_and_names_nobody(tmp_path):
    room = Classroom(tmp_path, SET)
    answers = ["stats.beta(6, 28).interval(0.9)"] * 2 + ["'<script>alert(1)</script>'", "..."]
    answers += ["stats.beta(6, 31).interval(0.9)"]
    for number, answer in enumerate(answers):
        notebook = solved(())
        cell(notebook, "answer-4-1").source = f"wells_interval = {answer}"
        room.hand_in(f"pupil{number}", notebook)
    room.mark()
    page = (room.root / "class" / f"{SET}.html").read_text("utf-8")
    row = next(row for row in page.split("<tr>") if "Nitrate in the wells" in row)
    assert "1 right, 3 wrong, 1 blank" in row and "<b>2</b> uniform prior" in row
    assert page.count("0 right, 0 wrong, 5 blank") == 5
    assert "pupil" not in page and "alert" not in page
    assert "<script>alert" not in room.feedback("pupil2")


@posix_only
@pytest.mark.slow
def test_work_goes_round_the_exchange(tmp_path):
    room, desk, me = Classroom(tmp_path, SET), tmp_path / "desk", getpass.getuser()
    room.nbgrader("generate_assignment", SET)
    room.nbgrader("release_assignment", SET)
    shutil.copytree(room.root / "release", desk)
    exchange = room.root / "exchange"
    (desk / "nbgrader_config.py").write_text(
        f"c.Exchange.root = {str(exchange)!r}\nc.CourseDirectory.course_id = 'posterior'"
    )
    room.nbgrader("submit", SET, folder=desk)
    room.hand_in("by hand", solved({1}))
    room.mark()
    assert room.scores() == {me: 0, "by hand": 1}

    save(solved(), desk / SET / f"{SET}.ipynb")
    room.nbgrader("submit", SET, folder=desk)
    newest = max((exchange / "posterior/inbound").iterdir())
    (newest / "config.txt").symlink_to(room.root / "nbgrader_config.py")
    (exchange / f"posterior/inbound/ada+{SET}+not a time+x").mkdir()
    if os.getuid() == 0:
        forged = shutil.copytree(newest, newest.with_name(newest.name.replace(me, "bob", 1)))
        shutil.chown(forged, "nobody")
    assert "Passed over ada+" in room.mark()
    assert room.scores() == {me: 10, "by hand": 1}
    assert not list(room.root.glob("submitted/*/*/config.txt"))
    room.nbgrader("fetch_feedback", SET, folder=desk)
    assert "(Score: 10.0 / 10.0)" in max(desk.glob("*/feedback/*/*.html")).read_text("utf-8")


@posix_only
@pytest.mark.slow
def test_an_interrupt_loses_nothing_and_gives_no_false_mark(tmp_path):
    room, waits, flag = Classroom(tmp_path, SET), solved(), tmp_path / "running"
    pause = f"import os, time\nif not os.path.exists(f := {str(flag)!r}):\n"
    pause += "    os.close(os.open(f, os.O_CREAT))\n    time.sleep(600)\n"
    cell(waits, "answer-4-2").source = pause + cell(waits, "answer-4-2").source
    room.hand_in("ada", solved({1}))
    room.hand_in("bob", waits, file="renamed.ipynb")
    # A shell's background job starts with Ctrl+C ignored.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{listen}; from coursekit.cli import main; main(['mark'])"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as marker:
        while not flag.exists() and marker.poll() is None:
            time.sleep(0.05)
        marker.send_signal(signal.SIGINT)
        # The runner shares this pipe, so it closes only when that has ended too.
        assert b"Traceback" not in marker.communicate(timeout=120)[1]
    room.nbgrader("export")
    assert room.scores() == {"ada": 1, "bob": ""}
    assert "1 of 1" in room.mark()
    assert room.scores() == {"ada": 1, "bob": 10}


def test_a_folder_that_is_no_course_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="--instructor"):
        grading.mark(tmp_path)
    room = Classroom(tmp_path, SET)
    save(solved(), tmp_path / "exercises" / f"{SET}.ipynb")
    assert "Nothing has been handed in" in room.mark(tmp_path / "exercises")
    with pytest.raises(ValueError, match="unpack"):
        room.mark("submissions.zip")
    with pytest.raises(ValueError, match="no notebook of this course"):
        room.mark(save(b"", tmp_path / "other/notes.txt").parent)


@pytest.fixture
def stored(tmp_path):
    """What 19bd0db wrote: its ten sets as a student solved them, and a grading folder.

    There ada has 10, bob has 6 and 1.5 by hand, and cy, who pasted a cell, was exported as 0.
    """
    with tarfile.open(Path(__file__).with_name("stored-by-19bd0db.tar.xz")) as archive:
        archive.extractall(tmp_path / "old", filter="data")
    return tmp_path / "old"


def test_a_grading_folder_of_the_first_release_still_grades(stored):
    config = (stored / "grading/nbgrader_config.py").read_bytes()
    room = Classroom(stored)
    room.mark()
    assert room.scores() == {"ada": 10, "bob": 7.5, "cy": 10}
    assert "Shown on paper." in room.feedback("bob")

    room.hand_in("dee", solved({5, 6}), file="today's copy.ipynb")
    room.nbgrader("generate_assignment", SET, "--force")
    room.nbgrader("autograde", SET, "--student=dee")
    room.nbgrader("export")
    assert room.scores() == {"ada": 10, "bob": 7.5, "cy": 10, "dee": 5}
    assert (room.root / "nbgrader_config.py").read_bytes() == config


def test_settings_that_an_earlier_release_wrote_gain_todays_and_keep_the_instructors(stored):
    room, second = Classroom(stored), stored / "grading/nbgrader_config.json"
    theirs = {"Execute": {"timeout": 120}, "ExchangeCollect": {"update": False}}
    second.write_text("{")
    with pytest.raises(ValueError, match="nbgrader_config.json is damaged"):
        room.mark()
    # As 0.2.0 left it, with no feedback page of ours.
    steps = ["coursekit.grading.ShowMarks", "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor"]
    second.write_text(
        json.dumps(theirs | {"GenerateFeedback": {"force": True, "preprocessors": steps}})
    )
    second.chmod(0o600)  # it may hold a database's password
    private = second.stat().st_mode
    room.mark()
    assert second.stat().st_mode == private
    shutil.rmtree(room.root / "feedback")
    room.nbgrader("generate_feedback", SET, "--student=ada")
    assert "script-src 'none'" in room.feedback("ada")
    assert theirs.items() <= json.loads(second.read_text()).items()


@pytest.mark.slow
def test_notebooks_of_the_first_release_earn_their_marks_today(stored, tmp_path):
    paths = sorted(stored.glob("stored/*.ipynb"))
    room = Classroom(tmp_path, *(path.stem for path in paths))
    for path in paths:
        room.hand_in("ada", path.read_bytes(), name=path.stem)
    # 7.1's cell comes with a table. The answer may be in a cell of its own, under that one.
    apart = nbformat.read(paths[6], 4)
    given, rest = cell(apart, "answer-7-1").source.split("\n", 1)
    cell(apart, "answer-7-1").source = given
    insert(apart, "answer-7-1", rest)
    room.hand_in("bob", apart, name=paths[6].stem)
    room.mark()
    rows = [room.grades(path.stem)["ada"] for path in paths] + [room.grades(paths[6].stem)["bob"]]
    assert len(rows) == 11
    # Three questions asked for 20,000 draws, too few for today's checks. They wait for a mark.
    short = {r["assignment"]: r for r in rows if not float(r["score"]) == float(r["max_score"]) > 8}
    assert {name: row["note"].rpartition("; ")[2] for name, row in short.items()} == {
        "09_exercises": "to mark by hand: check-9-1, check-9-3",
        "10_exercises": "to mark by hand: check-10-1",
    }
    assert [float(row["max_score"]) - float(row["score"]) for row in short.values()] == [3, 1]
