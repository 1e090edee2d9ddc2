"""The web edition's files. tests/browser/test_site_pages.py drives the whole site in Chromium."""

import contextlib
import html
import io
import itertools
import json
import re
import shutil
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import nbformat
import pytest
from asked import ASKED
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import coursekit as ck
from coursekit import cli
from coursekit.publish import course
from coursekit.publish.site import folder as site_folder
from coursekit.publish.site import frames, pages

ROOT = Path(__file__).parents[1]
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="  # noqa: E501
OWN_LESSON = [
    new_markdown_cell(r"Ours: $\arg\max \text{a<b}$, $\nosuch$, [up](00_start_here.ipynb#Go-on)."),
    new_markdown_cell("$$x = 1, \\qquad y = 2$$\n\nSo $$\\boxed{a \\qquad b}$$ holds."),
    new_markdown_cell("<details><summary>$z$</summary>\n\nRight.\n\n</details>"),
    new_markdown_cell("![Pasted](attachment:a.png)", attachments={"a.png": {"image/png": DOT}}),
    new_markdown_cell("Press Shift + Enter.", metadata={"tags": ["needs-kernel"]}),
    new_code_cell("# Scratch", metadata={"tags": ["your-turn"]}),
    new_code_cell(
        "import coursekit as ck\nsize = 7",
        metadata={"alt": 'A "hill" <b>', "jupyter": {"outputs_hidden": True}},
        outputs=[new_output("display_data", {"image/png": DOT, "text/plain": "Figure"})],
    ),
    new_code_cell("ck.explore.normal_mean(n=size)", metadata={"stops": {"n": [2, 3, 4, 5, 6, 8]}}),
    new_code_cell("ck.explore.two_sd(y=11)"),
    new_code_cell("ck.explore.two_sd()", metadata={"stops": {"m": [1]}}),
    new_code_cell("ck.explore.two_sd(8)", metadata={"stops": {"n": [500]}}),
]


def recordings(page):
    return [json.loads(html.unescape(x)) for x in re.findall('data-recording="(.*?)"', page)]


def run(where, *words):
    said = io.StringIO()
    with contextlib.chdir(where), contextlib.redirect_stderr(said):
        cli.main(["site", *map(str, words)])
    return said.getvalue()


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """An instructor's small course."""
    folder = tmp_path_factory.mktemp("own course")
    for name in ("exercises/04_exercises.ipynb", "solutions/04_solutions.ipynb"):
        (folder / name).parent.mkdir()
        shutil.copy(ROOT / name, folder / name)
    start = [
        new_markdown_cell("# Our coursekit course\n\n## Go on\n\n[Gone](05_gone.ipynb)"),
        new_markdown_cell(
            "[Answers](../solutions/04_solutions.ipynb)", metadata={"tags": ["solutions-link"]}
        ),
    ]
    (folder / "notebooks").mkdir()
    nbformat.write(new_notebook(cells=start), folder / course.START_PAGE)
    nbformat.write(new_notebook(cells=OWN_LESSON), folder / "notebooks/week één.ipynb")
    return folder


@pytest.fixture(scope="module")
def built(own):
    """Its site, built with solutions and then without, and what the second build warned of."""
    run(own, "site", "--solutions")
    first = site_folder.contents(own / "site")
    (own / "site/CNAME").write_text("mine")
    warnings = run(own, "site")
    return first, site_folder.contents(own / "site"), warnings


@pytest.fixture
def lesson(built):
    return built[1]["notebooks/week één.html"].decode()


def test_solutions_are_there_only_while_they_are_asked_for(built):
    with_them, without, _ = built
    assert "solutions/04_solutions.html" in with_them
    assert b"04_solutions.html" in with_them["notebooks/00_start_here.html"]
    assert without["CNAME"] == b"mine"
    download = zipfile.ZipFile(io.BytesIO(without["posterior-course.zip"]))
    (wheel,) = (name for name in download.namelist() if name.endswith(".whl"))
    packed = [*download.namelist(), *zipfile.ZipFile(download.open(wheel)).namelist()]
    assert "posterior-course/exercises/04_exercises.ipynb" in packed
    assert not [name for name in [*without, *packed] if "solutions" in name]
    assert not [name for name, content in without.items() if b"04_solutions" in content]


def test_exercises_are_questions_with_a_way_to_answer_them(built):
    page = built[1]["exercises/04_exercises.html"].decode()
    assert "Nitrate in the wells" in page and 'href="../download.html"' in page
    assert "Run the set-up" not in page and "YOUR ANSWER HERE" not in page
    assert "Your code here" not in page


def test_a_docstring_s_parameters_are_listed_and_its_example_is_as_typed(built):
    page = built[1]["docs/api.html"].decode()
    assert re.search(r"<dt><code[^>]*><span[^>]*>number</span></code></dt>", page)
    assert 'run `ck.hint("1.1", 2)`.' in html.unescape(page)


def test_a_written_task_keeps_its_data():
    name = "exercises/11_exercises.ipynb"
    fitted = json.loads(pages.sources({name: (ROOT / name).read_bytes()}, None)[name])
    (code,) = (cell["source"] for cell in fitted["cells"] if cell["cell_type"] == "code")
    assert code.startswith("sheep = pd.DataFrame") and code.endswith(")")


def test_a_page_fits_a_reader_with_no_kernel(lesson):
    assert "<h1>week één" in lesson
    assert "Shift + Enter" not in lesson and "Scratch" not in lesson
    assert re.search(r'Show the result.*<img alt="A &quot;hill&quot; &lt;b&gt;"', lesson, re.S)
    assert re.search('<img alt="Pasted" src="(data:image/png|../_images/)', lesson)
    assert 'href="00_start_here.html#go-on"' in lesson


def test_formulas_need_no_script(lesson, built):
    assert "<mi>arg</mi>" in lesson and "<mtext>a&lt;b</mtext>" in lesson
    assert re.search(r"<summary>\s*<p><span[^>]*><math><mi>z</mi>", lesson)
    stacked, boxed = re.findall('<div class="ck-formula">(.*?)</div>', lesson)
    assert (stacked.count("<math"), boxed.count("<math")) == (2, 1)
    assert r"<code>\nosuch</code>" in lesson and "A formula is shown as typed" in built[2]
    assert "<script" in lesson and not re.search('<(script|link)[^>]*="(https?:)?//', lesson)


def test_an_explorer_opens_at_its_keywords_and_each_frame_is_in_its_place(lesson, built):
    (recording,) = recordings(lesson)
    stops, address = recording["stops"], recording["address"].removeprefix("../")
    assert recording["first"]["state"] == {"n": 7, "level": 0.95}
    assert sorted(stops["n"]) == [2, 3, 4, 5, 6, 7, 8] and len(stops["level"]) == 5
    runs = [json.loads(zlib.decompress(built[1][f"{address}/{run}.bin"])) for run in (0, 1)]
    assert len(runs[0]) == recording["run"]
    for frame, (n, level) in zip(sum(runs, []), itertools.product(*stops.values()), strict=True):
        assert frame["state"] == {"n": n, "level": level}
        assert f"A sample of {n} " in frame["caption"] and f"{level:.0%}" in frame["caption"]


def test_an_explorer_that_cannot_be_recorded_is_named_with_the_cause(built):
    assert re.search("week één.ipynb stays a still picture.*y = 11 is more than", built[2])
    assert "no slider m, only y, n" in built[2] and "to 100 in this explorer, not 500" in built[2]


def test_the_download_runs_by_itself(built, tmp_path):
    zipfile.ZipFile(io.BytesIO(built[1]["posterior-course.zip"])).extractall(tmp_path)
    (wheel,) = (tmp_path / "posterior-course").glob("*.whl")
    assert f"pip install {wheel.name}" in re.sub("<[^>]*>", "", built[1]["download.html"].decode())
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    code = "from coursekit.publish import course; print(course.SOURCE, *course.published())"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "installed")
    assert b"installed/coursekit/material exercises/04_exercises.ipynb" in said


@pytest.mark.parametrize("name", [".", "docs", "notebooks/web"])
def test_the_course_itself_is_no_place_for_the_site(own, name):
    with pytest.raises(SystemExit, match="holds the course itself"):
        run(own, name)


def test_another_site_is_not_replaced(own, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="would replace your index.html"):
        run(own, tmp_path)
    assert site_folder.contents(tmp_path) == {"index.html": b"mine"}


def test_a_page_that_was_edited_is_neither_replaced_nor_removed(tmp_path):
    site_folder.update(tmp_path, {"a.html": b"1", "old/b.html": b"1", "old/c.html": b"1"})
    for name in ("a.html", "old/b.html"):
        (tmp_path / name).write_text("mine")
    before = site_folder.contents(tmp_path)
    with pytest.raises(ValueError, match="a.html"):
        site_folder.update(tmp_path, {"new.html": b"2", "a.html": b"2"})
    assert site_folder.contents(tmp_path) == before
    site_folder.update(tmp_path, {"new.html": b"2"})
    assert site_folder.contents(tmp_path).keys() == {
        *("a.html", "old/b.html", "new.html", site_folder.RECORD)
    }


def test_a_run_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch):
    site_folder.update(tmp_path, {"a": b"1", "b": b"1"})
    write = site_folder.write

    def until_b(path, *args, **options):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, *args, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(site_folder, "write", until_b)
        site_folder.update(tmp_path, {"a": b"2", "b": b"2"})
    site_folder.update(tmp_path, {"a": b"3", "b": b"3"})
    assert [(tmp_path / name).read_text() for name in "ab"] == ["3", "3"]


@pytest.fixture(scope="module")
def planned(tmp_path_factory):
    """The recording of each explorer in the course, by lesson and name. No frame is drawn."""
    plans = {}
    with frames.Recorder(ROOT, tmp_path_factory.mktemp("unused")) as recorder:
        for path in ROOT.glob(f"notebooks/{course.NUMBERED}"):
            code = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
            for end, source in enumerate(code, 1):
                if call := frames.CALL.search(source):
                    page = recorder.plan(f"notebooks/{path.name}", code[:end], {})
                    (plans[path.name[:2], call[1]],) = recordings(page)
    return plans


@pytest.mark.parametrize(("number", "name", "words", "settings"), ASKED)
def test_what_a_lesson_asks_for_can_be_reached(planned, number, name, words, settings):
    (path,) = ROOT.glob(f"notebooks/{number}_*.ipynb")
    assert words.lower() in "".join(c.source for c in nbformat.read(path, 4).cells).lower()
    stops, opening = planned[number, name]["stops"], planned[number, name]["first"]["state"]
    controls = getattr(ck.explore, name)().controls
    states = (dict(zip(stops, each, strict=True)) for each in itertools.product(*stops.values()))
    reached = [*map(controls.read, states)]
    for values in settings:
        assert controls.read(opening) | values in reached


def test_no_explorer_is_forgotten_or_too_large(planned):
    assert planned.keys() == {(number, name) for number, name, *_ in ASKED}
    assert frames.STOPS.keys() <= set(ck.explore.__all__)
    counts = {plan["address"]: frames._count(plan["stops"]) for plan in planned.values()}
    assert sum(counts.values()) < 12_000


def test_sliders_with_no_chosen_stops_are_thinned_evenly(tmp_path):
    code = "from coursekit.explore import hypothesis\nhypothesis(y=3, n=7)"
    with frames.Recorder(tmp_path, tmp_path) as recorder:
        (recording,) = recordings(recorder.plan("own.ipynb", [code], {}))
    assert {0.5, 1, 20} <= set(recording["stops"]["a"]) and {1, 7, 100} <= set(
        recording["stops"]["n"]
    )
    assert frames._count(recording["stops"]) < 4_000


def test_explorers_of_ones_own_keep_their_own_variables(tmp_path):
    code = """
from coursekit.explore.controls import Controls
from coursekit.explore.frame import Explorer
Explorer(lambda ax, k: f"{top / (3 - k)}", Controls().whole("k", "k", 1, 1, last))"""
    with frames.Recorder(tmp_path, tmp_path) as recorder:
        pages = [recorder.plan("a.ipynb", [f"top, last = {top}, 2", code], {}) for top in (4, 6)]
        recorder.record()
        recorder.plan("a.ipynb", ["top, last = 1, 3", code], {})
        with pytest.raises(ValueError, match="stops give ZeroDivisionError"):
            recorder.record()
    for page, captions in zip(pages, (["2.0", "4.0"], ["3.0", "6.0"]), strict=True):
        run = (tmp_path / recordings(page)[0]["address"] / "0.bin").read_bytes()
        assert [frame["caption"] for frame in json.loads(zlib.decompress(run))] == captions
