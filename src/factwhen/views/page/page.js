// The page's state, and what each control does to it.

const MOST_PRINTED = 5000;
const UNKEPT = "This browser is not keeping your corrections. Save them before you reload or close the page.";

let review = null;
let shown = []; // the readings that pass the filters and the zoom, in the command's order

function update({ keepsPlace = false } = {}) {
  const wanted = wantedNow();
  const entries = review.inOrder(wanted.level);
  const isKept = ({ correction }) => !correction?.drop;
  const offered = entries.filter(({ reading }) => wanted.minor || reading.fields.key);
  const passing = offered.filter(({ reading }) => passes(reading, wanted));
  const inRange = passing.filter(({ reading }) => isInRange(reading, wanted));
  const inZoom = inRange.filter(({ reading }) => !wanted.zoom || !daysOf(reading) || meets(daysOf(reading), wanted.zoom));
  shown = inZoom.filter(isKept).map(({ reading }) => reading);

  const kept = offered.filter(isKept);
  const minor = entries.filter(({ reading }) => !reading.fields.key).length;
  const undated = (wanted.since || wanted.until) && passing.filter((own) => isKept(own) && !own.reading.dating.fields.periods.length).length;
  const outside = inRange.filter(isKept).length - shown.length;
  byId("summary").textContent = [
    `${shown.length < kept.length ? `${figure(shown.length)} of ` : ""}${countEntries(kept.length, minor && !wanted.minor ? "key " : "")}.`,
    undated && !wanted.isBackwards && `From and To leave out ${countEntries(undated, "undated ")}.`,
    wanted.zoom && `Zoomed to ${periodInWords(...wanted.zoom)}${outside ? `, which leaves out ${countEntries(outside, "dated ")}` : ""}.`,
  ].filter(Boolean).join(" ");
  byId("range-error").textContent = wanted.isBackwards ? "“From” is after “To”, so no entry is in that range." : "";
  for (const box of statusBoxes()) {
    const number = kept.filter(({ reading }) => (reading.status ?? "none") === box.value).length;
    box.parentNode.lastChild.textContent = figure(number);
    box.parentNode.hidden = box.value === "none" && !number;
  }
  byId("minor-count").textContent = figure(minor);
  byId("confidence-shown").value = wanted.confidence ? `≥ ${byId("confidence").value}%` : "any";
  byId("download-csv").disabled = byId("download-jsonl").disabled = !shown.length;
  showReview();
  drawChart(shown, wanted);
  drawList(inZoom, wanted.view, keepsPlace);
  keepFilters();
}

function showReview() {
  const number = content.corrections.length + review.made.length;
  Object.assign(byId("save"), { disabled: !number, textContent: `Save corrections${number ? ` (${figure(number)})` : ""}` });
  byId("undo").disabled = !review.made.length && !review.history.length;
  for (const node of document.querySelectorAll(".unkept")) node.textContent = review.isKept ? "" : UNKEPT;
  byId("notice").textContent = "";
  drawCarried([...content.corrections, ...review.misfits]);
}

function zoomTo(days) {
  if (`${days}` !== `${zooms.at(-1)}`) zooms.push(days);
  update();
  byId("zoom-out").focus({ preventScroll: true });
}

function zoomOut() {
  zooms.pop();
  update();
  if (!zooms.length) byId("plot").querySelector(".bar")?.focus({ preventScroll: true });
}

async function loadCorrections() {
  const [file] = byId("corrections").files;
  if (!file) return;
  let notice;
  try {
    if (file.size > content.corrections_file.bytes) throw new Error("This is too large for a file of corrections. Nothing was loaded.");
    const before = review.misfits.length;
    const added = review.load(await file.text());
    const misfits = review.misfits.length - before;
    update({ keepsPlace: true });
    notice = added ? `${count(added, "correction")} loaded.` : "The page has all of these corrections already.";
    if (misfits > 0) notice += ` The entries here do not match ${figure(misfits)} of them, which change nothing in this page, but are kept and saved with the rest.`;
  } catch (error) {
    notice = error.message;
  }
  byId("notice").textContent = `${file.name}: ${notice}`;
  byId("corrections").value = "";
}

function show(packed) {
  byId("reader").close();
  [content, review, listed, shown] = [packed && unpacked(packed), null, [], []];
  byId("timeline").hidden = !content;
  document.title = content?.title ?? "factwhen";
  if (!content) return list.open(0);
  review = new Review();
  byId("title").textContent = content.title;
  byId("scope").textContent = content.scope;
  setUpFilters();
  recallFilters();
  update();
}

byId("filters").oninput = () => update();
byId("filters").onsubmit = (event) => event.preventDefault();
byId("filters").onreset = () => {
  zooms = [];
  setTimeout(update);
};
byId("zoom-out").onclick = zoomOut;
byId("download-csv").onclick = () => saveCsv(shown);
byId("download-jsonl").onclick = () => saveJsonl(shown);
byId("undo").onclick = () => {
  review.undo();
  update({ keepsPlace: true });
};
byId("save").onclick = () => save("corrections.json", "application/json", [review.asFile()]);
byId("load").onclick = () => byId("corrections").click();
byId("corrections").onchange = loadCorrections;
list.node.onclick = ({ target, detail }) => {
  const row = target.closest(".row");
  const isSelecting = detail && !getSelection().isCollapsed && row?.contains(getSelection().anchorNode);
  if (row && !isSelecting) openEntry(listed[row.dataset.index].reading.mentions[0]);
};
addEventListener("resize", () => content && drawChart(shown, wantedNow()));
addEventListener("beforeprint", () => list.open(listed.length, 0, MOST_PRINTED));
// Two tabs of one page must not save over each other's work.
addEventListener("storage", ({ key }) => {
  if (key !== review?.key) return;
  review = new Review();
  update({ keepsPlace: true });
  if (byId("reader").open) drawEntry();
});
listenToReader();
limits ? listenToForm(show) : show(JSON.parse(byId("content").textContent));
