"""Choose the steps that run for a cell, and whose text they take: the reader's or the book's."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .flow import Flow, Needs, Step

#: For each cell its place, the text that is to run, and the book's text.
Texts = tuple[tuple[int, str, str], ...]


class Cell(NamedTuple):
    """A code cell as the book has it."""

    source: str
    #: "chapter", or within an exercise "question", "check", "starter" or "solution".
    role: str = "chapter"
    exercise: str | None = None


class Plan:
    """The steps that end in cell ``target``, when the page's cells hold ``sources``."""

    def __init__(self, cells: Sequence[Cell], sources: Sequence[str], target: int) -> None:
        goal = cells[target]
        #: The cells whose text is taken from the reader. An exercise takes none from outside.
        self.readers = {
            index
            for index, cell in enumerate(cells)
            if index == target
            or (cell[1:] == goal[1:] and goal.role in ("chapter", "solution") and index < target)
        }
        seen = tuple(
            (index, sources[index] if index in self.readers else cell.source, cell.source)
            for index, cell in enumerate(cells)
            if goal.role == "solution" or cell.exercise in (None, goal.exercise)
        )
        self._edited = {index for index, source, original in seen if source != original}
        first = next((index for index, cell in enumerate(cells) if cell.exercise), len(cells))
        self.needs = _needs(seen[:first], seen[first:])
        self.target = Step(target, True, 0, sources[target])
        self._checks = [
            step
            for step in self.needs
            if goal.role == "starter"
            and cells[step.cell][1:] == ("check", goal.exercise)
            and step.cell < target
        ]
        self.steps = [*self.before(self.target), self.target]

    def before(self, step: Step) -> list[Step]:
        """Every step that has to run before ``step``, in order."""
        found: set[Step] = set()
        waiting = [step, *(self._checks if step == self.target else [])]
        while waiting:
            if (other := waiting.pop()) not in found:
                found.add(other)
                waiting += self.needs[other].steps if other.whole else []
        return sorted(found - {step})

    def is_readers(self, step: Step) -> bool:
        """Whether a failure of ``step`` is shown in its own cell, and not in the target."""
        return step.cell in (self.readers if step.whole else self._edited)

    def basis(self, step: Step) -> dict[str, list[int] | list[str]]:
        """What the output of ``step`` rests on that a reader can edit: cells, and names."""
        steps = [other for other in [*self.before(step), step] if other.cell in self.readers]
        names = {name for other in steps if other.whole for name in self.needs[other].reads}
        imported = {other.source.split()[-1] for other in steps if not other.whole}
        names -= imported | vars(builtins).keys()
        return {"cells": sorted({other.cell for other in steps}), "names": sorted(names)}


@lru_cache(maxsize=4)
def _needs(chapter: Texts, exercises: Texts) -> dict[Step, Needs]:
    """The chapter is read once, and not again for each attempt at an exercise."""
    flow, needs = _read(chapter)
    with flow.detour():
        return needs | _follow(flow, exercises)


@lru_cache(maxsize=2)
def _read(chapter: Texts) -> tuple[Flow, dict[Step, Needs]]:
    flow = Flow()
    return flow, _follow(flow, chapter)


def _follow(flow: Flow, cells: Texts) -> dict[Step, Needs]:
    needs = {}
    for index, source, original in cells:
        step = Step(index, True, 0, source)
        if tree := _parse(source):
            needs[step] = flow.follow(step, tree)
        else:
            # The cells that need what the book's text defines are then halted by this one.
            meant = _parse(original) or ast.Module([], [])
            needs[step] = flow.follow(step, meant, split_imports=False)
            needs[step].steps.clear()
    return needs


@lru_cache(maxsize=128)
def _parse(source: str) -> ast.Module | None:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
