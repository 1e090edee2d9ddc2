"""An explorer: a widget that draws a frame for any state of its sliders.

`player.js` holds the sliders and shows the frames. A frame is a dict of `state`, `sliders` (see
`Controls.describe`), `svg`, `alt` and `caption`, which is HTML.
"""

import html
import json
import re
import textwrap
import threading
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from coursekit.explore.canvas import Canvas, Panel
from coursekit.explore.controls import Controls, State, Stops, checked
from coursekit.plots.display import described, image_tag, png, running_cell, show_picture
from coursekit.plots.labels import with_minus_signs

SCRIPT, STYLE = Path(__file__).with_name("player.js"), Path(__file__).with_name("player.css")

# A saved widget whose kernel has gone is an error message. The still picture before it hides
# that, and is itself hidden, by player.css, only while the widget is live.
STILL = """<div class="ck-still"><style>
.jp-OutputArea-child:has(.ck-still) + .jp-OutputArea-child:not(:has(.ck-explorer)) {{display: none}}
</style>{image}<p style="max-width: 800px; margin: 4px 0">{caption}</p>
<p style="margin: 0"><i>This is a saved picture. Run its cell to get the sliders.</i></p></div>"""
OWN_THEME = (
    "<style>@media (prefers-color-scheme: dark) {svg {filter: invert(.93) hue-rotate(180deg)}}"
    '</style><rect width="100%" height="100%" fill="white"/>'
)

# For each notebook cell: its latest run, and the explorers made in that run.
_made_by_cell: dict[str, tuple[str, list[Explorer]]] = {}


def packed(frames: Sequence[Mapping[str, Any]]) -> bytes:
    """Frames as the player's `unpack` reads them. Neighbours are alike, so they pack well."""
    return zlib.compress(json.dumps(frames, ensure_ascii=False, separators=(",", ":")).encode())


class Explorer(anywidget.AnyWidget):
    """A picture that follows its sliders.

    `draw(*axes, **values)` draws on one emptied Axes a panel, and returns the caption, in which
    **this** is bold. `controls` holds the sliders by keyword, and `text` is the caption.

    >>> import coursekit as ck
    >>> explorer = ck.explore.two_sd(y=8, n=10)
    >>> explorer.controls["n"].value = 50
    >>> explorer.controls["y"].value
    40
    """

    _esm, _css = SCRIPT.read_text("utf-8"), STYLE.read_text("utf-8")
    state = traitlets.Dict().tag(sync=True, echo_update=False)
    # The page can show this at once, even while the kernel is busy.
    _frame = traitlets.Dict().tag(sync=True)

    def __init__(
        self, draw: Callable[..., str], controls: Controls, panels: Sequence[Panel] = (Panel(),)
    ) -> None:
        self.controls, self.canvas, self._draw = controls, Canvas(panels), draw
        # JupyterLab can be set to ask for frames from a second thread, while cells run.
        self._lock = threading.RLock()
        super().__init__(state=controls.start, _frame=self.frame(controls.start))
        for name, slider in controls.items():
            slider.check = partial(self._check, name)
            slider.observe(partial(self._set_in_python, name), "value")
        self.on_msg(self._answer)
        _replace_earlier_run(self)

    def frame(self, state: State, only: Mapping[str, Stops] | None = None) -> dict[str, Any]:
        """The frame for any state. It moves no slider, and needs no kernel."""
        with self._lock:
            svg, caption = self.canvas.paint(self._draw, self.controls.read(state))
            alt = described(self.canvas.figure)
        caption = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(with_minus_signs(caption)))
        sliders = self.controls.describe(state, only)
        return {"state": state, "sliders": sliders, "svg": svg, "alt": alt, "caption": caption}

    @property
    def text(self) -> str:
        return html.unescape(re.sub("</?b>", "", self._current()["caption"]))

    def _current(self) -> dict[str, Any]:
        if self._frame["state"] != self.state:
            self._frame = self.frame(self.state)
        return self._frame

    @traitlets.observe("state")
    def _tell_sliders(self, _: Any) -> None:
        for name, slider in self.controls.items():
            slider.value = self.controls.reading(name, self.state)

    def _check(self, name: str, value: Any) -> Any:
        return checked(name, value, self.controls.stops_of(name, self.state))

    def _set_in_python(self, name: str, change: Any) -> None:
        if change.new != self.controls.reading(name, self.state):
            with self.hold_sync():
                self.state = self.controls.moved(self.state, name, change.new)
                self._current()

    def _answer(self, _: Any, request: Any, buffers: Any) -> None:
        self.send({"id": request["id"]}, [packed([*map(self._frame_or_fault, request["states"])])])

    def _frame_or_fault(self, state: State) -> dict[str, Any]:
        try:
            return self.frame(state)
        except Exception as error:  # A notebook would show it nowhere.
            caption = html.escape(f"This could not be drawn. {type(error).__name__}: {error}")
            sliders = self.controls.describe(state)
            return {"state": state, "sliders": sliders, "svg": "", "alt": "", "caption": caption}

    def __repr__(self) -> str:
        return self.text

    def _ipython_display_(self) -> None:
        if self.comm is None:
            print("This explorer is closed. Run the cell that made it again.")
            return
        with self._lock:
            self._frame = frame = self.frame(self.state)
            picture = png(self.canvas.figure)
        themed = frame["svg"].replace(">", f">{OWN_THEME}", 1).encode()
        image = image_tag(themed, "svg+xml", frame["alt"], self.canvas.figure)
        page = STILL.format(image=image, caption=frame["caption"])
        show_picture(picture, page, self.text, self.canvas.figure)
        # Where the widget cannot be shown, a page has the caption already and a PDF has not.
        fallback = {"text/html": "<span></span>", "text/plain": textwrap.fill(self.text, 96)}
        display(ipywidgets.Widget._repr_mimebundle_(self) | fallback, raw=True)

    def close(self) -> None:
        """Free the figure too, since a notebook's `Out` keeps the explorer itself."""
        if self.comm is not None:
            self.layout.close()
            self.controls = Controls()
            del self.canvas
        super().close()


def _replace_earlier_run(explorer: Explorer) -> None:
    """Close the explorers of this cell's last run, which ipywidgets would keep for ever."""
    request = running_cell()
    if (cell := request.get("metadata", {}).get("cellId")) is None:
        return
    run = request["header"]["msg_id"]
    last_run, made = _made_by_cell.get(cell, (run, []))
    while made and last_run != run:
        made.pop().close()
    _made_by_cell[cell] = (run, [*made, explorer])
