/* Posts a line or a command, and keeps in sight any that is not known to be logged. */
const PATIENCE = 10000;
const SAVES = `saves ${base}`;
const DOUBT = "got no answer, so it may not be logged.";
/* By id. `says` is what has become of one, and while `isOpen` it has yet to be logged or given up. */
const saves = new Map();

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const contentOf = (body) => JSON.stringify(body.command ?? body.line);

/* The reply's JSON with its status; or null, if it is not known what became of the request. */
async function send(route, body) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE);
  const reply = await attempt(route, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...body, generation }),
    signal: stop.signal,
    referrerPolicy: "same-origin", /* or an older browser sends a null Origin */
  });
  if (isWithdrawn(reply)) return null;
  const said = await reply?.json().catch(() => null);
  if (polled) poll();
  return said && (reply.ok || said.error) ? { ...said, ok: reply.ok } : null;
}

/* Entering the same thing again takes the first try's id, so that it cannot be logged twice. */
async function save(title, body, isWatched) {
  const twin = [...saves.values()].find((each) => each.isOpen && contentOf(each.body) === contentOf(body));
  if (twin) Object.assign(body, { id: twin.body.id, after: twin.body.after ?? body.after });
  const own = { title, body, generation, isOpen: true, isWatched };
  saves.set(body.id, own);
  showSaves();
  const reply = await send("log?page=1", body);
  if (saves.get(body.id) !== own) return reply;
  if (!reply) own.says = DOUBT;
  else if (isWatched(reply)) saves.delete(body.id);
  else Object.assign(own, reply.ok ? { says: "is logged.", isOpen: false } : { says: `was not logged. ${reply.error}` });
  showSaves();
  return reply;
}

function remarkUnlogged(line) {
  const id = newId();
  saves.set(id, { title: line, body: { line, id }, generation, isOpen: true, says: "was not logged." });
  showSaves();
}

/* True or false; or null, if the journal cannot be asked. */
async function isLogged(id) {
  const reply = await attempt(`logged?id=${id}`);
  return (reply?.ok ? await reply.json().catch(() => null) : null)?.logged ?? null;
}

/* Once the connection is back, the journal can say. */
async function settleSaves() {
  for (const own of [...saves.values()].filter((each) => each.says === DOUBT)) {
    const wasLogged = await isLogged(own.body.id);
    if (wasLogged === null || own.says !== DOUBT) continue;
    Object.assign(own, wasLogged ? { says: "was logged after all.", isOpen: false } : { says: "was not logged." });
    showSaves();
  }
}

function showSaves() {
  if (isOver) return;
  const notices = [...saves].filter(([, own]) => !own.isWatched?.()).map(([id, own]) => {
    const again = () => (own.body.command
      ? ask({ title: own.title, command: own.body.command, fields: [], at_once: true })
      : editLine(own.body.line));
    const drop = () => {
      saves.delete(id);
      showSaves();
    };
    const canRetry = own.isOpen && own.generation === generation; /* A sync may have given its ids to others. */
    return make("div", { className: "message" },
      make("p", {}, make("b", {}, own.title), ` ${own.says ?? "is being saved…"}`),
      own.says && make("div", { className: "answers" }, canRetry && button("Try again", again), button(own.isOpen ? "Let it go" : "OK", drop)));
  });
  one("#saves").replaceChildren(...notices);
  const open = [...saves.values()].filter((own) => own.isOpen).map((own) => ({ title: own.title, body: own.body, generation: own.generation }));
  keep(SAVES, open.length ? open : null);
}

/* For this tab alone, through a reload. A browser may forbid it. */
function keep(key, value, storage = "sessionStorage") {
  try {
    if (value) window[storage].setItem(key, JSON.stringify(value));
    else window[storage].removeItem(key);
  } catch {}
}

function kept(key, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/* For this browser, from one week to the next. */
const remember = (key, value) => keep(key, value, "localStorage");
const remembered = (key) => kept(key, "localStorage");

function recallSaves() {
  for (const own of kept(SAVES) ?? []) saves.set(own.body.id, { ...own, isOpen: true, says: DOUBT });
  showSaves();
}

/* As Secrets goes off, since a title or a refusal may name one. */
function unnameSaves() {
  for (const [id, own] of saves) {
    if (!own.isOpen) saves.delete(id);
    own.title = "An entry";
    if (own.says && own.says !== DOUBT) own.says = "was not logged.";
  }
  showSaves();
}

function forgetSaves() {
  saves.clear();
  keep(SAVES, null);
}
