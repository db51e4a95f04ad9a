// The chart. An entry counts in the bar that holds all of its period, so a bar counts just what zooming to it lists.

const [BAR_WIDTH, TICK_WIDTH, YEAR_WIDTH, LETTER_WIDTH, MOST_LANES] = [11, 100, 60, 7, 3];
const STEPS = [
  ...[1, 7].map((days) => ({ days, length: days })),
  ...[1, 3, 12, 24, 60, 120, 600, 1200, 6000, 12000, 120000].map((months) => ({ months, length: Math.ceil(30.44 * months) + 1 })),
];

const lengthOf = ([first, last]) => last - first + 1;
const hullOf = (periods) => periods.reduce(([from, to], [first, last]) => [Math.min(from, first), Math.max(to, last)]);
const usualLength = (periods) => Float64Array.from(periods, lengthOf).sort()[(periods.length - 1) >> 1] ?? 1;

// The days on which calendar periods start, from before a span to after it, by the finest step that needs no more than `most`.
function boundaries([start, end], most, shortest) {
  const step = STEPS.find(({ length }) => length >= shortest && lengthOf([start, end]) / length <= most) ?? STEPS.at(-1);
  const monday = start - ((new Date(start * DAY).getUTCDay() + 6) % 7);
  const month = Math.floor(partsOf(start).months / step.months) * step.months;
  const nth = (i) => (step.days ? (step.days === 7 ? monday : start) + i * step.days : firstOfMonth(month + i * step.months));
  const days = [nth(0)];
  while (days.at(-1) <= end) days.push(nth(days.length));
  return { days, step };
}

// News recalls a few distant dates, which would squeeze all the rest into one bar. They are left off the axis.
function crowdOf(periods) {
  const firsts = Float64Array.from(periods, ([first]) => first).sort();
  const size = Math.ceil(0.75 * firsts.length);
  const widths = firsts.slice(size - 1).map((day, i) => day - firsts[i]);
  const at = widths.indexOf(widths.reduce((least, width) => Math.min(least, width)));
  const reach = Math.max(widths[at], usualLength(periods), 7);
  if (lengthOf(hullOf(periods)) < 8 * reach) return hullOf(periods);
  return hullOf(periods.filter((own) => isInside(own, [firsts[at] - reach, firsts[at] + 2 * reach])));
}

function spanOf(inside, dated, { view, zoom }) {
  if (zoom || view.every(isFinite)) return view;
  if (!view.some(isFinite)) return crowdOf(inside);
  const [first, last] = hullOf(inside.length ? inside : dated);
  return [Math.max(first, view[0]), Math.min(last, view[1])];
}

// `readings` are those that are listed.
function drawChart(readings, wanted) {
  const { view, zoom } = wanted;
  const dated = readings.filter(daysOf);
  const plot = filled(byId("plot"), []);
  byId("zoom-out").hidden = !zoom;
  byId("whole-span").hidden = true;
  byId("bar-label").textContent = "";
  byId("chart-note").textContent = "No dated entries.";
  const periods = dated.map(daysOf).filter((own) => meets(own, view));
  if (!periods.length || view[0] > view[1]) return;

  const inside = periods.filter((own) => isInside(own, view));
  const span = spanOf(inside, periods, wanted);
  const width = plot.clientWidth;
  const usual = usualLength(inside);
  const { days: edges, step } = boundaries(span, width / BAR_WIDTH, 3 * usual <= lengthOf(span) ? usual : 1);
  const axis = [edges[0], edges.at(-1) - 1];
  const x = (day) => (width * (Math.min(Math.max(day, axis[0]), axis[1] + 1) - axis[0])) / lengthOf(axis);
  const bins = edges.slice(1).map((end, i) => ({ days: [Math.max(edges[i], view[0]), Math.min(end - 1, view[1])], readings: [] }));
  const [wide, distant] = [[], []];
  for (const reading of dated) {
    const days = daysOf(reading);
    (bins.find((bin) => isInside(days, bin.days))?.readings ?? (meets(days, axis) ? wide : distant)).push(reading);
  }

  const placed = (node, from, to) => {
    node.style.left = `${(100 * from) / width}%`;
    if (to) node.style.width = `${(100 * (to - from)) / width}%`;
    return node;
  };
  const most = Math.max(...bins.map((bin) => bin.readings.length));
  const bars = bins.flatMap((bin, i) => (bin.readings.length ? [placed(drawBar(bin, most, width / bins.length), x(edges[i]), x(edges[i + 1]))] : []));
  if (bars.length) bars[0].tabIndex = 0;
  const room = boundaries(axis, width / YEAR_WIDTH, step.length).step.months >= 12 ? YEAR_WIDTH : TICK_WIDTH;
  const ticks = boundaries(axis, width / room, step.length);
  const fitting = ticks.days.filter((day) => day >= axis[0] && x(day) < width - 0.85 * room);
  // A narrow axis may hold no round date, and is then marked at its first bar and its middle one.
  const [shownTicks, unit] = fitting.length ? [fitting, ticks.step] : [[...new Set([edges[0], edges[bins.length >> 1]])], step];
  const tickWords = ({ day, month, year }) => [day, month.slice(0, 3), year].slice(unit.days ? 0 : unit.months < 12 ? 1 : 2).join(" ");
  filled(plot, [
    element("div", { class: "bars", role: "toolbar", "aria-label": "Entries by period" }, ...bars),
    element("div", { class: "axis" }, ...shownTicks.map((day) => placed(element("span", {}, tickWords(partsOf(day))), x(day)))),
    ...lanesOf(wide, x, width, placed),
  ]);
  listenForDrags(plot, (...ends) => zoomTo(ends.map((at) => Math.min(axis[1], axis[0] + Math.floor((at / width) * lengthOf(axis))))));

  byId("chart-note").textContent = [
    `The bars count ${countEntries(dated.length - wide.length - distant.length)}.`,
    wide.length && `${figure(wide.length)} more ${wide.length > 1 ? "span" : "spans"} longer than a bar.`,
    distant.length && `${figure(distant.length)} ${distant.length > 1 ? "lie" : "lies"} off this axis.`,
  ].filter(Boolean).join(" ");
  byId("whole-span").hidden = !distant.length || Boolean(zoom);
  byId("whole-span").onclick = () => zoomTo(hullOf(dated.map(daysOf)));
}

function drawBar({ days, readings }, most, width) {
  const counts = Object.keys(STATUSES).map((status) => [status, readings.filter((own) => own.status === status).length]).filter(([, number]) => number);
  const inferred = readings.filter((own) => own.dating.fields.when.stated === false).length;
  const parts = counts.map(([status, number]) => `${figure(number)} ${status}`).join(", ");
  const label = `${periodInWords(...days)}: ${countEntries(readings.length)} (${parts}${inferred ? `; ${figure(inferred)} with an inferred date` : ""})`;
  const bar = element("button", { class: "bar", type: "button", tabindex: -1, "aria-label": label });
  for (const [status, number] of counts) bar.appendChild(element("span", { class: status })).style.height = `${(82 * number) / Math.max(most, 3)}%`;
  if (readings.length === most || width > LETTER_WIDTH * (figure(most).length + 1)) bar.append(element("b", {}, figure(readings.length)));
  bar.onfocus = bar.onpointerenter = () => (byId("bar-label").textContent = label);
  bar.onblur = bar.onpointerleave = () => (byId("bar-label").textContent = document.activeElement.closest(".bar")?.getAttribute("aria-label") ?? "");
  bar.onclick = () => zoomTo(days);
  bar.onkeydown = ({ key }) => ({ ArrowLeft: bar.previousSibling, ArrowRight: bar.nextSibling })[key]?.focus();
  return bar;
}

// The longer periods, under the axis: those with most entries, as far as there is room.
function lanesOf(wide, x, width, placed) {
  const periods = new Map();
  for (const days of wide.map(daysOf)) periods.set(`${days}`, { days, number: (periods.get(`${days}`)?.number ?? 0) + 1 });
  const lanes = Array.from({ length: MOST_LANES }, () => ({ taken: [], node: element("div", { class: "lane" }) }));
  for (const { days, number } of [...periods.values()].sort((a, b) => b.number - a.number || lengthOf(a.days) - lengthOf(b.days))) {
    const label = `${periodInWords(...days)}: ${figure(number)}`;
    const [from, to, room] = [x(days[0]), x(days[1] + 1), LETTER_WIDTH * label.length];
    const at = Math.max(0, Math.min(from, width - room));
    const reach = [at, Math.max(to - 1, at + room)];
    const lane = lanes.find(({ taken }) => !taken.some((other) => meets(other, reach)));
    lane?.taken.push(reach);
    lane?.node.append(placed(element("i"), from, Math.max(from + 2, to - 2)), placed(element("span", {}, label), at));
  }
  return lanes.filter(({ taken }) => taken.length).map(({ node }) => node);
}

function listenForDrags(plot, done) {
  const at = (event) => Math.min(Math.max(event.clientX - plot.getBoundingClientRect().left, 0), plot.clientWidth);
  plot.onpointerdown = (down) => {
    const brush = element("div", { class: "brush" });
    const ends = (event) => [at(down), at(event)].sort((a, b) => a - b);
    const isDrag = (event) => Math.abs(at(event) - at(down)) > 6;
    plot.onpointermove = (move) => {
      if (!isDrag(move)) return;
      plot.setPointerCapture(move.pointerId);
      const [left, right] = ends(move);
      Object.assign(brush.style, { left: `${left}px`, width: `${right - left}px` });
      plot.append(brush);
    };
    plot.onpointerup = plot.onpointercancel = plot.onpointerleave = (up) => {
      plot.onpointermove = plot.onpointerup = plot.onpointercancel = plot.onpointerleave = null;
      brush.remove();
      if (up.type === "pointerup" && isDrag(up)) done(...ends(up));
    };
  };
}
