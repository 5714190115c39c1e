/* The television, which no one scrolls. */
const isRoomy = () => matchMedia("(min-width: 60rem) and (orientation: landscape)").matches;

/* Leaves out the rows that a list has no room for, and says how many. */
function fitRoom() {
  const lists = all("section:not([hidden]) [data-fit]");
  for (const row of lists.flatMap((list) => [...list.children])) row.hidden = false;
  for (const list of lists.reverse()) { /* The entries take what room is left. */
    const rows = [...list.children];
    while (rows.length > 1 && list.scrollHeight > list.clientHeight + 1) rows.pop().hidden = true;
    const count = list.parentElement.querySelector("h2 small"), left = list.children.length - rows.length;
    if (count) count.textContent = left ? `and ${left} more` : "";
  }
}
