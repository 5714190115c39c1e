const [slider, earlier, later] = ["#frame", "#earlier", "#later"].map(one);
const labels = all("output span");
const changing = all("[data-from]").map((part) => [part, +part.dataset.from, +part.dataset.to]);

function show() {
  const frame = slider.valueAsNumber;
  for (const [part, from, to] of changing) part.toggleAttribute("data-away", frame < from || frame > to);
  earlier.disabled = frame === 0;
  later.disabled = frame === labels.length - 1;
  slider.setAttribute("aria-valuetext", labels[frame].textContent);
  showParts();
}

/* The address holds the session, so that a reload or a bookmark comes back to it. */
function move(by) {
  slider.valueAsNumber += by;
  show();
  location.replace(`#${labels[slider.valueAsNumber].dataset.key}`);
}

function recall() {
  const frame = labels.findIndex((label) => `#${label.dataset.key}` === location.hash);
  if (frame >= 0) slider.value = frame;
  show();
}

slider.addEventListener("input", show);
slider.addEventListener("change", () => move(0));
earlier.addEventListener("click", () => move(-1));
later.addEventListener("click", () => move(1));
addEventListener("hashchange", recall);
for (const link of all("nav a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const section = one(link.hash);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  });
}

let closed = [];
addEventListener("beforeprint", () => {
  picked = null;
  one("#search").value = "";
  showParts();
  closed = all("details:not([open])");
  closed.forEach((recap) => (recap.open = true));
});
addEventListener("afterprint", () => closed.forEach((recap) => (recap.open = false)));
recall();
