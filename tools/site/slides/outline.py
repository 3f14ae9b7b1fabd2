"""Read a deck's outline, and hold it to its chapter. It points at results, and repeats none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from tools.book import pages, prose, tex
from tools.book.pages import Book, Page

#: The outline's own words, or {"quote": ...}, {"show": ...} or {"code": ...}.
Item = str | dict[str, str]

_REST_OF_SENTENCE = r".*?(?:[.?!][*\")]*(?=\s|$)|$)"


@dataclass(frozen=True)
class Slide:
    """``answer`` is the place of the right option in ``vote``, counted from 1."""

    title: str
    notes: str
    body: list[Item] = field(default_factory=list)
    vote: list[Item] = field(default_factory=list)
    answer: int = 0


def path_of(chapter: str, root: Path) -> Path:
    return root / "slides" / f"{chapter}.yml"


def read(page: Page, book: Book) -> list[Slide]:
    """The slides of a chapter. Any fault raises a ValueError that names the outline's entry."""
    path, slides = path_of(page.path.stem, book.root), []
    if not path.exists():
        raise ValueError(f"{page.path.name} has no slides/{path.name}. See docs/slides.md.")
    # The base loader leaves all as text, so that a cell id of digits keeps its zeros.
    for number, entry in enumerate(yaml.load(path.read_text("utf-8"), yaml.BaseLoader), 1):
        try:
            slides.append(Slide(**entry | {"answer": int(entry.get("answer", 0))}))
            if fault := next(_faults(slides[-1], page), None):
                raise ValueError(fault)
        except (TypeError, ValueError) as error:
            raise ValueError(f"slides/{path.name}, entry {number}: {error}") from None
    return slides


def quoted(words: str, page: Page) -> str:
    """The chapter's text from these words to the sentence's end, or "from these ... to these"."""
    opening, dots, closing = " ".join(words.split()).partition(" ... ")
    pattern = re.escape(opening) + (f".*?{re.escape(closing)}" if dots else _REST_OF_SENTENCE)
    end = page.exercises[0].question[0] if page.exercises else len(page.cells)
    texts = [prose.without_marks(c.source) for i, c in page.of_type("markdown") if i < end]
    blocks = [b for text in texts for b in re.split(r"\n[ >]*\n|\n[ >]*- ", text)]
    found = [
        m for b in blocks for m in re.findall(pattern, " ".join(b.replace("\n>", " ").split()))
    ]
    if len(found) != 1:
        raise ValueError(
            f"{words!r} fits {len(found)} passages of the chapter, and has to fit one."
        )
    if found[0].count("$") % 2 or prose.words(found[0]).count("**") % 2:
        raise ValueError(f"{words!r} cuts a formula or bold text in two: {found[0]!r}.")
    return found[0]


def position(name: str, page: Page) -> int:
    """The place of the cell with this label or id."""
    places = {cell.id: index for index, cell in page.of_type("code")}
    places |= {label: index for index, label in page.labels()}
    if name not in places:
        raise ValueError(f"the chapter has no label or code cell {name!r}.")
    return places[name]


def _own_faults(text: str) -> Iterator[str]:
    advice = "Use `quote` or `show`, so that it cannot fall behind the chapter."
    for tie in prose.ties(prose.without_marks(text)):
        yield from (f"it types the number {number.text}. {advice}" for number in tie.required)
    for formula in prose.formulas(text):
        if formula.displayed or ":=" in formula.tex or tex.is_claim(formula.tex):
            yield f"it types the formula ${formula.tex}$. {advice}"


def _faults(slide: Slide, page: Page) -> Iterator[str]:
    if not (isinstance(slide.body, list) and isinstance(slide.vote, list)):
        yield "`body` and `vote` are lists. Begin each item with a dash."
    if not (slide.body or slide.vote):
        yield "it needs a `body` or a `vote`."
    if slide.answer not in (range(1, len(slide.vote) + 1) if slide.vote else [0]):
        yield "a `vote` needs an `answer`: the place of the right option, from 1."
    for item in [slide.title, slide.notes, *slide.body, *slide.vote]:
        match item:
            case str():
                yield from _own_faults(item)
            case {"quote": words} if len(item) == 1:
                quoted(words, page)
            case {"show": name} | {"code": name} if len(item) == 1:
                cell = page.cells[position(name, page)]
                if "show" in item and cell.cell_type == "code" and not cell.outputs:
                    yield f"the cell {name} shows nothing. Use `code` for its source."
                if "code" in item and (cell.cell_type != "code" or pages.kind(cell)):
                    yield f"{name} is not code for the reader to study. Use `show`."
            case _:
                yield f"{item!r} is no quote, show or code. Put text with a colon in quotes."
