const form = document.querySelector("form");
const table = document.querySelector("table");
const rows = [...table.rows].map((row) => [...row.cells]);
const body = rows.slice(1);
const link = (cell) => cell?.querySelector(":scope > a");

// The grid is one tab stop, and the arrow keys move within it.
let stop;
function setStop(next) {
  if (stop) stop.tabIndex = -1;
  if ((stop = next)) stop.tabIndex = 0;
}

// Scrolls no further than it takes to show a cell, its headers and its reason.
function show(target) {
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollBy(0, Math.min(0, table.parentNode.getBoundingClientRect().top - 8));
  table.classList.remove("quiet");
}

function filter() {
  const fields = new FormData(form);
  const words = fields.get("text").toLowerCase().split(/\s+/).filter(Boolean);
  const postures = fields.getAll("posture");
  const active = words.length + postures.length > 0;
  const columns = new Set([0, 1]);
  let matches = 0;
  for (const row of body) {
    const before = matches;
    row.slice(1).forEach((cell, index) => {
      const text = cell.lastChild.textContent.toLowerCase();
      const match = words.every((word) => text.includes(word))
        && (!postures.length || postures.includes(cell.className));
      cell.toggleAttribute("data-dim", !match);
      if (match) matches++, columns.add(index + 1);
    });
    row[0].parentNode.hidden = matches === before;
  }
  for (const row of rows) row.forEach((cell, index) => (cell.hidden = active && !columns.has(index)));
  form.querySelector("output").value = active ? `${matches || "No"} match${matches === 1 ? "" : "es"}` : "";
  setStop(table.querySelector("tr:not([hidden]) > td:not([data-dim]) > a"));
}

function showLinkedCell() {
  const cell = document.getElementById(location.hash.slice(1));
  if (!cell?.matches("td")) return;
  if (!cell.offsetParent) form.reset(), filter();
  show(link(cell));
}

table.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const cell = event.target.closest("td, th");
  const [x, y] = [cell.cellIndex, cell.parentNode.rowIndex];
  const [across, down] = [rows[y], rows.map((row) => row[x])];
  const path = {
    ArrowLeft: across.slice(0, x).reverse(), ArrowRight: across.slice(x + 1),
    ArrowUp: down.slice(0, y).reverse(), ArrowDown: down.slice(y + 1),
    Home: across, End: across.slice().reverse(),
  }[event.key];
  if (event.key === "Escape") table.classList.add("quiet");
  if (!path) return;
  event.preventDefault();
  const next = path.map(link).find((it) => it?.offsetParent);
  if (next) show(next);
};
table.addEventListener("focusin", ({ target }) => {
  table.classList.remove("quiet");
  if (!target.closest(".why")) setStop(target);
});
table.addEventListener("focusout", (event) => table.classList.toggle("quiet", !table.contains(event.relatedTarget)));
table.onclick = (event) => {
  if (!event.target.matches("td > a") || event.ctrlKey || event.metaKey) return;
  // Following the link would scroll the cell to the top.
  event.preventDefault();
  history.replaceState(null, "", event.target.hash);
  show(event.target);
};

for (const each of rows.flat().map(link)) if (each) each.tabIndex = -1;
form.oninput = filter;
form.onsubmit = (event) => (event.preventDefault(), stop && show(stop));
form.hidden = false;
filter();
onload = onhashchange = showLinkedCell;
