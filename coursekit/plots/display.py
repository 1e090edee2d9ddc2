"""A figure as a notebook stores it: a sharp, small picture with alt text."""

import base64
import html
import io
from typing import Any

from matplotlib.figure import Figure
from PIL import Image
lazy from IPython.core.getipython import get_ipython
lazy from IPython.display import display

# CSS pixels per inch. A picture has twice as many.
PIXELS = 100


class CourseFigure(Figure):
    """A figure whose alt text is the "alt" of its cell's metadata, or else its labels."""

    def _ipython_display_(self) -> None:
        picture, labels = png(self), described(self)
        alt = running_cell().get("metadata", {}).get("alt") or labels
        show_picture(picture, image_tag(picture, "png", str(alt), self), labels, self)


def running_cell() -> dict[str, Any]:
    """The notebook's request to run the present cell. It is empty outside a notebook."""
    return getattr(get_ipython(), "parent_header", None) or {}


def described(figure: Figure) -> str:
    """Each panel's title, axes and labels, in words."""
    panels = []
    for ax in figure.axes:
        names = " against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()]))
        parts = [ax.get_title(), names, *(text.get_text() for text in ax.texts)]
        panels.append("; ".join(filter(None, parts)))
    return ". ".join(filter(None, panels))


def png(figure: Figure) -> bytes:
    full, small = io.BytesIO(), io.BytesIO()
    figure.savefig(full, format="png", dpi=2 * PIXELS, facecolor="white", transparent=False)
    Image.open(full).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png")
    return small.getvalue()


def image_tag(picture: bytes, kind: str, alt: str, figure: Figure) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
    return f'<img alt="{html.escape(alt)}" width="{_width(figure)}" src="{source}">'


def show_picture(picture: bytes, page: str, description: str, figure: Figure) -> None:
    """Display `page`, since only HTML carries alt text, with a PNG for readers of no HTML."""
    text = f"Figure: {description}" if description else "Figure"
    bundle = {"text/html": page, "image/png": picture, "text/plain": text}
    # No height is given, so that a narrow page shrinks the picture without distorting it.
    display(bundle, metadata={"image/png": {"width": _width(figure)}}, raw=True)


def _width(figure: Figure) -> int:
    return round(figure.get_figwidth() * PIXELS)
