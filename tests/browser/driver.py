"""Serve the built site on loopback, and use it as a reader would."""

import copy
import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tools.book.pages import ROOT, Book
from tools.browser_runtime import RUNTIME
from tools.site.live import PUBLIC_RUNTIME

SITE = Path(os.environ.get("BOOK_HTML", ROOT / "_build" / "html")).resolve()
SUB_PATH = "/course/book/"
RUNTIME_PATH = "/runtime/"
DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 720}
PATIENCE_MS = 600_000

expect.set_options(timeout=30_000)


def chapters():
    """The notebooks of the book, as page names."""
    return [f"chapters/{page.path.stem}" for page in Book().chapters]


def pages():
    """Every page of the built site. The decks are not pages, and have test_slides.py."""
    names = [path.relative_to(SITE).with_suffix("").as_posix() for path in SITE.rglob("*.html")]
    return sorted(
        name for name in names if not name.startswith(("_static", "_downloads", "slides/"))
    )


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """GitHub Pages calls a notebook JSON, which a browser shows unless told to save it."""
        return "application/json" if path.endswith(".ipynb") else super().guess_type(path)

    def translate_path(self, path):
        if path.startswith(RUNTIME_PATH):
            return str(RUNTIME / Path(path).name)
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/not-in-the-site")

    def end_headers(self):
        if self.path.startswith(RUNTIME_PATH):
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder=SITE):
    """Serve a built site under a sub-path, and give its address."""
    if not (folder / "index.html").exists():
        raise RuntimeError(f"There is no site in {folder}. Run `make book`, or set BOOK_HTML.")
    if not (RUNTIME / "pyodide.mjs").exists():
        raise RuntimeError("Pyodide is missing. Run `python -m tools.browser_runtime`.")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


class Reader:
    """A fresh browser profile, which notes every request and error.

    Pyodide's public address is answered from local files, except for those named in `withheld`.
    Any other outside request is refused.
    """

    def __init__(self, browser, site, **options):
        self.site = site
        self.requests, self.errors, self.withheld = [], [], set()
        self.context = browser.new_context(**{"viewport": DESKTOP, **options})
        self.context.set_default_navigation_timeout(PATIENCE_MS)
        self.context.route(lambda url: not url.startswith("http://127.0.0.1:"), self._answer)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        self.context.on("console", self._note)
        self.page = self.context.new_page()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.context.close()

    def _note(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")

    def _answer(self, route):
        name = route.request.url.removeprefix(PUBLIC_RUNTIME)
        if "/" in name or name in self.withheld or not (RUNTIME / name).is_file():
            route.abort()
        else:
            # A redirection, since Playwright takes seconds to pass a large file on itself.
            local = urljoin(self.site, RUNTIME_PATH + name)
            headers = {"Location": local, "Access-Control-Allow-Origin": "*"}
            route.fulfill(status=307, headers=headers)

    def open(self, name):
        """Load a page, wait for its mathematics, and open everything that is folded."""
        self.page.goto(f"{self.site}{name}.html")
        if name == "index":  # It only redirects, unless the front page has this name.
            self.page.wait_for_selector("main")
            self.page.wait_for_load_state()
        self.page.evaluate("""async () => {
            await window.MathJax?.startup?.promise;
            for (const fold of document.querySelectorAll("article details")) fold.open = true;
            await document.fonts.ready;
            await Promise.allSettled(document.getAnimations().map((item) => item.finished));
        }""")
        return self

    def resize(self, viewport):
        self.page.set_viewport_size(viewport)
        # The theme marks what has begun to scroll 300 ms after the last change of size.
        self.page.wait_for_timeout(500)

    @property
    def cells(self):
        return self.page.locator("div.cell")

    def cell(self, name):
        return self.page.locator(f"#cell-{name}")

    def another_tab(self, name):
        """The same reader, at a second tab."""
        twin = copy.copy(self)
        twin.page = self.context.new_page()
        return twin.open(name)

    def start_again(self):
        """Put every cell back to the book's text, without leaving the page."""
        self.page.evaluate("""() => {
            for (const key of Object.keys(localStorage).filter((key) => /^live-/.test(key))) {
                localStorage.setItem(key, JSON.stringify({format: 1, edits: []}));
            }
            dispatchEvent(new Event("storage"));
        }""")
        expect(self.page.locator(".live-edited")).to_have_count(0)

    def choose(self, within, label, path):
        """Press a button that asks for a file, and give it one."""
        with self.page.expect_file_chooser() as chooser:
            press(within, label)
        chooser.value.set_files(path)

    def download(self, within, label):
        """Press a button that saves a file, and return where it went."""
        with self.page.expect_download() as saving:
            press(within, label)
        return saving.value.path()

    @property
    def wheels(self):
        """The packages that have been asked for."""
        return {url.split("/")[-1].split("-")[0] for url in self.requests if url.endswith(".whl")}

    def write(self, cell, source):
        """Replace the text of a cell."""
        if not cell.get_by_role("textbox").count():
            press(cell, "Edit")
        cell.get_by_role("textbox").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run(self, cell, source=None, ends="done"):
        """Run a cell, first replacing its text if one is given, and return its output as text."""
        if source is not None:
            self.write(cell, source)
        finish(cell.locator(".live-bar"), "Run", ends)
        outputs = cell.locator(".cell_output > .output").all_inner_texts()
        return "\n".join(text.rstrip("\n") for text in outputs)


def press(within, label):
    within.get_by_role("button", name=label, exact=True).click()


def finish(bar, label, ends="done"):
    """Press a toolbar's button, and wait until its work has ended in the given way."""
    bar.evaluate("bar => bar.dataset.state = 'idle'")
    press(bar, label)
    bar.page.wait_for_function(
        "bar => !['idle', 'busy'].includes(bar.dataset.state)",
        arg=bar.element_handle(),
        timeout=PATIENCE_MS,
        polling=50,
    )
    tracebacks = bar.page.locator(".traceback").all_text_contents()
    assert bar.get_attribute("data-state") == ends, [bar.inner_text(), *tracebacks]
