/* What each tap and key does, and the first look at the journal. */
const TAPS = {
  form(spec) {
    const form = JSON.parse(spec);
    if (form.at_once) enterCommand(form);
    else ask(form);
  },
  card: (who, link) => showPanel(link.textContent, `card?of=${who}`),
  panel: (route, link) => showPanel(link.textContent, route),
  turn: (route, link) => turn(link.closest("[data-fetch]"), route),
  putAway,
  joining: (open) => setJoining(open === "true"),
};

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target === dialog) return performance.now() - shownAt > DEAF && closeDialog();
  const link = target.closest("a[href^='#'], button");
  const kind = link && Object.keys(TAPS).find((key) => key in link.dataset);
  if (!kind && !link?.hash) return;
  event.preventDefault();
  if (link.disabled) return;
  if (kind) TAPS[kind](link.dataset[kind], link);
  else goToTab(link.hash);
});
document.addEventListener("input", ({ target }) => target.form?.matches("[data-filters]") && narrow(target.form));
document.addEventListener("submit", (event) => event.target.matches("[data-filters]") && event.preventDefault());
document.addEventListener("keydown", ({ key, target }) => {
  lastTap = undefined;
  if (key === "Escape" && target.id === "search") narrow(target.form);
});
document.addEventListener("toggle", ({ target }) => target.open && all(":scope > [data-fetch]", target).forEach(look), true);
dialog.addEventListener("close", () => {
  if (!dialog.open) closeDialog();
  showSaves();
});
addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
  lastTap = { x, y };
  press();
});
for (const end of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(end, releaseSoon);
addEventListener("popstate", stepped);
addEventListener("resize", fitRoom);
addEventListener("online", connect);
document.addEventListener("visibilitychange", connect);
setInterval(lookAgain, AGAIN);

if (role === "mc") openScreen();
if (role === "newcomer" && remembered(OWN_PAGE)) {
  one("#returning").hidden = false;
  one("#returning a").href = remembered(OWN_PAGE);
}
recallSaves();
showTab();
connect();
