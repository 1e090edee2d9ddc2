"""The checker itself, on small exercises whose answers are known by hand."""

import random
import re
import warnings
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from textwrap import dedent

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from scipy import optimize, stats

import coursekit as ck
from coursekit import checks
from coursekit.checks import INTERVAL, Choice, Function, Number

WORDS = {"point": "The point.", "hints": ("A nudge.", "A shove.")}
HOSTILE_TEXT = "<b>$x$</b> `y` & *z* \ud800"


@pytest.fixture(autouse=True)
def small_exercises():
    mistakes = [(lambda: 0.75, "The mean."), (lambda: 0.8, "The mode.")]
    checks.add("median", Number(right=lambda: 0.7642145, mistakes=mistakes, **WORDS))
    checks.add("close", Number(right=lambda: 0.7542, mistakes=mistakes, **WORDS))
    checks.add("count", Number(right=lambda: 1537, within=0, mistakes=[], **WORDS))
    checks.add("noisy", Number(right=lambda: 0.5, error=lambda: 0.004, mistakes=[], **WORDS))
    for name, ends in {"ends": (0.4822441, 0.9397823), "far": (24823.57, 24828.85)}.items():
        checks.add(name, Number(right=lambda ends=ends: ends, parts=INTERVAL, mistakes=[], **WORDS))
    checks.add("pick", Choice(right="b", mistakes={"a": "Not a.", "c": "Not c."}, **WORDS))
    unsigned = [(lambda x: np.sum(x), "Signs.")]
    cases = ["[1, 2]", "[]", "[-1, 3]"]
    checks.add("size", Function(right=size, cases=cases, mistakes=unsigned, **WORDS))


def size(values):
    return sum(map(abs, values))


class Broken:
    def __repr__(self):
        raise RuntimeError

    __float__ = __array__ = __iter__ = __str__ = __repr__


def looped():
    values = []
    values.append(values)
    return values


@pytest.mark.parametrize(
    "answer",
    [0.7642145, 0.764, 0.76, np.float32(0.76), Decimal("0.764"), Fraction(191, 250), [0.764]]
    + [np.array(0.764), np.array([[0.764]]), pd.Series([0.764], index=["m"], dtype="Float64")],
)
def test_a_right_number_is_accepted_in_any_form(answer):
    assert repr(ck.check("median", answer)) == "Right. The point."


@pytest.mark.parametrize(
    "answer",
    [(0.482, 0.94), [0.48, 0.94], np.array([0.4822, 0.9398]), {"low": 0.482, "high": 0.94}]
    + [pd.Series([0.482, 0.94], index=[9, 2]), pd.DataFrame([[0.482, 0.94]])]
    + [(np.array([0.482]), np.array([0.94]))],
)
def test_a_right_pair_is_accepted_in_any_container(answer):
    assert ck.check("ends", answer)


@pytest.mark.parametrize("answer", ["b", "B", " (b) ", "B.", ["b"], np.array(["b"]), {"b"}])
def test_a_right_letter_is_accepted_in_any_form(answer):
    assert ck.check("pick", answer)


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("median", 0.75, "The mean."),
        ("median", 0.8, "The mode."),
        ("median", -0.764, "wrong sign"),
        ("median", 0.7, "a simulation will not do"),
        ("median", 0.772, "Check the method as well as the arithmetic"),
        ("median", 76.4, "percentage"),
        ("median", 0.3, "nor a mistake that this check knows"),
        ("median", 1, "nor a mistake that this check knows"),
        ("median", np.nan, "nan"),
        ("median", "0.764", "text"),
        ("median", None, "return"),
        ("median", True, "true or false"),
        ("median", (0.7642, 1e-14), "give it alone"),
        ("median", stats.beta(9, 3).median, "brackets: `.median()`"),
        ("ends", (0.482, ck.beta_binomial(8, 10).mode), "brackets: `.mode()`"),
        ("median", np.ones(3).std, "brackets: `.std()`"),
        ("median", lambda: 0.764, "Call it with brackets."),
        ("median", stats.beta(9, 3), "whole distribution"),
        ("median", ck.beta_binomial(8, 10), "whole distribution"),
        ("median", optimize.minimize_scalar(abs), "`.x`"),
        ("close", 0.75, "more digits"),
        ("count", 1536, "not the answer"),
        ("count", 1537.2, "not the answer"),
        ("noisy", 0.5215, "as many draws"),
        ("ends", (0.94, 0.482), "reverse order"),
        ("ends", (0.5, 0.9), "three significant"),
        ("ends", (0.482, 0.7), "Look again at the upper end."),
        ("ends", 0.482, "2 numbers: the lower end, then the upper end. Yours has 1."),
        ("ends", (0.482, ...), "placeholder"),
        ("far", (24820, 24830), "not the answer"),
        ("pick", "A", "Not a."),
        ("pick", "c", "Not c."),
        ("pick", ["a", "b"], "one letter"),
        ("pick", 2, "one letter"),
        ("size", 3, "function itself"),
        ("size", lambda values: 3, "Trial 2 of 3"),
        ("size", lambda values: None, "return"),
        ("size", lambda values: (1, 2, 3), "Yours has 3"),
    ],
)
def test_a_wrong_answer_is_told_why(name, answer, words):
    feedback = ck.check(name, answer)
    assert bool(feedback) is False
    assert repr(feedback).startswith("Not yet.")
    assert words in feedback.message


def test_tolerances_follow_the_kind_of_answer():
    assert ck.check("count", 1537.0)
    assert ck.check("noisy", 0.5195)
    assert ck.check("far", (24823.6, 24828.9))
    assert ck.check("close", 0.754)


@pytest.mark.parametrize("name", ["median", "pick", "size"])
def test_pythons_internals_are_not_echoed(name):
    for value in [stats.beta(20, 9), [stats.beta(20, 9)], ck.beta_binomial(8, 10).mode, iter([])]:
        for answer in [value, lambda _, value=value: value]:
            assert "<" not in ck.check(name, answer).quote
    assert ck.check("median", (1, 2)).quote == "You gave (1, 2)"


def test_a_mistake_that_an_earlier_trial_rules_out_is_not_blamed():
    mistakes = [(lambda values: 0, "Always 0.")]
    checks.add("sum", Function(right=size, cases=["[1]", "[2]"], mistakes=mistakes, **WORDS))
    assert "Always 0." in ck.check("sum", lambda values: 0).message
    assert "Always 0." not in ck.check("sum", lambda values: values[0] % 2).message


def unwritten(values):
    raise NotImplementedError


@pytest.mark.parametrize(
    "call",
    [
        ("median",),
        ("pick", ...),
        ("ends", (..., ...)),
        ("size", lambda x: ...),
        ("size", unwritten),
    ],
)
def test_a_placeholder_is_not_attempted(call):
    feedback = ck.check(*call)
    assert not feedback
    assert repr(feedback).startswith("Not attempted.")


def test_a_function_is_told_the_input_on_which_it_failed():
    feedback = ck.check("size", sum)
    assert "Signs." in feedback.message
    assert feedback.quote == "your_function([-1, 3])\nreturned 2"


def test_an_error_in_a_function_is_shown_as_the_students_own():
    def mine(values):
        return size(values) + 0 * values[0]

    feedback = ck.check("size", mine)
    assert "Your function raised" in feedback.message
    call, line, error = feedback.quote.splitlines()
    assert call == "mine([])"
    assert line.endswith("return size(values) + 0 * values[0]")
    assert error == "IndexError: list index out of range"


def test_a_function_may_change_its_input_and_warn():
    def careless(values):
        total = size(values) + 0 * np.exp(np.log(0.0))
        values.append(99)
        return total

    with warnings.catch_warnings(action="error"):
        assert ck.check("size", careless)
        assert ck.check("size", careless)


@pytest.mark.parametrize("name", ["median", "ends", "pick", "size", "noisy"])
def test_anything_at_all_gets_feedback(name):
    odd = [Broken(), looped(), 10**5000, 1e308, 1j, b"b", {1, 2}, range(10**12), iter([]), object]
    odd += [
        [],
        {},
        [[1], [2, 3]],
        pd.NA,
        pd.DataFrame(),
        np.zeros(10**6),
        np.inf,
        (np.inf, -np.inf),
    ]
    odd += [np.array(["x"]), np.datetime64("2020"), np.ma.masked, ck.Draws([1, 2, 3]), HOSTILE_TEXT]
    raising = [SystemExit(), ValueError(Broken()), RecursionError(), StopIteration()]

    def raiser(error):
        def function(values):
            raise error

        return function

    for answer in [*odd, *(lambda _, value=value: value for value in odd), *map(raiser, raising)]:
        with warnings.catch_warnings(action="error"):
            feedback = ck.check(name, answer)
        assert repr(feedback).startswith("Not yet.")
        assert len(feedback._repr_html_().encode()) < 3000


@pytest.mark.parametrize("name", ["4.9", "99.1", "", "../4.2", 4, None, [1], Broken()], ids=type)
def test_an_unknown_name_gets_feedback(name):
    for feedback in [ck.check(name, 1), ck.hint(name)]:
        assert not feedback
        assert "No exercise has this name" in feedback.message


def test_a_name_may_be_typed_without_its_quotes():
    assert ck.check(1.1, (20, 9))


def test_the_students_text_stays_text():
    def failing(values):
        raise ValueError(HOSTILE_TEXT)

    class Page(HTMLParser):
        tag, places = "", {}

        def handle_starttag(self, tag, attributes):
            self.tag = tag

        def handle_data(self, data):
            if "$" in data:
                self.places = {self.tag: data}

    for call in [
        ("median", HOSTILE_TEXT),
        ("pick", HOSTILE_TEXT),
        ("size", failing),
        [HOSTILE_TEXT],
    ]:
        page = Page()
        page.feed(ck.check(*call)._repr_html_())
        assert "<b>$x$</b> `y` & *z*" in page.places["pre"]


def test_hints_come_in_order_and_keep_no_state():
    for _ in range(2):
        assert repr(ck.hint("pick")).splitlines() == [
            "Hint. A nudge.",
            'For a stronger hint, run `ck.hint("pick", 2)`.',
        ]
        assert repr(ck.hint("pick", 2)) == "Hint. A shove."
    for number in [0, 3, "2", None]:
        assert "from 1 to 2" in ck.hint("pick", number).message


def test_a_hint_or_a_new_problem_shows_once_from_anywhere_in_a_cell():
    cells = {
        "import coursekit as ck": [],
        'ck.hint("1.1")': ["How many"],
        'ck.hint("1.1")\nx = 1': ["How many"],
        'print(ck.hint("1.1"))': ["How many"],
        'display(ck.hint("1.1"))': ["How many"],
        'ck.hint("1.1")\nck.hint("1.1", 2)': ["How many", "A Beta(a, b)"],
        'if x:\n    ck.hint("1.1")\n1 / 0': ["How many"],
        'problem = ck.practice("1.1")': ["A gardener"],
        'ck.practice("1.1")': ["A gardener"],
        'problem = ck.practice("1.1", seed=1)': [],
    }
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook, allow_errors=True, coalesce_streams=True).execute()
    for cell in notebook.cells:
        outputs = [output for output in cell.outputs if output.output_type != "error"]
        texts = [output.get("text") or output.data["text/plain"] for output in outputs]
        assert len(texts) == len(cells[cell.source]), cell.source
        assert all(words in text for words, text in zip(cells[cell.source], texts, strict=True))


DESIGNS = {"A": 0.5, "B": 0.2, "C": 0.3}


@pytest.mark.parametrize(
    "labelled",
    [dict, pd.Series, lambda row: pd.DataFrame([row]), lambda row: pd.Series(row).to_frame()]
    + [lambda row: namedtuple("Chances", row)(**row)]
    + [lambda row: {f"P({label.lower()} is best)": value for label, value in row.items()}],
)
def test_labels_are_honoured(labelled):
    parts = [f"probability for {label}" for label in DESIGNS]
    checks.add("best", Number(right=DESIGNS.copy, parts=parts, mistakes=[], **WORDS))
    assert ck.check("best", labelled({"C": 0.3, "A": 0.5, "B": 0.2}))
    assert not ck.check("best", labelled({"B": 0.5, "A": 0.2, "C": 0.3}))
    assert ck.check("best", labelled({"x": 0.5, "y": 0.2, "z": 0.3}))


def test_a_guess_is_called_a_guess():
    mistakes = {"near": (lambda: 0.6123, "Near."), "nearby": (lambda: 0.6223, "Nearby.")}
    checks.add("guess", Number(right=lambda: 0.4, mistakes=mistakes, **WORDS))
    assert ck.check("guess", 0.612).message == "Near."
    assert ck.check("guess", 0.61).message.startswith("This is a guess")
    checks.add("guess", Number(right=lambda: 0.4, error=lambda: 0.004, mistakes=mistakes, **WORDS))
    assert ck.check("guess", 0.61717).message == "Two slips fit. One: Near. The other: Nearby."


def test_a_mistake_that_later_trials_rule_out_is_not_blamed():
    mistakes = [(lambda values: 0, "Always 0.")]
    checks.add("sum", Function(right=size, cases=["[1]", "[2]", "[3]"], mistakes=mistakes, **WORDS))
    assert ck.check("sum", lambda values: values[0] - 1).mistake == ""


def test_an_earlier_trial_outweighs_any_number_of_later_ones():
    cases, mistakes = ["[1]", "[2]", "[3]", "[4]"], [(lambda values: 0, "Always 0.")]
    checks.add("sum", Function(right=size, cases=cases, mistakes=mistakes, **WORDS))
    assert ck.check("sum", lambda values: int(values == [1])).mistake == ""


def test_three_digits_are_enough_when_the_last_is_a_zero():
    checks.add(
        "round",
        Number(right=lambda: 0.1104, within=1e-4, mistakes=[(lambda: 0.113, "No.")], **WORDS),
    )
    assert ck.check("round", 0.110)


@pytest.mark.parametrize(("name", "words"), [("5.2", "at least"), ("5.5", "His prior already")])
def test_shuffled_options_keep_their_verdicts(name, words):
    for seed in range(10):
        problem = ck.practice(name, seed)
        options = re.findall(r"- \*\*\((\w)\)\*\* (.+)", problem.story)
        assert [letter for letter, _ in options] == list("abcd")
        assert all(bool(ck.check(problem, letter)) == (words in text) for letter, text in options)


def test_a_zero_is_not_a_hundredth_of_anything():
    checks.add("zero", Number(right=lambda: 0, mistakes=[], **WORDS))
    assert ck.check("zero", 0.045).mistake == ""


def test_noise_and_rounding_do_not_add_up():
    checks.add("share", Number(right=lambda: 0.827, error=lambda: 0.0027, mistakes=[], **WORDS))
    assert [bool(ck.check("share", given)) for given in (0.81, 0.814, 0.83)] == [False, True, True]


def rain(**changes):
    declared = {
        "story": """
            It rained on <<y>> of
            <<n>> days, <<y / n:.0%>> of them.

            **Answer:** set `chance`.""",
        "numbers": {"y": 3, "n": 12},
        "vary": {"n": range(4, 13), "y": lambda n: range(n)},
        "right": lambda y, n: (y + 1) / (n + 2),
        "mistakes": {"no prior": (lambda y, n: y / n, "That is <<y>>/<<n>>.")},
    }
    checks.add("rain", Number(**declared | WORDS | changes))


def test_ones_own_exercise_gets_fresh_numbers_that_tell_its_mistakes_apart():
    rain()
    assert ck.check("rain", 0.25).message == "That is 3/12."
    assert 'ck.practice("rain")' in ck.check("rain", 4 / 14).next_step
    for seed in range(100):
        problem = ck.practice("rain", seed)
        y, n = problem.exercise.numbers["y"], problem.exercise.numbers["n"]
        assert str(problem).startswith(f"It rained on {y} of {n} days, {y / n:.0%} of them.\n\n**")
        assert ck.check(problem, (y + 1) / (n + 2))
        assert ck.check(problem, y / n).message == f"That is {y}/{n}."
        assert not ck.check(problem, 4 / 14)


def test_the_pages_examples_work():
    page = (Path(__file__).parents[1] / "docs/exercises.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    released, varied = (dedent(block) for block in blocks if "checks.add" in block)
    for code in (released, varied):
        exec(code, {"ck": ck})
        assert ck.check("1.7", 5 / 16)
        assert "Bring in the prior" in ck.check("1.7", 3 / 12).message
    problem = ck.practice("1.7", seed=1)
    y, n = map(int, re.match(r"It rained on (\d+) of (\d+)", str(problem)).groups())
    assert ck.check(problem, stats.beta.mean(y + 2, n - y + 2))
    assert ck.check(problem, stats.beta.mean(y + 2, n + 2)).mistake == "n for the failures"


def test_the_code_shown_with_a_problem_brings_it_back():
    rain()
    problem = ck.practice("rain")
    code = problem._repr_markdown_().split("```")[1].removeprefix("python")
    names = {"ck": ck}
    exec(code.replace("...", problem.right_answer), names)
    assert names["problem"].story == problem.story
    assert ck.check(problem, names["chance"])


def test_a_seed_names_one_problem_for_good_and_no_seed_a_new_one():
    rain(vary={"n": range(1000, 2000)})
    draws = random.Random("rain/7")
    assert ck.practice("rain", np.int64(7)).exercise.numbers["n"] == 1000 + int(
        1000 * draws.random()
    )
    stories = set()
    for _ in range(5):
        random.seed(1)
        stories.add(ck.practice("rain").story)
    assert len(stories) > 1


def test_practice_is_refused_with_the_reason():
    with pytest.raises(ValueError, match=r"4.3 has no numbers to vary. .*: 4.1, 4.2"):
        ck.practice("4.3")
    with pytest.raises(ValueError, match="No exercise is 4.9"):
        ck.practice("4.9")
    rain(vary={"y": [6]})
    with pytest.raises(ValueError, match="tell the answer and the mistakes apart"):
        ck.practice("rain")
