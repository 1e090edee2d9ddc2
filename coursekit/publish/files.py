"""A set of files in memory: keeping its links alive, and writing it without harming a user's."""

import json
import os
import posixpath
import re
import shutil
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

Files = dict[str, bytes]
"""The contents of files, by their paths within a course, such as "docs/reference.md"."""

# Code and mathematics come first, so that `f[0](x)` is never taken for a link.
CODE_OR_LINK = re.compile(
    r"(`+|\$+).*?\1|!?\[(?P<label>[^\[\]]*)\]\((?P<path>[\w./-]+)(#[^)\s]*)?\)", re.DOTALL
)
HIDDEN = re.compile(r"(^|/)(\.|__pycache__)")


def read(folder: Path, *patterns: str) -> Files:
    """The files that match the patterns, but for hidden ones such as Jupyter's checkpoints."""
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    names = (path.relative_to(folder).as_posix() for path in paths if path.is_file())
    return {name: (folder / name).read_bytes() for name in names if not HIDDEN.search(name)}


def write(path: Path, content: bytes, replace: bool = False) -> None:
    """Write a file whole or not at all. Without `replace`, one that is there stays."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".coursekit-", dir=path.parent) as scratch:
        draft = Path(scratch, "partial")
        draft.write_bytes(content)
        if replace and path.exists():
            shutil.copymode(path, draft)  # a private file stays private
        if replace or not os.path.lexists(path):
            draft.replace(path)


def write_missing(folder: Path, files: Files) -> list[str]:
    """Write each file whose name is free, and return those names."""
    missing = [name for name in files if not os.path.lexists(folder / name)]
    for name in missing:
        write(folder / name, files[name])
    return missing


def parse(name: str, content: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(content))
    except ValueError as error:
        raise ValueError(f"{name} is damaged ({error}). Mend it, or move it away.") from error


def notebook_bytes(notebook: Mapping[str, Any]) -> bytes:
    """A notebook laid out as Jupyter saves it."""
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def tagged(cell: Mapping[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def with_pictures_inline(cell: Mapping[str, Any]) -> str:
    """A Markdown cell's text, with the pictures that were pasted into it as data."""
    text = cell["source"]
    for name, forms in cell.get("attachments", {}).items():
        for kind, data in forms.items():
            link = rf"attachment:{re.escape(name)}(?![\w.-])"
            text = f"data:{kind};base64,{''.join(data)}".join(re.split(link, text))
    return text


def without_dead_links(files: Files) -> Files:
    """The same files, where a link to anything outside them has become plain text."""
    targets = {*files, *map(posixpath.dirname, files)}
    mended = dict(files)
    for name, content in files.items():
        if name.endswith(".md"):
            text = unlink(content.decode(errors="surrogateescape"), name, targets)
            mended[name] = text.encode(errors="surrogateescape")
        elif name.endswith(".ipynb"):
            notebook = parse(name, content)
            if "solutions" not in targets:
                cells = notebook["cells"]
                notebook["cells"] = [cell for cell in cells if not tagged(cell, "solutions-link")]
            for cell in notebook["cells"]:
                if cell["cell_type"] == "markdown":
                    text = unlink("".join(cell["source"]), name, targets)
                    cell["source"] = text.splitlines(keepends=True)
            mended[name] = notebook_bytes(notebook)
    return mended


def unlink(markdown: str, name: str, targets: Collection[str]) -> str:
    def mend(match: re.Match[str]) -> str:
        if match["path"] is None:
            return match[0]
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), match["path"]))
        return match[0] if target in targets else match["label"]

    return CODE_OR_LINK.sub(mend, markdown)
