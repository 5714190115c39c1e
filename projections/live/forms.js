/* Shows a form, fills in its command, and logs it once. */
const FACES = [1, 2, 3, 4, 5, 6];
const UNDO = "undo.v1";
const TOAST = 12000;
const OWN_PAGE = `own page ${base}`; /* for a player who comes back by the link for making a PC */

const asOne = (commands) => (commands.length === 1 ? commands[0] : { topic: "several.v1", data: { commands } });
const caption = (text) => text && make("p", { className: "caption" }, text);

function ask(spec) {
  if (spec.tab) return goToTab(`#${spec.tab}`);
  if (spec.panel) return showPanel(spec.title, spec.panel);
  if (spec.fetch) return fetchForm(spec);
  const title = spec.heading ?? spec.title;
  if (spec.menu) return present(title, caption(spec.about), ...(spec.grouped ? spec.menu.flatMap(group) : [choices(spec.menu, "answers long")]));
  if (spec.idle) return present(title, caption(spec.about), make("p", {}, spec.idle));
  showForm(title, spec);
}

function choices(forms, className) {
  return make("div", { className }, ...forms.map((each) => {
    const choice = button(make("span", {}, each.title), () => ask(each));
    if (each.uses || each.adds) choice.append(make("small", {}, each.uses, make("b", {}, each.adds)));
    return choice;
  }));
}

const group = ({ title, menu }) => [make("h3", {}, title), choices(menu, "pad")];

async function fetchForm(spec) {
  const waiting = present(spec.title, make("p", { className: "nothing" }, "Loading…"));
  const reply = await attempt(spec.fetch);
  const said = await reply?.json().catch(() => null);
  if (!isPresent(waiting)) return;
  screens.pop();
  if (said && reply.ok) return ask({ ...said, then: spec.then, about: spec.about ?? said.about, heading: spec.heading ?? said.heading });
  const again = () => {
    screens.pop();
    fetchForm(spec);
  };
  present(spec.title, make("p", { role: "alert" }, said?.error ?? "Not connected."), !said && button("Try again", again, "go"));
}

function showForm(title, spec) {
  const own = fieldsOf(spec), parts = (spec.parts ?? []).map(fieldsOf), every = [...parts, own];
  const message = make("div", { className: "message", role: "alert" });
  const named = (part, at) => [parts.length > 1 && spec.parts[at].title && make("h3", {}, spec.parts[at].title), ...part.elements];
  const form = make("form", {}, ...parts.flatMap(named), ...own.elements);
  const missing = () => every.map((part) => part.missing()).find(Boolean);
  const arrange = () => every.forEach((part) => part.arrange());
  const isBare = !spec.fields.length && !parts.length;
  let id = newId(), screen, inDoubt;

  function command(last) {
    if (!parts.length) return asOne(own.commands(last));
    const inner = asOne(parts.flatMap((part) => part.commands()));
    return spec.command ? own.commands({ command: inner })[0] : inner;
  }

  function say(...children) {
    message.replaceChildren(...children.filter(Boolean));
    message.scrollIntoView({ block: "nearest" });
    shield(message);
  }

  async function log(last, answer, isReviewed = false) {
    if (missing()) return say(make("p", {}, `First answer: ${missing().label}`));
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const body = { command: command(last), id, answer };
    const isTrial = spec.review && !isReviewed;
    if (!isTrial && inDoubt && inDoubt !== contentOf(body) && !(await mayChange())) return (form.ariaBusy = null);
    const reply = await (isTrial ? send("log?page=1", { ...body, id: newId(), dry_run: true }) : save(title, body, () => isPresent(screen)));
    [id, form.ariaBusy] = [body.id, null];
    if (!isTrial) inDoubt = reply ? undefined : contentOf(body);
    if (reply?.ok && !isTrial) all("[data-draft]", form).forEach((box) => drafts.delete(box.dataset.draft));
    if (!isPresent(screen)) return;
    if (reply?.ok) return isTrial ? review(reply, () => log(last, answer, true)) : logged(reply, spec);
    if (!reply) {
      const doubt = isTrial ? "Not connected, so nothing was logged." : "No answer came, so this may not be logged. Trying again will not log it twice.";
      return say(make("p", {}, doubt), button("Try again", () => log(last, answer, isReviewed), "go"));
    }
    say(...refusal(reply, (word) => log(last, word)));
  }

  /* After a try that got no answer, the same id would pass the first try off as the changed one. */
  async function mayChange() {
    const wasLogged = await isLogged(id);
    if (wasLogged === null) say(make("p", {}, "Not connected, so your change is not logged. The first try may be."));
    if (!wasLogged) return wasLogged === false;
    saves.delete(id);
    [id, inDoubt] = [newId(), undefined];
    say(make("p", {}, "Your first try was logged after all, without this change. Logging again would add a second entry."));
    return false;
  }

  /* It stands in the form's place, until something in that is changed. */
  function review(reply, confirm) {
    const change = !isBare && button("Change it", () => form.dispatchEvent(new Event("input")), "auto");
    form.classList.add("in-review");
    say(make("h3", {}, "This is what it would do"), told(reply), button(spec.submit ?? "Log it", confirm, "go"), change);
    message.querySelector(".go").focus();
  }

  form.addEventListener("input", () => {
    arrange();
    form.classList.remove("in-review");
    message.replaceChildren();
  });
  form.onsubmit = (event) => { event.preventDefault(); log(); };
  const submit = make("button", { className: "go" }, spec.review ? "Review" : spec.submit ?? "Log it");
  form.append(spec.dice ? dice(spec, form, missing, command, log) : submit, message);
  arrange();
  const doubts = [...saves.values()].filter((each) => each.isOpen && !spec.at_once).map((each) => `${each.title} ${each.says ?? "is still being saved."}`);
  screen = present(title, caption(spec.about), doubts.length && make("p", { className: "warning" }, doubts.join(" ")), form,
    ...(spec.instead ?? []).map((other) => button(other.title, () => ask(other), "auto")));
  if (spec.at_once || (spec.review && isBare)) log();
}

/* Why it was not logged, with the answers to its question. One that cannot be mended in play asks again. */
function refusal(reply, choose) {
  const answers = make("div", { className: "answers" });
  const offer = () => answers.replaceChildren(...(reply.choices ?? []).map(([text, word]) => button(text, () => {
    if (!reply.warnings?.[word]) return choose(word);
    answers.replaceChildren(make("p", {}, reply.warnings[word]), button("No, choose again", offer), button(`Yes: ${text}`, () => choose(word)));
    shield(answers);
  })));
  offer();
  return [make("p", {}, reply.error ?? reply.question), role === "mc" && !reply.choices && caption(reply.hint), answers];
}

/* What the roll adds, and the two dice. The second die logs it, unless something is still to choose. */
function dice(spec, form, missing, command, log) {
  const adds = make("p", { className: "adds", ariaLive: "polite" });
  const faces = [0, 0];
  const thrown = Object.assign(button("", () => log({ dice: [...faces] }), "go"), { hidden: true });
  const rows = ["First die", "Second die"].map((label, die) => {
    const row = make("div", { className: "faces", role: "group", ariaLabel: label });
    row.append(...FACES.map((face) => button(String(face), () => {
      faces[die] = face;
      all("button", row).forEach((each, at) => (each.ariaPressed = String(at + 1 === face)));
      if (!faces.every(Boolean)) return;
      thrown.textContent = `Log ${faces.join(" and ")}`;
      if (thrown.hidden) log({ dice: [...faces] });
    })));
    return make("div", {}, make("small", { ariaHidden: "true" }, label), row);
  });
  const real = make("div", {}, make("p", {}, "Roll two dice and tap what they show."), ...rows, thrown);
  const auto = make("button", { className: "auto" }, "Or roll for me");
  let latest;
  async function rehearse() {
    thrown.hidden = !faces.every(Boolean);
    if (missing()) return adds.replaceChildren(make("span", {}, "Choose above to see what you add."));
    const asked = (latest = attempt(`adds?command=${encodeURIComponent(JSON.stringify(command()))}`));
    const reply = (await (await asked)?.json().catch(() => null)) ?? { error: "Not connected." };
    if (asked !== latest) return;
    adds.replaceChildren(make("b", {}, reply.adds), make("span", {}, reply.why ?? reply.error));
    real.hidden = reply.adds === null;
    auto.textContent = real.hidden ? "Log it" : "Or roll for me";
  }
  adds.replaceChildren(make("b", {}, spec.adds), make("span", {}, spec.uses));
  form.addEventListener("input", rehearse);
  rehearse();
  return make("div", { className: "dice" }, adds, real, auto);
}

/* A receipt. A correction's also has how each sheet differs, and the later entries that would now go otherwise. */
function told(reply) {
  const roll = reply.events[0]?.kind === "rolled" && reply.events[0];
  const outcome = { miss: "Miss", weak: "Weak hit", strong: "Strong hit" }[roll.outcome];
  const listed = (title, rows) => rows.length && make("div", {}, make("p", { className: "caption" }, title),
    make("ul", { className: "beats" }, ...rows.map(([lead, text]) => make("li", {}, make("b", {}, lead), ` ${text}`))));
  return make("div", { className: `result ${roll.outcome ?? ""}` },
    roll && make("p", { className: "total" }, make("b", {}, String(roll.total ?? "")), outcome),
    ...reply.lines.map((line) => make("p", {}, line)),
    roll && me && caption("Tell the MC. The move in the book says what happens."),
    listed("On the sheets:", Object.entries(reply.changes ?? {})),
    listed("These later entries stand as they were played, though they would now go otherwise:", (reply.review ?? []).map((one) => [`#${one.entry}`, one.message])),
    ...reply.reminders.map(caption));
}

/* The MC has no time to dismiss a receipt that asks nothing of them. */
const isBrief = (reply) => reply.events[0]?.kind !== "rolled" && !reply.offers.length && !reply.review?.length;

function toast(...children) {
  const close = Object.assign(button("×", () => card.remove(), "close"), { ariaLabel: "Put the receipt away" });
  const card = make("div", { className: "card" }, close, ...children);
  one("#toast").replaceChildren(card);
  shield(card);
  const fade = () => (card.matches(":hover, :focus-within") ? setTimeout(fade, TOAST) : card.remove());
  setTimeout(fade, TOAST);
}

function logged(reply, spec) {
  if (reply.link) {
    remember(OWN_PAGE, reply.link);
    return location.replace(reply.link);
  }
  if (spec.then) {
    spec.then(reply.events);
    return goBack();
  }
  const isUndo = spec.command?.topic === UNDO;
  const about = spec.done ?? reply.lines.join("; ");
  const undo = { title: "Take it back?", command: { topic: UNDO, data: { entry: reply.entry } }, fields: [], about, submit: "Take it back" };
  if (role === "mc" && isBrief(reply) && !spec.has_more) {
    closeDialog();
    return toast(told(reply), !isUndo && button("Undo this", () => ask(undo)));
  }
  /* What this entry left waiting, or the entry whose offer it took. */
  const waiting = make("div");
  waiting.dataset.part = "waiting";
  waiting.dataset.only = [reply.entry, spec.command?.data.entry];
  presentAlone(isUndo ? "Taken back" : "Logged",
    isUndo && me ? make("p", {}, make("s", {}, about)) : told(spec.done ? { ...reply, lines: [about] } : reply),
    !isUndo && waiting,
    button("Done", closeDialog, "go"),
    !isUndo && button("Undo this", () => ask(undo), "auto"));
}
