"""The built site is whole, and a faulty chapter cannot be built."""

import os
import shutil
import subprocess
import sys
from functools import cache
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from tools.book.pages import ROOT, Book

shares_parsed_pages = pytest.mark.xdist_group("parsed")


@cache
def parsed(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@cache
def anchors(path):
    return {"", *(tag["id"] for tag in parsed(path).select("[id]"))}


@shares_parsed_pages
def test_no_internal_link_is_broken_or_needs_the_site_at_the_root(site):
    broken, links = [], 0
    for page in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        for tag in parsed(page).select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            if address.scheme:
                continue
            links += 1
            target = (page.parent / unquote(address.path)).resolve() if address.path else page
            if (
                address.path.startswith("/")
                or not target.is_file()
                or (target.suffix == ".html" and unquote(address.fragment) not in anchors(target))
            ):
                broken.append(f"{page.name}: {address.geturl()}")
    assert links > 1000
    assert not broken


@shares_parsed_pages
@pytest.mark.parametrize("page", Book().chapters, ids=lambda page: page.path.stem)
def test_site_numbers_things_as_the_notebooks_do(site, page):
    soup = parsed(site / "chapters" / f"{page.path.stem}.html")
    for prefix, selector, form in (
        ("fig-", ".caption-number", "Figure {}."),
        ("eq-", ".equation-number", "({})"),
    ):
        expected = [form.format(n) for name, n in page.numbers.items() if name.startswith(prefix)]
        assert [tag.text.strip() for tag in soup.select(selector)] == expected
    assert set(page.numbers) <= anchors(site / "chapters" / f"{page.path.stem}.html")


@pytest.fixture
def build_with(tmp_path):
    """Build a copy of the book whose chapter is its opening and the given cells."""

    def build(*cells, chapter="01-bayes-rule", **variables):
        shutil.copytree(
            ROOT, tmp_path / "book", ignore=shutil.ignore_patterns(".*", "_build", "venv")
        )
        path = tmp_path / "book" / "chapters" / f"{chapter}.ipynb"
        (tmp_path / "book" / "slides" / f"{chapter}.yml").unlink()  # it quotes the real chapter
        notebook = nbformat.read(path, as_version=4)
        notebook.cells[1:] = cells
        nbformat.write(notebook, path)
        return subprocess.run(
            [sys.executable, "-m", "tools.preview", chapter[:2]],
            cwd=tmp_path / "book",
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )

    return build


@pytest.mark.parametrize("is_set", [True, False])
def test_links_that_need_an_address_appear_only_when_it_is_set(build_with, tmp_path, is_set):
    done = build_with(
        nbformat.v4.new_code_cell("1"),
        BOOK_REPOSITORY_URL="https://github.com/OWNER/REPOSITORY" * is_set,
        BOOK_SITE_URL="https://example.org/book/" * is_set,
    )
    assert done.returncode == 0, done.stderr
    site = tmp_path / "book" / "_build" / "preview-01" / "_build" / "html"
    page = parsed(site / "chapters" / "01-bayes-rule.html")
    outside = {tag["href"] for tag in page.select("a[href^=http]")}
    links = {
        "https://github.com/OWNER/REPOSITORY/issues/new?title=01-bayes-rule:%20",
        "https://colab.research.google.com/github/OWNER/REPOSITORY/blob/notebooks/notebooks/"
        "01-bayes-rule.ipynb",
    }
    assert outside == (links if is_set else set())
    assert not page.select("a[href^=http][download]")
    notebook = (site / "downloads" / "student" / "01-bayes-rule.ipynb").read_text("utf-8")
    assert ("https://example.org/book/downloads/bayeslib-" in notebook) == is_set


def test_a_first_preview_outlasts_a_slow_font_cache_and_has_the_books_numbers(build_with, tmp_path):
    lister = tmp_path / "bin" / "fc-list"  # Matplotlib asks it for the fonts, and warns after 5 s
    lister.parent.mkdir()
    lister.write_text('#!/bin/sh\n[ "$1" != --help ] || { sleep 6; echo --format; }\n')
    lister.chmod(0o755)
    drawing = "from bayeslib import plots\n\n_ = plots.figure()"
    done = build_with(
        nbformat.v4.new_code_cell(drawing, metadata={"tags": ["fig-trial"]}),
        nbformat.v4.new_markdown_cell("**Figure 3.1.** Nothing. <!-- alt: Empty axes. -->"),
        nbformat.v4.new_markdown_cell("## A section"),
        chapter="03-minimum-risk",
        MPLCONFIGDIR=str(tmp_path / "matplotlib"),
        PATH=f"{lister.parent}{os.pathsep}{os.environ['PATH']}",
    )
    assert "building the font cache" in done.stderr
    assert done.returncode == 0, done.stderr
    site = tmp_path / "book" / "_build" / "preview-03" / "_build" / "html"
    page = parsed(site / "chapters" / "03-minimum-risk.html")
    numbers = page.select("article :is(.section-number, .caption-number)")
    assert [tag.text.strip() for tag in numbers] == ["3.", "Figure 3.1.", "3.1."]
    assert page.select_one(".toctree-l1.current > a").text == "3. Minimum risk"


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (nbformat.v4.new_code_cell("1 / 0"), "01-bayes-rule.ipynb, cell 2 ('1 / 0')"),
        (nbformat.v4.new_code_cell("import warnings; warnings.warn('x')"), "ipynb, cell 2"),
        (nbformat.v4.new_markdown_cell("#### Too deep a heading"), "01-bayes-rule.ipynb"),
    ],
    ids=["error", "warning in a cell", "warning from Sphinx"],
)
def test_mistake_fails_the_build_and_is_located(build_with, cell, message):
    done = build_with(cell)
    assert done.returncode != 0
    assert message in done.stderr
