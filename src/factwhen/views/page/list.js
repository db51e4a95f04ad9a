// The list of entries, in sections.

const BEYOND = "Longer periods, which reach beyond these dates";
const DROPPED = "Dropped";
const PROVISIONAL = "Provisional: after a split, this is summed up from one of its mentions. Check it, and confirm or edit it.";

let listed = [];
const list = new Pane(byId("rows"), byId("rows-earlier"), byId("rows-later"), 100, drawRow);

function sectionOf({ reading, correction }, view) {
  if (correction?.drop) return DROPPED;
  if (daysOf(reading)) return isInside(daysOf(reading), view) ? content.sections.dated : BEYOND;
  return reading.status ? content.sections.undated : content.sections.no_status;
}

function drawList(entries, view, keepsPlace) {
  const { dated, undated, no_status } = content.sections;
  const sections = new Map([dated, BEYOND, undated, no_status, DROPPED].map((name) => [name, []]));
  for (const entry of entries) sections.get((entry.section = sectionOf(entry, view))).push(entry);
  listed = [...sections.values()].flat();
  const links = [...sections].filter(([, own]) => own.length).map(([name, own]) => {
    const link = element("button", { class: "link", type: "button" }, `${name.split(",")[0]} ${figure(own.length)}`);
    link.onclick = () => focusRow(own[0], "center");
    return link;
  });
  filled(byId("sections"), links.length > 1 ? links : []);
  byId("list").hidden = !listed.length;
  keepsPlace ? list.redraw(listed.length) : list.open(listed.length);
}

function notesOf({ fields, corrected, isProvisional }) {
  return [
    ...fields.disagreements.map(({ text }) => element("p", { class: "note disagreement" }, text)),
    corrected && element("p", { class: "note reviewed" }, corrected),
    isProvisional && element("p", { class: "note reviewed" }, PROVISIONAL),
  ];
}

function drawRow(index) {
  const { reading, section } = listed[index];
  const [lead] = reading.mentions;
  const { place, record } = content.mentions[lead];
  const citations = [{ lead_in: place, quote: record.quote }, ...reading.further];
  const lang = articleOf(lead).lang ?? "";
  const row = element(
    "tr",
    { class: section === DROPPED ? "row dropped" : reading.fields.key ? "row" : "row minor", "data-index": index },
    element("td", { class: "when" }, reading.dating.when),
    element("td", { class: "what" }, element("button", { type: "button", "aria-haspopup": "dialog", lang }, reading.what), ...notesOf(reading)),
    element("td", { class: "verdict" }, element("p", {}, statusBadge(reading.status)), reading.source && element("p", { class: "source" }, reading.source)),
    element(
      "td",
      { class: "citation" },
      ...citations.map(({ lead_in, quote }) => element("p", {}, element("cite", {}, lead_in), ": ", quotation(quote))),
      reading.also && element("p", {}, reading.also),
    ),
  );
  return listed[index - 1]?.section === section ? [row] : [element("tr", { class: "section" }, element("th", { colspan: 4 }, section)), row];
}

function focusRow(entry, block) {
  const index = listed.indexOf(entry);
  list.reach(index);
  const row = list.node.querySelector(`[data-index="${index}"]`);
  row.querySelector("button").focus({ preventScroll: true });
  row.scrollIntoView({ block });
}

// Whoever is sent the page is sent these too, so it shows all that they quote.
function drawCarried(corrections) {
  const node = byId("carried");
  node.hidden = !corrections.length;
  node.firstChild.textContent = `This page also carries ${count(corrections.length, "correction")} from elsewhere, and saves them with yours`;
  const words = (values) => Object.entries(values).map(([key, value]) => (value === true ? key : `${key}: ${value ?? "none"}`)).join("; ");
  node.ontoggle = () => filled(node.lastChild, !node.open ? [] : corrections.map((own) => element(
    "li",
    {},
    element("b", {}, words(picked(own, [...ACTS, ...VALUES]))),
    own.seen && ` (of ${words(picked(own.seen, VALUES))})`,
    ...own.mentions.map((each) => (isResolved(own) ? content.mentions[each].record : each))
      .map(({ document, quote }) => element("p", {}, `${document}: `, quotation(quote))),
  )));
  node.ontoggle();
}
