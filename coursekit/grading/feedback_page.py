"""The page that a student gets back: their marks, with no need of a script or a network."""

import re
from html import escape
from typing import Any

from jinja2 import pass_context
from math_core import LatexError, LatexToMathML
from nbconvert.exporters import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from nbgrader import api
from nbgrader.preprocessors import GetGrades

from .class_page import headings
from .grades import is_waiting, uncounted

NO_SCRIPTS = """<meta http-equiv="Content-Security-Policy" content="script-src 'none'">"""
CONTENTS_LINK = re.compile(r'<li><a href="#(comment-)?([^"]+)">([^<]+)</a>')


class ShowMarks(GetGrades):
    """Puts in the feedback the same total as the grades file has."""

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self.left_out: list[api.BaseCell] | None = None
        self.shortfall = {"score": 0.0, "max_score": 0.0}
        nb, resources = super().preprocess(nb, resources)
        for key, points in self.shortfall.items():
            resources["nbgrader"][key] -= points
        return nb, resources

    def _get_comment(self, cell: NotebookNode, resources: Any) -> None:
        super()._get_comment(cell, resources)
        roles = cell.metadata.nbgrader
        if roles.comment == "No response." and not roles.grade:  # the answer may be in another cell
            roles.comment = None

    def _get_score(self, cell: NotebookNode, resources: Any) -> None:
        roles, where = cell.metadata.nbgrader, (self.notebook_id, self.assignment_id)
        grade = self.gradebook.find_grade(roles.grade_id, *where, self.student_id)
        if self.left_out is None:
            self.left_out = uncounted(self.gradebook.find_assignment(self.assignment_id))
        roles.score, roles.points = grade.score, grade.max_score
        if grade.cell in self.left_out:
            self.shortfall["score"] += roles.score
            self.shortfall["max_score"] += roles.points
            roles.score = roles.points = 0
            roles.comment = roles.get("comment") or "This task is not marked, and does not count."
        elif is_waiting(grade):
            roles.comment = roles.get("comment") or "Not marked yet."


class FeedbackPage(HTMLExporter):
    """nbgrader's page, with the exercises' titles in its contents. It runs no student's script."""

    def from_notebook_node(self, nb: NotebookNode, resources: Any = None, **options: Any) -> Any:
        page, resources = super().from_notebook_node(nb, resources, **options)
        titles = headings([nb])

        def titled(link: re.Match[str]) -> str:
            is_comment, cell, kind = link.groups()
            title = escape(titles.get(cell, kind).strip()) + (": a comment" if is_comment else "")
            return link[0].replace(f">{kind}<", f">{title}<") if cell in titles else link[0]

        page = CONTENTS_LINK.sub(titled, page)
        return page.replace("<head>", f"<head>{NO_SCRIPTS}", 1), resources

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        attachments = context.get("cell", {}).get("attachments")
        renderer = WithMathML(escape=False, attachments=attachments, exclude_anchor_links=True)
        return MarkdownWithMath(renderer).render(source)


class WithMathML(IPythonRenderer):
    """JupyterLab shows a page with its scripts off, so MathJax would leave formulas as typed."""

    def inline_math(self, body: str, is_block: bool = False) -> str:
        try:
            return LatexToMathML().convert_with_local_state(body, displaystyle=is_block)
        except LatexError:
            return f"<code>{escape(body)}</code>"

    def block_math(self, body: str) -> str:
        return self.inline_math(body, is_block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")
