// The page's state, and what each control does to it.

const isLive = document.body.dataset.live === "true";
let data = load([]);
let shown = [];
let places = new Map(); // of each shown entry, in the list
let chosen = null;

const list = new Pane(byId("list"), 100, (index) => drawRow(shown, index, data.results.length > 1));
const texts = new Pane(byId("texts"), 20, (index) => drawBlock(data.blocks[index], (entry) => places.has(entry)));
const entryOf = (node) => data.entries[node.dataset.entry];
const eventAt = (target) => target.closest?.("[data-entry]:not(.filtered)");

function filters() {
  return {
    values: new Set([...byId("values").querySelectorAll(":checked")].map((box) => box.value)),
    words: folded(byId("search").value).split(" ").filter(Boolean),
    since: byId("since").valueAsNumber,
    until: byId("until").valueAsNumber,
    confidence: byId("confidence").value / 100,
    dateConfidence: byId("date-confidence").value / 100,
  };
}

function update() {
  const wanted = filters();
  for (const entry of data.entries) settleDates(entry, wanted.dateConfidence);
  shown = data.entries.filter((entry) => passes(entry, wanted)).sort(inOrder);
  places = new Map(shown.map((entry, index) => [entry, index]));
  const part = shown.length < data.entries.length ? `${shown.length.toLocaleString("en")} of ` : "";
  const whole = `${part}${count(data.entries.length, "event")} in ${count(data.results.length, "document")}`;
  byId("summary").textContent = data.results.length ? whole : "Did it happen, and when?";
  for (const id of ["confidence", "date-confidence"]) byId(`${id}-shown`).value = byId(id).valueAsNumber ? `≥ ${byId(id).value}%` : "any";
  byId("download-csv").disabled = byId("download-jsonl").disabled = !shown.length;
  hideDetail();
  list.open(shown.length);
  if (!shown.length) list.node.append(element("h2", {}, data.entries.length ? "No event passes the filters." : "No events."));
  for (const mark of texts.node.querySelectorAll("mark")) setFiltered(mark, !places.has(entryOf(mark)));
  redrawChart();
}

// As with the command, mentions of no situation stay in a download unless some statuses are chosen.
function downloaded() {
  if (byId("values").querySelector("input:not(:checked)")) return shown;
  const wanted = { ...filters(), values: new Set(["none"]) };
  for (const entry of data.unlisted) settleDates(entry, wanted.dateConfidence);
  return [...shown, ...data.unlisted.filter((entry) => passes(entry, wanted))];
}

function redrawChart() {
  drawChart(byId("chart"), shown.filter((entry) => sectionOf(entry) === 0), filters(), (since, until) => {
    [byId("since").value, byId("until").value] = [isoDay(since), isoDay(until)];
    update();
  });
  markChosen();
}

function markChosen() {
  for (const node of document.querySelectorAll(".chosen")) node.classList.remove("chosen");
  for (const node of document.querySelectorAll(`[data-entry="${chosen?.number}"]`)) node.classList.add("chosen");
}

function choose(node) {
  chosen = entryOf(node);
  list.reach(places.get(chosen));
  texts.reach(chosen.block);
  markChosen();
  for (const pane of [list.node, texts.node].filter((each) => !each.contains(node))) {
    const box = pane.querySelector(".chosen").getBoundingClientRect();
    pane.scrollTop += box.top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
  }
  describe(node);
}

function describe(node) {
  const entry = entryOf(node);
  showDetail(node, entry, entry.failure ?? (isLive ? "looking…" : "run with --explain"));
  if (!isLive || entry.event.cues) return;
  setTimeout(async () => {
    if (byId("detail").subject !== node || entry.isAsked) return;
    entry.isAsked = true;
    await fetchCues(entry).catch((error) => (entry.failure = error.message));
    if (byId("detail").subject === node) describe(node);
  }, 250);
}

function show(results) {
  [data, chosen] = [load(results), null];
  for (const id of ["filters", "chart", "panes", "download-csv", "download-jsonl"]) byId(id).hidden = !results.length;
  const legend = Object.entries(VALUES).filter(([value]) => value !== "none" || data.entries.some((entry) => entry.value === value));
  byId("values").replaceChildren(...legend.map(([value, name]) => {
    const number = data.entries.filter((entry) => entry.value === value).length.toLocaleString("en");
    const box = element("input", { type: "checkbox", value, checked: "" });
    return element("label", { class: value }, box, element("span", {}, `${name} ${number}`));
  }));
  texts.open(data.blocks.length);
  update();
}

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => (eventAt(target) ? describe(eventAt(target)) : hideDetail()));
}
addEventListener("click", ({ target }) => eventAt(target) && choose(eventAt(target)));
addEventListener("keydown", (event) => {
  if (event.key === "Escape") hideDetail();
  if (["Enter", " "].includes(event.key) && event.target.matches("mark, g")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
});
addEventListener("scroll", ({ target }) => {
  const subject = byId("detail").subject;
  if (subject && target.contains(subject)) subject === document.activeElement ? describe(subject) : hideDetail();
}, true);
addEventListener("resize", redrawChart);
byId("filters").oninput = update;
byId("filters").onreset = () => void setTimeout(update);
byId("filters").onsubmit = (event) => event.preventDefault();
byId("download-csv").onclick = () => saveCsv(downloaded());
byId("download-jsonl").onclick = () => saveJsonl(data.results, downloaded());
if (isLive) listenToForm(show);
show(JSON.parse(byId("results").textContent));
