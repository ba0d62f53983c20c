
const notice = document.querySelector(".notice");
const button = (textContent) => Object.assign(document.createElement("button"), { type: "button", textContent });
const copy = button("Copy link");
const close = button("Close");
const buttons = document.createElement("footer");
buttons.append(copy, close);
const linked = () => document.getElementById(location.hash.slice(1));

// The grid is one tab stop, and the arrow keys move within it.
let stop;
function setStop(next) {
  if (stop) stop.tabIndex = -1;
  if ((stop = next)) stop.tabIndex = 0;
}

// Scrolls no further than it takes to show a cell, its headers and its reason.
function show(target) {
  target.focus({ preventScroll: true });
  select(target);
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  scrollBy(0, Math.min(0, table.parentNode.getBoundingClientRect().top - 8));
  const panel = target.parentNode.querySelector(".why")?.getBoundingClientRect();
  if (panel) scrollBy(0, Math.max(0, target.getBoundingClientRect().bottom + 12 - panel.top));
}

function select(target) {
  table.classList.remove("quiet");
  notice.hidden = true;
  setStop(target);
  copy.textContent = "Copy link";
  const panel = target.parentNode.querySelector(".why");
  // A header's link must add an entry to the history, so that Back returns to the grid.
  if (!panel) return;
  panel.append(buttons);
  if (location.hash !== target.hash) writeAddress(target.hash);
}

function closePanel(cell) {
  // The focus may be in the panel, which is about to be hidden.
  link(cell).focus({ preventScroll: true });
  table.classList.add("quiet");
}

close.onclick = () => closePanel(close.closest("td"));

// Once the reader has scrolled on from the grid, the panel would only cover the text below it.
new IntersectionObserver((entries) => {
  if (!entries.at(-1).isIntersecting) table.classList.add("quiet");
}).observe(table.parentNode);

function showLinked() {
  const target = linked();
  notice.hidden = Boolean(target) || !/[/:]/.test(location.hash);
  if (!notice.hidden) {
    notice.textContent = `This link leads to ${location.hash.slice(1)}, which the matrix does not have. `
      + "Its lane or capability may have been renamed, retired or removed.";
    notice.scrollIntoView({ block: "nearest" });
  }
  if (!target?.matches("td")) return;
  if (!target.offsetParent) form.reset(), filter(), writeAddress(location.hash);
  show(link(target));
}

copy.onclick = async () => {
  try {
    await navigator.clipboard.writeText(location.href);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Copy it from the address bar";
  }
};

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
  if (event.key === "Escape") closePanel(cell);
  if (!path) return;
  event.preventDefault();
  const next = path.map(link).find((it) => it?.offsetParent);
  if (next) show(next);
};
table.addEventListener("focusin", ({ target }) => {
  if (target.closest(".why")) table.classList.remove("quiet");
  else select(target);
});
// By now the panel may have opened over the cell, where it would swallow a click.
table.onmouseup = table.onkeyup = ({ type, key }) => {
  const arrived = type === "mouseup" || key === "Tab";
  if (arrived && document.activeElement.matches("td > a")) show(document.activeElement);
};
table.addEventListener("focusout", (event) => table.classList.toggle("quiet", !table.contains(event.relatedTarget)));
table.onclick = (event) => {
  if (!event.target.matches("td > a") || event.ctrlKey || event.metaKey) return;
  // Following the link would scroll the cell to the top.
  event.preventDefault();
  show(event.target);
};

for (const each of rows.flat().map(link)) if (each) each.tabIndex = -1;
// A filter ends the selection, which it might hide.
form.oninput = () => (filter(), writeAddress(""));
form.onsubmit = (event) => (event.preventDefault(), stop && show(stop));
form.hidden = false;
readFilters();
onpopstate = readFilters;
onload = onhashchange = showLinked;
