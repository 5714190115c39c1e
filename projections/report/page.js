const [slider, earlier, later] = ["#frame", "#earlier", "#later"].map(one);
const labels = all("output span");
const changing = all("[data-from]").map((part) => [part, +part.dataset.from, +part.dataset.to]);

function show() {
  const frame = slider.valueAsNumber;
  for (const [part, from, to] of changing) part.toggleAttribute("data-away", frame < from || frame > to);
  earlier.disabled = frame === 0;
  later.disabled = frame === labels.length - 1;
  slider.setAttribute("aria-valuetext", labels[frame].textContent);
  showParts();
}

/* The address holds the session, so that a reload or a bookmark comes back to it. */
function move(by) {
  slider.valueAsNumber += by;
  show();
  location.replace(`#${labels[slider.valueAsNumber].dataset.key}`);
}

function recall() {
  const frame = labels.findIndex((label) => `#${label.dataset.key}` === location.hash);
  if (frame >= 0) slider.value = frame;
  show();
}

slider.addEventListener("input", show);
slider.addEventListener("change", () => move(0));
earlier.addEventListener("click", () => move(-1));
later.addEventListener("click", () => move(1));
addEventListener("hashchange", recall);

/* A link within the page leaves the address alone, as that holds the session. */
function go(link) {
  const target = one(link.hash);
  const recap = target.closest("details");
  one("#behind").close();
  if (recap) recap.open = true;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: recap ? "center" : "start" });
}

/* An entry that says several things has a line for each, and only the first has its id. */
function linesOf(entry) {
  const lines = [];
  for (let line = one(`#entry-${entry}`); line && !(line.id && lines.length); line = line.nextElementSibling) {
    const copy = line.cloneNode(true);
    const link = Object.assign(document.createElement("a"), { href: `#entry-${entry}`, textContent: `#${entry}` });
    for (const name of ["id", "tabindex"]) copy.removeAttribute(name);
    copy.append(" ", link);
    lines.push(copy);
  }
  return lines;
}

function showBehind(figure) {
  one("#behind-title").textContent = figure.title;
  one("#behind ul").replaceChildren(...figure.dataset.entries.split(" ").flatMap(linesOf));
  one("#behind").showModal();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.entries) showBehind(link);
  else go(link);
});

let closed = [];
addEventListener("beforeprint", () => {
  picked = null;
  one("#search").value = "";
  showParts();
  closed = all("details:not([open])");
  closed.forEach((recap) => (recap.open = true));
});
addEventListener("afterprint", () => closed.forEach((recap) => (recap.open = false)));
recall();
