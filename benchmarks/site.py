"""Measure the web edition: its build, its size, the wait for a lesson and the wait for a step.

Run `python benchmarks/site.py [BUILT_SITE]` with the `test` extra installed and
chromium on PATH. The server is Python's own, with no compression. It prints Markdown tables.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from lab import find_chromium  # noqa: E402
from link import HALL, Link  # noqa: E402
from web import serving, settled  # noqa: E402

LOADED = """async () => {
    await document.fonts.ready;
    const [paint] = performance.getEntriesByName("first-contentful-paint");
    const files = performance.getEntries().filter(entry => entry.responseEnd);
    const last = Math.max(...files.map(file => file.loadEventEnd ?? file.responseEnd));
    const size = files.reduce((sum, file) => sum + file.transferSize, 0);
    return paint && [size, paint.startTime, last];
}"""
# From a key to the rendering of the browser's frame that holds the new picture.
STOPWATCH = """explorer => {
    window.lap = new Promise(resolve => {
        let pressed;
        explorer.addEventListener("keydown", event => pressed = event.timeStamp, {once: true});
        new MutationObserver(async (_, observer) => {
            observer.disconnect();
            await new Promise(requestAnimationFrame);
            await scheduler.postTask(() => {}, {priority: "user-blocking"});
            resolve(performance.now() - pressed);
        }).observe(explorer.querySelector(".ck-caption"), {childList: true});
    });
}"""


def step(explorer, track, key):
    explorer.evaluate(STOPWATCH)
    track.press(key)
    settled(explorer)
    return explorer.page.evaluate("lap")


def read(browser, link, lesson):
    """A first visit, with nothing cached. Then each slider takes a step, at once, and two more."""
    page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=2)
    page.goto(f"{link.url}notebooks/{lesson.name}")
    while not (loaded := page.evaluate(LOADED)):
        page.wait_for_timeout(20)
    (size, *times), cold, warm = loaded, [], []
    for explorer in page.locator(".ck-explorer").all():
        for track in explorer.locator(".ck-track").all():
            keys = ["ArrowLeft", "ArrowRight"][:: 1 if int(track.input_value()) else -1]
            track.scroll_into_view_if_needed()
            cold.append(step(explorer, track, keys[0]))
            page.wait_for_timeout(300)
            warm += [step(explorer, track, key) for key in keys[::-1]]
    page.close()
    steps = [f"{np.median(laps):.0f}" if laps else "" for laps in (cold, warm)]
    return [lesson.stem, f"{size / 1e3:.0f}", *(f"{ms / 1e3:.2f}" for ms in times), *steps]


def measure(site):
    sizes = {path: path.stat().st_size / 1e6 for path in site.rglob("*") if path.is_file()}
    frames = sum(size for path, size in sizes.items() if path.suffix == ".bin")
    print(f"The site is {sum(sizes.values()):.1f} MB, of which frames are {frames:.1f} MB.\n")
    print("| Lesson | KB | Text, s | All of it, s | First step, ms | Later steps, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    with serving(site, find_chromium()) as (address, browser), Link(address) as link:
        link.speed = HALL
        for lesson in sorted(site.glob("notebooks/*.html")):
            print("|", " | ".join(read(browser, link, lesson)), "|", flush=True)


def main():
    if sys.argv[1:]:
        return measure(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as scratch:
        site, start = Path(scratch, "site"), time.perf_counter()
        command = [sys.executable, "-c", "from coursekit.cli import main; main()", "site", site]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        print(f"A build takes {time.perf_counter() - start:.0f} s.")
        measure(site)


if __name__ == "__main__":
    main()
