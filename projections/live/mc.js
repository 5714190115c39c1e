/* The rest of the MC's screen: the Secrets switch, putting away, the backup and the link for making PCs. */
const PUT_AWAY = "put away", MOST_PUT_AWAY = 200;

/* The address never holds the switch, so neither Back nor a reload can turn it on. */
function switchSecrets() {
  asking = undefined;
  if (!withSecrets()) {
    clearConsole();
    all("[data-filters] [type=search]").forEach((search) => (search.value = ""));
    closeDialog();
    one("#toast").replaceChildren();
    drafts.clear();
    unnameSaves();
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
  // The list scrolls, and its last card in sight can look like its end.
  const left = all('main [data-part="waiting"] > .wait:not([hidden])').length, counter = one("main [data-left]");
  if (counter) counter.textContent = left > 1 ? `(${left})` : "";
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

function openScreen() {
  openConsole();
  one("#secrets").onchange = switchSecrets;
  one("#backup").onclick = download;
  history.replaceState(history.state, "", base + location.hash);
  addEventListener("pagehide", () => {
    if (!withSecrets()) return;
    one("#secrets").checked = false;
    switchSecrets();
  });
}
