/* Keeps the page's parts as the journal is, and moves between its tabs. */
const base = location.pathname.replace(/\/$/, "");
const { role, me, generation } = document.body.dataset;
const SILENCE = 25000; /* The server speaks more often than this. */
const HELD_BACK = 3000, POLL = 1500;
const LOST = "Not connected, so this may be out of date. Trying again…";
const WITHDRAWN = { mc: "The program that you started has the new one.", newcomer: "The MC has closed it. Ask them to open it again." };
const shown = new WeakMap();
let stream, watchdog, polled, releasing, seen = "", failures = 0, pressing = false, held = new Map(), isOver = false;

const withSecrets = () => !!one("#secrets")?.checked;
/* A route has its own query, even if that is empty. */
const address = (route) => `${base}/${route}${withSecrets() ? "&mc=1" : ""}`;
const attempt = (route, options) =>
  fetch(address(route), { signal: AbortSignal.timeout?.(SILENCE), ...options }).catch(() => null);

function trouble(text) {
  one("#trouble").hidden = !text;
  one("#trouble").textContent = text;
}

/* Each element under a key that is the same for its like in the next version of a part. */
function keyed(elements, keyOf) {
  const counts = {};
  return new Map(elements.map((each) => {
    const key = keyOf(each);
    counts[key] = (counts[key] ?? 0) + 1;
    return [`${key} ${counts[key]}`, each];
  }));
}

const folds = (part) => keyed(all("[data-keep]", part), (each) => each.dataset.keep);
const controls = (part) => keyed(all("a, button, summary", part), (each) =>
  each.dataset.who ?? each.getAttribute("aria-label") ?? each.firstChild?.textContent);

/* Replaces a part, keeping what the reader has opened, chosen or focused. */
function fill(part, html) {
  if (pressing && part.isConnected) return held.set(part, html); /* or the tap would land on nothing */
  held.delete(part);
  part.toggleAttribute("data-stale", html === null);
  if (html === null || shown.get(part) === html) return;
  shown.set(part, html);
  const before = folds(part), panels = all("[data-fetch]", part), { value } = part;
  const focused = part.contains(document.activeElement) && [...controls(part)].find(([, each]) => each === document.activeElement);
  part.innerHTML = html;
  if (value) part.value = value;
  for (const [key, fold] of folds(part)) {
    if (!before.has(key)) continue;
    fold.open = before.get(key).open;
    delete fold.dataset.count;
  }
  for (const panel of all("[data-fetch]", part)) {
    panel.replaceWith(panels.find((each) => each.dataset.fetch === panel.dataset.fetch) ?? panel);
  }
  if (focused) controls(part).get(focused[0])?.focus({ preventScroll: true });
}

/* An update reaches only what is on the page. A part that was off it takes the newest, even one that a finger holds back. */
function catchUp(copy) {
  const part = one(`main [data-part="${copy.dataset.part}"]`);
  fill(copy, held.get(part) ?? shown.get(part) ?? part.innerHTML);
}

function update(parts) {
  for (const [name, html] of Object.entries(parts)) {
    for (const part of all(`[data-part="${name}"]`)) fill(part, html);
  }
  settle();
}

/* What follows from any change to the page. */
function settle() {
  if (isOver) return;
  for (const each of all("[data-style]")) {
    each.style.cssText = each.dataset.style;
    delete each.dataset.style;
  }
  for (const card of all("[data-only] .wait")) {
    card.hidden = !card.closest("[data-only]").dataset.only.split(",").includes(card.dataset.entry);
    card.closest("details")?.setAttribute("open", "");
  }
  for (const list of all("select.people")) list.relist();
  showParts();
  if (role === "mc") hidePutAway();
  retitle();
  fitRoom();
  document.title = [one(".me h2"), one("h1")].flatMap((each) => each?.textContent ?? []).join(" · ");
  one('nav a[href="#play"]')?.classList.toggle("due", !!me && !!one('main [data-part="waiting"] > .wait'));
  for (const part of all("section:not([hidden]) [data-stale]")) fetchPart(part);
  lookAtNewPanels();
}

async function fetchPart(part) {
  part.removeAttribute("data-stale");
  const asked = (part.asked = attempt(`parts/${part.dataset.part}?`));
  const reply = await asked;
  const html = reply?.ok ? await reply.text().catch(() => null) : null;
  if (asked !== part.asked) return;
  fill(part, html);
  if (html !== null) settle();
}

function wait(ms, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function receive(news) {
  if (news.generation !== generation) return reload(); /* After `erase` or `sync`. */
  trouble(news.trouble);
  update(news.parts);
  lookAgainSoon();
  settleSaves();
}

function reload() {
  keepLine();
  location.reload();
}

/* Only our own 404 ends the retries: a tunnel that is down may say 404 too. Nothing stays on show. */
function isWithdrawn(reply) {
  if (reply?.status !== 404 || !reply.headers.has("X-Shadows")) return false;
  isOver = true;
  hangUp();
  forgetSaves();
  document.title = "No such link";
  document.body.replaceChildren(make("main", { className: "card welcome" },
    make("h1", {}, "This link no longer works"),
    make("p", { role: "alert" }, WITHDRAWN[role] ?? "Ask the MC for your new one.")));
  return true;
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

/* For a tunnel that holds a stream back. */
async function poll() {
  hangUp();
  if (document.hidden || isOver) return;
  const asked = (polled = attempt(`poll?seen=${seen}`));
  const reply = await asked;
  const news = reply?.ok && (await reply.json().catch(() => null));
  if (asked !== polled || isWithdrawn(reply)) return;
  if (news) {
    seen = news.seen;
    receive(news);
  } else trouble(LOST);
  wait(POLL, poll);
}

function connect() {
  if (polled) return poll();
  hangUp();
  if (document.hidden || isOver || role === "newcomer") return;
  let isFlowing = false;
  const lost = async () => {
    stream.close();
    trouble(LOST);
    wait(1000, connect);
    const reply = await attempt("parts/heading?");
    failures = reply?.ok && !isFlowing ? failures + 1 : 0; /* The server is there, but no stream. */
    if (!isOver && !isWithdrawn(reply) && failures > 2) poll();
  };
  stream = new EventSource(address("live?"));
  stream.onerror = lost;
  stream.addEventListener("flowing", () => {
    isFlowing = true;
    wait(SILENCE, lost);
  });
  stream.onmessage = ({ data }) => {
    receive(JSON.parse(data));
    if (isFlowing) wait(SILENCE, lost);
  };
  wait(HELD_BACK, poll);
}

/* As Secrets is switched. Nothing that was sent before stays, even if nothing comes in its place. */
function startAfresh() {
  [seen, held] = ["", new Map()];
  for (const each of all("[data-part], [data-fetch]")) {
    shown.delete(each);
    each.asked = each.route = each.seen = undefined;
    if (!withSecrets()) each.innerHTML = "";
  }
  connect();
  settle();
}

function showTab() {
  if (isOver) return;
  const sections = all("[data-tab]");
  const usual = sections.find((each) => each.dataset.tab !== "room" || isRoomy());
  const chosen = sections.find((each) => `#${each.dataset.tab}` === location.hash) ?? usual;
  if (chosen.dataset.tab === document.documentElement.dataset.showing) return;
  document.documentElement.dataset.showing = chosen.dataset.tab;
  for (const each of sections) each.hidden = each !== chosen;
  for (const link of all("nav a")) link.setAttribute("aria-current", link.hash === `#${chosen.dataset.tab}` && "page");
  scrollTo(0, 0);
  settle();
  lookAgain({ evenStill: true });
}

function press() {
  clearTimeout(releasing);
  pressing = true;
}

/* After a moment, since the click comes after the finger has left. */
function releaseSoon() {
  clearTimeout(releasing);
  releasing = setTimeout(release, 40);
}

function release() {
  const waiting = held;
  [pressing, held] = [false, new Map()];
  waiting.forEach((html, part) => fill(part, html));
  if (waiting.size) settle();
}
