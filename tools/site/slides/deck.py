"""Set the slides of one chapter as a page of HTML."""

from __future__ import annotations

import base64
import hashlib
import re
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from bayeslib.proof import render
from tools.book import pages, prose
from tools.book.pages import Book, Page
from tools.site import equations
from tools.site.slides import outline
from tools.site.slides.outline import Item, Slide

_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, double_inline=True, renderer=lambda tex, _: rf"\({escape(tex)}\)")
)

_PAGE = """<!doctype html>
<html lang="en" data-theme="light"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Slides: {title}</title><link rel="icon" href="logo.svg">
<link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="proof.css">
<link rel="stylesheet" href="deck.css">
<script src="reveal/reveal.js"></script><script src="reveal/notes.js"></script>
<script src="deck.js"></script><script defer src="mathjax/tex-chtml.js"></script>
</head><body><main class="reveal"><div class="slides">
<section><div class="sheet cover"><p>{designation}</p><h1>{title}</h1>
<p>Bayesian Decision Theory, Verified</p>
<p class="help">Space goes on, S opens the speaker’s notes, and F fills the screen.
<a href="?print-pdf">Lay out for printing</a>, then print to PDF.</p></div></section>
{slides}
</div></main></body></html>
"""


class Deck:
    """The slides of a chapter that has been executed. Its pictures are saved in ``folder``."""

    def __init__(self, page: Page, book: Book, folder: Path) -> None:
        self._page, self._book, self._folder = page, book, folder

    def html(self) -> str:
        slides = "\n".join(map(self._slide, outline.read(self._page, self._book)))
        title, designation = escape(self._page.title), self._page.designation
        return _PAGE.format(title=title, designation=designation, slides=equations.tied(slides))

    def _words(self, text: str) -> str:
        """A deck stands alone, so a link becomes its text, and the number of its equation."""

        def unlinked(link: re.Match[str]) -> str:
            name = link["label"] or ""
            return link["text"] + f" ({self._book.number(name)})" * name.startswith("eq-")

        return _MARKDOWN.renderInline(prose.LINK.sub(unlinked, prose.without_marks(text)))

    def _slide(self, slide: Slide) -> str:
        body = "".join(map(self._item, slide.body))
        if slide.vote:
            right = ' class="fragment custom right"'
            options = [
                f"<li{right * (n == slide.answer)}>{self._item(option)}</li>"
                for n, option in enumerate(slide.vote, 1)
            ]
            body += f'<ol class="vote">{"".join(options)}</ol>'
        notes = "".join(f"<p>{self._words(text)}</p>" for text in self._notes(slide))
        return (
            f'<section><div class="sheet"><h2>{self._words(slide.title)}</h2>'
            f'<div class="body">{body}</div></div><aside class="notes">{notes}</aside></section>'
        )

    def _notes(self, slide: Slide) -> list[str]:
        """The outline's notes, then the caption of each figure."""
        names = [item.get("show", "") for item in slide.body if isinstance(item, dict)]
        places = [outline.position(name, self._page) for name in names if name.startswith("fig-")]
        return [slide.notes, *(self._page.cells[index + 1].source for index in places)]

    def _item(self, item: Item) -> str:
        if isinstance(item, str):
            return f"<p>{self._words(item)}</p>"
        ((kind, name),) = item.items()
        if kind == "quote":
            text = outline.quoted(name, self._page)
            return f"<p>{self._words(text[0].upper() + text[1:])}</p>"
        index = outline.position(name, self._page)
        cell = self._page.cells[index]
        if cell.cell_type != "code":
            (formula,) = (f for f in prose.formulas(cell.source) if f.label == name)
            return equations.typed(formula.tex, self._page.numbers[name], equations.ARGUED)[0]
        source = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, style="xcode"))
        outputs = "".join(self._output(output, index) for output in cell.outputs)
        # A kernel may send one cell's printing in several pieces.
        return source * (kind == "code") + outputs.replace("</pre><pre>", "")

    def _output(self, output: NotebookNode, index: int) -> str:
        data, name = output.get("data", {}), pages.label(self._page.cells[index])
        if render.MIME in data:
            return equations.block(
                render.html(data[render.MIME]), self._page.numbers.get(name or "")
            )
        if data.get("text/plain", "").startswith("<Explorer"):
            return f'<div class="explorer">{data["text/html"]}</div>'
        if "image/png" in data:
            alt = prose.ALT.findall(self._page.cells[index + 1].source)
            return f'<img src="{self._saved(data["image/png"])}" alt="{escape(" ".join(alt))}">'
        if "text/markdown" in data:
            return _MARKDOWN.render(data["text/markdown"])
        return f"<pre>{escape(output.get('text') or data['text/plain'])}</pre>"

    def _saved(self, encoded: str) -> str:
        name = f"figures/{hashlib.sha256(encoded.encode()).hexdigest()[:16]}.png"
        (self._folder / "figures").mkdir(exist_ok=True)
        (self._folder / name).write_bytes(base64.b64decode(encoded))
        return name
