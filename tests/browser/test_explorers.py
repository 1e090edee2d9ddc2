"""The explorers in real JupyterLab."""

import io
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from lab import NOTEBOOK
from link import HALL, LOCAL, Link
from nbconvert import HTMLExporter
from PIL import Image
from playwright.sync_api import expect

import coursekit as ck
from coursekit.explore.frame import SCRIPT

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[01][0-9]_*.ipynb"))[1:]
STILL = ".jp-OutputArea img:visible"
KERNEL = f"{NOTEBOOK}.sessionContext.session.kernel"


@pytest.fixture(scope="module")
def link(lab):
    with Link(lab.url) as link:
        yield link


@pytest.fixture(scope="module")
def page(lab, link):
    lab.write("blank.ipynb", "")
    page = lab.open("blank.ipynb", url=link.url)
    yield page
    lab.close(page)


def call(explorer):
    return f"import coursekit as ck\n\nck.explore.{explorer}"


def run(lab, page):
    """Run a notebook from top to bottom, and give the index of each cell that holds a widget."""
    lab.run_all(page)
    outputs = [cell.get("outputs", []) for cell in lab.cells(page)]
    assert not [o for each in outputs for o in each if "ename" in o or o.get("name") == "stderr"]
    widget = "application/vnd.jupyter.widget-view+json"
    return [i for i, each in enumerate(outputs) if any(widget in o.get("data", {}) for o in each)]


@pytest.fixture
def notebook(lab, page, request):
    """Open some cells as a notebook, on the kernel that is already running."""

    def open_cells(*cells):
        path = f"{request.node.name}.ipynb".replace("[", "_").replace("]", "")
        lab.write(path, *cells)
        lab.switch(page, path, same_kernel=True)
        return path

    return open_cells


@pytest.fixture
def live(lab, page, notebook):
    """Run some cells, and give the first that holds an explorer."""

    def run_cells(*cells):
        notebook(*cells)
        cell = lab.show_cell(page, run(lab, page)[0])
        expect(cell.locator(".ck-picture svg")).to_be_visible()
        return cell

    return run_cells


def track(cell, label):
    return cell.get_by_role("slider", name=label, exact=True)


def box(cell, label):
    return cell.get_by_role("textbox", name=f"{label}, typed")


def press(control, *keys):
    for key in keys:
        control.press(key)


def type_in(cell, label, text):
    box(cell, label).click()
    cell.page.keyboard.type(text)
    cell.page.keyboard.press("Enter")


def says(cell, words):
    expect(cell.locator(".ck-caption")).to_contain_text(words)
    expect(cell.locator(".ck-explorer")).to_have_attribute("aria-busy", "false")


def result(lab, page, index):
    """Run one cell, and give the text of its value."""
    lab.show_cell(page, index)
    lab.command(page, "notebook:run-cell")
    return lab.cells(page)[index]["outputs"][0]["data"]["text/plain"]


def move_a_slider(cell):
    """Move the first slider by keyboard, and see the one picture change."""
    picture, caption = cell.locator(".ck-picture"), cell.locator(".ck-caption")
    expect(picture.locator("svg")).to_be_visible()
    expect(cell.locator(STILL)).to_have_count(0)
    words, size = caption.inner_text(), cell.locator(".ck-explorer").bounding_box()
    before = picture.screenshot()
    first = cell.get_by_role("slider").first
    first.press("ArrowLeft" if first.input_value() != "0" else "ArrowRight")
    expect(caption).not_to_have_text(words)
    assert picture.screenshot() != before
    assert cell.locator(".ck-explorer").bounding_box()["height"] == size["height"] <= 440


def test_the_lessons_use_every_explorer():
    text = "".join(lesson.read_text(encoding="utf-8") for lesson in LESSONS)
    assert len(LESSONS) >= 10
    assert [name for name in ck.explore.__all__ if f"ck.explore.{name}(" not in text] == []


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_each_explorer_of_a_lesson_runs_alone_and_moves(lab, page, notebook, lesson):
    cells = nbformat.read(lesson, 4).cells
    sources = [c.source for c in cells if c.cell_type == "code" and "ck.explore." in c.source]
    # As on the second day, no other cell has run.
    notebook(*(f"%reset -f\n{source}" for source in sources), "")
    assert run(lab, page) == [*range(len(sources))]
    for index in range(len(sources)):
        move_a_slider(lab.show_cell(page, index))


def test_sliders_that_follow_others_agree_with_the_picture(live):
    cell = live(call("credible_intervals()"))
    for n, y, interval in [("100", "80", "(0.711, 0.866)"), ("10", "8", "(0.482, 0.940)")]:
        type_in(cell, "trials n", n)
        says(cell, interval)
        expect(box(cell, "successes Y")).to_have_value(y)
    press(track(cell, "trials n"), *["ArrowRight"] * 10)
    says(cell, "(0.581, 0.918)")  # 16 of 20
    expect(box(cell, "successes Y")).to_have_value("16")
    press(track(cell, "trials n"), *["ArrowLeft"] * 15)
    says(cell, "(0.359, 0.957)")  # 4 of 5
    press(track(cell, "successes Y"), *["ArrowRight"] * 3)
    says(cell, "(0.541, 0.996)")  # 5 of 5, and no further
    for key, tail in [("ArrowLeft", "0.05"), ("ArrowRight", "0.025"), ("ArrowRight", "0.005")]:
        press(track(cell, "level"), key)
        says(cell, f"{tail} on the left and {tail} on the right")
        expect(box(cell, "left tail")).to_have_value(tail)


TYPED = {
    "posterior()": [
        ("prior a", "10", "10", "Beta(10, 1) prior"),
        ("prior a", "0,7", "0.7", "Beta(0.7, 1) prior"),
        ("prior a", "ten", "0.7", "Beta(0.7, 1) prior"),
        ("prior b", "500", "20", "Beta(0.7, 20) prior"),
        ("trials n", "12.4", "12", "Y = 10 in n = 12"),
        ("successes Y", "7", "7", "Y = 7 in n = 12"),
    ],
    "credible_intervals()": [
        ("level", "0.9", "90%", "the 90% equal-tailed"),
        ("level", "89", "89%", "the 89% equal-tailed"),
        ("level", "80 %", "80%", "the 80% equal-tailed"),
        ("left tail", "0.013", "0.013", "0.013 on the left and 0.187 on the right"),
    ],
    "monte_carlo()": [("draws S", "1,234", "1,234", "S = 1,234 draws")],
    "transformation()": [("scale", "Log", "log odds", "log odds scale")],
}


def test_typing_replaces_a_value_and_never_leaves_a_false_one(lab, page, live):
    live(*map(call, TYPED))
    for index, steps in enumerate(TYPED.values()):
        cell = lab.show_cell(page, index)
        for label, text, shown, words in steps:
            type_in(cell, label, text)
            says(cell, words)
            expect(box(cell, label)).to_have_value(shown)


@pytest.mark.slow
def test_python_reads_and_sets_the_values_and_a_reload_keeps_them(lab, page, live):
    cell = live(
        "import coursekit as ck\nexplorer = ck.explore.two_sd()\nexplorer",
        "y, n = explorer.controls.values()\ny.value, n.value",
    )
    press(track(cell, "successes Y"), "ArrowLeft")
    says(cell, "Y = 7 in n = 10")
    while (values := result(lab, page, 1)) == "(8, 10)":
        pass
    assert values == "(7, 10)"
    page.evaluate(f"void {KERNEL}.requestExecute({{code: 'n.value = 20'}})")
    cell = lab.show_cell(page, 0)
    says(cell, "Y = 14 in n = 20")
    press(track(cell, "successes Y"), "ArrowLeft")
    while result(lab, page, 1) != "(13, 20)":
        pass

    lab.command(page, "docmanager:save")
    lab.reload(page, page.evaluate(f"{NOTEBOOK}.context.path"))
    cell = lab.show_cell(page, 0)
    says(cell, "Y = 13 in n = 20")
    move_a_slider(cell)


def test_a_click_on_the_track_gives_it_the_arrow_keys(page, live):
    cell = live(call("two_sd()"))
    track(cell, "successes Y").click()
    says(cell, "Y = 5 in")
    page.keyboard.press("ArrowLeft")
    says(cell, "Y = 4 in")


def test_a_drag_skips_frames_and_says_that_it_is_catching_up(lab, page, live):
    cell = live(
        "import time\nimport coursekit as ck\nfrom coursekit.explore.controls import Controls\n"
        "seen = []\ndef draw(ax, k):\n    seen.append(k)\n    time.sleep(0.3)\n"
        "    return f'k is {k}.'\n"
        "ck.explore.Explorer(draw, Controls().whole('k', 'k', 0, 0, 100))",
        "len(seen)",
    )
    # After every move of the slider, and every new picture.
    cell.locator(".ck-explorer").evaluate(
        """root => {
            const text = part => root.querySelector(part).innerText;
            window.moments = [];
            const note = () => moments.push([
                text(".ck-caption") === `k is ${root.querySelector(".ck-value").value}.`,
                text(".ck-notice") === "",
            ]);
            root.addEventListener("input", note);
            new MutationObserver(note).observe(root, {childList: true, subtree: true});
        }"""
    )
    place = track(cell, "k").bounding_box()
    page.mouse.move(place["x"] + 8, place["y"] + 12)
    page.mouse.down()
    page.mouse.move(place["x"] + place["width"] + 20, place["y"] + 12, steps=40)
    page.mouse.up()
    says(cell, "k is 100.")
    assert {tuple(moment) for moment in page.evaluate("moments")} == {(True, True), (False, False)}
    assert int(result(lab, page, 1)) < 25


@pytest.mark.slow
def test_steps_are_light_and_need_no_kernel_once_foreseen(page, link, live, tmp_path):
    cell = live(call("posterior(n=50, y=20)"))
    link.speed, before = HALL, link.carried
    for y in range(21, 41):
        press(track(cell, "successes Y"), "ArrowRight")
        says(cell, f"Y = {y} in")
    link.speed = LOCAL
    assert (link.carried - before) / 20 < 15_000

    (busy := tmp_path / "busy").touch()
    code = f"import os, time\nwhile os.path.exists({str(busy)!r}): time.sleep(0.1)"
    page.evaluate(f"code => void {KERNEL}.requestExecute({{code}})", code)
    press(track(cell, "successes Y"), "ArrowLeft")
    caption = cell.locator(".ck-caption").inner_text()
    busy.unlink()  # an interrupt could arrive before the code does
    assert "Y = 39 in" in caption


@pytest.mark.slow
def test_an_untouched_explorer_asks_for_nothing_and_runs_no_script(page, live):
    cell = live(call("posterior()"))
    page.evaluate(
        f"""() => {{
            window.activity = [];
            {KERNEL}.anyMessage.connect((_, {{msg, direction}}) => {{
                const asks = ["custom", "update"].includes(msg.content.data?.method);
                if (asks && direction === "send") activity.push(msg.content);
            }});
            const original = window.setTimeout;
            window.setTimeout = (action, ...rest) => {{
                if (action.name === "lookAhead") activity.push("timer");
                return original(action, ...rest);
            }};
        }}"""
    )
    page.wait_for_timeout(1000)
    assert page.evaluate("activity") == []
    assert cell.evaluate("cell => cell.getAnimations({subtree: true}).length") == 0
    track(cell, "trials n").focus()
    page.wait_for_function(
        "activity.includes('timer') && activity.some(each => each.data?.content)"
    )


# With any setting but "disabled", the kernel answers widgets from a second thread.
@pytest.mark.parametrize("threads", ["perCommTarget", "disabled"])
@pytest.mark.slow
def test_moving_a_slider_during_run_all_breaks_nothing(lab, page, notebook, threads):
    plot = "for y in range(3):\n    ck.plots.intervals(ck.beta_binomial(y, 10))\n    plt.show()"
    notebook(f"import matplotlib.pyplot as plt\n{call('two_sd(n=100)')}", *[plot] * 4)
    page.evaluate(f"{KERNEL}.commsOverSubshells = '{threads}'")
    page.evaluate("void (window.all = jupyterapp.commands.execute('notebook:run-all-cells'))")
    cell = lab.show_cell(page, 0)
    seen = set()
    for _ in range(40):
        press(track(cell, "successes Y"), "ArrowRight")
        seen.add(cell.locator(".ck-caption").inner_text()[:8])
    page.evaluate("all")
    says(lab.show_cell(page, 0), "Y = 48 in n = 100")
    assert seen == {"With Y ="}
    for each in lab.cells(page)[1:]:
        assert [output["output_type"] for output in each["outputs"]] == ["display_data"] * 3


@pytest.mark.slow
def test_running_a_cell_again_frees_its_explorer(lab, page, live):
    live(
        "import gc, ipywidgets, coursekit as ck\nfrom matplotlib.figure import Figure",
        "ck.explore.posterior()",
        "gc.collect()\nopen_widgets = len(ipywidgets.widgets.widget._instances)\n"
        "open_widgets, sum(type(thing) is Figure for thing in gc.get_objects())",
    )
    first = lab.cells(page)[2]["outputs"][0]["data"]
    for _ in range(3):
        lab.run_all(page)
    assert lab.cells(page)[2]["outputs"][0]["data"] == first
    move_a_slider(lab.show_cell(page, 1))


def test_shift_enter_leaves_the_sliders_and_picture_in_view(lab, page, notebook):
    tall = "pass\n" * 22
    notebook(tall, call("log_posterior()"), tall)
    lab.show_cell(page, 0)
    lab.command(page, "notebook:run-cell-and-select-next")
    lab.command(page, "notebook:run-cell-and-select-next")
    explorer = page.locator(".ck-explorer")
    expect(explorer).to_be_in_viewport(ratio=0.99)
    page.wait_for_timeout(1200)  # JupyterLab may scroll back for a second
    expect(explorer).to_be_in_viewport(ratio=0.99, timeout=1)


def brightness(element):
    return np.median(Image.open(io.BytesIO(element.screenshot())).convert("L"))


def test_pictures_have_alt_text_and_explorers_follow_the_theme(lab, page, live):
    cell = live(call("two_sd()"), "ck.plots.density(ck.beta_binomial(8, 10), '<mine>');")
    picture = cell.get_by_role("img", name=re.compile("density against θ; holds 96.2%"))
    assert brightness(picture) > 240
    lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    pixels = np.array(Image.open(io.BytesIO(picture.screenshot())).convert("L"))
    assert np.median(pixels) < 40 and pixels.max() > 170
    lab.command(page, "apputils:change-theme", theme="JupyterLab Light")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")

    expect(lab.show_cell(page, 1).get_by_alt_text("density against θ; <mine>")).to_be_visible()
    page.evaluate(f"{NOTEBOOK}.content.activeCell.model.setMetadata('alt', 'A hill.')")
    lab.command(page, "notebook:run-cell")
    expect(page.get_by_alt_text("A hill.")).to_be_visible()


def test_on_the_second_day_a_saved_explorer_shows_its_picture_and_wakes(lab, page, live):
    live(call("two_sd()"))
    lab.command(page, "docmanager:save")
    path = page.evaluate(f"{NOTEBOOK}.context.path")
    saved = nbformat.read(lab.folder / path, 4)
    # Any change breaks the notebook's signature, and so it is untrusted, as in a fresh clone.
    saved.cells[0].source += "\n"
    nbformat.write(saved, lab.folder / "cloned.ipynb")
    for each in ("cloned.ipynb", path):
        lab.switch(page, each)
        cell = lab.show_cell(page, 0)
        if each == path:
            expect(cell).to_contain_text("model not found")  # there, but not to be seen
        expect(cell.locator(STILL)).to_have_count(1)
        expect(cell.locator(STILL)).to_have_attribute("alt", re.compile("holds 96.2%"))
        assert cell.locator(STILL).evaluate("image => image.naturalWidth") > 0
        words = cell.locator(".jp-OutputArea").inner_text()
        assert words.count("holds 96.2%") == 1 and "Run its cell" in words
        assert "widget" not in words
    lab.command(page, "notebook:run-cell")
    move_a_slider(cell)

    exported = lab.browser.new_page(offline=True, java_script_enabled=False)
    exported.set_content(HTMLExporter().from_notebook_node(saved)[0])
    expect(exported.locator(STILL)).to_have_count(1)
    expect(exported.locator("body")).to_contain_text("holds 96.2%")
    exported.close()


@pytest.mark.slow
def test_an_explorer_that_gets_no_answer_says_what_to_do(page, live):
    cell = live("import coursekit as ck\nexplorer = ck.explore.two_sd()\nexplorer")
    deafen = "explorer.on_msg(explorer._answer, remove=True)"
    page.evaluate(f"code => {KERNEL}.requestExecute({{code}}).done", deafen)
    press(track(cell, "trials n"), "End")
    expect(cell.locator(".ck-notice")).to_contain_text("run this cell again")


def test_the_player_takes_frames_from_anywhere_looks_ahead_and_keeps_few(lab):
    page = lab.browser.new_page()
    page.evaluate(
        """async script => {
            const {play} = await import(`data:text/javascript,${encodeURIComponent(script)}`);
            const stops = Array.from({length: 500}, (_, k) => 10 * k);
            const sliders = [{name: "k", label: "k", stops, texts: stops.map(String)}];
            const frame = state => ({state, sliders, svg: "", alt: "", caption: `At ${state.k}.`});
            window.asked = [];
            play(document.body, frame({k: 0}), async states => {
                asked.push(...states.map(({k}) => k));
                return states.map(frame);
            });
        }""",
        SCRIPT.read_text("utf-8"),
    )
    body = page.locator("body")
    track(body, "k").focus()
    page.wait_for_function("asked.join() === '10,20'")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("asked.join() === '10,20,30,40,50,60'")
    # A recording has no frames between its stops.
    type_in(body, "k", "27")
    says(body, "At 30.")
    track(body, "k").evaluate(
        """async track => {
            for (const place of [...Array(500).keys(), 1]) {
                track.value = place;
                track.dispatchEvent(new Event("input"));
                await scheduler.postTask(() => {});
            }
        }"""
    )
    says(body, "At 10.")
    assert page.evaluate("asked.filter(k => k === 10).length") == 2, "it was kept for ever"
    page.close()
