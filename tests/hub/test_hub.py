"""A class on a real hub, from log-in to exported grades. The tests tell one story, in order."""

import asyncio
import csv
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import nbformat
import pytest
import real_hub
from lab import NOTEBOOK, QUIET, command, find_chromium, wait_until_loaded
from playwright.sync_api import expect, sync_playwright
from pupil import go_through_the_lessons

from coursekit.checks import quiz

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        os.environ.get("COURSEKIT_HUB_TEST") != "1",
        reason="It makes system accounts, so it needs COURSEKIT_HUB_TEST=1, as in .ci/run.",
    ),
]
PATIENCE = 180_000  # ms
START_PAGE = "notebooks/00_start_here.ipynb"
EXERCISES, QUIZ = "01_exercises", "01_quiz"


@pytest.fixture(scope="module")
def hub():
    with real_hub.running(students=2) as started:
        yield started


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)


@pytest.fixture(scope="module")
def pages(hub, browser):
    return {name: log_in(hub, browser, name) for name in hub.passwords}


def log_in(hub, browser, name):
    page = browser.new_context(viewport={"width": 1280, "height": 900}).new_page()
    page.set_default_timeout(PATIENCE)
    page.goto(hub.url)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(hub.passwords[name])
    page.get_by_role("button", name="Sign in").click()
    wait_until_loaded(page)
    return page


def wait_for_notebook(page, path):
    kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
    ready = f"path => {kernel}?.status === 'idle' && {NOTEBOOK}.context.path === path"
    page.wait_for_function(ready, arg=f"posterior-course/{path}")


def type_and_save(page, sources):
    """Put text in cells, by their ids, then run them all and save."""
    page.evaluate(
        f"""sources => {{
            for (const cell of {NOTEBOOK}.model.cells)
                if (cell.id in sources) cell.sharedModel.setSource(sources[cell.id]);
        }}""",
        sources,
    )
    command(page, "notebook:run-all-cells")
    command(page, "docmanager:save")


def nbgrader_menu(page):
    page.locator("#jp-MainMenu").get_by_text("Nbgrader").click()
    return page.locator(".lm-Menu .lm-Menu-item:not(.lm-mod-hidden) .lm-Menu-itemLabel")


def right_exercises():
    solution = nbformat.read(real_hub.ROOT / "solutions/01_solutions.ipynb", 4)
    return {cell.id: cell.source for cell in solution.cells if cell.id.startswith("answer-")}


def right_quiz(student):
    return {
        f"quiz-answer-{name.replace('.', '-')}": (
            f"{quiz.answer_name(name)} = {quiz.problem(name, student).right_answer}"
        )
        for name in quiz.questions()["1"]
    }


def test_each_log_in_lands_on_the_start_page_of_ones_own_copy(hub, pages):
    for name, page in pages.items():
        assert f"/user/{name}/" in page.url
        wait_for_notebook(page, START_PAGE)
        assert not page.locator(".jp-Dialog").count()
        assert (hub.course(name) / f"exercises/{EXERCISES}.ipynb").owner() == name
        assert (hub.course(name) / "solutions").exists() == (name == hub.instructor)
        offered = "Formgrader" if name == hub.instructor else "Assignment List"
        expect(nbgrader_menu(page)).to_have_text([offered])
        page.keyboard.press("Escape")


def test_the_instructor_releases_with_clicks(hub, pages):
    page = pages[hub.instructor]
    with page.expect_popup() as opened:
        nbgrader_menu(page).get_by_text("Formgrader").click()
    formgrader = opened.value
    formgrader.set_default_timeout(PATIENCE)
    assert "frame-ancestors 'none'" in formgrader.reload().headers["content-security-policy"]
    for name in (EXERCISES, QUIZ):
        row = formgrader.locator("tr", has_text=name)
        for icon in ("education", "cloud-upload"):
            row.locator(f".glyphicon-{icon}").click()
            formgrader.locator("#success-modal").get_by_role("button", name="OK").click()
            formgrader.wait_for_selector("#success-modal", state="detached")
        expect(row).to_contain_text("released", timeout=PATIENCE)
    formgrader.close()
    page.goto("about:blank")


def test_students_fetch_and_hand_in_with_clicks(hub, pages):
    """The first does the work. The second leaves the exercises blank, and copies the quiz."""
    first, second = hub.students
    work = {(first, EXERCISES): right_exercises(), (first, QUIZ): right_quiz(first)}
    work |= {(second, EXERCISES): {}, (second, QUIZ): right_quiz(first)}
    for (student, name), answers in work.items():
        page = pages[student]
        nbgrader_menu(page).get_by_text("Assignment List").click()
        released = page.locator("#released_assignments_list .list_item", has_text=name)
        released.get_by_role("button", name="Fetch").click()
        fetched = page.locator("#fetched_assignments_list > .list_item", has_text=name)
        fetched.get_by_text(name).first.click()
        page.locator("#fetched_assignments_list .assignment-notebooks").get_by_text(name).click()
        wait_for_notebook(page, f"assignments/{name}/{name}.ipynb")
        type_and_save(page, answers)
        if name == QUIZ:
            saved = hub.course(student) / f"assignments/{name}/{name}.ipynb"
            assert f"numbers for {student}" in saved.read_text(encoding="utf-8")
        nbgrader_menu(page).get_by_text("Assignment List").click()
        assert not page.get_by_role("button", name="Validate").count()
        fetched.get_by_role("button", name="Submit").click()
        expect(page.locator("#submitted_assignments_list")).to_contain_text(name, timeout=PATIENCE)


def test_one_command_marks_and_exports(hub):
    done = hub.run_as(hub.instructor, "coursekit", "mark", cwd=hub.course(hub.instructor))
    assert done.returncode == 0, done.stdout + done.stderr
    with open(hub.course(hub.instructor) / "grading/grades.csv", encoding="utf-8-sig") as table:
        rows = {(row["student_id"], row["assignment"]): row for row in csv.DictReader(table)}
    first, second = hub.students
    # The six exercises are worth 1, 1, 2, 2, 2 and 3 points.
    assert [float(rows[name, EXERCISES]["score"]) for name in hub.students] == [11, 0]
    assert float(rows[first, QUIZ]["score"]) == float(rows[first, QUIZ]["max_score"]) > 0
    # Now and then two students draw the same numbers for a question.
    assert float(rows[second, QUIZ]["score"]) < float(rows[first, QUIZ]["score"])


def test_students_read_their_own_feedback_with_clicks(hub, pages):
    for student, other in (hub.students, hub.students[::-1]):
        page = pages[student]
        page.locator("#refresh_assignments_list").click()
        submitted = page.locator("#submitted_assignments_list .list_item", has_text=QUIZ)
        submitted.get_by_role("button", name="Fetch Feedback").click()
        page.locator("#submitted_assignments_list").get_by_text("view feedback").click()
        page.locator(".jp-DirListing-item", has_text=f"{QUIZ}.html").dblclick()
        feedback = page.frame_locator(".jp-HTMLViewer iframe").locator("body")
        expect(feedback).to_contain_text(f"numbers for {student}", timeout=PATIENCE)
        expect(feedback).to_contain_text("With your numbers, the answer is")
        expect(feedback).not_to_contain_text(other)


def test_a_student_cannot_open_formgrader_or_anothers_server(hub, pages):
    first, second = hub.students
    page = pages[first].context.new_page()
    assert page.goto(f"{hub.url}/user/{first}/formgrader").status == 404
    for other in (second, hub.instructor):
        assert page.goto(f"{hub.url}/user/{other}/lab").status == 403
    page.close()


def test_a_student_cannot_read_answers_marks_or_anothers_work(hub):
    first, second = hub.students
    teaching, exchange = hub.course(hub.instructor), hub.folder / "exchange/posterior"
    (kernel, *_) = (one for one in hub.processes(second) if "ipykernel_launcher" in one.cmdline())
    closed = [
        hub.material / "solutions/01_solutions.ipynb",
        hub.material / "docs/teaching.md",
        teaching / "solutions/01_solutions.ipynb",
        teaching / "grading/gradebook.db",
        teaching / "grading/grades.csv",
        hub.course(second) / f"assignments/{QUIZ}/{QUIZ}.ipynb",
        hub.folder / second / ".ipython/profile_default/history.sqlite",
        exchange / "inbound",
        exchange / "feedback",
        kernel.cmdline()[-1],
    ]
    for path in closed:
        assert os.path.exists(path)
        assert hub.run_as(first, "test", "-r", path).returncode == 1, path
    assert hub.run_as(first, "test", "-r", exchange / "outbound" / QUIZ).returncode == 0
    assert hub.run_as(first, "test", "-w", exchange).returncode == 1
    assert hub.run_as(second, "grep", "-r", "BEGIN SOLUTION", hub.course(second)).returncode == 1
    with open(kernel.cmdline()[-1]) as connection:
        assert json.load(connection)["transport"] == "ipc"


def test_a_restart_mid_lesson_loses_no_saved_work_and_brings_new_material(hub, browser, pages):
    student, path = hub.students[0], f"exercises/{EXERCISES}.ipynb"
    command(pages[student], "docmanager:open", path=f"posterior-course/{path}")
    wait_for_notebook(pages[student], path)
    type_and_save(pages[student], {"answer-1-1": "seed_shapes = (20, 9)  # my work"})

    notes = "echo Bring a coin. > docs/week_2.md"
    publish = f"coursekit init {hub.folder}/exchange/posterior/hand-out --no-solutions"
    done = hub.run_as(
        hub.instructor, "sh", "-ec", f"{notes}; {publish}", cwd=hub.course(hub.instructor)
    )
    assert done.returncode == 0, done.stderr
    hub.stop()
    for page in pages.values():
        page.close()
    shutil.copy(
        hub.material / "notebooks/01_the_posterior.ipynb", hub.material / "notebooks/99_new.ipynb"
    )
    hub.start()

    page = log_in(hub, browser, student)
    wait_for_notebook(page, START_PAGE)
    command(page, "docmanager:open", path=f"posterior-course/{path}")
    wait_for_notebook(page, path)
    assert "# my work" in page.evaluate(f"{NOTEBOOK}.model.toString()")
    assert (hub.course(student) / "docs/week_2.md").read_text() == "Bring a coin.\n"
    assert (hub.course(student) / "notebooks/99_new.ipynb").exists()
    (hub.material / "notebooks/99_new.ipynb").unlink()
    page.close()


def test_all_the_lessons_in_one_sitting_hold_600_mb_and_lose_no_variable(hub):
    hub.spawn(student := hub.students[1])
    with ThreadPoolExecutor() as apart:  # Playwright holds this thread's event loop
        memory, lost = apart.submit(asyncio.run, go_through_the_lessons(hub, student)).result()
    assert lost == []
    assert max(proportional for _, proportional in memory) <= 600
