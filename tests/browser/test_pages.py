"""Every page of the built site as it is before the reader's first click, loaded once."""

import gzip
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, PHONE, SITE, SUB_PATH, Reader, chapters, pages
from tests.browser.equations import equation_faults
from tests.browser.inspection import accessibility_faults, inspect, move_explorers

MOST_BYTES = 1_500_000
VISITS = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in pages() or ["index"]]
# The rules of axe-core whose outcome depends on which controls and pictures show.
NAMING_RULES = ["button-name", "link-name", "image-alt"]


def choose_theme(page, theme):
    page.emulate_media(color_scheme=theme)
    for frame in page.frames:
        expect(frame.locator("html")).to_have_attribute("data-theme", theme)
    page.evaluate("Promise.allSettled(document.getAnimations().map((item) => item.finished))")


@pytest.fixture(scope="module", params=VISITS)
def visit(request, browser, site):
    with Reader(browser, site, color_scheme="light") as reader:
        reader.open(request.param)
        # What is loaded lazily counts too.
        for lazy in reader.page.locator("article [loading=lazy]:visible").all():
            lazy.scroll_into_view_if_needed()
        reader.page.wait_for_load_state("networkidle")
        yield reader


def test_no_console_error(visit):
    assert visit.errors == []


def test_no_outside_request(visit):
    assert [url for url in visit.requests if not url.startswith(visit.site)] == []


def test_page_is_light(visit):
    paths = {unquote(urlsplit(url).path) for url in visit.requests if url.startswith(visit.site)}
    files = [SITE / path.removeprefix(SUB_PATH) for path in paths]
    sizes = {file.name: len(gzip.compress(file.read_bytes(), 6)) for file in files}
    assert sum(sizes.values()) < MOST_BYTES, sorted(sizes.items(), key=lambda item: -item[1])[:8]
    assert not sizes.keys() & {"editor.js", "session.js", "worker.js", "kernel.zip"}


def test_mathematics_is_typeset(visit):
    assert inspect(visit.page, "mathErrors") == []
    assert inspect(visit.page, "rawLatex") == []


def test_equations_read_right_at_every_width_and_in_print(visit):
    assert equation_faults(visit.page) == []


def test_on_a_desktop(visit):
    visit.resize(DESKTOP)
    choose_theme(visit.page, "light")
    assert inspect(visit.page, "clippedEquations", {"mayScroll": False}) == []
    assert accessibility_faults(visit.page) == []


def test_in_the_dark(visit):
    visit.errors.clear()
    visit.resize(DESKTOP)
    choose_theme(visit.page, "dark")
    rules = ["color-contrast", "link-in-text-block", *NAMING_RULES]
    assert accessibility_faults(visit.page, rules) == []
    assert visit.errors == []


def test_on_a_phone(visit):
    visit.resize(PHONE)
    assert inspect(visit.page, "sidewaysScroll") == []
    assert inspect(visit.page, "strandedPunctuation") == []
    assert inspect(visit.page, "clippedEquations", {"mayScroll": True}) == []
    assert accessibility_faults(visit.page, ["scrollable-region-focusable", *NAMING_RULES]) == []


def test_every_explorer_moves(visit):
    visit.errors.clear()
    move_explorers(visit.page)
    assert visit.errors == []


def test_page_opens_in_the_dark_for_a_reader_who_prefers_it(browser, site):
    with Reader(browser, site, color_scheme="dark") as reader:
        page = reader.open(chapters()[0]).page
        explorer = page.locator(".cell_output iframe").first
        explorer.scroll_into_view_if_needed()
        for document in (page, explorer.content_frame):
            expect(document.locator("html")).to_have_attribute("data-theme", "dark")
        assert reader.errors == []
