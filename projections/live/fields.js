/* Each kind of field gives its element, and a function for what it fills: null while it is missing.
   One that gives a list makes a command for each item. */
const NEW_NPC = "new";
const drafts = new Map(); /* Paragraphs that were never sent, by their form and question. */

const given = (value) => value !== undefined && value !== null;
const filling = ({ name, optional }, value) => (given(value) && value !== "" ? { [name]: value } : optional ? {} : null);
const labelled = ({ label, optional }, ...controls) =>
  make("label", { className: "field" }, optional && !/^(Or|Only) |empty/.test(label) ? `${label} (optional)` : label, ...controls);
const ticked = (element) => all(":checked", element).map((box) => JSON.parse(box.value));
const holds = ({ name, value }, fills) => given(value) && [value].flat().includes([fills[name]].flat()[0]);

function chips(label, type, options, isChosen) {
  const name = newId();
  const each = options.map(([text, fills], at) =>
    make("label", {}, make("input", { type, name, value: JSON.stringify(fills), checked: isChosen(fills, at) }), make("span", {}, text)));
  const isLong = options.some(([text]) => text.length > 18);
  return make("fieldset", {}, label && make("legend", {}, label), make("div", { className: isLong ? "chips long" : "chips" }, ...each));
}

const numberBox = ({ min, max }, value, more = {}) =>
  make("input", { type: "number", step: 1, value: value ?? "", min: min ?? "", max: max ?? "", ...more });

const FIELDS = {
  fixed: ({ fills }) => [make("span"), () => fills],
  one(field) {
    const { label, options, first, optional, value } = field;
    const all = optional ? [["None", {}], ...options] : options;
    const isFirst = !given(value) && (first || optional || options.length === 1);
    const element = chips(label, "radio", all, (fills, at) => (isFirst ? at === 0 : holds(field, fills)));
    return [element, () => ticked(element)[0] ?? null];
  },
  moment({ label }) {
    const latest = all('[data-part="tonight"] [data-moment]').slice(0, 5);
    const options = latest.map((row) => [row.firstChild.textContent.replace(/^(.{120}\S*)\s.*/, "$1…"), { entry: Number(row.dataset.entry) }]);
    return FIELDS.one({ label, options, first: true });
  },
  any(field) {
    const element = chips(field.label, "checkbox", field.options, (fills) => holds(field, fills));
    const join = (filled, more) => {
      for (const [name, value] of Object.entries(more)) {
        filled[name] = filled[name]?.concat(Array.isArray(value) ? value : `,${value}`) ?? value;
      }
      return filled;
    };
    return [element, () => ticked(element).reduce(join, {})];
  },
  each({ label, options, most, hints }) {
    const element = chips(label, most > 1 ? "checkbox" : "radio", options, () => false);
    if (hints) element.lastChild.classList.add("long");
    for (const chip of hints ? all("span", element) : []) {
      chip.replaceChildren(make("div", {}, make("b", {}, chip.textContent), make("small", {}, hints[chip.textContent])));
    }
    element.oninput = () => all(":not(:checked)[type=checkbox]", element).forEach((box) => (box.disabled = ticked(element).length >= most));
    return [element, () => (ticked(element).length ? ticked(element) : null)];
  },
  switch({ label, name, value }) {
    const element = chips("", "checkbox", [[label, { [name]: true }]], () => !!value);
    return [element, () => ticked(element)[0] ?? {}];
  },
  list(field) {
    const options = field.options.map(([text, fills]) => make("option", { value: JSON.stringify(fills), selected: holds(field, fills) }, text));
    const select = make("select", {}, make("option", { value: "" }, field.optional ? "None" : "Choose…"), ...options);
    return [labelled(field, select), () => (select.value ? JSON.parse(select.value) : filling(field))];
  },
  person(field) {
    const { optional, kinds, nobody, value } = field;
    const select = make("select", { className: "people" }, make("option", { value: "" }, optional ? nobody ?? "No one in particular" : "Choose…"));
    if (role === "mc" && !kinds) select.append(make("option", { value: NEW_NPC }, "Someone new…"));
    const choose = (who, name) => {
      if (!all("option", select).some((each) => each.value === who)) select.append(make("option", { value: who }, name));
      select.value = who;
    };
    const people = one('[data-part="people"]'), others = [...select.options];
    let listed;
    /* People come and go while the form is open. Whoever was chosen stays, so that no one else is taken for them. */
    select.relist = () => {
      if (listed === people.innerHTML) return;
      listed = people.innerHTML;
      const [chosen] = select.selectedOptions;
      select.replaceChildren(...others, people.content.cloneNode(true));
      for (const group of all("optgroup", select)) if (kinds && !kinds.includes(group.dataset.kind)) group.remove();
      for (const each of all("optgroup option", select)) {
        if (each.value === me || (me && "dead" in each.dataset)) each.remove();
      }
      choose(chosen.value, chosen.text);
    };
    select.relist();
    choose(value ?? "", "The same as before");
    select.onchange = () => {
      if (select.value !== NEW_NPC) return;
      select.value = "";
      /* With Secrets off, someone secret could not then be chosen. */
      const fetch = `form?verb=npc&given=${encodeURIComponent(withSecrets() ? "{}" : '{"secret":false}')}`;
      ask({ title: "New NPC", fetch, then: ([joined]) => choose(joined.id, joined.name) });
    };
    select.oninput = () => {
      const circle = select.form.querySelector(`input[value='${JSON.stringify({ using: select.selectedOptions[0].dataset.circle ?? "" })}']`);
      if (circle && !field.hasOwnProperty("value")) circle.checked = true;
    };
    return [labelled({ ...field, optional: optional && !nobody }, select), () => filling(field, select.value === NEW_NPC ? "" : select.value)];
  },
  text(field, spec) {
    const draft = JSON.stringify([spec.command, spec.fields.map((each) => each.value), field.label]);
    const { paragraphs, value, type, longest, suggested, usual } = field;
    const [tag, more] = paragraphs ? ["textarea", { rows: 4 }] : ["input", { enterKeyHint: "send", type: type ?? "text" }];
    const input = make(tag, { maxLength: longest ?? 2000, autocomplete: "off", placeholder: usual ?? "", ...more });
    input.value = value ?? (paragraphs ? drafts.get(draft) ?? "" : "");
    if (paragraphs && !given(value)) {
      input.dataset.draft = draft;
      input.oninput = () => drafts.set(draft, input.value);
    }
    const list = suggested?.length && make("datalist", { id: newId() }, ...suggested.map((word) => make("option", { value: word })));
    if (list) input.setAttribute("list", list.id);
    return [labelled(field, input, list), () => filling(field, input.value.trim())];
  },
  lines(field) {
    const input = make("textarea", { rows: 3, value: (field.value ?? []).join("\n") });
    const lines = () => input.value.split("\n").map((line) => line.trim()).filter(Boolean).map(field.are_numbers ? Number : String);
    return [labelled(field, input), () => filling(field, lines().length ? lines() : null)];
  },
  number(field) {
    const input = numberBox(field, field.value);
    return [labelled(field, input), () => filling(field, input.value === "" ? null : input.valueAsNumber)];
  },
  numbers(field) {
    const boxes = field.each.map((range, at) => numberBox(range, field.value?.[at], { ariaLabel: `${field.label}: number ${at + 1}` }));
    const element = make("fieldset", {}, make("legend", {}, field.label), make("div", { className: "field several" }, ...boxes));
    const typed = () => boxes.filter((box) => box.value !== "").map((box) => box.valueAsNumber);
    return [element, () => (typed().length === boxes.length ? filling(field, typed()) : typed().length ? null : filling(field))];
  },
};

/* The fields of one command: their elements, the first that is missing, and the commands that they make. */
function fieldsOf(spec) {
  const fields = spec.fields.map((field) => {
    const [element, filled] = FIELDS[field.kind](field, spec);
    return { ...field, element, filled };
  });
  const sure = () => Object.assign({}, spec.command?.data, ...fields.filter((field) => !field.only_if).map((field) => field.filled()));
  const isAsked = ({ only_if }) => !only_if || only_if.some((values) =>
    Object.entries(values).every(([name, value]) => JSON.stringify(sure()[name] ?? null) === JSON.stringify(value)));
  const folded = fields.filter((field) => field.folded);
  const more = folded.length && make("details", {}, make("summary", {}, folded.length > 1 ? "More" : folded[0].label), ...folded.map((field) => field.element));
  more?.classList?.toggle("single", folded.length === 1);
  return {
    elements: [...fields.filter((field) => !field.folded).map((field) => field.element), more],
    arrange: () => fields.forEach((field) => (field.element.hidden = !isAsked(field))),
    missing: () => fields.filter(isAsked).find((field) => field.filled() === null),
    commands(last) {
      const filled = fields.filter(isAsked).map((field) => field.filled());
      const data = Object.assign({}, spec.command.data, ...filled.filter((fills) => !Array.isArray(fills)), last);
      return (filled.find(Array.isArray) ?? [{}]).map((own) => ({ ...spec.command, data: { ...data, ...own } }));
    },
  };
}
