// Saving the events that pass the filters.

function save(name, type, content) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob([content], { type })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function saveJsonl(results, shown) {
  const kept = new Set(shown.map((entry) => entry.event));
  const lines = results.map((result) => JSON.stringify({ ...result, events: result.events.filter((event) => kept.has(event)) }));
  save("factwhen.jsonl", "application/jsonl", `${lines.join("\n")}\n`);
}

// The columns, and the guard against formulas, are those of writers/event_rows.py and writers/csv.py.
function saveCsv(shown) {
  const rows = shown.map((entry) => {
    const { event, source: { result, name } } = entry;
    const anchor = event.anchors[0];
    return {
      document: name, event: event.text, factuality: event.factuality, score: event.score, confidence: event.confidence,
      when: anchor?.value, first_day: anchor?.earliest?.slice(0, 10), last_day: anchor?.latest?.slice(0, 10),
      sentence: contextOf(entry, 500).join(event.text).replace(/\s+/g, " ").trim(),
      certainty: event.certainty, time: event.time, polarity: event.polarity, relation: anchor?.relation,
      timex: result.timexes[anchor?.timex]?.text, cues: event.cues?.map((cue) => cue.text).join(", "),
      start: event.start, end: event.end, lang: result.lang, document_date: result.date,
      meta: null, error: null,
    };
  });
  const isNumber = (text) => /^[+-]\d+([.,]\d+)*([eE][+-]?\d+)?%?$/.test(text);
  const asText = (text) => isNumber(text) ? text : text.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ "]*[=+\-@])/g, "'");
  const cell = (value) => (typeof value === "string" ? `"${asText(value).replaceAll('"', '""')}"` : (value ?? ""));
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))];
  save("factwhen.csv", "text/csv", `\ufeff${lines.map((line) => `${line.join(",")}\r\n`).join("")}`);
}
