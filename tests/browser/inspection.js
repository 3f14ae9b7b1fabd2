// Functions that the tests call inside a page. Those that look for faults return a list of them.

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

const texOf = (node) =>
  MathJax.startup.document.getMathItemsWithin([node.closest("mjx-container")])[0]?.math ??
  node.textContent;

// An unknown macro is no error to MathJax, which sets its name in red.
function mathErrors() {
  return all("mjx-merror, mjx-assistive-mml mtext[mathcolor=red]").map(texOf);
}

function rawLatex() {
  const found = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (parentElement.closest("pre, code, script, style, mjx-container, .sig, .cm-editor")) continue;
    if (/\\[a-zA-Z]{2,}|\\[([]|\$\$|\$[^\s$]([^$]*[^\s$])?\$(?!\d)/.test(data)) found.push(data);
  }
  return found;
}

// Equations with a part that cannot be seen, or (unless `mayScroll`) not without scrolling.
function clippedEquations({ mayScroll }) {
  const slack = 2;
  const clipped = (math) => {
    const boxes = [math, ...math.children].map((part) => part.getBoundingClientRect());
    const edge = (pick, side) => pick(...boxes.map((box) => box[side]));
    let [left, right] = [edge(Math.min, "left"), edge(Math.max, "right")];
    const { top, bottom } = boxes[0];
    for (let node = math.parentElement; node !== document.body; node = node.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(node);
      if (display === "inline" || display === "contents") continue;
      const box = node.getBoundingClientRect();
      const cuts = (overflow) => overflow === "hidden" || overflow === "clip";
      if (cuts(overflowY) && (top < box.top - slack || bottom > box.bottom + slack)) return true;
      if (overflowX === "visible") continue;
      if (left + node.scrollLeft < box.left - slack) return true;
      if (right > box.right + slack && (cuts(overflowX) || !mayScroll)) return true;
      [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
    }
    return left < -slack || right > document.documentElement.clientWidth + slack;
  };
  return all("article mjx-math")
    .filter((math) => math.checkVisibility() && clipped(math))
    .map(texOf);
}

// Stops and brackets that a line break parts from their formula.
function strandedPunctuation() {
  const boxOf = (text, pattern) => {
    const found = text?.nodeType === Node.TEXT_NODE && pattern.exec(text.data);
    if (!found) return undefined;
    const range = new Range();
    range.setStart(text, found.index);
    range.setEnd(text, found.index + 1);
    return range.getBoundingClientRect();
  };
  const apart = (first, second) => first && second && Math.abs(second.left - first.right) > 6;
  const stranded = (math) => {
    const { previousSibling, nextSibling } = math.closest(".bl-wide") ?? math.closest("span.math");
    const box = math.getBoundingClientRect();
    return apart(boxOf(previousSibling, /[(“]$/), box) || apart(box, boxOf(nextSibling, /^[.,;:!?)”’]/));
  };
  return all("article span.math mjx-math")
    .filter((math) => math.checkVisibility() && stranded(math))
    .map(texOf);
}

function sidewaysScroll() {
  const { scrollWidth, clientWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : [];
  // The theme lets the whole article scroll, which is no better.
  for (let node = document.querySelector("article"); node; node = node.parentElement) {
    if (getComputedStyle(node).overflowX !== "visible" && node.scrollWidth > node.clientWidth + 1) {
      faults.push(`${node.tagName}.${node.className} is ${node.scrollWidth} px wide`);
    }
  }
  if (!faults.length) return [];
  const sticksOut = (node) => node.getBoundingClientRect().right > clientWidth;
  const culprits = all("article *").filter(
    (node) =>
      sticksOut(node) &&
      !sticksOut(node.parentElement) &&
      getComputedStyle(node.parentElement).overflowX === "visible",
  );
  return [...faults, ...culprits.slice(0, 5).map((node) => node.outerHTML.slice(0, 200))];
}

// What a reader sees below each cell, in a form that does not depend on incidental markup.
function shownOutputs() {
  const describe = (cell) => {
    const output = cell.querySelector(".cell_output")?.cloneNode(true);
    if (!output) return { text: "", parts: [] };
    all("style, script, button, .headerlink", output).forEach((node) => node.remove());
    const parts = all("figure, img, iframe, table, tr, .bl-proof, .equation-block", output).map(
      (node) => [node.localName, node.matches("figure, div") ? node.id : (node.alt ?? "")],
    );
    // Sphinx also curls quotes, and joins hyphens and dots.
    const text = output.textContent.replace(/[\s'‘’"“”]/g, "").replaceAll("…", "...");
    return { text: text.replace(/-{2,}|[–—]/g, "–"), parts };
  };
  return Object.fromEntries(all("div.cell").map((cell) => [cell.id, describe(cell)]));
}
