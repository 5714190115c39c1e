const all = (selector) => document.querySelectorAll(selector);
const [slider, earlier, later] = ["frame", "earlier", "later"].map((id) => document.getElementById(id));
let picked = null;

function show() {
  const frame = Number(slider.value);
  for (const part of all("[data-from]")) {
    part.toggleAttribute("data-away", frame < Number(part.dataset.from) || frame > Number(part.dataset.to));
  }
  earlier.disabled = frame === 0;
  later.disabled = frame === Number(slider.max);

  const near = new Set([picked]);
  for (const debt of all("[data-between]:not([data-away])")) {
    const parties = debt.dataset.between.split(" ");
    debt.classList.toggle("aside", picked !== null && !parties.includes(picked));
    if (parties.includes(picked)) parties.forEach((who) => near.add(who));
  }
  for (const node of all("[data-who]")) {
    node.classList.toggle("aside", picked !== null && !near.has(node.dataset.who));
    node.setAttribute("aria-pressed", node.dataset.who === picked);
  }
}

function pick(event) {
  if (event.key && event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  const who = event.target.closest("[data-who]")?.dataset.who ?? null;
  picked = who === picked ? null : who;
  show();
}

slider.addEventListener("input", show);
earlier.addEventListener("click", () => { slider.stepDown(); show(); });
later.addEventListener("click", () => { slider.stepUp(); show(); });
const web = document.querySelector(".scroll");
web.addEventListener("click", pick);
web.addEventListener("keydown", pick);
web.scrollLeft = (web.scrollWidth - web.clientWidth) / 2;
show();
