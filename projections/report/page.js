const [slider, earlier, later] = ["#frame", "#earlier", "#later"].map(one);
const MOST_TOLD = 40;
const MOST_PRINTED = 100; /* names in the web. More would be too small to read, and the ledger has them all. */
const labels = all("output span");
const changing = all("[data-from]").map((part) => [part, +part.dataset.from, +part.dataset.to]);

/* The section that is being read: it keeps its place on the screen while those above it change. */
function inSight() {
  const middle = innerHeight / 2;
  return all("main > section").find((each) => each.getBoundingClientRect().bottom > middle) ?? one("footer");
}

function show() {
  const frame = slider.valueAsNumber;
  const section = inSight(), before = section.getBoundingClientRect().top;
  for (const [part, from, to] of changing) part.toggleAttribute("data-away", frame < from || frame > to);
  /* Not `disabled`, which would drop the focus. */
  earlier.setAttribute("aria-disabled", frame === 0);
  later.setAttribute("aria-disabled", frame === labels.length - 1);
  slider.setAttribute("aria-valuetext", labels[frame].textContent);
  showParts();
  const { top, height } = section.getBoundingClientRect();
  scrollBy(0, top - Math.max(before, innerHeight / 2 + 40 - height));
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
function go(target) {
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
  for (let line = one(`#entry-${entry}`); line && !(line.id && lines.length); line = line.nextElementSibling) lines.push(line);
  return lines;
}

function quoted(entry) {
  return linesOf(entry).map((line) => {
    const copy = line.cloneNode(true);
    for (const name of ["id", "tabindex"]) copy.removeAttribute(name);
    copy.append(" ", make("a", { href: `#entry-${entry}` }, `#${entry}`));
    return copy;
  });
}

function popUp(title, ...children) {
  one("#behind-title").textContent = title;
  one("#behind > div").replaceChildren(...children);
  if (!one("#behind").open) one("#behind").showModal();
  one("#behind button").focus();
}

/* A name's card, with their Debts, as they stand in the session that is shown. */
function showCard(link) {
  const who = link.dataset.card;
  const card = one(`main [data-subject="${who}"]:not([data-away])`);
  if (!card) return popUp(link.textContent, make("p", {}, "They are not yet in the story."));
  const copy = card.cloneNode(true);
  all("[data-away]", copy).forEach((part) => part.remove());
  all("details", copy).forEach((list) => (list.open = true));
  const heading = copy.querySelector("h3, h4");
  heading.remove();
  const debts = card.matches(".sheet") ? [] : all(`main .ledger [data-between~="${who}"]:not([data-away])`);
  const rows = debts.map((debt) => make("li", {}, ...debt.cloneNode(true).childNodes));
  all("h4", copy).forEach((title) => title.setAttribute("aria-level", 3));
  popUp(heading.textContent, ...copy.children, make("ul", { className: "ledger" }, ...rows));
}

/* The latest entries of the recaps that have every word of the search. */
function showTold() {
  const words = sought(), found = [];
  for (const line of words.length ? all("#recaps [id^='entry-']") : []) {
    const entry = line.id.replace("entry-", "");
    if (hasAll(words, linesOf(entry).map((each) => each.textContent).join(" "))) found.push(entry);
    if (found.length === MOST_TOLD) break;
  }
  one("#told").hidden = !found.length;
  one("#told ul").replaceChildren(...found.flatMap(quoted));
}

for (const change of ["input", "keyup"]) one("#search").addEventListener(change, showTold);
one("#jump").addEventListener("change", ({ target }) => {
  const place = target.value && one(target.value);
  target.value = "";
  if (place) go(place.checkVisibility?.() === false ? one("#sheets") : place);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  if (link.dataset.card) showCard(link);
  else if (!link.dataset.entries) go(one(link.hash));
  else popUp(link.title, make("ul", { className: "beats" }, ...link.dataset.entries.split(" ").flatMap(quoted)));
});

let closed = [];
addEventListener("beforeprint", () => {
  picked = null;
  one("#search").value = "";
  showParts();
  showTold();
  const rows = all(".node:not([data-away])").length;
  one(".strands").style.setProperty("--rows", rows);
  one(".drawing").classList.toggle("on-screen", rows > MOST_PRINTED);
  closed = all("details:not([open])");
  closed.forEach((recap) => (recap.open = true));
});
addEventListener("afterprint", () => closed.forEach((recap) => (recap.open = false)));
recall();
