// What an event shows on hover or focus.

const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;
const percent = (chance) => `${Math.round(100 * chance)}%`;

function showDetail(node, entry, unexplained) {
  const { event, dates, source } = entry;
  const timexOf = (anchor) => source.result.timexes[anchor.timex];
  const withGrounds = (words, date) => {
    const grounds = timexOf(date) ? `“${timexOf(date).text}”` : "the document’s date";
    return `${words}, from ${grounds}${date.confidence == null ? "" : `, ${percent(date.confidence)} sure`}`;
  };
  const when = ownDates(dates).map((date) => withGrounds(dateInWords(entry, date), date)).join("\n");
  const facts = {
    Source: sourceInWords(entry),
    Statement: event.statement,
    ...Object.fromEntries(Object.entries(ROLES).map(([role, name]) => [name, roleInWords(entry, role)])),
    [sourceInWords(entry) ? "Source’s view" : "Factuality"]: factualityOf(entry),
    Score: event.score === null ? null : `${signed(event.score)} (−3 to +3)`,
    Confidence: event.confidence == null ? null : percent(event.confidence),
    When: when || (dates.bounds.length ? null : "no date"),
    Bounds: dates.bounds.map((bound) => withGrounds(boundInWords(entry, bound), bound)).join("\n"),
    Cues: event.cues ? event.cues.map((cue) => `${cue.text} (${signed(cue.effect)})`).join(", ") || "no single word" : unexplained,
  };
  const rows = Object.entries(facts).flatMap(([name, fact]) => (fact ? [element("dt", {}, name), element("dd", {}, fact)] : []));
  const detail = byId("detail");
  detail.replaceChildren(element("b", { class: entry.value }, VALUES[entry.value]), element("dl", {}, ...rows));
  detail.hidden = false;
  detail.subject = node;
  node.setAttribute("aria-describedby", "detail");

  const box = node.getBoundingClientRect();
  const fitsBelow = box.bottom + detail.offsetHeight + 12 < innerHeight;
  const left = node.matches(".row") ? box.right - detail.offsetWidth - 12 : box.left;
  detail.style.top = `${fitsBelow ? box.bottom + 8 : box.top - detail.offsetHeight - 8}px`;
  detail.style.left = `${Math.max(6, Math.min(left, innerWidth - detail.offsetWidth - 10))}px`;
  const lit = { source: [event.source], cue: event.cues ?? [], anchor: [...ownDates(dates), ...dates.bounds].map(timexOf) };
  for (const [name, mentions] of Object.entries(lit)) {
    CSS.highlights?.set(name, new Highlight(...mentions.filter(Boolean).flatMap((mention) => rangeOf(source, mention))));
  }
}

function hideDetail() {
  const detail = byId("detail");
  detail.subject?.removeAttribute("aria-describedby");
  Object.assign(detail, { hidden: true, subject: null });
  CSS.highlights?.clear();
}
