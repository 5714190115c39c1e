/* Keeps the page as the journal is, and moves between its tabs. */
const base = location.pathname.replace(/\/$/, "");
const query = one("#secrets")?.checked ? "mc=1" : "";
const address = (route, more = "") => `${base}/${route}?${[query, more].filter(Boolean).join("&")}`;
const SILENCE = 25000; /* The server speaks more often than this. */
const HELD_BACK = 3000, POLL = 1500;
const LOST = "Not connected, so this may be out of date. Trying again…";
const shown = new Map();
let stream, watchdog, polled, seen = "", failures = 0, pressing = false, held = {};

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

function trouble(text) {
  one("#trouble").hidden = !text;
  one("#trouble").textContent = text;
}

/* Replaces a part, keeping what the reader has opened, typed or focused. */
function fill(part, html) {
  part.toggleAttribute("data-stale", html === null);
  if (html === null || shown.get(part) === html) return;
  shown.set(part, html);
  const opened = all("[data-keep][open]", part).map((each) => each.dataset.keep);
  const search = part.querySelector(".search");
  const focused = part.contains(document.activeElement) && document.activeElement;
  part.innerHTML = html;
  for (const each of all("[data-keep]", part)) each.open = opened.includes(each.dataset.keep);
  if (search) part.querySelector(".search").replaceWith(search);
  const twin = (each) => each.firstChild?.textContent === focused.firstChild?.textContent
    && each.dataset.who === focused.dataset.who;
  if (focused) all(focused.tagName, part).find(twin)?.focus({ preventScroll: true });
}

function update(parts) {
  if (pressing) return Object.assign(held, parts); /* or the tap would land on nothing */
  for (const [name, html] of Object.entries(parts)) {
    for (const part of all(`[data-part="${name}"]`)) fill(part, html);
  }
  settle();
}

function settle() {
  for (const each of all("[data-style]")) {
    each.style.cssText = each.dataset.style;
    delete each.dataset.style;
  }
  for (const card of all("[data-only] .wait")) {
    card.hidden = !card.closest("[data-only]").dataset.only.split(",").includes(card.dataset.entry);
    card.closest("details")?.setAttribute("open", "");
  }
  showParts();
  document.title = [one(".me h2"), one("h1")].flatMap((each) => each?.textContent ?? []).join(" · ");
  one('nav a[href="#play"]')?.classList.toggle("due", !!document.body.dataset.me && !!one('main [data-part="waiting"] > .wait'));
  for (const part of all("section:not([hidden]) [data-stale]")) {
    part.removeAttribute("data-stale");
    const asked = (part.asked = get(`parts/${part.dataset.part}`));
    asked.then((html) => part.asked === asked && update({ [part.dataset.part]: html }), () => fill(part, null));
  }
}

async function get(route, more) {
  const reply = await fetch(address(route, more));
  if (!reply.ok) throw new Error(reply.status);
  return reply.text();
}

function wait(ms, then) {
  clearTimeout(watchdog);
  watchdog = setTimeout(then, ms);
}

function receive({ trouble: text, parts, generation }) {
  if (generation !== document.body.dataset.generation) return location.reload(); /* After `erase` or `sync`. */
  trouble(text);
  update(parts);
}

/* Only our own 404 ends the retries: a tunnel that is down may say 404 too. */
function isWithdrawn(reply) {
  if (reply?.status !== 404 || !reply.headers.has("X-Shadows")) return false;
  clearTimeout(watchdog);
  stream?.close();
  trouble("This link no longer works. Ask the MC for your new one.");
  return true;
}

const attempt = (route, more) => fetch(address(route, more), { signal: AbortSignal.timeout?.(SILENCE) }).catch(() => null);

/* For a tunnel that holds a stream back. */
async function poll() {
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  const asked = (polled = attempt("poll", `seen=${seen}`));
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
  stream?.close();
  clearTimeout(watchdog);
  if (document.hidden) return;
  let isFlowing = false;
  const lost = async () => {
    stream.close();
    trouble(LOST);
    wait(1000, connect);
    const reply = await attempt("parts/heading");
    failures = reply?.ok && !isFlowing ? failures + 1 : 0; /* The server is there, but no stream. */
    if (!isWithdrawn(reply) && failures > 2) poll();
  };
  stream = new EventSource(address("live"));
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

function showTab() {
  const sections = all("[data-tab]");
  const chosen = sections.find((each) => `#${each.dataset.tab}` === location.hash) ?? sections[0];
  for (const each of sections) each.hidden = each !== chosen;
  for (const link of all("nav a")) link.setAttribute("aria-current", link.hash === `#${chosen.dataset.tab}` && "page");
  if (chosen.dataset.tab === "story") get("recaps").then((html) => fill(one("#recaps"), html), () => {});
  scrollTo(0, 0);
  settle();
}

document.addEventListener("toggle", ({ target }) => {
  const { session, link } = target.dataset;
  if (!target.open || !(session || link)) return;
  const body = target.lastElementChild;
  (link ? get("link", `of=${link}`) : get("recaps", `session=${session}`)).then(
    (html) => fill(body, html),
    () => fill(body, "Not connected. Close this and open it again."),
  );
}, true);
addEventListener("pointerdown", () => (pressing = true));
for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(end, () => setTimeout(() => {
    const parts = held;
    [pressing, held] = [false, {}];
    if (Object.keys(parts).length) update(parts);
  }, 40));
}
addEventListener("hashchange", showTab);
addEventListener("online", connect);
document.addEventListener("visibilitychange", connect);
showTab();
connect();
