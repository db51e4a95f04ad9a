// The results as the page needs them, and the filters. A user's text only ever becomes text nodes and attributes.

const VALUES = { happened: "Happened", claimed: "Claimed", planned: "Planned", uncertain: "Uncertain", denied: "Denied", none: "No status" };
const FACTUALITIES = { factual: "Factual", non_factual: "Non-factual", counterfactual: "Counterfactual" };
const DAY = 86400000;
const BLOCK = 3000; // a longer paragraph is cut, so that a pane never draws much at once
const CONTEXT = 70;

const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").replace(/\s+/g, " ").toLowerCase();
const dayOf = (timestamp) => Date.parse(timestamp.slice(0, 10));

function element(name, attributes = {}, ...children) {
  const isSvg = ["svg", "g", "rect", "line", "text", "title"].includes(name);
  const node = isSvg ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

// Offsets count code points, and JavaScript's strings count UTF-16 units.
function unitsOf(text) {
  if (!/[\ud800-\udbff]/.test(text)) return (offset) => offset;
  const units = [0];
  for (const character of text) units.push(units.at(-1) + character.length);
  return (offset) => units[offset];
}

// Mentions of no situation are `unlisted`, and only downloaded. A model without a profile layer cannot tell them.
function load(results) {
  const entries = [];
  const unlisted = [];
  const blocks = [];
  results.forEach((result, number) => {
    const source = { result, name: String(result.id ?? `Text ${number + 1}`), unit: unitsOf(result.text) };
    source.breaks = breaksOf(source);
    const spanOf = (mention) => ({ start: source.unit(mention.start), end: source.unit(mention.end) });
    const isJudged = result.events.some((event) => event.status || event.factuality || event.confidence != null);
    const own = result.events.flatMap((event) => {
      const entry = { number: entries.length, source, event, value: event.status ?? "none", ...spanOf(event) };
      const isListed = event.status || !isJudged;
      (isListed ? entries : unlisted).push(entry);
      return isListed ? [entry] : [];
    });
    const mentions = [...own, ...result.timexes.map((timex) => ({ timex, ...spanOf(timex) }))];
    for (const block of blocksOf(source, mentions.sort((a, b) => a.start - b.start || b.end - a.end))) {
      for (const mention of block.mentions) mention.block = blocks.length;
      blocks.push(block);
    }
  });
  return { results, entries, unlisted, blocks };
}

// Markup that opens a block's line is shown with that block.
function breaksOf({ result: { text, blocks = [] }, unit }) {
  return blocks.slice(1).map((block, i) => {
    const gap = text.slice(unit(blocks[i].end), unit(block.start));
    return unit(blocks[i].end) + (gap.lastIndexOf("\n") + 1 || gap.length);
  });
}

// Where the heading, paragraph, list item or row that holds an offset starts, and where the next one does.
function breaksAround({ breaks, result }, offset) {
  let [low, high] = [0, breaks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (breaks[middle] <= offset) low = middle + 1;
    else high = middle;
  }
  return [breaks[low - 1] ?? 0, breaks[low] ?? result.text.length];
}

function* blocksOf(source, mentions) {
  const text = source.result.text;
  let [start, next] = [0, 0];
  do {
    const ahead = text.slice(start, Math.min(start + 2 * BLOCK, breaksAround(source, start)[1]));
    const gap = /\S\s*?\n\s*\n\s*/.exec(ahead) ?? (ahead.length > BLOCK ? /^[^]{1500,}?[.!?]\s+|^[^]*\s/.exec(ahead) : null);
    let end = start + (gap ? gap.index + gap[0].length : ahead.length);
    const own = [];
    for (; next < mentions.length && mentions[next].start < end; next++) {
      own.push(mentions[next]);
      end = Math.max(end, mentions[next].end);
    }
    yield { source, start, end, mentions: own };
    start = end;
  } while (start < text.length);
}

// The words of its sentence before and after an event, as far as `reach` characters.
function contextOf({ source, start, end }, reach = CONTEXT) {
  const first = breaksAround(source, start)[0];
  const text = source.result.text.slice(first, breaksAround(source, end - 1)[1]);
  [start, end] = [start - first, end - first];
  const before = text.slice(Math.max(0, start - reach), start).split(/\n\s*\n|(?<=\p{Ll}{3}[.!?]["”»]?)\s+(?=["“«]?\p{Lu}|$)/u);
  const after = text.slice(end, end + reach).split(/\n\s*\n|(?<=(?:^|\p{Ll}{3}|\d)[.!?]["”»]?)\s+(?=["“«]?\p{Lu})/u);
  return [
    before.length > 1 || start <= reach ? before.at(-1) : `…${before[0].replace(/^\S*\s/, "")}`,
    after.length > 1 || end + reach >= text.length ? after[0] : `${after[0].replace(/\s\S*$/, "")}…`,
  ];
}

// What a row says: the words before the event's own, those, and the rest.
function lineOf(entry) {
  const { statement, text } = entry.event;
  if (!statement) return contextOf(entry).flatMap((words, i) => (i ? [text, words] : [words]));
  const word = text.trim().replace(/[$()*+./?[\\\]^{|}]/g, "\\$&").replace(/\s+/g, "\\s+");
  const found = new RegExp(`(?<![\\p{L}\\p{N}])${word}(?![\\p{L}\\p{N}])`, "iu").exec(statement);
  return found ? [statement.slice(0, found.index), found[0], statement.slice(found.index + found[0].length)] : ["", statement, ""];
}

function factualityOf({ event }) {
  if (event.factuality !== "non_factual") return FACTUALITIES[event.factuality];
  const reasons = [
    ["probable", "possible"].includes(event.certainty) && event.certainty,
    event.time === "future" && "future",
    event.polarity === "negative" && "negated",
  ];
  return `${FACTUALITIES.non_factual} (${reasons.filter(Boolean).join(", ") || "underspecified"})`;
}

function passes(entry, { values, words, since, until, confidence }) {
  if (!values.has(entry.value) || (entry.event.confidence ?? 0) < confidence) return false;
  const isInRange = ([first, last]) => !(last < since || first > until);
  if (!(isNaN(since) && isNaN(until)) && !entry.periods.some(isInRange)) return false;
  if (!words.length) return true;
  entry.haystack ??= folded([
    contextOf(entry, 300).join(entry.event.text), entry.event.statement, sourceInWords(entry), entry.source.name, ...whenInWords(entry),
  ].join(" "));
  return words.every((word) => entry.haystack.includes(word));
}

function sectionOf({ first, value }) {
  return value === "none" ? 3 : first !== undefined ? 0 : value === "denied" ? 2 : 1;
}
const SECTIONS = ["Dated", "Undated", "Denied, undated", "No status"];

function inOrder(a, b) {
  if (sectionOf(a) || sectionOf(b)) return sectionOf(a) - sectionOf(b) || a.number - b.number;
  return a.first - b.first || b.last - a.last || a.hour.localeCompare(b.hour) || a.number - b.number;
}
