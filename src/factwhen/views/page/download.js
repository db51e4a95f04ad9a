// Saving the events that pass the filters.

function save(name, type, content) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([content], { type })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveJsonl(results, shown) {
  const kept = new Map(shown.map(({ event, dates }) => [event, { ...event, ...dates }]));
  const lines = results.map((result) => JSON.stringify({ ...result, events: result.events.flatMap((event) => kept.get(event) ?? []) }));
  save("factwhen.jsonl", "application/jsonl", `${lines.join("\n")}\n`);
}

// The columns, and the guard against formulas, are those of writers/event_rows.py and writers/csv.py.
function saveCsv(shown) {
  const rows = shown.map((entry) => {
    const { event, dates: { anchors: [anchor], denial_time: denial, bounds }, source: { result, name } } = entry;
    const { stated, confidence } = anchor ?? denial ?? {};
    const [first, last] = limitsOf(bounds).map((day) => (isFinite(day) ? isoDay(day) : null));
    const chances = bounds.map((bound) => bound.confidence);
    return {
      document: name, event: event.text, factuality: event.factuality, score: event.score, confidence: event.confidence,
      when: anchor?.value, first_day: anchor?.earliest?.slice(0, 10), last_day: anchor?.latest?.slice(0, 10),
      sentence: contextOf(entry, 500).join(event.text).replace(/\s+/g, " ").trim(),
      certainty: event.certainty, time: event.time, polarity: event.polarity, relation: anchor?.relation,
      timex: result.timexes[anchor?.timex]?.text, cues: event.cues?.map((cue) => cue.text).join(", "),
      start: event.start, end: event.end, lang: result.lang, document_date: result.date,
      meta: null, error: null,
      date_stated: { true: "True", false: "False" }[stated], date_confidence: confidence,
      denial_time: denial?.value, denial_first_day: denial?.earliest?.slice(0, 10), denial_last_day: denial?.latest?.slice(0, 10),
      bounds: bounds.map((bound) => boundInWords(entry, bound)).join("; ") || null, bounds_first_day: first, bounds_last_day: last,
      bounds_confidence: chances.length && !chances.includes(null) ? Math.min(...chances) : null,
      status: event.status, statement: event.statement, source: sourceInWords(entry),
      ...Object.fromEntries(Object.keys(ROLES).map((role) => [role, roleInWords(entry, role)])),
    };
  });
  const isNumber = (text) => /^[+-]\d+([.,]\d+)*([eE][+-]?\d+)?%?$/.test(text);
  const asText = (text) => isNumber(text) ? text : text.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ "]*[=+\-@])/g, "'");
  const cell = (value) => (typeof value === "string" ? `"${asText(value).replaceAll('"', '""')}"` : (value ?? ""));
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))];
  save("factwhen.csv", "text/csv", `\ufeff${lines.map((line) => `${line.join(",")}\r\n`).join("")}`);
}
