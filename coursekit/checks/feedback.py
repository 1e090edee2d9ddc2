"""What a check or a hint says, and how a notebook shows it."""

import html
import re
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display

from coursekit.progress import stamp

LONGEST_QUOTE = 300
INTERNALS = re.compile(r" at 0x[0-9a-fA-F]+>|<bound method ")

_unshown: list[object] = []


class Verdict(Enum):
    """Each verdict has its own word and mark, so that colour is never the only sign."""

    RIGHT = ("Right.", "✓", "#009e73")
    WRONG = ("Not yet.", "✗", "#d55e00")
    BLANK = ("Not attempted.", "○", "#888888")
    HINT = ("Hint.", "→", "#3d8fd1")
    UNKNOWN = ("Not found.", "?", "#888888")


@dataclass(frozen=True, repr=False)
class Feedback:
    """A verdict and its reason. It is true only for a right answer."""

    verdict: Verdict
    message: str = ""  # our words, with code between backticks
    quote: str = ""  # the student's value or error, shown as it is
    next_step: str = ""
    mistake: str = ""  # its name, if it has one: our words, and the same for any numbers

    def followed_by(self, next_step: str) -> Feedback:
        return replace(self, next_step=next_step)

    def __bool__(self) -> bool:
        return self.verdict is Verdict.RIGHT

    def __repr__(self) -> str:
        mark_as_shown(self)
        lines = [f"{self.verdict.value[0]} {self.message}", self.quote, self.next_step]
        return "\n".join(filter(None, lines))

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, object]]:
        shell = get_ipython()
        history = shell.history_manager.input_hist_raw if shell and shell.history_manager else [""]
        return {}, {"coursekit": stamp(history)}

    def _repr_html_(self) -> str:
        word, mark, colour = self.verdict.value
        body = f"<div><strong>{mark} {word}</strong> {_marked_up(self.message)}</div>"
        if self.quote:
            # MathJax leaves <pre> alone, so a student's dollar signs stay text.
            style = "margin:0.5em 0;white-space:pre-wrap"
            body += f'<pre style="{style}">{html.escape(self.quote)}</pre>'
        if self.next_step:
            body += f'<div style="margin-top:0.4em">{_marked_up(self.next_step)}</div>'
        # Text and background take the theme's own colours.
        style = f"border-left:5px solid {colour};padding:0.4em 0.8em;max-width:48em;line-height:1.5"
        return f'<div style="{style}">{body}</div>'


def show_by_end_of_cell[Shown](item: Shown) -> Shown:
    """In a notebook, display this when the cell ends, unless the cell has shown it by then."""
    if shell := get_ipython():
        _unshown.append(item)
        shell.events.register("post_execute", _show_waiting)
    return item


def mark_as_shown(item: object) -> None:
    if any(item is waiting for waiting in _unshown):
        _show_waiting(before=item)  # so that hints stay in order


def _show_waiting(before: object = None) -> None:
    while _unshown and (item := _unshown.pop(0)) is not before:
        display(item)


def describe(value: object) -> str:
    """A short text for any object of the student's, even one that cannot print itself."""
    try:
        with np.printoptions(legacy="1.25"):  # 0.75, not np.float64(0.75)
            text = repr(value)
        if isinstance(value, BaseException):
            text = f"{type(value).__name__}: {value}"
    except Exception:
        text = type(value).__name__
    # A lone surrogate could not be sent to the browser or saved.
    text = text[: LONGEST_QUOTE + 1].encode(errors="backslashreplace").decode()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def echo(lead: str, value: object) -> str:
    """The student's value after a few words, or "" if Python shows only its internals."""
    text = describe(value)
    return "" if INTERNALS.search(text) else f"{lead} {text}"


def _marked_up(message: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(message, quote=False))
