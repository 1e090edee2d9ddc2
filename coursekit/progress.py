"""What is right, not yet and not tried, read from a student's saved notebooks."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

lazy import pandas as pd

lazy from coursekit.checks.overview import overview

STATES = ("right", "not yet", "not tried")
CHECK = re.compile(r"""^[^#\n]*\bcheck\(\s*(["'].+?["']|[\d.]+)?(?:,\s*(\w+)\s*\))?""", re.M)
VERDICT = re.compile(r"^(Right|Not yet)\. ", re.M)
# `name = ...`, or a function whose first return is `return ...`
BLANK = re.compile(r"^(\w+ =|def .*\n((?!.*\breturn\b).*\n)* +return) \.\.\. *(#.*)?$", re.M)


class Entry(NamedTuple):
    state: str
    notebook: str = ""
    note: str = ""

    def rank(self) -> int:
        return STATES.index(self.state)


def progress(folder: str | Path = ".") -> pd.DataFrame:
    """Each exercise's `state`: "right", "not yet" or "not tried". Save your notebooks first.

    folder: the course's folder, or one inside it. Of several copies of a notebook, the best counts.

    >>> set(progress().state) <= {"right", "not yet", "not tried"}
    True
    """
    return overview(*read_course(Path(folder)))


def progress_line(folder: Path) -> str:
    """A line for a student who comes back, or "" for one who has not begun."""
    entries, damaged = read_course(folder)
    has_begun = any(entry.state != "not tried" for entry in entries.values())
    return in_words(entries, damaged) if has_begun or damaged else ""


def in_words(entries: dict[str, Entry], damaged: Sequence[str]) -> str:
    counts = Counter(entry.state for entry in entries.values())
    words = f"Your exercises: {', '.join(f'{counts[state]} {state}' for state in STATES)}."
    to_do = [(name, one) for name, one in entries.items() if one.state != "right" and one.notebook]
    if to_do:
        name, entry = min(to_do, key=lambda pair: pair[1].rank())
        words += f" Next: {name}, in {entry.notebook}. {entry.note}".rstrip()
    return words + (f" Could not read {', '.join(damaged)}." if damaged else "")


def read_course(folder: Path) -> tuple[dict[str, Entry], list[str]]:
    """The best entry for each exercise, in order, and the notebooks that could not be read."""
    folder = folder.expanduser().resolve(strict=True)
    root = next((up for up in [folder, *folder.parents][:3] if (up / "exercises").is_dir()), folder)
    paths = {*root.glob("*.ipynb"), *root.glob("exercises/**/*.ipynb"), *folder.glob("*.ipynb")}
    best: dict[str, Entry] = {}
    damaged = []
    for path in sorted(paths, key=lambda path: (len(path.name), path)):  # originals, then copies
        where = path.relative_to(root).as_posix()
        if re.search(r"(^|/)\.|^notebooks/\d\d_", where):  # checkpoints, and the lessons
            continue
        try:
            for name, state, note in _read_notebook(json.loads(path.read_bytes())["cells"]):
                entry = Entry(state, where, note)
                best[name] = min(best.get(name, entry), entry, key=Entry.rank)
        except OSError, ValueError, LookupError, TypeError, AttributeError:
            damaged.append(where)
    return {name: best[name] for name in sorted(best, key=in_order)}, damaged


def in_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(6), name)


def stamp(history: Sequence[str]) -> dict[str, str]:
    """For a check's output: a digest of the code that last set its answer, to show later edits."""
    _, variable = _last_check(history[-1])
    sources = [source for source in history if _sets(variable, source)]
    return {"answer": _digest(sources[-1])} if sources else {}


def _read_notebook(cells: list[dict[str, Any]]) -> Iterator[tuple[str, str, str]]:
    if any("explanation" in cell.get("metadata", {}).get("tags", []) for cell in cells):
        return  # the worked solutions, wherever they are, are not the student's work
    code = [cell | {"source": "".join(cell["source"])} for cell in cells if "outputs" in cell]
    digests = {_digest(cell["source"]) for cell in code}
    for index, cell in enumerate(code):
        name, variable = _last_check(cell["source"])
        if name:
            answers = [above for above in code[: index + 1] if _sets(variable, above["source"])]
            is_written = any(_sets(variable, BLANK.sub("", one["source"])) for one in answers)
            yield name, *_state(cell, answers, is_written, digests)


def _state(check: Any, answers: list[Any], is_written: bool, digests: set[str]) -> tuple[str, str]:
    verdict, digest = "", None
    for output in check["outputs"]:
        text = "".join(output.get("data", {}).get("text/plain") or output.get("text", ""))
        if said := VERDICT.findall(text):
            verdict = said[-1]
            digest = output.get("metadata", {}).get("coursekit", {}).get("answer")
    if not is_written and digest not in digests and (answers or not verdict):
        return "not tried", ""
    if not verdict:
        return "not yet", "Run its answer and its check."
    last_run = max((cell.get("execution_count") or 0 for cell in answers), default=0)
    # With no stamp, only an answer that was run after its check shows an edit.
    was_run_since = last_run > (check.get("execution_count") or last_run)
    if (digest not in digests) if digest else was_run_since:
        return "not yet", "The answer has changed since its check: run both again."
    return verdict.lower(), ""


def _last_check(source: str) -> tuple[str, str]:
    """The exercise that a cell checks last, and its answer's name. Practice has no exercise."""
    name, variable = [("", ""), *CHECK.findall(source)][-1]
    return name.strip("\"'"), variable


def _sets(variable: str, source: str) -> bool:
    pattern = rf"^\s*(def {variable}\b|\(?[\w, ]*\b{variable}\b[\w, )]*=(?!=))"
    return bool(variable and re.search(pattern, source, re.M))


def _digest(source: str) -> str:
    return f"{zlib.crc32(source.strip().encode(errors='replace')):08x}"
