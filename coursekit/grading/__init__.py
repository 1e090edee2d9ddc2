"""The nbgrader course. Instructors' stored configs name what is listed here, so it must stay."""

from .assignments import LeaveBlanks, configure, course_files
from .feedback_page import FeedbackPage, ShowMarks
from .grades import Export
from .marking import mark
from .steps import Marker, SaveMarks, expect_notebooks

__all__ = [
    "Export",
    "FeedbackPage",
    "LeaveBlanks",
    "Marker",
    "SaveMarks",
    "ShowMarks",
    "configure",
    "course_files",
    "expect_notebooks",
    "mark",
]
