"""The site's decks, opened as files with no network, at 1280 by 720."""

import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.driver import SITE
from tests.browser.inspection import accessibility_faults
from tools.book.pages import Book
from tools.site.slides.inspection import faults, opened

DECKS = [page.path.stem for page in Book().chapters if page.number]
CHAPTER = "03-minimum-risk"


def deck(name=CHAPTER):
    return SITE / "slides" / f"{name}.html"


@contextmanager
def laid_out(browser, name=CHAPTER):
    """The deck as it is printed, with every slide in view."""
    with opened(browser, deck(name), "?print-pdf") as tab:
        expect(tab.locator(".pdf-page")).to_have_count(tab.locator("section").count())
        yield tab


def go_to(tab, selector):
    tab.locator(selector).first.evaluate(
        "part => Reveal.slide(Reveal.getIndices(part.closest('section')).h, 0, -1)"
    )
    return tab.locator("section.present")


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_fits_and_the_chapter_links_to_its_deck(browser, name):
    with opened(browser, deck(name)) as tab:
        assert list(faults(tab)) == []
    chapter = (SITE / "chapters" / f"{name}.html").read_text("utf-8")
    assert f'href="../slides/{name}.html"' in chapter


@pytest.mark.parametrize("name", DECKS)
def test_deck_is_accessible(browser, name):
    with laid_out(browser, name) as tab:
        assert accessibility_faults(tab) == []


def test_faint_words_on_the_last_slide_are_noticed(browser):
    with laid_out(browser) as tab:
        tab.locator("h2").last.evaluate("title => title.style.color = '#ddd'")
        assert any("color-contrast" in fault for fault in accessibility_faults(tab))


def test_a_tall_figure_is_enlarged_where_it_is_clicked(browser):
    with opened(browser, deck("01-bayes-rule")) as tab:
        figure = go_to(tab, "img.tall").locator("img")
        whole, height = figure.screenshot(), figure.bounding_box()["height"]
        for y, place in ((10, "50% 0%"), (height - 10, "50% 100%")):
            figure.click(position={"x": 580, "y": y})
            expect(figure).to_have_css("object-position", place)
            assert figure.screenshot() != whole
            assert figure.bounding_box()["height"] == height
            figure.click()
            assert figure.screenshot() == whole


def test_a_slide_that_is_too_full_is_noticed(browser):
    with opened(browser, deck()) as tab:
        tab.locator(".body").first.evaluate("body => body.style.fontSize = '90px'")
        assert list(faults(tab)) == ["slide 2: it does not fit. Split it, or cut it."]
        go_to(tab, ".body")
        expect(tab.locator(".slide-number-a")).to_have_text("2")


def test_a_lecturer_steps_votes_drags_and_reads_the_notes(browser):
    with opened(browser, deck()) as tab:
        rows = go_to(tab, ".bl-row.fragment").locator(".bl-row .bl-right")
        for shown in range(1, rows.count()):
            expect(rows.nth(shown - 1)).to_be_visible()
            expect(rows.nth(shown)).to_be_hidden()
            tab.keyboard.press("Space")

        right = go_to(tab, ".vote").locator(".right")
        plain = "rgba(0, 0, 0, 0)"
        expect(right).to_be_visible()
        expect(right).to_have_css("background-color", plain)
        tab.keyboard.press("Space")
        expect(right).not_to_have_css("background-color", plain)

        explorer = go_to(tab, "iframe").frame_locator("iframe")
        before, place = (
            explorer.locator("#readouts").text_content(),
            tab.evaluate("Reveal.getIndices().h"),
        )
        explorer.locator("input").first.click(position={"x": 30, "y": 10})
        expect(explorer.locator("#readouts")).not_to_have_text(before)
        tab.wait_for_function("document.activeElement === document.body")
        tab.keyboard.press("PageDown")
        tab.wait_for_function("place => Reveal.getIndices().h === place + 1", arg=place)

        with tab.expect_popup() as speaker:
            tab.keyboard.press("s")
        words = tab.locator("section.present aside p").first.text_content()
        expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text(
            words, timeout=60_000
        )


def test_a_deck_prints_a_page_to_a_slide(browser, tmp_path):
    with laid_out(browser) as tab:
        titles = tab.locator("h2").all_inner_texts()
        tab.pdf(path=tmp_path / "deck.pdf", prefer_css_page_size=True, print_background=True)
    text = subprocess.check_output(["pdftotext", "-layout", tmp_path / "deck.pdf", "-"], text=True)
    _cover, *pages, _ = text.split("\f")
    assert [page.strip().partition("\n")[0] for page in pages] == titles
    assert "marker level (mg/L)" in text  # in the explorer
