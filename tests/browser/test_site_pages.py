"""The whole web edition, built once and read in Chromium. Set SITE to test one that is built."""

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from asked import ASKED
from lab import find_chromium
from playwright.sync_api import expect
from web import serving, settled

import coursekit as ck
from coursekit.publish import course

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules/axe-core/axe.min.js"
LESSONS = sorted(ROOT.glob(f"notebooks/{course.NUMBERED}"))
NOTEBOOKS = [*LESSONS, *sorted(ROOT.glob(f"exercises/{course.NUMBERED}"))]
PAGES = [
    *(f"{path.parent.name}/{path.stem}.html" for path in NOTEBOOKS),
    *(name.replace(".md", ".html") for name in course.STUDENT_DOCS),
    *("docs/api.html", "download.html", "search.html"),
]
WIDE, PHONE = {"width": 1400, "height": 900}, {"width": 390, "height": 844}


def need(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"This needs {what}.")
    return found


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    need(find_chromium(), "chromium on PATH")
    if "SITE" in os.environ:
        return Path(os.environ["SITE"])
    folder = tmp_path_factory.mktemp("server") / "any-path"
    command = [sys.executable, "-c", "from coursekit.cli import main; main()", "site", folder]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert all(line.startswith("Recording") for line in said.strip().splitlines()), said
    assert "100%" in said
    return folder


@pytest.fixture(scope="module")
def served(site):
    with serving(site, find_chromium()) as started:
        yield started


@pytest.fixture
def visit(served):
    """Opens a page. Any error, failed request or request to another site fails the test."""
    (address, browser), faults = served, []

    def open_page(name, viewport=WIDE, **options):
        page = pages.enter_context(browser.new_context(viewport=viewport, **options)).new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        page.route(lambda url: not url.startswith(address), refuse)
        page.goto(address + name)
        return page

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    with contextlib.ExitStack() as pages:
        open_page.faults = faults
        yield open_page
    assert not faults


def lesson(number):
    (path,) = (path for path in LESSONS if path.name.startswith(number))
    calls = [c.source for c in nbformat.read(path, 4).cells if "ck.explore." in c.source]
    return f"notebooks/{path.stem}.html", [call.splitlines()[-1] for call in calls]


def test_it_is_light_and_has_these_pages_alone(site):
    assert sum(path.stat().st_size for path in site.rglob("*")) < 40e6
    found = {path.relative_to(site).as_posix() for path in site.rglob("*.html")}
    assert found == {*PAGES, "index.html"}


@pytest.mark.parametrize("name", PAGES)
def test_no_link_is_dead_and_each_picture_is_described(visit, served, site, name):
    page = visit(name)
    for link in set(page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")):
        if link.startswith("http://127.0.0.1"):
            path, anchor = urldefrag(unquote(link).removeprefix(served[0]))
            target = (site / path).read_bytes()
            assert not anchor or f'id="{anchor}"'.encode() in target, link
    for picture in page.locator("article :is(img, [role=img])").all():
        alt = picture.get_attribute("alt") or picture.get_attribute("aria-label")
        assert len(alt.split()) > 3 and not alt.startswith("Figure"), alt
    text = page.locator("article").text_content()
    if not name.startswith(("docs", "download")):
        assert not re.search(r"(?i)run (this|its|the|that)( set-up)? cell|Shift \+ Enter", text)
        assert not re.search(r"\$\S*\\|\*\*\w+\*\*", text)


@pytest.mark.parametrize(("viewport", "theme"), [(WIDE, "light"), (PHONE, "dark")])
@pytest.mark.parametrize("name", PAGES)
def test_anyone_can_read_it(visit, name, viewport, theme):
    need(AXE.exists(), "axe-core: npm install --no-save --prefix . axe-core@4")
    page = visit(name, viewport, color_scheme=theme)
    page.eval_on_selector_all("details", "all => all.forEach(fold => fold.open = true)")
    page.add_script_tag(path=AXE)
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then(all => all.violations)")
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], each["nodes"][0]["html"]) for each in serious]
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


@pytest.mark.parametrize("number", [path.name[:2] for path in LESSONS])
def test_each_explorer_opens_as_in_the_notebook_and_every_slider_moves_it(visit, number):
    name, calls = lesson(number)
    page = visit(name, PHONE)
    assert not page.evaluate("performance.getEntries().some(({name}) => name.includes('/frames/'))")
    for explorer, call in zip(page.locator(".ck-explorer").all(), calls, strict=True):
        expect(explorer.locator(".ck-caption")).to_have_text(eval(call).text)
        for track in explorer.locator(".ck-track").all():
            track.press("Home")
            lowest = settled(explorer)
            track.press("End")
            assert settled(explorer) != lowest
            highest = settled(explorer)
            track.press("ArrowLeft")
            assert settled(explorer) != highest


@pytest.mark.parametrize(("number", "name", "words", "settings"), ASKED)
def test_what_a_lesson_asks_for_shows_what_python_shows(visit, number, name, words, settings):
    address, calls = lesson(number)
    (place,) = (place for place, call in enumerate(calls) if f".{name}(" in call)
    page = visit(address)
    for values in settings:
        page.reload()
        explorer, live = page.locator(".ck-explorer").nth(place), eval(calls[place])
        for slider, value in values.items():
            live.controls[slider].value = value
            box = explorer.locator(".ck-value").nth([*live.controls].index(slider))
            box.fill(str(value))
            box.press("Enter")
            settled(explorer)
        expect(explorer.locator(".ck-caption")).to_have_text(live.text)


def test_the_sliders_recover_from_a_lost_connection(visit):
    page = visit(lesson("08")[0])
    explorer, track = page.locator(".ck-explorer"), page.locator(".ck-track").first
    page.context.set_offline(True)
    track.press("End")
    expect(explorer).to_contain_text("Check your connection", timeout=60_000)
    page.context.set_offline(False)
    track.press("End")
    track.press("ArrowLeft")
    settled(explorer)
    expect(explorer).to_contain_text("A sample of 75 ")
    visit.faults[:] = [fault for fault in visit.faults if "fetch" not in fault]


def test_a_prediction_and_its_result_stay_folded_until_they_are_chosen(visit):
    page = visit(lesson("01")[0])
    for option, hidden in [("About 0.07", "3.3 high"), ("Show the result", "0.81: 0.066")]:
        expect(page.get_by_text(hidden)).to_be_hidden()
        page.locator("summary", has_text=option).first.press("Enter")
        expect(page.get_by_text(hidden)).to_be_visible()


def test_the_keyboard_reaches_the_search_from_the_front_door_on_a_phone(visit):
    page = visit("", PHONE)
    page.wait_for_url("**/00_start_here.html")
    search = page.locator("input.sidebar-search")
    for _ in range(8):
        if not search.evaluate("box => box === document.activeElement"):
            page.keyboard.press("Tab")
    expect(search).to_be_in_viewport()
    page.keyboard.type("Wald coverage\n")
    expect(page.locator("ul.search")).to_contain_text("4. Credible intervals", timeout=60_000)


@pytest.mark.parametrize(
    ("system", "chosen", "dark"),
    [
        ("light", "auto", False),
        ("dark", "auto", True),
        ("light", "dark", True),
        ("dark", "light", False),
    ],
)
def test_figures_follow_the_theme(visit, system, chosen, dark):
    page = visit(lesson("01")[0], color_scheme=system)
    page.evaluate("theme => document.body.dataset.theme = theme", chosen)
    for picture in (".ck-picture", ".cell_output img"):
        style = page.locator(picture).first.evaluate("each => getComputedStyle(each).filter")
        assert ("invert" in style) == dark


def test_without_script_an_explorer_is_a_still_picture(visit):
    page = visit(lesson("01")[0], java_script_enabled=False)
    expect(page.locator(".ck-recorded svg")).to_be_visible()
    expect(page.locator(".ck-recorded")).to_contain_text(ck.explore.posterior().text)
