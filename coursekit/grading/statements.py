"""What each statement of a cell sets and uses, and which statements an answer rests on."""

import ast
import dis
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

PLACEHOLDER = re.compile(r"\w+ = \.\.\.|def .*:\n +return \.\.\.")
TIMER = re.compile(r"^%%(time|capture)\b.*|^%time +", re.MULTILINE)  # these would hide the code
IMPORT = ast.Import | ast.ImportFrom
SETS_FOR_CERTAIN = ast.Assign | ast.FunctionDef | ast.ClassDef | IMPORT


@dataclass(frozen=True)
class Statement:
    node: ast.stmt
    text: str
    binds: frozenset[str]
    sets: frozenset[str]  # those names, and any that it changes in place; "*" for a star import
    uses: frozenset[str]

    @property
    def is_placeholder(self) -> bool:
        return bool(PLACEHOLDER.fullmatch(self.text))

    @property
    def imports(self) -> frozenset[str]:
        return self.binds if isinstance(self.node, IMPORT) else frozenset()


@lru_cache(maxsize=1024)
def parse(source: str) -> tuple[Statement, ...] | None:
    """A cell's top-level statements, or None if it is not Python."""
    try:
        tree = ast.parse(TransformerManager().transform_cell(TIMER.sub("", source)))
        return tuple(map(_statement, tree.body))
    except SyntaxError, ValueError, RecursionError:
        return None


def _statement(node: ast.stmt) -> Statement:
    code = compile(ast.Module([node], []), "", "exec")
    binds = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
    sets = set(binds)
    for part in [] if isinstance(node, ast.FunctionDef | ast.ClassDef) else ast.walk(node):
        match part:
            case (
                ast.Attribute(value=changed, ctx=ast.Store())
                | ast.Subscript(value=changed, ctx=ast.Store())
                | ast.Expr(value=ast.Call(func=ast.Attribute(value=changed)))
            ):
                sets.update(re.findall(r"^\w+", ast.unparse(changed)))
            case ast.alias(name="*"):
                sets.add("*")
    uses = {*_globals_read(code), *([] if isinstance(node, SETS_FOR_CERTAIN) else sets)}
    return Statement(node, ast.unparse(node), frozenset(binds), frozenset(sets), frozenset(uses))


def _globals_read(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from _globals_read(step.argval)


def checks_in(source: str) -> dict[str, str]:
    """The exercises that a cell checks, each with the code of the answer that it passes."""
    found = {}
    for statement in parse(source) or ():
        for part in ast.walk(statement.node):
            match part:
                case ast.Call(ast.Attribute(_, "check" | "record" as verb), [name, answer]):
                    if isinstance(name, ast.Constant):
                        found[f"{verb} {name.value!s}"] = ast.unparse(answer)
    return found


@dataclass(frozen=True, eq=False)
class Line:
    """A statement in its place in a notebook."""

    statement: Statement
    cell: int
    section: int  # the graded cell that it leads up to
    by_student: bool


def needed(roots: Collection[Line], lines: list[Line], reserved: Collection[str]) -> list[Line]:
    """The roots and the lines that they rest on, in an order in which they can run.

    A student who sets a `reserved` name, such as `np` or `sum`, sets it for that cell alone.
    """
    position = {line: number for number, line in enumerate(lines)}
    due: dict[Line, float] = {}

    def source_of(name: str, user: Line) -> Line | None:
        setters = [
            line
            for line in lines
            if name in line.statement.sets
            and (name not in reserved or not line.by_student or line.cell == user.cell)
        ]
        earlier = [line for line in reversed(setters) if position[line] < position[user]]
        # A cell that was moved down is still found, but not for `x = x + 1` or a loop's variable.
        later = [line for line in setters if line.cell > user.cell]
        found = earlier + ([] if name in user.statement.sets or name in reserved else later)
        return min(found, key=lambda line: line.section != user.section, default=None)

    def include(line: Line, by: float, users: tuple[Line, ...]) -> None:
        by = min(by, position[line])
        if line not in users and by < due.get(line, len(lines)):
            due[line] = by
            for name in line.statement.uses:
                if source := source_of(name, line) or source_of("*", line):
                    include(source, by - (position[source] > position[line]) / 2, (*users, line))

    for root in roots:
        include(root, len(lines), ())
    return sorted(due, key=lambda line: (due[line], position[line]))
