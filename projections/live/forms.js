/* Shows a form, fills in its command, and logs it once. */
const dialog = one("dialog");
const BOUNCE = 350; /* A second tap this soon was meant for what was there before. */
const FACES = [1, 2, 3, 4, 5, 6];
const UNDO = "undo.v1";
let changedAt = -Infinity;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);

/* The reply's JSON with its status; or null, if it is not known whether it was logged. */
async function send(body) {
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 10000);
  try {
    const reply = await fetch(address("log", "page=1"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: stop.signal,
      referrerPolicy: "same-origin", /* or an older browser sends a null Origin */
    });
    const said = { ...(await reply.json()), ok: reply.ok };
    if (polled) poll();
    return said;
  } catch {
    return null;
  }
}

function present(title, ...children) {
  const close = Object.assign(button("×", () => dialog.close(), "close"), { ariaLabel: "Close" });
  const heading = make("h2", { id: "asked", tabIndex: -1 }, title);
  dialog.replaceChildren(make("div", {}, heading, close, ...children));
  if (!dialog.open) dialog.showModal();
  heading.focus();
  changedAt = performance.now();
}

function chips(label, type, options, chosen = -1) {
  const name = newId();
  const each = options.map(([text, fields], at) =>
    make("label", {}, make("input", { type, name, value: JSON.stringify(fields), checked: at === chosen }), make("span", {}, text)));
  const isLong = options.some(([text]) => text.length > 18);
  return make("fieldset", {}, make("legend", {}, label), make("div", { className: isLong ? "chips long" : "chips" }, ...each));
}

const ticked = (element) => all(":checked", element).map((box) => JSON.parse(box.value));

/* Each kind of field gives its element, and a function for what it fills: null while it is missing. */
const FIELDS = {
  one({ label, options, first }) {
    const element = chips(label, "radio", options, first || options.length === 1 ? 0 : -1);
    return [element, () => ticked(element)[0] ?? null];
  },
  moment({ label }) {
    const latest = all('[data-part="tonight"] [data-moment]').slice(0, 5);
    const options = latest.map((row) => [row.firstChild.textContent.replace(/^(.{120}\S*)\s.*/, "$1…"), { entry: Number(row.dataset.entry) }]);
    return FIELDS.one({ label, options, first: true });
  },
  any({ label, options }) {
    const element = chips(label, "checkbox", options);
    const join = (filled, more) => {
      for (const [name, value] of Object.entries(more)) {
        filled[name] = filled[name]?.concat(Array.isArray(value) ? value : `,${value}`) ?? value;
      }
      return filled;
    };
    return [element, () => ticked(element).reduce(join, {})];
  },
  person({ label, name, optional }) {
    const select = make("select", {}, make("option", { value: "" }, optional ? "No one in particular" : "Choose…"));
    select.append(one('[data-part="people"]').content.cloneNode(true));
    select.querySelector(`optgroup [value="${document.body.dataset.me}"]`)?.remove();
    select.oninput = () => {
      const circle = dialog.querySelector(`[value='${JSON.stringify({ using: select.selectedOptions[0].dataset.circle ?? "" })}']`);
      if (circle) circle.checked = true;
    };
    return [make("label", { className: "field" }, label, select), () => filling(name, select.value, optional)];
  },
  text({ label, name, optional, paragraphs }) {
    const [tag, more] = paragraphs ? ["textarea", { rows: 4 }] : ["input", { enterKeyHint: "send" }];
    const input = make(tag, { maxLength: 2000, autocomplete: "off", ...more });
    const element = make("label", { className: "field" }, optional ? `${label} (optional)` : label, input);
    return [element, () => filling(name, input.value.trim(), optional)];
  },
};
const filling = (name, value, optional) => (value ? { [name]: value } : optional ? {} : null);

function ask(spec, back) {
  if (spec.tab) return location.assign(`#${spec.tab}`);
  const about = spec.about && make("p", { className: "caption" }, spec.about);
  if (spec.menu) {
    const forms = spec.menu.map((each) => button(each.title, () => ask(each, spec)));
    return present(spec.title, about, make("div", { className: "answers" }, ...forms));
  }
  if (spec.idle) return present(spec.title, about, make("p", {}, spec.idle));
  const id = newId();
  const fields = spec.fields.map((field) => [field, ...FIELDS[field.kind](field)]);
  const message = make("div", { className: "message", role: "alert" });
  const form = make("form", {}, ...fields.map(([{ folded, label }, element]) =>
    folded ? make("details", {}, make("summary", {}, label), element) : element));
  const missing = () => fields.find(([, , filled]) => filled() === null)?.[0];
  const command = (more) =>
    ({ ...spec.command, data: Object.assign({}, spec.command.data, ...fields.map(([, , filled]) => filled()), more) });
  const say = (text, ...more) => {
    message.replaceChildren(make("p", {}, text), ...more);
    message.scrollIntoView({ block: "nearest" });
  };

  async function log(more, chosen) {
    if (missing()) return say(`First answer: ${missing().label}`);
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const reply = await send({ command: command(more), id, answer: chosen });
    form.ariaBusy = null;
    if (reply?.ok) return answer(reply, spec);
    if (!reply) {
      const again = button("Try again", () => log(more, chosen), "go");
      return say("No answer came, so this may not be logged. Trying again will not log it twice.", again);
    }
    const choices = (reply.choices ?? []).map(([text, word]) => button(text, () => log(more, word)));
    say(reply.error, make("div", { className: "answers" }, ...choices));
    changedAt = performance.now();
  }

  form.onsubmit = (event) => { event.preventDefault(); log(); };
  form.append(spec.dice ? dice(spec, form, missing, command, log) : make("button", { className: "go" }, spec.submit ?? "Log it"), message);
  present(spec.title, about, form, back && button("Back", () => ask(back), "auto"));
}

/* What the roll adds, and the two dice. The second die logs it. */
function dice(spec, form, missing, command, log) {
  const adds = make("p", { className: "adds", ariaLive: "polite" });
  const faces = [0, 0];
  const rows = ["First die", "Second die"].map((label, die) => {
    const row = make("div", { className: "faces", role: "group", ariaLabel: label });
    row.append(...FACES.map((face) => button(String(face), () => {
      faces[die] = face;
      all("button", row).forEach((each, at) => (each.ariaPressed = String(at + 1 === face)));
      if (faces.every(Boolean)) log({ dice: [...faces] });
    })));
    return make("div", {}, make("small", { ariaHidden: "true" }, label), row);
  });
  const real = make("div", {}, make("p", {}, "Roll two dice and tap what they show."), ...rows);
  const auto = make("button", { className: "auto" }, "Or roll for me");
  let latest;
  async function rehearse() {
    if (missing()) return adds.replaceChildren(make("span", {}, "Choose above to see what you add."));
    const asked = (latest = fetch(address("adds", `command=${encodeURIComponent(JSON.stringify(command()))}`)).then((reply) => reply.json()));
    const reply = await asked.catch(() => ({ error: "Not connected." }));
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

function told(reply) {
  const roll = reply.events[0]?.kind === "rolled" && reply.events[0];
  const outcome = { miss: "Miss", weak: "Weak hit", strong: "Strong hit" }[roll.outcome];
  return make("div", { className: `result ${roll.outcome ?? ""}` },
    roll && make("p", { className: "total" }, make("b", {}, String(roll.total ?? "")), outcome),
    ...reply.lines.map((line) => make("p", {}, line)),
    roll && document.body.dataset.me && make("p", { className: "caption" }, "Tell the MC. The move in the book says what happens."),
    ...reply.reminders.map((line) => make("p", { className: "caption" }, line)));
}

function answer(reply, spec) {
  const isUndo = spec.command.topic === UNDO;
  const isOwn = document.body.dataset.me && !isUndo;
  /* What this entry left waiting, or the entry whose offer it took. */
  const waiting = make("div", { innerHTML: one('main [data-part="waiting"]').innerHTML });
  waiting.dataset.part = "waiting";
  waiting.dataset.only = [reply.entry, spec.command.data.entry];
  const undo = { title: "Take it back?", command: { topic: UNDO, data: { entry: reply.entry } }, fields: [], about: reply.lines.join("; "), submit: "Take it back" };
  present(isUndo ? "Taken back" : "Logged",
    isUndo ? make("p", {}, make("s", {}, reply.lines.join("; "))) : told(reply),
    isOwn && waiting,
    button("Done", () => dialog.close(), "go"),
    isOwn && button("Undo this", () => ask(undo), "auto"));
  settle();
}

document.addEventListener("click", (event) => {
  if (event.detail > 1 && performance.now() - changedAt < BOUNCE) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
document.addEventListener("click", ({ target }) => {
  const spec = target.closest("[data-form]")?.dataset.form;
  if (spec) ask(JSON.parse(spec));
  else if (target === dialog) dialog.close();
});
