// Making elements, and putting an explorer into its page. A user's words only ever become text nodes.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity));
  return element;
}

const make = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const draw = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const line = (...children) => make("p", {}, children);
const bold = (text) => make("b", {}, text);
const link = (text, onclick) => make("button", { class: "link", type: "button", onclick }, text);
const joined = (items) => items.flatMap((item, i) => (i ? [", ", item] : [item]));
const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
const glossed = (word, gloss) => (gloss ? `${word} (${gloss})` : word);
const wordBox = (oninput) =>
  make("input", { type: "search", placeholder: "type a word", autocapitalize: "off", spellcheck: "false", oninput });
const menu = (names, onchange) => make("select", { onchange }, names.map((name) => make("option", {}, name)));
const answerPanel = () => make("div", { class: "answer", role: "status", tabindex: "0" });

// If a link that is being replaced has the focus, the panel takes it, or the keyboard would fall to the notebook.
function answer(panel, lines) {
  if (panel.matches(":focus-within")) panel.focus({ preventScroll: true });
  panel.replaceChildren(...lines);
  panel.scrollTop = 0;
}

// Editors move or copy a script before they run it, so it finds its data by a mark, and not by its own place.
function mountAll(mark, style, build) {
  for (const stored of document.querySelectorAll(`script.${mark}`)) mount(stored.parentElement, stored, style, build);
}

async function mount(host, stored, style, build) {
  const bytes = Uint8Array.from(atob(stored.textContent), (letter) => letter.charCodeAt(0));
  const data = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  if (host.shadowRoot) return;
  const view = build(data);
  // A shadow root hides the table, and keeps the page's styles and its typesetting of maths out.
  host.attachShadow({ mode: "open" }).append(make("style", {}, style), view);
  host.setAttribute("data-lm-suppress-shortcuts", "true"); // or typing "dd" would delete the cell
  view.addEventListener("keydown", (event) => event.stopPropagation());
  for (const type of ["input", "click", "keyup"]) {
    view.addEventListener(type, (event) => {
      if (event.key !== "Tab") view.scrollIntoView({ block: "nearest" });
    });
  }
}
