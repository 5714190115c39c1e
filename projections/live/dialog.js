/* The dialog, and the screens that it has shown. The browser's Back goes through them, and then closes it. */
const dialog = one("dialog");
const DEAF = 800; /* A tap this soon, in the same place, was meant for what was there before. */
const NEAR = 30; /* pixels */
let screens = [], lastTap, shownAt = -Infinity, isAtDialog = !!history.state?.dialog;

const button = (text, onclick, className = "") => make("button", { type: "button", onclick, className }, text);

/* A button that comes to lie under the finger waits a moment before it can be tapped. */
function shield(within) {
  shownAt = performance.now();
  for (const each of lastTap ? all("button:enabled, a", within) : []) {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    const { x, y } = lastTap;
    if (x < left - NEAR || x > right + NEAR || y < top - NEAR || y > bottom + NEAR) continue;
    each.disabled = true;
    setTimeout(() => (each.disabled = false), DEAF);
  }
}

function firstBlank(screen) {
  const blank = all("form > :is(.field, fieldset):not([hidden])", screen).find((field) => !field.querySelector("select")?.value);
  return blank?.querySelector(":scope > :is(input, textarea)");
}

function draw() {
  const screen = screens.at(-1);
  screen.querySelector(".back").hidden = screens.length < 2;
  all("[data-part]", screen).forEach(catchUp);
  dialog.replaceChildren(screen);
  if (!dialog.open) dialog.showModal();
  settle();
  if (!history.state?.dialog) history.pushState({ dialog: true }, "");
  isAtDialog = true;
  dialog.scrollTop = 0;
  /* A phone's keyboard would cover the form, so only a real one starts in its first box. */
  const first = matchMedia("(pointer: fine)").matches && firstBlank(screen);
  (first || screen.querySelector("h2")).focus();
  shield(screen);
}

/* Gives the screen. It goes on top of the one that led to it. */
function present(title, ...children) {
  const back = Object.assign(button("‹", goBack, "back"), { ariaLabel: "Back" });
  const close = Object.assign(button("×", closeDialog, "close"), { ariaLabel: "Close" });
  const screen = make("div", {}, make("div", { className: "title" }, back, make("h2", { id: "asked", tabIndex: -1 }, title), close), ...children);
  screens = [...(dialog.open ? screens : []), screen];
  draw();
  return screen;
}

/* In place of all that led to it. */
function presentAlone(title, ...children) {
  screens = [];
  return present(title, ...children);
}

const isPresent = (screen) => dialog.open && screens.at(-1) === screen;

function goBack() {
  screens.pop();
  if (!screens.length) return closeDialog();
  draw();
  lookAgain();
}

function closeDialog() {
  screens = [];
  dialog.close();
  dialog.replaceChildren();
}

/* A closed dialog leaves its step in the history, which the next step takes over, or Back passes. */
function goToTab(hash) {
  closeDialog();
  if (history.state?.dialog || hash === location.hash) history.replaceState(null, "", hash);
  else history.pushState(null, "", hash);
  isAtDialog = false;
  showTab();
}

function stepped() {
  const hasLeftDialog = isAtDialog && !history.state?.dialog;
  isAtDialog = !!history.state?.dialog;
  const before = document.documentElement.dataset.showing;
  showTab();
  if (before !== document.documentElement.dataset.showing) closeDialog();
  else if (dialog.open) goBack();
  else if (hasLeftDialog) history.back();
}
