"""Every chapter has a deck, and an outline cannot hold a second copy of a result."""

import copy

import pytest
import yaml

from tools.book.pages import Book
from tools.site.slides import outline

CHAPTERS = [page.path.name for page in Book().chapters if page.number]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_deck_has_a_vote_and_the_explorers_of_its_chapter(book, name):
    page = book.pages[name]
    slides = outline.read(page, book)
    assert any(slide.vote for slide in slides)
    shown = {item.get("show") for s in slides for item in s.body if isinstance(item, dict)}
    explorers = {
        label
        for index, label in page.labels()
        if "<Explorer" in str(page.cells[index].get("outputs"))
    }
    assert explorers <= shown


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"body": ["The risk is 0.81."]}, "types the number 0.81"),
        ({"body": ["Words."], "notes": "It is 19%."}, "types the number 19%"),
        ({"body": ["So $q_1 = c_{21} P$."]}, "types the formula"),
        ({"body": [{"show": "eq-absent"}]}, "no label or code cell 'eq-absent'"),
        ({"body": [{"code": "fig-risk-lines"}]}, "not code for the reader"),
        ({"body": [{"quote": "Nowhere is this said"}]}, "fits 0 passages"),
        ({"body": [{"quote": "The threshold"}]}, "has to fit one"),
        ({"body": [{"quote": "The *loss* ... $c"}]}, "cuts a formula"),
        ({"body": [{"Note": "a colon"}]}, "with a colon"),
        ({"body": "Words."}, "are lists"),
        ({"vote": ["Yes", "No"], "answer": 3}, "needs an `answer`"),
        ({"text": ["Words."]}, "'text'"),
    ],
)
def test_a_fault_is_reported_with_its_slide(book, tmp_path, fields, cause):
    (page,), elsewhere = book.select(["03"]), copy.copy(book)
    elsewhere.root = tmp_path
    path = outline.path_of(page.path.stem, tmp_path)
    path.parent.mkdir()
    path.write_text(yaml.safe_dump([{"title": "Title", "notes": "Notes.", **fields}]))
    with pytest.raises(ValueError, match=f"entry 1: .*{cause}"):
        outline.read(page, elsewhere)


def test_a_quotation_ends_with_its_sentence_and_not_at_a_decimal_point(book):
    (page,) = book.select(["03"])
    assert outline.quoted("A patient at the clinic", page).endswith("19% chance of being ill.")
