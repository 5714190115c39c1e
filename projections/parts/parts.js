const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const NARROW = 736, MANY = 12;
let picked = null;

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

/* Narrows the web and the ledger to whoever is picked. */
function showPicked() {
  const web = one("main .web");
  if (!web) return;
  const nodes = all("[data-who]:not([data-away])", web);
  const node = nodes.find((each) => each.dataset.who === picked);
  if (!node) picked = null;
  const near = new Set([picked]);
  for (const debt of all("[data-between]:not([data-away])", web)) {
    const parties = debt.dataset.between.split(" ");
    debt.classList.toggle("aside", picked !== null && !parties.includes(picked));
    if (parties.includes(picked)) parties.forEach((who) => near.add(who));
  }
  for (const each of nodes) {
    each.classList.toggle("aside", picked !== null && !near.has(each.dataset.who));
    each.setAttribute("aria-pressed", each === node);
  }
  web.classList.toggle("is-picked", picked !== null);
  const banner = one(".picked");
  const count = all(".ledger [data-between]:not([data-away], .aside)", web).reduce((sum, row) => sum + Number(row.dataset.count), 0);
  banner.hidden = !node;
  banner.firstChild.textContent = node
    ? `${node.querySelector("b").textContent}: ${count || "no"} Debt${count === 1 ? "" : "s"}`
    : "";
  const account = one(".account");
  account.classList.toggle("is-long", account.offsetHeight > innerHeight / 2);
}

function pick(who) {
  picked = who === picked ? null : who;
  one(".account details").open = true;
  showPicked();
  const { top, bottom } = one(".picked").getBoundingClientRect();
  if (picked && (top < 0 || bottom > innerHeight)) one(".account").scrollIntoView();
}

/* As the journal compares names: no case, accents or fancy punctuation. */
const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", "‘": "'", "’": "'", ʼ: "'", "“": '"', "”": '"', "„": '"' };
const loose = (text) => text.toLowerCase().normalize("NFKD").replace(/[\p{M}\u00ad\u200b]/gu, "")
  .replace(/[\p{Pd}−]/gu, "-").replace(/[^ -~]/gu, (letter) => PLAIN[letter] ?? letter);
const sought = () => loose(one("#search").value).split(/\s+/).filter(Boolean);

function hasAll(words, text) {
  const plain = words.length ? loose(text) : "";
  return words.every((word) => plain.includes(word));
}

/* Narrows the city to what has every word of the search. */
function showFound() {
  const box = one("#search");
  if (!box) return;
  const words = sought();
  document.body.classList.toggle("is-searching", words.length > 0);
  let found = 0;
  for (const group of all("[data-group]")) {
    const before = found;
    for (const item of all("[data-found]:not([data-away])", group)) {
      const fits = hasAll(words, `${item.textContent} ${item.dataset.found}`);
      item.classList.toggle("unfound", !fits);
      found += fits;
    }
    group.classList.toggle("unfound", found === before);
    if (words.length) group.firstElementChild.open = true;
  }
  box.nextElementSibling.textContent = words.length ? `${found || "None"} in the city` : "";
}

/* On a phone, a long list starts folded. Each is looked at once, so that it stays as it is left. */
function foldLong() {
  for (const list of all("details[data-count]")) {
    if (innerWidth < NARROW && list.dataset.count > MANY) list.open = false;
    delete list.dataset.count;
  }
}

function showParts() {
  foldLong();
  showPicked();
  showFound();
}

document.addEventListener("click", ({ target }) => {
  const node = target.closest("[data-who], [data-everyone]");
  if (node) pick(node.dataset.who ?? null);
});
document.addEventListener("input", ({ target }) => target.id === "search" && showFound());
document.addEventListener("keydown", ({ key, target }) => {
  if (key !== "Escape") return;
  picked = null;
  if (target.id === "search") target.value = "";
  showParts();
});
