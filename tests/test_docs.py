"""The docs' examples run, and the links in the docs and the notebooks lead somewhere."""

import re
from pathlib import Path

import nbformat
import pytest

import coursekit as ck

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted([*ROOT.glob("notebooks/[01]*.ipynb"), *ROOT.glob("solutions/[01]*.ipynb")])


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def headings(path):
    return re.findall(r"^#+ (.*)", prose(path), re.M)


def examples(page):
    return re.findall(r"^```python\n(.*?)^```", prose(page), re.M | re.S)


@pytest.mark.filterwarnings("ignore:.*non-interactive")
@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_examples_print_what_they_say(page, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in examples(page):
        exec(code, names)
        promised = re.findall(r"^print\(.*\)  # (.*)", code, re.M)
        assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("path", PAGES + NOTEBOOKS, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_links(path):
    for file, anchor in re.findall(r"\]\(([\w./-]+\.\w+)(?:#([\w-]+))?\)", prose(path)):
        target = path.parent / file
        assert target.exists(), file
        if anchor:
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings(target)]
            # JupyterLab keeps a heading's capitals, and GitHub does not.
            assert (anchor.lower() if target.suffix == ".ipynb" else anchor) in slugs


def test_the_teaching_guide_names_real_sections_and_every_explorer():
    guide = prose(ROOT / "docs/teaching.md")
    rows = re.findall(r'^\|[^|]+\| (\d+) \| (".*") \|$', guide, re.M)
    assert rows
    for lesson, sections in rows:
        (notebook,) = ROOT.glob(f"notebooks/{int(lesson):02}_*.ipynb")
        assert set(re.findall(r'"(.*?)"', sections)) <= set(headings(notebook))
    assert set(re.findall(r"\*\*`(\w+)`\.\*\*", guide)) == set(ck.explore.__all__)
