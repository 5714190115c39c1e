/* What the page asks for itself: a card, a recap, the timeline. Each is kept up to date while it is in sight. */
const AGAIN = 4000; /* A change that only hides something sends nothing, so the page has to ask. */
const TYPING = 300;
let soon, typing;

const inSight = () => all("[data-fetch]").filter((each) => !each.closest("[hidden], details:not([open]), dialog:not([open])"));

function routeOf(panel) {
  const narrowed = panel.dataset.by ? new URLSearchParams(new FormData(one(`#${panel.dataset.by}`))) : "";
  return `${panel.dataset.fetch}&${narrowed}`;
}

function sayIn(panel, text) {
  panel.seen = undefined;
  fill(panel, panel.matches("select") ? "" : make("p", { className: "nothing" }, text).outerHTML);
}

async function look(panel) {
  const route = routeOf(panel);
  if (panel.asked && route === panel.route) return (panel.isBehind = true);
  if (route !== panel.route) panel.seen = undefined;
  if (!panel.hasChildNodes()) sayIn(panel, panel.dataset.by === "seeking" ? "" : "Loading…");
  const asked = attempt(`${route}&seen=${panel.seen ?? ""}`);
  Object.assign(panel, { route, asked, isBehind: false });
  const reply = await asked;
  const text = await reply?.text().catch(() => undefined);
  if (asked !== panel.asked || isOver) return;
  panel.asked = undefined;
  panel.hasFailed = !reply?.ok || text === undefined;
  if (!panel.hasFailed && reply.status !== 204) {
    panel.seen = reply.headers.get("X-Seen");
    fill(panel, text);
    settle();
  } else if (panel.hasFailed && text && reply.headers.has("X-Shadows")) sayIn(panel, JSON.parse(text).error);
  else if (panel.hasFailed && !panel.seen) sayIn(panel, "Not connected. This will fill in when the connection is back.");
  if (panel.isBehind) look(panel);
}

function lookAtNewPanels() {
  inSight().filter((panel) => !panel.route).forEach(look);
}

function lookAgain({ evenStill } = {}) {
  if (document.hidden || isOver) return;
  inSight().filter((panel) => evenStill || panel.hasFailed || !("still" in panel.dataset)).forEach(look);
}

/* After a moment, so that every page has its parts first. */
function lookAgainSoon() {
  clearTimeout(soon);
  soon = setTimeout(lookAgain, 150);
}

function turn(panel, route) {
  panel.dataset.fetch = route;
  look(panel);
  if (panel.dataset.by) panel.parentElement.scrollIntoView();
}

function narrow(form) {
  clearTimeout(typing);
  typing = setTimeout(() => {
    for (const panel of all(`[data-by="${form.id}"]`)) {
      panel.dataset.fetch = panel.dataset.fetch.replace(/\?.*/, "?"); /* its first page */
      look(panel);
    }
  }, TYPING);
}

function showPanel(title, route) {
  const panel = make("div");
  panel.dataset.fetch = route;
  present(title, panel);
}

/* A panel in the dialog names it. */
function retitle() {
  const named = one("dialog > div > [data-fetch] > [data-title]")?.dataset;
  if (!named) return;
  if (one("#asked").textContent !== named.title) one("#asked").textContent = named.title;
  dialog.firstChild.classList.toggle("wide", "wide" in named);
}
