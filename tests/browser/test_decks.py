"""Each lesson as a deck at 1280 × 720. SLIDE_PICTURES=folder keeps a PNG of every slide."""

import os
from pathlib import Path

import pytest
from lab import NOTEBOOK
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))[1:]

# Unfolds the slide's answers, and measures it once its formulas and pictures are in place.
MEASURE = r"""async () => {
    const cells = [...document.querySelectorAll(".jp-Deck .jp-deck-mod-onscreen")];
    const all = selector => cells.flatMap(cell => [...cell.querySelectorAll(selector)]);
    all("details").forEach(answer => answer.open = true);
    const rawMath = () => all(".jp-MarkdownOutput").flatMap(prose => {
        const copy = prose.cloneNode(true);
        copy.querySelectorAll("mjx-container, code, pre").forEach(part => part.remove());
        return copy.textContent.match(/\$[^$]+\$|\\[a-zA-Z]{2,}/g) ?? [];
    });
    for (let i = 0; i < 100 && rawMath().length; i++) await new Promise(go => setTimeout(go, 50));
    await Promise.allSettled(all("img").map(picture => picture.decode()));
    const page = document.querySelector(".jp-Deck .jp-WindowedPanel-outer");
    const boxes = all(".jp-MarkdownOutput, .jp-OutputArea-output, .cm-scroller, mjx-container");
    // MathJax shows an unknown command in red, and other faults as an merror.
    const errors = all("merror, mtext[mathcolor=red]").map(part => part.textContent);
    return {
        words: cells.flatMap(cell => cell.innerText.match(/\S+/g) ?? []).slice(0, 9).join(" "),
        tooTall: page.scrollHeight - Math.min(page.clientHeight, innerHeight),
        tooWide: Math.max(0, ...boxes.map(b => b.clientWidth && b.scrollWidth - b.clientWidth)),
        badMath: [...rawMath(), ...errors],
    };
}"""


@pytest.fixture(scope="module")
def page(lab):
    page = lab.open("notebooks/00_start_here.ipynb")
    page.evaluate(f"void (window.kernel = {NOTEBOOK}.sessionContext.session.kernel.model)")
    page.locator('[data-command="deck:toggle"]').click()
    page.wait_for_selector(".jp-Deck")
    return page


def go_to(page, cell):
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = {cell}")
    page.wait_for_selector(".jp-Deck .jp-deck-mod-onscreen.jp-mod-active", state="attached")


def present(lab, page, name):
    """Open a lesson as a deck, and give the slide type of each cell that it shows."""
    # The lessons share one kernel, which saves starting and importing ten times.
    page.evaluate(
        f"""async path => {{
            {NOTEBOOK}.dispose();
            const panel = await jupyterapp.commands.execute("docmanager:open", {{path, kernel}});
            await panel.sessionContext.ready;
        }}""",
        f"notebooks/{name}.ipynb",
    )
    page.wait_for_selector(".jp-Deck .jp-deck-mod-onscreen")
    lab.command(page, "notebook:show-all-cell-outputs")
    cells = lab.cells(page)
    assert all(cell.get("execution_count", True) for cell in cells), "store its outputs first"
    kinds = [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in cells]
    assert set(kinds) <= {"slide", "subslide", "fragment", "skip", None}, "the deck cannot show it"
    return {index: kind for index, kind in enumerate(kinds) if kind != "skip"}


def wake_explorers(lab, page, shown):
    """Run the explorers alone, for speed. Live, they are taller than their stored pictures."""
    kernel = f"{NOTEBOOK}.sessionContext.session.kernel"
    page.evaluate(f"void {kernel}.requestExecute({{code: 'import coursekit as ck'}})")
    cells = lab.cells(page)
    explorers = [
        index
        for index in shown
        if cells[index]["cell_type"] == "code" and "ck.explore." in cells[index]["source"]
    ]
    for index in explorers:
        go_to(page, index)
        lab.command(page, "notebook:run-cell")
        assert "error" not in [out["output_type"] for out in lab.cells(page)[index]["outputs"]]
        page.wait_for_selector(".jp-mod-active .ck-picture svg")
    return explorers


@pytest.mark.parametrize(
    "name",
    [name if "04" in name else pytest.param(name, marks=pytest.mark.slow) for name in LESSONS],
)
def test_every_slide_fits_and_its_math_renders(lab, page, name):
    shown = present(lab, page, name)
    wake_explorers(lab, page, shown)
    following = [*list(shown.values())[1:], "slide"]
    # At a slide's last cell, all of its fragments show.
    ends = [i for i, kind in zip(shown, following, strict=True) if kind in ("slide", "subslide")]
    faults = []
    for number, cell in enumerate(ends, start=1):
        go_to(page, cell)
        slide = page.evaluate(MEASURE)
        where = f"{name} slide {number}, ending at cell {cell}, “{slide['words']}…”"
        if slide["tooTall"] > 1:
            faults.append(f"{where} is {slide['tooTall']} px too tall")
        if slide["tooWide"] > 2:
            faults.append(f"{where} is {slide['tooWide']} px too wide")
        if slide["badMath"]:
            faults.append(f"{where} has math that did not render: {slide['badMath']}")
        if folder := os.environ.get("SLIDE_PICTURES"):
            page.screenshot(path=Path(folder, f"{name}-{number:02}.png"), animations="disabled")
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_keys_turn_the_slides_and_a_slider_moves_its_picture(lab, page):
    shown = present(lab, page, "04_credible_intervals")
    explorer = wake_explorers(lab, page, shown)[0]
    order = list(shown)
    go_to(page, order[0])
    page.locator(".jp-Deck .jp-Cell.jp-mod-active").focus()
    for cell in order[1 : order.index(explorer) + 1]:
        page.keyboard.press("Space")
        page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {cell}")

    caption = page.locator(".jp-mod-active .ck-caption")
    words, slider = caption.inner_text(), page.locator(".jp-mod-active .ck-track").first
    slider.press("ArrowLeft")
    expect(caption).not_to_have_text(words)
    assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == explorer

    # A clicker turns the slide, though the slider was touched last.
    place = slider.input_value()
    page.keyboard.press("PageDown")
    following = order[order.index(explorer) + 1]
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {following}")
    go_to(page, explorer)
    assert slider.input_value() == place
