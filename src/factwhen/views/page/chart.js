// The timeline. A few events are drawn by name, each over its period; many are counted in bars.

const SIGNS = { happened: "✓", claimed: "❝", planned: "→", uncertain: "?", denied: "✗", none: "∅" };
const [MARGIN, LANE, MOST_LANES, BARS_HEIGHT, AXIS] = [24, 19, 8, 120, 24];
const isInferred = (entry) => entry.date.stated === false;
const isoDay = (time) => new Date(time).toISOString().slice(0, 10);

// Calendar boundaries around a range, by the finest step that needs no more than `most`.
function boundaries(start, end, most) {
  const days = [1, 7].find((step) => (end - start) / DAY / step <= most);
  const months = [1, 3, 12, 24, 60, 120, 600, 1200, 6000, 12000, 120000].find((step) => (end - start) / DAY / 30.4 / step <= most);
  const date = new Date(start);
  const month = Math.floor((date.getUTCFullYear() * 12 + date.getUTCMonth()) / months) * months;
  const monday = start - ((date.getUTCDay() + 6) % 7) * DAY;
  const nth = (i) => (days ? (days === 7 ? monday : start) + i * days * DAY : new Date(0).setUTCFullYear(0, month + i * months, 1));
  const times = [nth(0)];
  while (times.at(-1) < end) times.push(nth(times.length));
  return { times, label: (time) => isoDay(time).slice(0, days ? 10 : months < 12 ? 7 : 4) };
}

const endOf = (entries) => entries.reduce((most, entry) => Math.max(most, entry.last), -Infinity) + DAY;

// News recalls a few distant dates, which would squeeze all the rest into one bar. They are left off the axis.
function crowdOf(dated) {
  const size = Math.ceil(0.75 * dated.length);
  const widths = dated.slice(size - 1).map((entry, i) => entry.first - dated[i].first);
  const first = widths.indexOf(widths.reduce((least, width) => Math.min(least, width)));
  const reach = Math.max(widths[first], 7 * DAY);
  if (dated.at(-1).first - dated[0].first < 8 * reach) return [[], dated, []];
  const side = (entry) => (entry.first < dated[first].first - reach ? 0 : entry.first > dated[first].first + 2 * reach ? 2 : 1);
  return [0, 1, 2].map((which) => dated.filter((entry) => side(entry) === which));
}

function drawChart(node, all, { since, until }, zoom) {
  if (!all.length) return node.replaceChildren(element("p", {}, "No dated events."));
  const [earlier, dated, later] = isNaN(since) && isNaN(until) ? crowdOf(all) : [[], all, []];
  const [start, end] = [dated[0].first, endOf(dated)];
  const [from, to] = [since > start ? since : start, until + DAY < end ? until + DAY : end];
  const width = Math.max(node.clientWidth, 320);
  const bins = boundaries(from, to, width / 11).times;
  const scale = (width - 2 * MARGIN) / (bins.at(-1) - bins[0]);
  const x = (time) => MARGIN + (Math.min(Math.max(time, bins[0]), bins.at(-1)) - bins[0]) * scale;
  const { height, marks, legend = "" } = named(dated, x, width) ?? counted(dated, bins, x, zoom);

  const ticks = boundaries(bins[0], bins.at(-1), width / 100);
  const axis = ticks.times.filter((time) => bins[0] <= time && time <= bins.at(-1)).flatMap((time) => [
    element("line", { x1: x(time), x2: x(time), y1: 4, y2: height + AXIS - 4 }),
    ...(x(time) < width - 70 ? [element("text", { x: x(time) + 4, y: height + AXIS - 7 }, ticks.label(time))] : []),
  ]);
  const base = element("line", { x1: MARGIN, x2: width - MARGIN, y1: height, y2: height });
  const hint = element("title", {}, "Drag across a period to zoom in");
  const svg = element("svg", { height: height + AXIS, role: "group" }, hint, ...axis, base, ...marks);
  listenForDrags(svg, height, (left, right) => zoom(...[left, right].map((at) => bins[0] + (at - MARGIN) / scale)));
  const note = element("p", {}, legend);
  if (dated.length < all.length) {
    const beyond = [earlier.length && `${count(earlier.length, "event")} before`, later.length && `${count(later.length, "event")} after`];
    const button = element("button", { type: "button" }, "Show the whole span");
    button.onclick = () => zoom(all[0].first, endOf(all) - DAY);
    note.append(`${beyond.filter(Boolean).join(" and ")} this period. `, button);
  }
  node.replaceChildren(svg, ...(note.textContent ? [note] : []));
}

// Null if their names do not fit.
function named(dated, x, width) {
  const lanes = [];
  const marks = [];
  for (const entry of dated) {
    const claim = entry.value === "claimed" && `claimed${isDenied(entry.event) ? " not to be so" : ""}: ${sourceInWords(entry)}`;
    const notes = [claim || (isDenied(entry.event) && "denied"), isInferred(entry) && "date inferred"].filter(Boolean).join(", ");
    const label = `${SIGNS[entry.value]} ${entry.event.text.slice(0, 24)}${notes && ` (${notes})`}`;
    const left = x(entry.first);
    const right = Math.max(x(entry.last + DAY) - 2, left + 6);
    const room = 7 * label.length;
    if (room > width) return null;
    const at = Math.min(left, width - room - 4);
    const free = lanes.findIndex((taken) => taken < at);
    const lane = free < 0 ? lanes.length : free;
    if (lane === MOST_LANES) return null;
    lanes[lane] = Math.max(right, at + room + 4);
    const y = 17 + lane * (LANE + 4);
    marks.push(element(
      "g",
      { class: entry.value, tabindex: 0, role: "button", "data-entry": entry.number },
      element("rect", { x: left, y: y + 3, width: right - left, height: 4, rx: 2 }),
      element("text", { x: at, y }, label),
    ));
  }
  return { height: lanes.length * (LANE + 4) + 10, marks };
}

function caveats(entries, statuses = []) {
  const kinds = [...statuses.map((value) => [value, (entry) => entry.value === value]), ["with an inferred date", isInferred]];
  const counts = kinds.map(([name, holds]) => [name, entries.filter(holds).length]);
  const notes = counts.filter(([, number]) => number).map(([name, number]) => `${number.toLocaleString("en")} ${name}`);
  return notes.length ? ` (${notes.join(", ")})` : "";
}

// An event counts in the bar where its period starts.
function counted(dated, bins, x, zoom) {
  const counts = bins.slice(1).map(() => ({}));
  const members = bins.slice(1).map(() => []);
  let bin = 0;
  for (const entry of dated) {
    while (bins[bin + 1] <= entry.first) bin++;
    counts[bin][entry.value] = (counts[bin][entry.value] ?? 0) + 1;
    members[bin].push(entry);
  }
  const totals = counts.map((own) => Object.values(own).reduce((sum, number) => sum + number, 0));
  const most = Math.max(...totals);
  const marks = counts.flatMap((own, i) => {
    if (!totals[i]) return [];
    const values = Object.keys(VALUES).filter((value) => own[value]);
    const period = [...new Set([bins[i], bins[i + 1] - DAY])].map(isoDay).join(" to ");
    const title = `${period}: ${values.map((value) => `${own[value]} ${VALUES[value].toLowerCase()}`).join(", ")}${caveats(members[i])}`;
    const bar = element("g", { class: "bar", tabindex: 0, role: "button" }, element("title", {}, title));
    let y = BARS_HEIGHT;
    for (const value of values) {
      const height = Math.max(2, (own[value] / most) * (BARS_HEIGHT - 24));
      y -= height;
      const width = Math.max(2, x(bins[i + 1]) - x(bins[i]) - 3);
      bar.append(element("g", { class: value }, element("rect", { x: x(bins[i]) + 1, y, width, height })));
    }
    if (i === totals.indexOf(most)) bar.append(element("text", { x: x(bins[i]) + 1, y: y - 5 }, most.toLocaleString("en")));
    bar.onclick = () => zoom(bins[i], bins[i + 1] - DAY);
    return [bar];
  });
  return { height: BARS_HEIGHT, marks, legend: `The bars count ${count(dated.length, "event")}${caveats(dated, ["claimed", "denied"])}. ` };
}

function listenForDrags(svg, height, done) {
  const at = (event) => event.clientX - svg.getBoundingClientRect().left;
  svg.onpointerdown = (down) => {
    const brush = element("rect", { class: "brush", y: 0, height });
    const ends = (event) => [at(down), at(event)].sort((a, b) => a - b);
    const isDrag = (event) => Math.abs(at(event) - at(down)) > 6;
    svg.onpointermove = (move) => {
      if (!isDrag(move)) return;
      svg.setPointerCapture(move.pointerId);
      const [left, right] = ends(move);
      brush.setAttribute("x", left);
      brush.setAttribute("width", right - left);
      svg.append(brush);
    };
    svg.onpointerup = svg.onpointercancel = svg.onpointerleave = (up) => {
      svg.onpointermove = svg.onpointerup = svg.onpointercancel = svg.onpointerleave = null;
      brush.remove();
      if (up.type === "pointerup" && isDrag(up)) done(...ends(up));
    };
  };
}
