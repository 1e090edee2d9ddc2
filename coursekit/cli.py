"""The `coursekit` command: arguments in, one call out."""

import argparse
import io
import os
import sys
from pathlib import Path
from typing import Any

from coursekit.publish.course import DEFAULT_FOLDER
lazy from coursekit.grading import mark
lazy from coursekit.publish.blanks import require_nbgrader
lazy from coursekit.publish.copies import init
lazy from coursekit.publish.site import write_site
lazy from coursekit.publish.start import split_options, start


def full_path(text: str) -> Path:
    return Path(os.path.expanduser(text)).resolve()


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="coursekit", description="Summarizing a Bayesian posterior.")
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, about: str, default: str = "") -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=about, description=about)
        optional: dict[str, Any] = {"nargs": "?", "help": f"default: {default}"} if default else {}
        made.add_argument("folder", metavar="FOLDER", type=full_path, **optional)
        return made

    init = command("init", "Write the course to FOLDER. No file is ever replaced.")
    about = "Write any missing files, then open the course in JupyterLab."
    start = command("start", about, f"the course you are in, or else ./{DEFAULT_FOLDER}")
    start.epilog = "Further options, such as --port=8899, go to JupyterLab."
    for writer in (init, start):
        flags = writer.add_mutually_exclusive_group()
        flags.add_argument("--no-solutions", action="store_true", help="a hand-out for students")
        flags.add_argument("--instructor", action="store_true", help="add an nbgrader course")
    command("mark", "Take in, mark and export what was handed in.", "the current folder")
    site = command("site", "Write the web edition to FOLDER.")
    site.add_argument("--solutions", action="store_true", help="add the worked solutions")
    return top


def run(words: list[str]) -> None:
    # Each command imports only what it needs, and some need an extra.
    if words[:1] == ["start"]:
        ours, options = split_options(words)
        args = parser().parse_args(ours)
        return start(args.folder, options, not args.no_solutions, args.instructor)
    args = parser().parse_args(words)
    if args.command == "init":
        init(args.folder, not args.no_solutions, args.instructor)
    elif args.command == "mark":
        require_nbgrader("Marking")
        mark(args.folder or Path.cwd())
    else:
        write_site(args.folder, args.solutions)


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may not fit its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        run(sys.argv[1:] if argv is None else argv)
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'the folder'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        sys.exit("Stopped early: run the same command again to finish.")
