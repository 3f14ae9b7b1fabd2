// Typeset a deck, fit each slide to its sheet, and only then hand the page to reveal.js.

const [LARGEST, SMALLEST] = [30, 19]; // pixels of type, on a sheet of 1280 by 720

// An explorer's controls stand beside its picture, since a slide is wider than it is tall.
const LANDSCAPE = `
  body { display: grid; grid-template-columns: minmax(0, 1fr) 300px; column-gap: 22px;
    grid-template-rows: repeat(4, auto) 1fr; padding: 4px; }
  body > div:first-of-type { grid-row: 1 / -1; }
  #key, #readouts, #sliders, #buttons { grid-column: 2; }
  #readouts { grid-template-columns: 1fr 1fr; }
  #readouts .wide { grid-column: span 2; }`;

function fitExplorer(frame) {
  const page = frame.contentDocument;
  page.head.appendChild(page.createElement("style")).textContent = LANDSCAPE;
  const room = frame.parentElement;
  let [scale, best] = [0, 0];
  const draw = (width) => {
    frame.style.width = `${width}px`;
    frame.contentWindow.dispatchEvent(new Event("resize"));
    return Math.min(room.clientWidth / width, room.clientHeight / frame.offsetHeight);
  };
  for (const width of [920, 860, 800]) {
    const fits = draw(width);
    if (fits > scale) [scale, best] = [fits, width];
  }
  draw(best);
  frame.style.transform = `translateX(-50%) scale(${scale})`;
  // Or the next press of the lecturer's clicker would move the slider.
  page.addEventListener("pointerup", () => setTimeout(() => (frame.blur(), window.focus())));
}

// A tall figure leaves the sides of its slide empty. A click fills them, with the part under the pointer.
function offerToEnlarge(figure) {
  if (figure.clientHeight * figure.naturalWidth > 0.9 * figure.clientWidth * figure.naturalHeight) return;
  figure.classList.add("tall");
  const follow = ({ clientY }) => {
    const { top, height } = figure.getBoundingClientRect();
    // The margins let the pointer reach the figure's ends without leaving it.
    const share = Math.min(1, Math.max(0, 1.5 * ((clientY - top) / height) - 0.25));
    figure.style.objectPosition = `50% ${100 * share}%`;
  };
  figure.addEventListener("pointermove", follow);
  figure.addEventListener("click", (click) => (follow(click), figure.classList.toggle("enlarged")));
}

function fit(body) {
  const room = body.getBoundingClientRect();
  // A formula that is too wide does not make its container scroll, so each is measured.
  const sticksOut = (formula) => {
    const box = formula.getBoundingClientRect();
    return box.width > 0 && (box.left < room.left || box.right > room.right || box.bottom > room.bottom);
  };
  const overflows = () =>
    body.scrollHeight > body.clientHeight || body.scrollWidth > body.clientWidth ||
    [...body.querySelectorAll("mjx-math")].some(sticksOut);
  for (let size = LARGEST; size >= SMALLEST; size -= 1) {
    body.style.fontSize = `${size}px`;
    if (!overflows()) break;
  }
  body.querySelectorAll("iframe").forEach(fitExplorer);
  body.querySelectorAll(":scope > img").forEach(offerToEnlarge);
}

window.MathJax = {
  chtml: { matchFontHeight: false, scale: 1.15 },
  options: { enableMenu: false },
  startup: {
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
      document.body.offsetHeight; // A font is asked for only when its text is laid out.
      await document.fonts.ready;
      for (const row of document.querySelectorAll(".bl-derivation .bl-row + .bl-row")) {
        row.classList.add("fragment");
      }
      document.querySelectorAll(".body").forEach(fit);
      await Reveal.initialize({
        width: 1280, height: 720, margin: 0, center: false, hash: true, transition: "none",
        slideNumber: "c/t", pdfSeparateFragments: false, pdfMaxPagesPerSlide: 1,
        scrollActivationWidth: null, plugins: [RevealNotes],
      });
    },
  },
};
