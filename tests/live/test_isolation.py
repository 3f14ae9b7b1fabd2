"""Nothing that a reader does elsewhere on the page reaches an exercise."""

import math

import pytest

from tests.live.desk import Desk
from tools.site.live_assets.live_kernel.plan import Cell, Plan

CELLS = [
    Cell("import numpy as np\nfrom bayeslib.exercises import Check"),
    Cell("priors = np.array([0.2, 0.8])"),
    Cell("odds = priors[0] / priors[1]"),
    Cell("costs = [1, 4]\ncheck_1 = Check(costs[0] / costs[1])", "check", "3.1"),
    Cell("answer = ...\ncheck_1(answer)", "starter", "3.1"),
    Cell("answer = odds", "solution", "3.1"),
    Cell("check_1(answer)", "solution", "3.1"),
    Cell("check_2 = Check(priors[1])", "check", "3.2"),
    Cell("answer = ...\ncheck_2(answer)", "starter", "3.2"),
]
SETUP, PRIORS, ODDS, CHECK_1, STARTER_1, WORKING, SOLUTION, CHECK_2, STARTER_2 = range(9)


@pytest.fixture
def desk():
    return Desk(CELLS)


def verdict(desk, starter, source):
    desk.run(starter, source)
    return desk.answer.get("verdict")


@pytest.mark.parametrize("cell", [SETUP, PRIORS, ODDS, CHECK_1, STARTER_1, WORKING, CHECK_2])
@pytest.mark.parametrize(
    "edit",
    [
        "priors = [0.3, 0.7]\nodds = np = Check = check_2 = None",
        "priors[:] = 0.5",
        "priors.__imul__(0)",  # which no reading of the text can recognise
        "1 / 0",
        "(",
    ],
)
def test_no_other_cell_changes_a_verdict(desk, cell, edit):
    desk.run(ODDS)
    desk.run(cell, edit)
    assert verdict(desk, STARTER_2, "check_2(0.8)") == "right"
    assert verdict(desk, STARTER_2, "check_2(1 / (1 + odds))") == "right"
    assert desk.shown == [STARTER_2]


def test_an_attempt_leaves_nothing_for_the_next(desk):
    desk.run(STARTER_1, "costs.__imul__(0)\ncheck_1.__wrapped__.__init__(9)\nleft = 1")
    assert verdict(desk, STARTER_1, "check_1(costs[0] / costs[1])") == "right"
    assert "NameError" in desk.run(STARTER_1, "check_1(left)")


@pytest.mark.parametrize(
    "attempt",
    ["priors[0] = 1", "priors = 1", "from math import *", "np.log = 1", "np.save('a', 1)"],
)
def test_reading_one_attempt_leaves_no_trace_in_the_plan_of_another(attempt):
    sources = [cell.source for cell in CELLS]
    sources[STARTER_1], sources[STARTER_2] = attempt, f"check_2(np.load(priors))  # {attempt}"
    Plan(CELLS, sources, STARTER_1)
    steps = Plan(CELLS, sources, STARTER_2).steps
    assert [step.cell for step in steps if step.whole] == [PRIORS, CHECK_2, STARTER_2]


def test_other_exercises_and_solutions_lend_no_names(desk):
    desk.run(SOLUTION)
    assert "NameError" in desk.run(STARTER_1, "check_1(answer)")
    assert "NameError" in desk.run(STARTER_2, "check_2(costs)")


def test_a_solution_takes_the_books_chapter_and_its_own_edits(desk):
    desk.run(PRIORS, "priors = [0.5, 0.5]")
    desk.sources[STARTER_1] = "while True: pass"
    assert desk.run(SOLUTION) == "Correct."
    assert "verdict" not in desk.answer
    desk.sources[WORKING] = "answer = 3"
    assert desk.run(SOLUTION).startswith("Not yet")


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("check_1(0.25)", "right"),
        ("print(check_1(0.25))", "right"),
        ("check_1(0.25)\ncheck_1(3)", "wrong"),
        ("check_1(...)", "unanswered"),
        ("print('Correct.')", "unchecked"),
        ("Check(1)(1)", "unchecked"),
        ("check_1 = Check(1)\ncheck_1(1)", "unchecked"),
        ("check_1(0.25)\n1 / 0", None),
    ],
)
def test_only_the_exercises_own_check_gives_its_verdict(desk, source, status):
    assert verdict(desk, STARTER_1, source) == status


def test_an_exercise_asks_for_a_new_python_after_a_library_was_altered(desk, monkeypatch):
    monkeypatch.setattr(math, "pi", math.pi)
    desk.run(ODDS, "import math\nmath.pi = 3")
    desk.run(STARTER_1)
    assert desk.answer == {"unfit": True}


def test_an_error_shows_the_readers_lines_and_none_of_the_books():
    desk = Desk([Cell("def secret():\n    return 0.25 / 0", "check", "3.1"), CELLS[STARTER_1]])
    lines = desk.run(1, "x = 1\nsecret()").splitlines()
    assert lines[:-1] == ["Line 2", "    secret()"]
    assert desk.answer["failed"] == 1


@pytest.mark.parametrize(
    ("answer", "advice"),
    [("25%", "per cent"), ("[25%, 3]", "per cent"), ("0.5^2", "**"), ("1 / (2^2 + 1)", "**")],
)
def test_the_usual_slips_of_notation_get_advice(desk, answer, advice):
    assert advice in desk.run(STARTER_1, f"answer = {answer}\ncheck_1(answer)")


def test_preparing_runs_nothing_of_the_readers(desk):
    desk.sources = ["raise SystemExit"] * len(CELLS)
    desk.shell.prepare(desk.sources, STARTER_2)
    assert desk.outputs == {}
    assert verdict(desk, STARTER_2, "check_2(0.8)") == "right"
