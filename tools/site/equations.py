"""Set displayed equations, with their numbers, for the site and for print."""

from __future__ import annotations

import re
from typing import Any

from docutils import nodes
from myst_nb.core.render import MimeData, load_mime_renders
from sphinx.application import Sphinx

from bayeslib.proof import render
from bayeslib.proof._measure import width
from tools.book import tex

ARGUED = "Not proved by the program; checked numerically."

_LONG = 60  # characters of TeX: about the longest formula that is sure to fit on a phone
_LARGER = 1.35  # MathJax sets a formula larger than the text
_MARGINS = 5  # the ems of a phone's 20 that margins and the indent of a list take
_MATH = r'<span class="math[^"]*">[^<]*</span>'
_PUNCTUATED = re.compile(
    rf'([(“]*)(<span class="bl-wide"[^>]*>{_MATH}</span>|{_MATH})([.,;:!?)”’]*)'
)


def block(body: str, number: str | None) -> str:
    tag = f'<span class="equation-number">({number})</span>' if number else ""
    return f'<div class="equation-block">{body}{tag}</div>'


def _counter(number: str) -> str:
    """Make LaTeX give the next equation the number that the site gives it."""
    return rf"\setcounter{{equation}}{{{int(number.partition('.')[2]) - 1}}}"


def typed(formula: str, number: str | None, note: str) -> tuple[str, str]:
    """HTML and LaTeX for an equation written in the prose."""
    statements = tex.split(formula, re.compile(r"\\qquad"))
    body = "".join(
        f'<div class="bl-statement">{render.breakable(tex.pieces(statement), 1)}</div>'
        for statement in statements
    )
    html = f'<div class="typed"><div>{body}</div><p class="equation-note">{note}</p></div>'
    environment = "equation" if number else "equation*"
    latex = rf"\begin{{{environment}}}\fitted{{{formula}}}\end{{{environment}}}"
    latex += rf"\equationnote{{{note}}}"
    return block(html, number), _counter(number) + latex if number else latex


class _ProofOutput:
    """A myst-nb plugin for what bayeslib.proof displays."""

    mime_priority_overrides = ()

    @staticmethod
    def handle_mime(renderer: Any, data: MimeData, inline: bool) -> list[nodes.Element] | None:
        if data.mime_type != render.MIME:
            return None
        record: Any = data.content
        number = data.cell_metadata.get("number")
        latex = render.latex(record, label=f"equation-{number}" if number else None)
        return [
            nodes.raw("", block(render.html(record), number), format="html"),
            nodes.raw("", _counter(number) + latex if number else latex, format="latex"),
        ]


def _is_wide(formula: str) -> bool:
    return _LARGER * width(formula) + _MARGINS >= 20


def _fitted(piece: str) -> list[nodes.Element]:
    """A piece of an inline formula, which a narrow screen scales if it is wide."""
    if not _is_wide(piece):
        return [nodes.math("", piece)]
    ems = _LARGER * width(piece)
    opening = f'<span class="bl-wide" style="--ems:{ems:.1f};--indent:{_MARGINS}">'
    before, after = (nodes.raw("", tag, format="html") for tag in (opening, "</span>"))
    return [before, nodes.math("", piece), after]


def _break_long_formulas(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """MathJax never breaks an inline formula, so hand it a long one in pieces."""
    if app.builder.format != "html":
        return
    for node in list(doctree.findall(nodes.math)):
        if len(node.astext()) > _LONG or _is_wide(node.astext()):
            gap = nodes.raw("", "<wbr>", format="html")
            pieces = map(_fitted, tex.pieces(node.astext()))
            node.replace_self([part for piece in pieces for part in (*piece, gap.deepcopy())][:-1])


def tied(html: str) -> str:
    """Keep stops and brackets on the line of their formula. A browser would break between them."""
    return _PUNCTUATED.sub(
        lambda m: f'<span class="bl-tied">{m[0]}</span>' if m[1] or m[3] else m[0], html
    )


def _tie_page(app: Sphinx, page: str, template: str, context: Any, doctree: Any) -> None:
    if "body" in context:
        context["body"] = tied(context["body"])


def connect(app: Sphinx) -> None:
    # myst-nb finds plugins by entry point and caches the list; this one is not in any package.
    plugins: list[Any] = load_mime_renders()
    plugins.append(_ProofOutput)
    app.connect("doctree-resolved", _break_long_formulas)
    app.connect("html-page-context", _tie_page)
