const form = document.querySelector("form");
const table = document.querySelector("table");
const rows = [...table.rows].map((row) => [...row.cells]);
const body = rows.slice(1);
const link = (cell) => cell?.querySelector(":scope > a");
// A survey has no column of resume handles, whose header is the one without a link.
const hasHandles = !link(rows[0][1]);

const fold = (name) => name.toLowerCase().replace(/[-_]/g, "");
const spellings = (header) => [link(header)?.textContent, header.dataset.variant].filter(Boolean);
const headers = [...rows[0], ...body.map((row) => row[0])];
const texts = new Map(body.flat().map((cell) => [cell, cell.lastChild.textContent.toLowerCase()]));
const counted = (count, noun) => count && `${count} ${noun}${count === 1 ? "" : "s"}`;

// The headers of the lanes and capabilities that a word is the whole name of.
function named(word) {
  const exact = headers.filter((it) => spellings(it).includes(word));
  return exact.length ? exact : headers.filter((it) => spellings(it).map(fold).includes(fold(word)));
}

// Joins each run of words that spells one name, as "completion gate" does.
function joinNames(words) {
  const terms = [];
  for (let start = 0; start < words.length; ) {
    let end = words.length;
    while (end > start + 1 && !named(words.slice(start, end).join("_")).length) end--;
    terms.push(words.slice(start, end).join("_"));
    start = end;
  }
  return terms;
}

function filter() {
  const fields = new FormData(form);
  const postures = fields.getAll("posture");
  const typed = fields.get("text").split(/\s+/).filter(Boolean);
  const terms = joinNames(typed);
  // A phrase from a reason is found as it stands, even if one of its words is also a name.
  const phrase = terms.length > 1 && typed.join(" ").toLowerCase();
  const words = terms.filter((it) => !named(it).length).map((it) => it.toLowerCase());
  // Several lanes add up, and so do several capabilities. A lane and a capability meet in a cell.
  const names = terms.map(named).filter((it) => it.length);
  const axes = ["row", "col"].map((scope) => names.filter((it) => it[0].scope === scope).flat());
  const active = terms.length + postures.length > 0;
  const columns = new Set(hasHandles ? [0, 1] : [0]);
  let [cells, handles] = [0, 0];
  for (const row of body) {
    const before = cells + handles;
    for (let x = 1; x < row.length; x++) {
      const text = texts.get(row[x]);
      const fitsTerms = words.every((word) => text.includes(word))
        && axes.every((it) => !it.length || it.includes(row[0]) || it.includes(rows[0][x]));
      const match = (fitsTerms || Boolean(phrase && text.includes(phrase)))
        && (!postures.length || postures.some((it) => row[x].classList.contains(it)));
      row[x].toggleAttribute("data-dim", !match);
      if (match) hasHandles && x === 1 ? handles++ : cells++, columns.add(x);
    }
    row[0].parentNode.hidden = cells + handles === before;
  }
  for (const row of rows) row.forEach((cell, x) => (cell.hidden = active && !columns.has(x)));
  const count = [counted(cells, "cell"), counted(handles, "resume handle")].filter(Boolean).join(" and ");
  form.querySelector("output").value = active ? count || "No matches" : "";
  setStop(table.querySelector("tr:not([hidden]) > td:not([data-dim]) > a"));
}

function readFilters() {
  const saved = new URLSearchParams(location.search);
  form.elements.text.value = saved.get("text") ?? "";
  for (const box of form.elements.posture) box.checked = saved.getAll("posture").includes(box.value);
  filter();
}

// Leaves the rest of the query as it is, since a server may have signed it.
function writeAddress(hash) {
  const others = location.search.slice(1).split("&").filter((it) => !/^(text|posture)=/.test(it));
  const own = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  const search = [...others, own.toString()].filter(Boolean).join("&");
  history.replaceState(null, "", Object.assign(new URL(location), { search, hash }));
}
