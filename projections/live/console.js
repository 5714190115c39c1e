/* The MC's box, which is the prompt. */
const box = one("#line");
const LINE = `line ${base}`;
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

/* As Secrets goes off. */
function clearConsole() {
  [typed.length, recalled] = [0, 0];
  if (unlogged) remarkUnlogged(unlogged);
  unlogged = undefined;
  showReply();
  one("#preview").textContent = "";
  one("#hints").replaceChildren();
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
}
