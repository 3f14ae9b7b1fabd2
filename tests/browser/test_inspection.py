"""Each search for faults finds one that is planted in a page."""

import pytest

from tests.browser.driver import PHONE, Reader, chapters
from tests.browser.inspection import accessibility_faults, inspect

pytestmark = pytest.mark.xdist_group("inspection")
WIDE = r"\[" + "x + " * 60 + r"x\]"


@pytest.fixture(scope="module")
def reader(browser, site):
    """One page serves all, since each test replaces its article."""
    with Reader(browser, site, viewport=PHONE) as shared:
        yield shared.open(chapters()[0])


def plant(reader, html):
    reader.page.locator("article").first.evaluate(
        """async (article, html) => {
            article.innerHTML = html;
            await MathJax.typesetPromise([...article.querySelectorAll(".math")]);
        }""",
        html,
    )


@pytest.mark.parametrize(
    ("name", "argument", "html"),
    [
        ("mathErrors", None, r"<p class=math>\(\frac{1}\)</p>"),
        ("mathErrors", None, r"<p class=math>\(\nosuchmacro\)</p>"),
        ("rawLatex", None, r"<p>the class \omega</p>"),
        ("rawLatex", None, "<p>the value $x$</p>"),
        ("sidewaysScroll", None, "<p style='width: 500px'>wide</p>"),
        ("strandedPunctuation", None, r"<p style='width: 1px'><span class=math>\(x\)</span>.</p>"),
        ("clippedEquations", {"mayScroll": False}, f"<div class=math>{WIDE}</div>"),
        (
            "clippedEquations",
            {"mayScroll": True},
            f"<div style='overflow: hidden'><p class=math style='width: 900px'>{WIDE}</p></div>",
        ),
    ],
    ids=["bad TeX", "unknown macro", "macro", "dollars", "wide", "stranded", "scrolls", "cut"],
)
def test_a_planted_fault_is_found(reader, name, argument, html):
    plant(reader, r"<p class=math>It costs $5 or $6, and \(x^2\) is fine.</p>")
    assert inspect(reader.page, name, argument) == []
    plant(reader, html)
    assert inspect(reader.page, name, argument)


def test_poor_contrast_is_found(reader):
    plant(reader, "<p style='color: #ddd'>Faint text</p>")
    assert any("color-contrast" in fault for fault in accessibility_faults(reader.page))
