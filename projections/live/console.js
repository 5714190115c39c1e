/* The MC's box, which is the prompt; and their switch, backup and link for making PCs. */
const box = one("#line");
const LINE = `line ${base}`;
const PUT_AWAY = "put away", MOST_PUT_AWAY = 200;
const typed = [];
let asking; /* the reply whose question is still open */
let unlogged; /* a refused line that is not back in the box */
let sending = Promise.resolve(), looking, recalled = 0;

function editLine(line) {
  goToTab("#play");
  box.value = line;
  box.focus();
  suggest();
}

const keepLine = () => keep(LINE, box?.value);
const showReply = (...children) => one("#reply").replaceChildren(...children.filter(Boolean));

/* Lines go in the order typed. The box is free for the next at once, and gets back one that fails. */
function enter(line, original = line) {
  if (!line.trim() && !asking?.is_a_walk) return;
  if (box.value === original) box.value = "";
  if (typed.at(-1) !== original && original.trim()) typed.push(original);
  recalled = typed.length;
  /* It answers only a question that was on the screen, or the next of `setup`'s. */
  const shown = asking;
  asking = undefined;
  suggest();
  sending = sending.then(() => hear({ line, id: newId(), after: (shown ?? (asking?.is_a_walk ? asking : {})).id }, original));
}

/* From a button in the reply, which goes at once, so that a second tap finds nothing. */
function answerWith(line, original) {
  unlogged = undefined;
  showReply();
  enter(line, original);
}

/* From a button beside a clock, say. */
function enterCommand(spec) {
  sending = sending.then(async () => {
    const secrets = withSecrets();
    const said = await save(spec.says, { command: spec.command, id: newId() }, (reply) => !!reply?.ok);
    if (said?.ok && secrets === withSecrets()) logged(said, spec);
  });
}

async function hear(body, original) {
  const secrets = withSecrets(), sent = one("#reply").appendChild(caption("Sending…"));
  const said = await save(body.line, body, () => sent.isConnected && !one("#console").closest("[hidden]"));
  if (isOver) return;
  sent.remove();
  if (secrets && !withSecrets()) return;
  if (!said) return showSaves();
  if (unlogged && !said.is_an_answer) remarkUnlogged(unlogged);
  const isAgain = said.is_an_answer && unlogged;
  asking = said.choices ? { ...said, id: body.id } : undefined;
  const isBack = !said.ok && !asking && !box.value;
  unlogged = said.ok || isBack ? undefined : isAgain || original;
  if (isBack) box.value = original;
  showReply(said.ok ? answered(said) : refused(said, original));
  shield(one("#reply"));
}

function answered(said) {
  const shown = said.view === undefined ? told(said) : said.view && make("pre", { tabIndex: 0, role: "group", ariaLabel: "The answer" }, said.view);
  const dismiss = () => {
    asking = undefined;
    showReply();
  };
  const close = Object.assign(button("×", dismiss, "close"), { ariaLabel: "Put the answer away" });
  return (shown || asking) && make("div", { className: "card" }, close, shown, ...(asking ? refusal(said, answerWith) : []));
}

function refused(said, line) {
  if (asking) {
    const [why, ...answers] = refusal(said, answerWith);
    return make("div", { className: "message" }, why, caption(said.question), ...answers);
  }
  const others = (said.suggestions ?? []).map((one) => button(one.text, () => answerWith(one.line, line)));
  const edit = unlogged && button(`Edit: ${line}`, () => {
    unlogged = undefined;
    editLine(line);
  });
  return make("div", { className: "message" }, make("p", {}, said.error), caption(said.hint), make("div", { className: "answers" }, ...others, edit));
}

/* What the line would log, and what could come next on it. */
async function suggest() {
  const line = box.value, query = `line=${encodeURIComponent(line)}`;
  const fetched = async (route) => (await attempt(`${route}?${query}`))?.json().catch(() => null);
  const asked = (looking = line.trim() && !asking?.is_a_walk ? Promise.all([fetched("preview"), fetched("complete")]) : []);
  const [preview, words] = await asked;
  if (asked !== looking || isOver) return;
  one("#preview").textContent = asking && !line.includes(" ") ? "" : preview?.text ?? "";
  one("#preview").className = preview?.would_log ? "would-log" : "";
  one("#hints").replaceChildren(...(Array.isArray(words) ? words : []).map(([word, whole]) => button(word, () => editLine(whole))));
}

function recall(by) {
  recalled = Math.max(0, Math.min(typed.length, recalled + by));
  box.value = typed[recalled] ?? "";
  suggest();
}

/* The address never holds the switch, so neither Back nor a reload can turn it on. */
function switchSecrets() {
  asking = undefined;
  if (!withSecrets()) {
    [typed.length, recalled] = [0, 0];
    if (unlogged) remarkUnlogged(unlogged);
    unlogged = undefined;
    all("[data-filters] [type=search]").forEach((search) => (search.value = ""));
    closeDialog();
    showReply();
    one("#toast").replaceChildren();
    one("#preview").textContent = "";
    one("#hints").replaceChildren();
    drafts.clear();
    saves.forEach((own, id) => (own.isOpen ? Object.assign(own, { title: "An entry", says: own.says && (own.says === DOUBT ? DOUBT : "was not logged.") }) : saves.delete(id)));
    showSaves();
  }
  startAfresh();
  suggest();
}

/* What the MC has put away is out of sight on this browser, and nothing is logged. */
function putAway(key) {
  const keys = remembered(PUT_AWAY) ?? [], inSight = all("[data-put-away]").map((each) => each.dataset.putAway);
  remember(PUT_AWAY, key ? [...keys.slice(-MOST_PUT_AWAY), key] : keys.filter((each) => !inSight.includes(each)));
  settle();
}

function hidePutAway() {
  const keys = remembered(PUT_AWAY) ?? [], back = one('main [data-put-away=""]');
  const closers = all('main [data-put-away]:not([data-put-away=""])');
  closers.forEach((each) => (each.closest(".wait").hidden = keys.includes(each.dataset.putAway)));
  const count = closers.filter((each) => each.closest(".wait").hidden).length;
  if (back) Object.assign(back, { hidden: !count, textContent: `Bring back ${count} put away` });
}

async function download() {
  const reply = await attempt("backup?");
  const file = reply?.ok && (await reply.blob().catch(() => null));
  if (!file) return present("No backup was made", make("p", {}, (await reply?.json().catch(() => null))?.error ?? "Not connected."));
  const name = reply.headers.get("Content-Disposition").match(/filename="(.*)"/)[1];
  make("a", { href: URL.createObjectURL(file), download: name }).click();
}

async function setJoining(open) {
  const said = await send("joining?", { open });
  if (!said?.ok) present("Nothing has changed", make("p", {}, said?.error ?? "Not connected."));
  lookAgain();
}

function openConsole() {
  box.value = kept(LINE) ?? "";
  keep(LINE, null);
  box.form.onsubmit = (event) => { event.preventDefault(); enter(box.value); };
  box.oninput = suggest;
  box.onkeydown = (event) => {
    const hints = one("#hints").children, by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (by && (!box.value || box.value === typed[recalled])) recall(by);
    else if (event.key === "Tab" && !event.shiftKey && hints.length === 1) hints[0].click();
    else return;
    event.preventDefault();
  };
  one("#secrets").onchange = switchSecrets;
  one("#backup").onclick = download;
  history.replaceState(history.state, "", base + location.hash);
  addEventListener("pagehide", () => {
    if (!withSecrets()) return;
    one("#secrets").checked = false;
    switchSecrets();
  });
}
