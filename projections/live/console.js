/* The MC's box, and their switch for the secrets. */
function openConsole(box, hints, reply) {
  let id = newId(), busy = false, latest;

  async function log(line, answer, typed = line) {
    if (busy || !line.trim()) return;
    busy = true;
    const said = await send({ line, id, answer });
    busy = false;
    if (said?.ok) {
      if (typed.startsWith(box.value)) box.value = "";
      id = newId();
      hints.replaceChildren();
      return reply.replaceChildren(make("div", { className: "card" }, said.view ? make("pre", { tabIndex: 0 }, said.view) : told(said)));
    }
    const choices = said?.choices?.map(([text, word]) => button(text, () => log(line, word)))
      ?? (said?.suggestions ?? []).map((one) => button(one.text, () => log(one.line, undefined, line)));
    reply.replaceChildren(make("div", { className: "message" },
      make("p", {}, said?.error ?? "No answer came, so this may not be logged."),
      make("p", {}, said?.hint ?? "Send it again: it will not be logged twice."),
      make("div", { className: "answers" }, ...choices)));
  }

  async function suggest() {
    const asked = (latest = get("complete", `line=${encodeURIComponent(box.value)}`).catch(() => "[]"));
    const found = JSON.parse(await asked);
    if (asked !== latest || !box.value) return box.value || hints.replaceChildren();
    hints.replaceChildren(...found.map(([word, line]) => button(word, () => {
      box.value = line;
      box.focus();
      suggest();
    })));
  }

  box.form.onsubmit = (event) => { event.preventDefault(); log(box.value); };
  box.oninput = () => { id = newId(); suggest(); };
  box.onkeydown = (event) => {
    if (event.key !== "Tab" || event.shiftKey || hints.children.length !== 1) return;
    event.preventDefault();
    hints.firstChild.click();
  };
  one("#secrets").onchange = ({ target }) =>
    location.replace(`${base}${target.checked ? "?mc=1" : ""}${location.hash}`);
}

if (one("#console")) openConsole(one("#line"), one("#hints"), one("#reply"));
