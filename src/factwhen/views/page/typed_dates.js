// The dates that Python cannot word beforehand: those that a reviewer types, and the chart's. Days count from 1970.

const DAY = 86400000;
const MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November", "December"];
const TYPED = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T(\d\d:\d\d)(:\d\d)?(Z|[+-]\d\d:\d\d)?)?)?)?$/;

const dayOf = (iso) => Date.parse(iso) / DAY;
const firstOfMonth = (month) => new Date(0).setUTCFullYear(0, month, 1) / DAY;

function partsOf(day) {
  const date = new Date(day * DAY);
  const year = date.getUTCFullYear();
  return {
    iso: date.toISOString().slice(0, 10),
    year: year < 1 ? `${1 - year} BC` : `${year < 1000 ? "AD " : ""}${year}`,
    month: MONTHS[date.getUTCMonth()],
    day: date.getUTCDate(),
    months: 12 * year + date.getUTCMonth(),
  };
}

function periodInWords(first, last) {
  const edges = [first, last + 1].map(partsOf);
  const size = edges.some(({ day }) => day > 1) ? 3 : edges.some(({ month }) => month !== MONTHS[0]) ? 2 : 1;
  const words = [first, last].map(partsOf).map(({ day, month, year }) => [day, month, year].slice(-size).join(" "));
  return [...new Set(words)].join(" to ");
}

// As timex/instants.py and chronology/spoken_dates.py have it. Null if there is no such date.
function typedDate(value, documentZone = "+00:00") {
  const [, year, month, day, clock, seconds, ownZone] = TYPED.exec(value) ?? [];
  const zone = ownZone?.replace("Z", "+00:00") ?? documentZone;
  const start = `${year}-${month ?? "01"}-${day ?? "01"}`;
  const earliest = `${start}T${clock ?? "00:00"}${seconds ?? ":00"}${zone}`;
  if (!Number(year) || clock > "23:59" || isNaN(Date.parse(earliest)) || partsOf(dayOf(start)).iso !== start) return null;
  const first = dayOf(start);
  const last = day ? first : firstOfMonth(partsOf(first).months + (month ? 1 : 12)) - 1;
  const latest = `${partsOf(last).iso}T${clock ?? "23:59"}${seconds ?? ":59"}${zone}`;
  const hour = clock ? `, ${clock}${seconds ?? ""}${ownZone ? ` UTC${ownZone.replace("Z", "")}` : ""}` : "";
  const words = periodInWords(first, last) + hour;
  return { earliest, latest, days: [first, last], words, denial: `not ${day ? "on" : "in"} ${words}` };
}
