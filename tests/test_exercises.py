"""Every exercise: its check against its solution, its mistakes, its fresh numbers and its blank.

Each lesson's file in routes/ reaches the answers without coursekit's recipes. It may define:
ROUTES, the right answer from an exercise's numbers; OTHER_METHODS, sound answers to the standing
question; ALTERED, a change to a solution's code and the words that it must be told; and WRONG, an
answer as a student would work it out and the name of its mistake ("" for none).
"""

import ast
import inspect
import json
import re
import runpy
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from worked import SOLUTIONS, altered, answer_name, run, solution, solve, source, three_digits

import coursekit as ck
from coursekit import checks
from coursekit.checks import LESSONS, Choice, Function, Number, quiz
from coursekit.checks.forms import arguments
from coursekit.checks.reading import read_numbers
from coursekit.publish.blanks import student_copy

TESTS = Path(__file__).parent
NUMBERS = range(1, len(SOLUTIONS) + 1)
EXERCISES = {name: one for name, one in checks.exercises().items() if name[0].isdigit()}
NUMERIC = [name for name, exercise in EXERCISES.items() if isinstance(exercise, Number)]
FUNCTIONS = [name for name in NUMERIC if isinstance(EXERCISES[name], Function)]
SIMULATED = [name for name in NUMERIC if EXERCISES[name].error]
VARIED = [name for name, exercise in EXERCISES.items() if exercise.vary]
RELEASED = json.loads((TESTS / "fixtures/right_answers_v1.json").read_text(encoding="utf-8"))
QUIZZED = json.loads((TESTS / "fixtures/quiz_numbers_0.2.0.json").read_text(encoding="utf-8"))

FILES = [vars(import_module(f"routes.{path.stem}")) for path in sorted(TESTS.glob("routes/*.py"))]
ROUTES = {name: one for file in FILES for name, one in file.get("ROUTES", {}).items()}
OTHER_METHODS, ALTERED, WRONG = (
    [row for file in FILES for row in file.get(table, [])]
    for table in ("OTHER_METHODS", "ALTERED", "WRONG")
)


def by_another_route(name, numbers):
    route = ROUTES[name]
    wanted = inspect.signature(route).parameters
    return route(**{key: value for key, value in numbers.items() if key in wanted})


def mistaken_answers(exercise):
    """Each mistake that applies to these numbers: its name, and the answer that it gives."""
    for mistake, (recipe, _) in exercise.named_mistakes().items():
        if (answer := exercise.compute(recipe)) is not None:
            yield mistake, answer


@cache
def questions():
    return runpy.run_path(str(TESTS.parent / "tools/write_questions.py"))["questions"]()


def test_each_lesson_has_six_exercises():
    assert list(EXERCISES) == [f"{lesson}.{n}" for lesson in NUMBERS for n in range(1, 7)]
    assert len(SOLUTIONS) == len(LESSONS) >= 10


@pytest.mark.parametrize("name", EXERCISES)
def test_a_solution_is_right_with_no_other_exercise_run(name):
    assert ck.check(name, solve(name))


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_states_its_answer_and_offers_help(name):
    question, exercise = source(name, "question"), EXERCISES[name]
    assert re.match(rf"## {name} .+ \((warm-up|practice|challenge)\)\n", question)
    assert f"`{answer_name(name)}`" in question.partition("**Answer:**")[2]
    assert len(set(exercise.hints)) == 2
    assert len(exercise.mistakes) >= 2
    lesson = name.split(".")[0]
    others = [f"{lesson}.{n}" for n in range(1, 7) if f"{lesson}.{n}" != name]
    for other in others:
        assert not re.search(rf"\b{answer_name(name)}\b", source(other, "answer"))


@pytest.mark.parametrize("name", [name for name in NUMERIC if not EXERCISES[name].decimals])
def test_three_significant_digits_are_enough(name):
    answer = solve(name)
    rounded = (lambda *x: three_digits(answer(*x))) if callable(answer) else three_digits(answer)
    assert ck.check(name, rounded)


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].story])
def test_a_question_is_its_story(name):
    written = questions()[f"question-{name.replace('.', '-')}"]
    assert source(name, "question") == written, "Run python tools/write_questions.py"


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_exercise_keeps_its_numbers_and_its_right_answer(name):
    released = RELEASED[name]
    assert answer_name(name) == released["name"]
    numbers = re.findall(r"\d+(?:\.\d+)?", source(name, "question"))
    # A question may come to ask for more draws, or more digits.
    assert set(released["numbers"].split()) - {"20", "000", "1"} <= set(numbers)
    if name in FUNCTIONS:
        for case, values in released["right"].items():
            result = read_numbers(EXERCISES[name].right(*arguments(case)))
            assert result == pytest.approx(values, rel=1e-3, abs=1e-9)
    else:
        assert ck.check(name, released["right"])


@pytest.mark.parametrize("name", VARIED)
def test_fresh_numbers_are_right_by_another_route(name):
    standing, stories = solve(name), set()
    for seed in range(200):
        problem = checks.practice(name, seed)
        stories.add(problem.story)
        numbers = problem.exercise.numbers
        answer = by_another_route(name, numbers)
        assert ck.check(problem, answer), numbers
        assert not re.search(r"<<|\bnan\b|\d{12}|\de-\d", problem.story), problem.story
        if seed < 10:
            assert ck.check(problem, ast.literal_eval(problem.right_answer))
            assert problem.answer_name == answer_name(name)
            assert "<<" not in f"{ck.hint(problem)} {ck.hint(problem, 2)}"
        if seed < 10 and name not in SIMULATED:
            assert not ck.check(problem, standing)
    assert len(stories) > 30
    assert ck.check(name, by_another_route(name, EXERCISES[name].numbers))


@pytest.mark.parametrize("name", QUIZZED)
def test_a_quiz_that_is_out_keeps_its_numbers_after_an_upgrade(name):
    for student, numbers in QUIZZED[name].items():
        story = quiz.problem(name, student).story
        assert " ".join(re.findall(r"\d+(?:[.,]\d+)*", story)) == numbers


@pytest.mark.parametrize("name", [name for name in VARIED if name in NUMERIC])
def test_fresh_numbers_tell_the_mistakes_apart(name):
    for seed in range(3):
        problem = checks.practice(name, seed)
        for mistake, answer in mistaken_answers(problem.exercise):
            given = three_digits(answer) if problem.exercise.within else answer
            feedback = ck.check(problem, given)
            # 0.110 is 0.11 to Python, which may be the right answer to two digits.
            assert feedback.mistake in (mistake, "too few digits")
            assert "<<" not in feedback.message


@pytest.mark.parametrize(("name", "method"), OTHER_METHODS)
def test_another_valid_method_is_right(name, method):
    assert ck.check(name, method())


@pytest.mark.parametrize(("name", "method", "mistake"), WRONG)
def test_a_wrong_answer_fails_and_its_mistake_is_named(name, method, mistake):
    feedback = ck.check(name, method())
    assert (bool(feedback), feedback.mistake) == (False, mistake)


def test_the_lessons_own_monte_carlo_error_is_right():
    def tail_probability(draws, cutoff):
        above = ck.Draws(draws > cutoff)
        return above.mean(), above.mc_error()

    assert ck.check("6.3", tail_probability)
    assert ck.check("6.3", lambda *trial: three_digits(tail_probability(*trial)))


@pytest.mark.parametrize(("name", "old", "new", "words"), ALTERED)
def test_a_students_mistake_is_named(name, old, new, words):
    assert words in ck.check(name, altered(name, old, new)).message


@pytest.mark.parametrize("name", [name for name in NUMERIC if EXERCISES[name].within == 0])
def test_a_count_that_is_out_by_one_is_told_so(name):
    for step in (-1, 1):
        assert ck.check(name, solve(name) + step).mistake


@pytest.mark.parametrize("name", EXERCISES)
def test_a_question_defines_the_generator_that_it_names(name):
    question = source(name, "question")
    assert not re.search(r"\brng\b", question) or "rng = np.random.default_rng(" in question


def test_the_model_answers_quote_the_right_numbers():
    peaches, hedgehogs, trees = stats.beta(3, 17), stats.beta(2, 19), stats.beta(15, 47)
    bad, odds = stats.beta.sf(0.08, 5, 95), stats.betaprime(13, 5)
    quoted = {
        1: [f"{mean:.2f}" for mean in stats.beta.mean([10, 13, 91, 94], [4, 19, 31, 46])],
        2: [f"{peaches.mean():.3f}", f"{peaches.median():.3f}", f"{peaches.sf(2 / 18):.2f}"],
        3: [f"{abs(hedgehogs.mean() + k * hedgehogs.std()):.1%}" for k in (-2, 2)]
        + [f"{end:.0%}" for end in hedgehogs.interval(0.95)],
        4: [f"{share:.0%}" for share in (trees.mean(), *trees.interval(0.9))],
        5: [f"{bad:.3f}", f"£{round(20_000 * bad, -2):,.0f}", f"£{1000 * (1 - bad):.0f}"],
        6: ["({:.0f}, {:.0f})".format(*odds.interval(0.95)), f"{odds.std() / 4000**0.5:.2f}"],
    }
    for lesson, numbers in quoted.items():
        [answer] = [cell.source for cell in solution(lesson).cells if cell.id == f"write-{lesson}"]
        assert [number for number in numbers if number not in answer] == []


@pytest.mark.parametrize(
    ("name", "simulate"),
    [
        ("3.1", lambda rng: rng.beta(11, 24, 20_000).std()),
        ("4.1", lambda rng: np.quantile(rng.beta(6, 31, 20_000), [0.05, 0.95])),
        ("4.2", lambda rng: ck.Draws(rng.gamma(4, 0.4, 20_000)).hpd()),
        ("5.1", lambda rng: np.mean(rng.beta(47, 7, 20_000) <= 0.8)),
        ("5.3", lambda rng: np.mean(abs(rng.beta(5068, 4934, 20_000) - 0.5) < 0.005)),
    ],
)
def test_a_simulation_is_told_that_the_question_wants_an_exact_answer(name, simulate):
    assert "a simulation will not do" in source(name, "question")
    verdicts = [ck.check(name, simulate(np.random.default_rng(seed))) for seed in range(60)]
    # No check can refuse the few that land on the exact answer.
    assert sum(map(bool, verdicts)) <= 5
    assert all("simulation will not do" in one.message for one in verdicts if not one)


def test_the_remarks_on_priors_hold():
    prior = stats.beta(2, 60)
    near_peak = np.array([0.018, 0.019])
    steepness = np.diff(prior.pdf(near_peak)) / np.diff(prior.logpdf(near_peak))
    assert steepness == pytest.approx(23, abs=0.6)
    assert "23 times as steeply" in source("2.6", "explanation")
    assert stats.betabinom.pmf(61, 100, 10, 10) > 2 / 101
    assert "Beta(10, 10) would do better" in source("5.6", "explanation")


@pytest.mark.parametrize("name", NUMERIC)
def test_no_mistake_passes_or_is_taken_for_another(name):
    """Whether a recipe is what its message says is for ALTERED and WRONG to show."""
    exercise = EXERCISES[name]
    if name not in FUNCTIONS:
        for mistake, answer in mistaken_answers(exercise):
            assert ck.check(name, answer).mistake == mistake
            assert not (exercise.within and ck.check(name, three_digits(answer)))
        return
    for mistake, (recipe, _) in exercise.named_mistakes().items():
        results = iter([exercise._result(recipe, case) for case in exercise.cases])
        assert ck.check(name, lambda *_, results=results: next(results)).mistake == mistake


def test_every_option_of_a_choice_is_explained_and_none_stands_out():
    choices = {name: one for name, one in EXERCISES.items() if isinstance(one, Choice)}
    longest = 0
    for name, choice in choices.items():
        options = dict(re.findall(r"- \*\*\((\w)\)\*\* (.+)", source(name, "question")))
        assert sorted(options) == sorted([choice.right, *choice.mistakes])
        assert [letter for letter in options if ck.check(name, letter)] == [choice.right]
        assert len({ck.check(name, letter).message for letter in options}) == len(options)
        longest += max(options.values(), key=len) == options[choice.right]
    letters = [choice.right for choice in choices.values()]
    assert max(longest, *map(letters.count, letters)) <= len(choices) / 3


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_constant_function_cannot_pass(name):
    function, cases = solve(name), EXERCISES[name].cases
    for case in cases:
        value = function(*arguments(case))
        feedback = ck.check(name, lambda *_, value=value: value)
        assert not feedback
        assert any(f"({other})" in feedback.quote for other in cases if other != case)


@pytest.mark.parametrize("name", SIMULATED)
def test_any_seed_passes_and_the_stated_error_is_the_real_one(name, monkeypatch):
    exercise, new_generator, results = EXERCISES[name], np.random.default_rng, []
    inputs = arguments(exercise.cases[0]) if name in FUNCTIONS else []
    code, names = compile(source(name, "answer"), name, "exec"), run(name, "")
    is_long = "000_000" in source(name, "answer")
    for seed in range(40 if is_long else 200):
        monkeypatch.setattr(np.random, "default_rng", lambda _, seed=seed: new_generator(seed))
        exec(code, names)
        answer = names[answer_name(name)]
        assert ck.check(name, answer), seed
        results.append(read_numbers(answer(*inputs) if inputs else answer))
    trials = exercise.cases if inputs else [""]
    error = exercise._result(exercise.error, trials[0])
    assert np.std(results, axis=0) == pytest.approx(error, rel=0.4 if is_long else 0.2)

    def errors_apart(recipe, trial):
        wrong, right, error = (
            exercise._result(one, trial) for one in (recipe, exercise.right, exercise.error)
        )
        return max(abs(wrong - right) / error) if wrong.shape == right.shape else np.inf

    # Or a simulation with the wrong method could stray into the right one's band.
    for mistake, (recipe, _) in exercise.named_mistakes().items():
        assert any(errors_apart(recipe, trial) > 10 for trial in trials), mistake


@pytest.mark.parametrize("name", [n for n in EXERCISES if "```python" in source(n, "question")])
def test_a_flawed_analysis_gives_the_numbers_quoted_and_is_recognized(name):
    fresh = [checks.practice(name, seed).exercise for seed in range(5) if name in VARIED]
    for exercise in [EXERCISES[name], *fresh]:
        question = exercise.question() or source(name, "question")
        code = re.search("```python\n(.*?)\n```", question, re.DOTALL)[1]
        *steps, last = ast.parse(code).body
        result = read_numbers(eval(ast.unparse(last), run(name, ast.unparse(steps))))
        comment = code.rpartition("#")[2].replace("−", "-")
        for number, quoted in zip(result, re.findall(r"-?\d+\.\d+", comment), strict=True):
            unit = 10.0 ** -len(quoted.partition(".")[2])
            slack = 0.02 * abs(number) if "about" in comment else 0
            assert abs(number - float(quoted)) <= 0.51 * unit + slack
        _, flawed = next(mistaken_answers(exercise))
        assert read_numbers(flawed)[: len(result)] == pytest.approx(result, rel=0.02)


@pytest.mark.parametrize("lesson", NUMBERS)
def test_a_set_tells_of_practice_and_ends_with_a_written_task(lesson):
    cells = {cell.id: cell for cell in solution(lesson).cells}
    fresh = [name for name in VARIED if name.startswith(f"{lesson}.")]
    assert len(fresh) >= 3
    assert re.search(r'ck\.practice\("(.+?)"\)', cells["how-to"].source)[1] in fresh
    assert list(cells)[-3:] == [f"write-{lesson}", f"explanation-write-{lesson}", "onward"]
    marking = cells[f"write-{lesson}"].metadata.nbgrader
    assert marking.grade and marking.solution
    assert len(re.findall(r"(?m)^\d\. ", cells[f"explanation-write-{lesson}"].source)) in (3, 4)


@pytest.mark.parametrize("lesson", NUMBERS)
def test_a_blank_notebook_runs_and_gives_nothing_away(lesson):
    blank, names, verdicts = student_copy(solution(lesson), SOLUTIONS[lesson - 1].name), {}, []
    for cell in blank.cells:
        assert not re.search(r"SOLUTION|Solution\.|print\(", cell.source)
        if cell.cell_type == "code":
            assert cell.outputs == []
            if cell.id.startswith("check-"):
                verdicts.append(repr(eval(cell.source, names)).partition(".")[0])
            else:
                exec(cell.source, names)
    assert verdicts == ["Not attempted"] * 6
    linking = [cell.metadata.tags for cell in blank.cells if "../solutions" in cell.source]
    assert linking == [["solutions-link"]]


@pytest.mark.parametrize("lesson", NUMBERS)
def test_the_stored_checks_all_say_right(lesson):
    checked = [cell for cell in solution(lesson).cells if cell.source.startswith("ck.check(")]
    assert [cell.outputs[0].data["text/plain"][:6] for cell in checked] == ["Right."] * 6
