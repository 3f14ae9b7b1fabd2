"""Every cell of the book gives its stored output from only what the page finds it to need."""

from collections import Counter

import matplotlib
import pytest

from tests.live.desk import Desk
from tests.live.outputs import differences
from tools.book.pages import Book
from tools.site.live import code_cells
from tools.site.live_assets.live_kernel import formats
from tools.site.live_assets.live_kernel.plan import Cell, Plan
from tools.site.live_assets.live_kernel.shell import Shell

CHAPTERS = pytest.mark.parametrize("page", Book().chapters, ids=lambda page: page.path.stem)
MOST_RUNS = 4


@CHAPTERS
def test_each_cell_runs_on_its_needs_alone(page, monkeypatch, tmp_path):
    """The last cell goes first, so that none can profit by a change that an unneeded one made."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(formats, "_png", lambda figure: "")  # Pictures are not compared.
    cells = [cell for _, cell in page.of_type("code")]
    parts = list(code_cells(page).values())
    desk = Desk(parts)
    with matplotlib.rc_context():
        for index in sorted(range(len(cells)), key=lambda i: (parts[i].role != "chapter", -i)):
            if index not in desk.outputs:  # It has, if a later cell needed it.
                desk.run(index)
            faults = differences(cells[index], desk.outputs[index])
            assert not faults, faults[0]
            assert not desk.answer.keys() & {"failed", "unfit"}


@CHAPTERS
def test_no_cell_of_the_book_alters_a_library(page):
    """After one that did, each exercise would wait for a new Python."""
    cells = list(code_cells(page).values())
    sources = [cell.source for cell in cells]
    for index in range(len(cells)):
        plan = Plan(cells, sources, index)
        assert not plan.needs[plan.target].alters_library, sources[index]


def runs_in_run_all(cells, monkeypatch):
    """How often each cell is run. That follows from the text, so nothing is executed."""
    runs, desk = Counter(), Desk(cells)
    monkeypatch.setattr(Shell, "_execute", lambda shell, step, name: runs.update([step]))
    for index in range(len(cells)):
        desk.run(index)
    return {step.cell: count for step, count in runs.items() if step.whole}


@CHAPTERS
def test_run_all_repeats_no_cell_often(page, monkeypatch):
    """A cell runs again whenever a later one has changed its objects: see docs/authoring.md."""
    cells = code_cells(page)
    runs, names = runs_in_run_all(list(cells.values()), monkeypatch), list(cells)
    assert {names[index]: count for index, count in runs.items() if count > MOST_RUNS} == {}


def test_a_model_that_many_cells_refit_is_noticed(monkeypatch):
    sources = ["model = Model()", *["model.fit(X, y)"] * (MOST_RUNS + 1)]
    assert runs_in_run_all(list(map(Cell, sources)), monkeypatch)[0] > MOST_RUNS
