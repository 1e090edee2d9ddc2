"""The web edition: a hand-out as static pages, whose explorers play recorded frames."""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from coursekit.publish import blanks, course
from coursekit.publish.files import read, write_missing
from coursekit.publish.handout import handout
from coursekit.publish.site import folder as site_folder
lazy from coursekit.publish.site import download, frames, pages

EXTRA = ("furo", "myst_nb", "tqdm", "ziamath")
# The start page keeps its place among the lessons, so that links to it and from it hold.
INDEX = f"""<!doctype html><html lang="en"><title>Summarizing a Bayesian posterior</title>
<meta http-equiv="refresh" content="0; url={course.START_PAGE.replace(".ipynb", ".html")}">
<link rel="icon" href="_static/icon.svg"></html>"""


def write_site(folder: Path, solutions: bool = False) -> None:
    """Write the site to `folder`, from the course that the user is in or else the installed one."""
    if not all(map(find_spec, EXTRA)):
        raise ValueError('This needs the site extra. In the repository: pip install ".[site]"')
    origin = course.origin()
    if course.is_course(folder) or any(folder.is_relative_to(origin / p) for p in pages.PARTS):
        raise ValueError(f"{folder} holds the course itself. Name a new folder for the site.")
    site_folder.refuse_clashes(folder, ["index.html"])
    print(f"The site is made from {origin}")
    worked = [f"solutions/{path.name}" for path in blanks.solutions_in(origin).values()]
    files = handout(origin, read(origin, *worked) if solutions else None)
    if course.START_PAGE not in files:
        raise ValueError(f"The site opens on {course.START_PAGE}, which {origin} lacks.")

    print("Building the pages…", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        copy, source, site = (Path(scratch, name) for name in ("copy", "source", "site"))
        write_missing(copy, files)
        write_missing(site, {"index.html": INDEX.encode(), download.NAME: download.archive(files)})
        with frames.Recorder(copy, site) as recorder:
            write_missing(source, pages.sources(files, recorder))
            _run_sphinx(source, site)
            site_folder.refuse_clashes(folder, site_folder.contents(site))
            recorder.record()
        site_folder.update(folder, site_folder.contents(site))
    print(f"The site is in {folder}\nTo see it, run there: python -m http.server --bind 127.0.0.1")


def _run_sphinx(source: Path, site: Path) -> None:
    options = ["--quiet", "--conf-dir", Path(__file__).parent, "--doctree-dir", source / ".cache"]
    command = [sys.executable, "-m", "sphinx", *map(str, [*options, source, site])]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    print(result.stderr.replace(f"{source}{os.sep}", ""), end="", file=sys.stderr)
    if result.returncode:
        raise ValueError("Sphinx could not build the pages, so nothing was written.")
