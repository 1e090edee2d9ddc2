"""Writing a copy of the course to a folder. No file of the user's is ever replaced."""

import os
from collections import Counter
from pathlib import Path

from coursekit.publish import blanks, course
from coursekit.publish.files import Files, read, without_dead_links, write, write_missing
from coursekit.publish.handout import handout
lazy from coursekit import grading


def init(folder: Path, solutions: bool = True, instructor: bool = False) -> None:
    """Write whichever of the course's files the folder lacks, and say what was done."""
    if instructor:
        blanks.require_nbgrader("--instructor")
    if not solutions:
        if blanks.solutions_in(folder) and not course.is_handout(folder):
            raise ValueError(f"{folder} already holds solutions, so choose a new folder.")
        print(f"The hand-out is made from {course.origin()}")
        files = handout(course.origin())
    else:
        files = {} if folder == course.SOURCE else whole(folder)
        for name, content in course.published().items():
            if name.startswith("notebooks/") and name in files and not (folder / name).exists():
                write(folder / course.ORIGINALS / name, content, replace=True)
    written = write_missing(folder, files)
    if instructor:
        assignments = grading.course_files(folder)
        written += write_missing(folder, assignments)
        files |= assignments
    report(folder, files, written)


def top_up(folder: Path) -> None:
    """Add to a student's copy whatever it lacks of the course as published, but no solutions."""
    files = {key: text for key, text in course.published().items() if course.is_for_students(key)}
    files = without_dead_links(files)
    report(folder, files, write_missing(folder, files))


def whole(folder: Path) -> Files:
    """Every file of a copy. Notebooks come last, so an unfinished copy is never a hand-out."""
    # Going by the solutions leaves out any spare copy of an exercise that was saved in a checkout.
    sets = blanks.solutions_in(course.SOURCE)
    patterns = ["docs/*.md", "docs/*.png", f"solutions/{course.NUMBERED}"]
    patterns += [f"exercises/{name}" for name in sets]
    patterns += [f"notebooks/{name}" for name in (course.NUMBERED, "*.csv", "*.xlsx")]
    files = without_dead_links(read(course.SOURCE, *patterns))
    # A set that the folder has under its earlier name stays there, and links lead to it.
    for name, solution in sets.items():
        new, old = f"solutions/{solution.name}", f"solutions/{name}"
        if os.path.lexists(folder / old) and new in files:
            files[old] = files.pop(new)
            files = {key: blanks.relinked(content, new, old) for key, content in files.items()}
    return files


def report(folder: Path, files: Files, written: list[str]) -> None:
    kept = [name for name in files if name not in written]
    print(f"The course is in {folder}", f"Wrote {tally(written)}.", sep="\n")
    if kept:
        print(f"Kept {tally(kept)}.")
    for name in kept:
        if (folder / name).is_file() and (folder / name).read_bytes() != files[name]:
            print(f"  {name} differs from the original; yours is untouched.")


def tally(names: list[str]) -> str:
    """Name a few files, or count many by folder."""
    if len(names) <= 3:
        return ", ".join(names) or "nothing"
    counts = Counter(name.split("/")[0] for name in names)
    return f"{len(names)} files: " + ", ".join(f"{n} in {top}/" for top, n in counts.items())
