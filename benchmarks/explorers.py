"""Time each explorer, from the user's action to the painted picture, beside `interact`.

Run `python benchmarks/explorers.py [NAME...]` with the `test` extra installed and chromium on
PATH. It drives real JupyterLab at 2× pixel density, on two links, and prints Markdown tables.
"""

import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

import coursekit as ck

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from lab import find_chromium, running  # noqa: E402
from link import HALL, LOCAL, Link  # noqa: E402

LINKS = {"local": LOCAL, "hall": HALL}
STEPS = 4  # on each slider, all to values not seen before
PAUSE = 100  # ms between one picture and the next key: a brisk tapping

INTERACT = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from scipy import stats
%matplotlib inline
%config InlineBackend.figure_format = "retina"
x = np.linspace(0, 1, 400)

@ipywidgets.interact(y=ipywidgets.IntSlider(8, 0, 10))
def draw(y):
    figure, ax = plt.subplots(figsize=(7, 3.6))
    ax.plot(x, stats.beta.pdf(x, y + 1, 11 - y))
    plt.show()
"""
BASELINE = "`interact`, a new pyplot figure"

# `lap` is the time from the last action to the last picture, once nothing more is to come. A
# picture counts when the browser has rendered the frame that holds it.
STOPWATCH = """() => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    let acted, painted, heard = 0, painting = 0;
    const unanswered = new Set();
    const stamp = async ready => {
        painting++;
        await ready;
        await new Promise(requestAnimationFrame);
        await scheduler.postTask(() => {}, {priority: "user-blocking"});
        painted = performance.now();
        painting--;
    };
    for (const type of ["keydown", "pointerdown", "pointermove"]) {
        document.addEventListener(type, event => acted = event.timeStamp, true);
    }
    kernel.anyMessage.connect((_, {direction, msg: {header, parent_header, content}}) => {
        heard = performance.now();
        if (direction === "send" && header.msg_type === "comm_msg") unanswered.add(header.msg_id);
        if (content.execution_state === "idle") unanswered.delete(parent_header.msg_id);
    });
    document.addEventListener("load", ({target}) => {
        if (target.closest(".widget-interact")) stamp(target.decode().catch(() => {}));
    }, true);
    new MutationObserver(changes => {
        if (changes.some(({target}) => target.matches(".ck-caption"))) stamp();
    }).observe(document.body, {childList: true, subtree: true});
    window.lap = async quiet => {
        const behind = () => document.querySelector(".ck-explorer[aria-busy=true]");
        const busy = () => quiet && (unanswered.size || performance.now() - heard < quiet);
        while (!(painted > acted) || painting || behind() || busy()) {
            if (performance.now() - acted > 20000) throw new Error("The picture did not change.");
            await new Promise(go => setTimeout(go, 10));
        }
        return painted - acted;
    };
}"""


class Explorer:
    """An explorer's sliders, as the stopwatch drives them."""

    quiet = 0  # it says when it is behind, so there is no need to wait and see

    def __init__(self, cell):
        cell.get_by_role("slider").first.wait_for()
        self.handles = self.tracks = cell.get_by_role("slider").all()

    def place(self, handle):
        """Which stop a slider is on, and which is its last."""
        return int(handle.input_value()), int(handle.get_attribute("max"))


class Interact(Explorer):
    quiet = 50

    def __init__(self, cell):
        super().__init__(cell)
        cell.locator("img").wait_for()
        self.tracks = cell.locator(".noUi-base").all()

    def place(self, handle):
        return round(float(handle.get_attribute("aria-valuenow"))), 10


def steps(page, subject):
    """Tab to each slider, and step towards its farther end."""
    for handle in subject.handles:
        handle.focus()
        page.wait_for_timeout(3 * PAUSE)
        at, last = subject.place(handle)
        for _ in range(min(STEPS, max(at, last - at))):
            page.keyboard.press("ArrowLeft" if 2 * at > last else "ArrowRight")
            yield page.evaluate("lap", subject.quiet)
            page.wait_for_timeout(PAUSE)


def jumps(page, subject, drag):
    """Click far along each track with no warning, or drag there in six frames of the screen."""
    for handle, track in zip(subject.handles, subject.tracks, strict=True):
        (at, last), box = subject.place(handle), track.bounding_box()
        far = (0.04 if drag else 0.17) if 2 * at > last else (0.96 if drag else 0.83)
        start, end = (box["x"] + 8 + (box["width"] - 16) * share for share in (at / last, far))
        y = box["y"] + box["height"] / 2
        page.mouse.move(start if drag else end, y)
        page.mouse.down()
        if drag:
            # To the very stop, so that the last move is the one that asks for the last picture.
            stop = round(far * last) / last
            end = box["x"] + 8 + (box["width"] - 16) * stop
            page.mouse.move(end, y, steps=min(6, abs(round(far * last) - at)))
        page.mouse.up()
        yield page.evaluate("lap", subject.quiet)
        page.wait_for_timeout(2 * PAUSE)


def measure(chromium, names):
    """Lists of ms by (row, link, action), and of bytes by (row, link, "bytes")."""
    cells = {BASELINE: INTERACT} | {
        f"`{name}`": f"import coursekit as ck\nck.explore.{name}()" for name in names
    }
    rows, found = list(cells), defaultdict(list)
    # The baseline takes several turns, which spreads any other load on the machine evenly.
    turns = [turn for k in range(1, len(rows), 3) for turn in [BASELINE, *rows[k : k + 3]]]
    with (
        tempfile.TemporaryDirectory() as scratch,
        running(Path(scratch), chromium) as lab,
        Link(lab.url) as link,
    ):
        lab.write("timing.ipynb", *cells.values())
        page = lab.open("timing.ipynb", pixel_ratio=2, url=link.url)
        page.evaluate(STOPWATCH)
        for name, speed in LINKS.items():
            # Afresh, so that no explorer holds a frame from before.
            link.speed = LOCAL
            lab.run_all(page)
            for row in turns:
                kind = Interact if row == BASELINE else Explorer
                subject = kind(lab.show_cell(page, rows.index(row)))
                link.speed, before = speed, link.carried
                laps = [*steps(page, subject)]
                found[row, name, "step"] += laps
                found[row, name, "bytes"] += [(link.carried - before) / len(laps)]
                found[row, name, "click"] += jumps(page, subject, drag=False)
                found[row, name, "drag"] += jumps(page, subject, drag=True)
        lab.close(page)
    return rows, {key: np.median(values) for key, values in found.items()}


def main():
    chromium = find_chromium() or sys.exit("This benchmark needs chromium on PATH.")
    rows, ms = measure(chromium, sys.argv[1:] or ck.explore.__all__)
    actions = {"step": "Key press", "click": "Far click", "drag": "Fast drag"}
    columns = {f"{title}, {link}": (link, key) for key, title in actions.items() for link in LINKS}
    print("| Median ms to the picture |", " | ".join(columns), "| KB a step |")
    print("|---|" + "--:|" * (len(columns) + 1))
    for row in rows:
        times = " | ".join(f"{ms[row, *column]:.0f}" for column in columns.values())
        print(f"| {row} | {times} | {max(ms[row, link, 'bytes'] for link in LINKS) / 1000:.1f} |")
    print("\n| Times as fast as `interact` | Median explorer | Slowest |\n|---|--:|--:|")
    for title, column in columns.items():
        ratios = [ms[BASELINE, *column] / ms[row, *column] for row in rows[1:]]
        print(f"| {title} | {np.median(ratios):.1f}× | {min(ratios):.1f}× |")


if __name__ == "__main__":
    main()
