// The filters and the zoom. They are kept in the page's address, so that they last through a reload.

const TYPED_FILTERS = { search: "", since: "", until: "", confidence: "0", level: "0" };
const FARTHEST_DAY = 4e6;
const foldings = new Map();
let zooms = []; // the first and last day of each, the present one last

const statusBoxes = () => [...byId("statuses").querySelectorAll("input")];

function folded(text) {
  if (!foldings.has(text)) foldings.set(text, text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase());
  return foldings.get(text);
}

function setUpFilters() {
  const box = (status) => element("input", { type: "checkbox", value: status ?? "none", checked: "" });
  const label = (status) => element("label", {}, box(status), " ", statusBadge(status), " ", element("span", { class: "faint" }));
  filled(byId("statuses"), [...Object.keys(STATUSES), null].map(label));
  filled(byId("level"), content.levels.map((least, i) => element("option", { value: i }, least ? `≥ ${Math.round(100 * least)}%` : "any")));
  byId("minor").defaultChecked = content.shows_minor;
  foldings.clear();
}

function recallFilters() {
  const kept = new URLSearchParams(location.hash.slice(1));
  for (const [id, unset] of Object.entries(TYPED_FILTERS)) byId(id).value = kept.get(id) ?? unset;
  byId("level").value ||= "0";
  byId("finer").open = matchMedia("(min-width: 761px)").matches || Object.keys(TYPED_FILTERS).some((id) => kept.has(id));
  byId("minor").checked = kept.has("minor") ? kept.get("minor") === "true" : content.shows_minor;
  for (const box of statusBoxes()) box.checked = !kept.getAll("without").includes(box.value);
  const isZoom = (days) => days.length === 2 && days.every((day) => Number.isInteger(day) && Math.abs(day) < FARTHEST_DAY) && days[0] <= days[1];
  zooms = kept.getAll("zoom").map((own) => own.split("_").map(Number)).filter(isZoom);
}

function keepFilters() {
  const kept = new URLSearchParams([
    ...Object.entries(TYPED_FILTERS).flatMap(([id, unset]) => (byId(id).value === unset ? [] : [[id, byId(id).value]])),
    ...(byId("minor").checked === content.shows_minor ? [] : [["minor", byId("minor").checked]]),
    ...statusBoxes().flatMap((box) => (box.checked ? [] : [["without", box.value]])),
    ...zooms.map((days) => ["zoom", days.join("_")]),
  ]);
  history.replaceState(null, "", `${location.href.split("#")[0]}${`${kept}` && `#${kept}`}`);
}

function wantedNow() {
  const [since, until] = [byId("since").value, byId("until").value];
  const zoom = zooms.at(-1);
  return {
    minor: byId("minor").checked,
    statuses: new Set(statusBoxes().flatMap((box) => (box.checked ? [box.value] : []))),
    words: folded(byId("search").value).split(/\s+/).filter(Boolean),
    confidence: byId("confidence").value / 100,
    level: Number(byId("level").value),
    since,
    until,
    isBackwards: Boolean(since && until && since > until),
    zoom,
    view: [Math.max(since ? dayOf(since) : -Infinity, zoom?.[0] ?? -Infinity), Math.min(until ? dayOf(until) : Infinity, zoom?.[1] ?? Infinity)],
  };
}

// With `isInRange`, this is `Selection.keeps` and the search.
function passes(reading, { statuses, confidence, words }) {
  if (!statuses.has(reading.status ?? "none") || content.mentions[reading.dated_by].confidence < confidence) return false;
  if (!words.length) return true;
  const { what, source, corrected, dating, fields, mentions } = reading;
  const texts = [what, source, corrected, dating.when, dating.fields.when?.value ?? "", ...fields.disagreements.map((own) => own.text)];
  for (const own of mentions) texts.push(content.mentions[own].record.quote, articleOf(own).title, articleOf(own).name);
  return words.every((word) => texts.some((text) => folded(text).includes(word)));
}

function isInRange({ dating }, { since, until, isBackwards }) {
  return !(since || until) || (!isBackwards && dating.fields.periods.some(([first, last]) => last >= since && (!until || first <= until)));
}

// Null for an entry that is listed among the undated.
const daysOf = ({ status, dating }) => (status && dating.place ? dating.days : null);
const meets = ([first, last], [from, to]) => first <= to && from <= last;
const isInside = ([first, last], [from, to]) => from <= first && last <= to;
