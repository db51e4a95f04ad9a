// An event's dates and bounds: where they put it, as in chronology/periods.py, and their words, as in wording.py.

const isDenied = ({ status, denial_time, polarity, certainty }) =>
  status === "denied" || Boolean(denial_time) || (polarity === "negative" && ["certain", "probable"].includes(certainty));
const isPlaced = (date) => Boolean(date.earliest && date.latest);
const daysOf = (date) => [dayOf(date.earliest), dayOf(date.latest)];
const ownDates = ({ anchors, denial_time }) => [...anchors, denial_time].filter(Boolean);

// Gives an entry those of its event's dates that are at least this sure.
function settleDates(entry, least) {
  if (entry.least === least) return;
  const isSure = (date) => (date?.confidence ?? 0) >= least;
  const { anchors, denial_time, bounds } = entry.event;
  const dates = { anchors: anchors.filter(isSure), denial_time: isSure(denial_time) ? denial_time : null, bounds: bounds.filter(isSure) };
  const date = ownDates(dates).find(isPlaced);
  const [first, last] = date ? daysOf(date) : [];
  Object.assign(entry, { least, dates, date, first, last, hour: date?.earliest.slice(11, 19), periods: periodsOf(dates), haystack: null });
}

function limitsOf(bounds) {
  const opens = (bound) => ["after", "begins"].includes(bound.relation);
  const placed = bounds.filter(isPlaced);
  return [
    Math.max(...placed.filter(opens).map((bound) => dayOf(bound.earliest))),
    Math.min(...placed.filter((bound) => !opens(bound)).map((bound) => dayOf(bound.latest))),
  ];
}

function periodsOf(dates) {
  const own = ownDates(dates).filter(isPlaced);
  if (own.length) return own.map(daysOf);
  const [first, last] = limitsOf(dates.bounds);
  return isFinite(first) && isFinite(last) && first <= last ? [[first, last]] : dates.bounds.filter(isPlaced).map(daysOf);
}

function dateInWords({ event }, { value, stated }, spell = String) {
  const denial = /^\w{4}-\w\w-\w\w/.test(value) ? "not on " : "not in ";
  return `${isDenied(event) ? denial : ""}${spell(value)}${stated === false ? " (inferred)" : ""}`;
}

function boundInWords({ event, dates, source }, bound, spell = String) {
  const lasts = event.time !== "future" && dates.bounds.every((other) => other.relation !== "ends");
  const word = { before: bound.event ? "before" : "by", after: "after", begins: lasts ? "since" : "from", ends: "until" }[bound.relation];
  const endsSpan = bound.relation === "ends" && dates.bounds.some((other) => other.relation === "begins");
  const opening = `${isDenied(event) && !endsSpan ? "not " : ""}${word}`;
  if (!bound.event) return `${opening} ${spell(bound.value)}`;
  const { start, end } = bound.event;
  const name = source.result.text.slice(source.unit(start), source.unit(Math.min(end, start + 24))).replace(/\s+/g, " ").trim();
  const isNews = !["", "XXXX-XX-XX", ownDates(dates)[0]?.value].includes(bound.value);
  return `${opening} “${name}”${isNews ? ` (${spell(bound.value)}, inferred)` : ""}`;
}

const whenInWords = (entry, spell) => [
  ...ownDates(entry.dates).map((date) => dateInWords(entry, date, spell)),
  ...entry.dates.bounds.map((bound) => boundInWords(entry, bound, spell)),
];
