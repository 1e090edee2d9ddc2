import itertools
import os
from unittest.mock import patch

import matplotlib.pyplot as plt
import pytest

from coursekit import checks

plt.switch_backend("agg")


@pytest.fixture(autouse=True)
def clean_slate(monkeypatch):
    """Timing decides which files share a worker, so no test may see what another one left."""
    plt.close("all")
    monkeypatch.setattr(checks, "_added", {})
    with patch.dict(os.environ):
        yield


@pytest.fixture
def tidy_labels():
    """A check that a drawn Axes' labels lie inside it and clear of its lines and each other."""
    from coursekit.plots.labels import Label

    def check(ax):
        boxes = {t.get_text(): t.get_window_extent() for t in ax.texts if isinstance(t, Label)}
        room = ax.bbox.padded(1)
        for text, box in boxes.items():
            assert room.contains(*box.min) and room.contains(*box.max), text
        for line in ax.lines:
            path = line.get_transform().transform_path(line.get_path())
            for text, box in boxes.items():
                if line.get_linestyle() == "None":
                    assert not box.count_contains(path.vertices[:50]), f"a dot is on {text!r}"
                else:
                    assert not path.intersects_bbox(box, filled=False), f"a line crosses {text!r}"
        for first, second in itertools.combinations(boxes, 2):
            assert not boxes[first].fully_overlaps(boxes[second]), (first, second)

    return check
