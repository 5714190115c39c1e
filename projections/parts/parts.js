const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
let picked = null;

/* Narrows the web and the ledger to whoever is picked. */
function showPicked() {
  const web = one(".web");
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
  const count = all(".ledger [data-between]:not([data-away], .aside)").length;
  banner.hidden = !node;
  banner.firstChild.textContent = node
    ? `${node.querySelector("b").textContent}: ${count || "no"} Debt${count === 1 ? "" : "s"}`
    : "";
  const account = one(".account");
  account.classList.toggle("is-long", account.offsetHeight > innerHeight / 2);
}

function pick(who) {
  picked = who === picked ? null : who;
  showPicked();
  const { top, bottom } = one(".picked").getBoundingClientRect();
  if (picked && (top < 0 || bottom > innerHeight)) one(".account").scrollIntoView();
}

const loose = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/* Narrows the city to what has every word of the search. */
function showFound() {
  const box = one("#search");
  if (!box) return;
  const words = loose(box.value).split(/\s+/).filter(Boolean);
  let found = 0;
  for (const group of all("[data-group]")) {
    const before = found;
    for (const item of all("[data-found]:not([data-away])", group)) {
      const fits = words.every((word) => loose(`${item.textContent} ${item.dataset.found}`).includes(word));
      item.classList.toggle("unfound", !fits);
      found += fits;
    }
    group.classList.toggle("unfound", found === before);
  }
  box.nextElementSibling.textContent = words.length ? `${found || "Nothing"} found` : "";
}

function showParts() {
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
