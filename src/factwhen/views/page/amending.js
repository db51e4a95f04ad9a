// How an entry reads once it is corrected in the page: as in chronology/corrections.py, from the parts of readings.py.

const VALUES = ["date", "status", "statement"];
const SURE = new Literal("1.0");

const alone = (mention, level = 0) => content.mentions[mention].alone[level];

// `dropped` are the mentions of all dropped entries.
function readingOf({ origin, mentions, correction, isTouched }, level, dropped) {
  const stands = ({ accounts }) => !accounts.some((own) => dropped.has(own) && !mentions.includes(own));
  if (!isTouched && origin.readings[level].fields.disagreements.every(stands)) return origin.readings[level];
  if (correction && (correction.confirm || "date" in correction)) level = 0;
  let reading = partOf(origin.plain[level], mentions, level);
  if (correction) reading = corrected(reading, correction, origin.readings[0]);
  return restated(reading, reading.fields.disagreements.filter(stands), correction);
}

// Python summed up the whole entry, and each mention alone. Any other part of it may have to be `isProvisional`.
function partOf(whole, mentions, level) {
  if (mentions.length === whole.mentions.length) return whole;
  const kept = new Set(mentions);
  const has = (own) => kept.has(own);
  const isWithin = ({ accounts }) => accounts.every((own) => whole.mentions.includes(own));
  const disagreements = whole.fields.disagreements.filter((own) => (isWithin(own) ? own.accounts.every(has) : own.accounts.some(has)));
  const each = [...mentions].sort((a, b) => a - b).map((own) => alone(own, level));
  const isAsBefore = each.length > 1 && has(whole.mentions[0]) && has(whole.dated_by)
    && !whole.fields.disagreements.some(isWithin)
    && each.every(({ status }) => !status || status === whole.status)
    && whole.fields.sources.every((source) => each.some(({ fields }) => fields.sources.includes(source)));
  if (isAsBefore) return { ...whole, mentions: whole.mentions.filter(has), fields: { ...whole.fields, disagreements } };

  const lead = has(whole.mentions[0]) ? alone(whole.mentions[0], level) : each.find(({ status }) => status === whole.status) ?? each[0];
  const dated = has(whole.dated_by) ? alone(whole.dated_by, level) : [lead, ...each].find((own) => own.status === lead.status && own.dating.place) ?? lead;
  const part = {
    ...lead,
    ...picked(dated, ["dating", "dated_by"]),
    mentions: [...new Set([lead, ...each].map((own) => own.mentions[0]))],
    fields: { ...lead.fields, disagreements },
    isProvisional: each.length > 1,
  };
  return disagreements.some(isWithin) ? withStatus(part, whole.status) : part;
}

function corrected(reading, correction, asMade) {
  const values = { ...(correction.confirm || !reading.status ? correction.seen : {}), ...picked(correction, VALUES) };
  if (values.statement) reading = withStatement(reading, values.statement, correction.mentions);
  if (values.status) reading = withStatus(reading, values.status);
  if ("date" in values) reading = withDate(reading, values.date, "date" in correction, asMade);
  return { ...reading, isProvisional: reading.isProvisional && !correction.confirm };
}

function withStatement(reading, statement, named) {
  const lead = named.find((own) => reading.mentions.includes(own));
  const own = lead === reading.mentions[0] ? reading : alone(lead);
  const words = own.statement === statement ? picked(own, ["what", "cell"]) : { what: statement, cell: asText(statement) };
  return { ...reading, ...words, statement, cited: own.cited, mentions: [...new Set([lead, ...reading.mentions])] };
}

function withStatus(reading, status) {
  if (status === reading.status) return reading;
  const { source, sources } = reading.voices[status];
  return { ...reading, status, source, fields: { ...reading.fields, sources } };
}

// A mention that gives the reviewer's date is cited for it.
function withDate(reading, value, isChanged, asMade) {
  const [lead] = reading.mentions;
  if (value === null) return isChanged || reading.dating.fields.when ? { ...reading, dated_by: lead, dating: datingOf(null) } : reading;
  const others = reading.mentions.flatMap((own) => content.mentions[own].alone?.slice(0, 1) ?? []);
  const giver = [reading, ...others, asMade].find((own) => own.dating.fields.when?.value === value && reading.mentions.includes(own.dated_by));
  const dated_by = giver?.dated_by ?? lead;
  if (giver && !isChanged) {
    const { cells, fields } = giver.dating;
    const sure = { cells: { ...cells, date_confidence: `${SURE}` }, fields: { ...fields, when: { ...fields.when, confidence: SURE } } };
    return { ...reading, dated_by, dating: { ...giver.dating, ...sure } };
  }
  const typed = typedDate(value, articleOf(dated_by).zone);
  if (!typed) return reading;
  const when = giver?.dating.fields.when ?? { value, relation: "is_included", timex: null, earliest: typed.earliest, latest: typed.latest };
  return { ...reading, dated_by, dating: datingOf({ ...when, confidence: SURE, stated: when.stated || null }, typed) };
}

function datingOf(when, typed = {}) {
  const worded = (date = "") => ({ date, when: date });
  const days = when?.earliest ? [when.earliest, when.latest].map((moment) => moment.slice(0, 10)) : null;
  return {
    cells: {
      inferred: when?.stated ? "no" : "",
      first_day: days?.[0] ?? "",
      last_day: days?.[1] ?? "",
      earliest: when?.earliest ?? "",
      date_confidence: when ? `${SURE}` : "",
    },
    fields: { when, bounds: [], periods: days ? [days] : [] },
    place: when && [typed.earliest, typed.latest].map((moment) => Date.parse(moment) / 1000),
    days: typed.days,
    affirmed: worded(typed.words),
    negated: worded(typed.denial),
  };
}

// What follows from the parts, as in chronology/rows.py.
function restated(reading, disagreements, correction) {
  const { mentions, dated_by, dating, status } = reading;
  const { date, when } = content.mentions[dated_by].negating.includes(status) ? dating.negated : dating.affirmed;
  const done = { ...correction, ...(correction?.confirm && { confirmed: true }) };
  const amendments = ["confirmed", ...VALUES, "split"].filter((own) => own in done && done[own] !== false);
  const note = content.review_notes[amendments.join(" ")];
  const key = Boolean(correction) || reading.fields.key;

  const cited = new Map();
  const accounts = disagreements.flatMap((own) => own.accounts.map((mention) => [mention, "Account"]));
  for (const [mention, purpose] of [[mentions[0]], ...(date ? [[dated_by, "Date"]] : []), ...accounts]) {
    const { article, sentence, place, record } = content.mentions[mention];
    if (!cited.has(`${article} ${sentence}`)) cited.set(`${article} ${sentence}`, { lead_in: `${purpose} from ${place}`, quote: record.quote });
  }
  const further = [...cited.values()].slice(1);
  const documents = new Set(mentions.map((own) => content.mentions[own].article)).size;
  return {
    ...reading,
    further,
    corrected: note,
    also: mentions.length > 1 ? `${count(mentions.length, "mention")} in ${count(documents, "document")}.` : "",
    dating: { ...dating, when, cells: { ...dating.cells, date: asText(date) }, fields: { ...dating.fields, date: date || null } },
    fields: { ...reading.fields, status, dated_by: date ? mentions.indexOf(dated_by) : null, disagreements, key, corrected: amendments },
    cells: {
      ...reading.cells,
      status: status ?? "",
      source: asText(reading.source),
      disagreement: asText(disagreements.map((own) => own.text).join(" ")),
      corrected: [note, reading.isProvisional && "Provisional after a split."].filter(Boolean).join(" "),
      other_citations: asText(further.map(({ lead_in, quote }) => `${lead_in}: “${quote}”`).join(" ")),
      mentions: `${mentions.length}`,
      documents: `${documents}`,
      key: key ? "yes" : "no",
    },
  };
}
