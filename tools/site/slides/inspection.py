"""Open a deck in Chromium, with no network, and find what a lecture hall could not read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

_SHOW = """(index) => {
  Reveal.slide(index);
  while (Reveal.nextFragment());
}"""

_FAULTS = """() => {
  const slide = Reveal.getCurrentSlide();
  const [body, faults] = [slide.querySelector(".body"), []];
  if (!body) return faults;
  const room = body.getBoundingClientRect();
  const outside = (part) => {
    const box = part.getBoundingClientRect();
    const excess = [room.left - box.left, box.right - room.right, box.bottom - room.bottom];
    return box.width > 0 && Math.max(...excess) > 2;
  };
  const parts = [...body.querySelectorAll("mjx-math, iframe, table, img, p, .bl-reason")];
  if (body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth
      || parts.some(outside)) faults.push("it does not fit. Split it, or cut it");
  if (slide.querySelector("h2").offsetHeight > 70) faults.push("its title takes two lines");
  if (slide.querySelector("mjx-merror")) faults.push("a formula could not be typeset");
  for (const frame of body.querySelectorAll("iframe")) {
    if (frame.getBoundingClientRect().width < frame.offsetWidth)
      faults.push("its explorer is shrunk. Take the words off the slide");
  }
  return faults;
}"""


@contextmanager
def opened(browser: Browser, deck: Path, query: str = "") -> Iterator[Page]:
    """The deck as a file, at 1280 by 720. An error or a failed request raises at the end."""
    errors: list[str] = []
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(str(error)))
        tab.on("requestfailed", lambda request: errors.append(f"{request.url} is missing"))
        tab.goto(deck.as_uri() + query, timeout=120_000)
        tab.wait_for_function("Reveal.isReady()", timeout=120_000)
        yield tab
    if errors:
        raise RuntimeError(f"{deck.name}: {errors}")


def faults(tab: Page, pictures: Path | None = None) -> Iterator[str]:
    """Go through the slides, each with all its steps shown, and perhaps photograph them."""
    for index in range(tab.evaluate("Reveal.getTotalSlides()")):
        tab.evaluate(_SHOW, index)
        number = index + 1  # as in the slide's corner
        yield from (f"slide {number}: {fault}." for fault in tab.evaluate(_FAULTS))
        if pictures:
            tab.screenshot(path=pictures / f"{number:02}.png")
