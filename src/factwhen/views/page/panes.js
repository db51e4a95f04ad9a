// The list of events and the texts. Each draws a stretch of its items, and more on scrolling.

class Pane {
  constructor(node, step, draw) {
    Object.assign(this, { node, step, draw, length: 0 });
    this.earlier = element("button", { class: "more", type: "button" }, "Show earlier");
    this.later = element("button", { class: "more", type: "button" }, "Show more");
    this.earlier.onclick = () => this.extend(Math.max(0, this.first - step), this.last);
    this.later.onclick = () => this.extend(this.first, Math.min(this.length, this.last + step));
    new IntersectionObserver((seen) => seen.at(-1).isIntersecting && this.later.click(), { root: node }).observe(this.later);
  }

  open(length, index = 0) {
    this.length = length;
    this.first = this.last = Math.max(0, index - this.step / 2);
    this.node.replaceChildren(this.earlier, this.later);
    this.node.scrollTop = 0;
    this.extend(this.first, Math.min(length, this.first + this.step));
  }

  extend(first, last) {
    const drawn = (from, to) => Array.from({ length: to - from }, (_, i) => this.draw(from + i)).flat();
    this.earlier.after(...drawn(first, this.first));
    this.later.before(...drawn(this.last, last));
    Object.assign(this, { first, last });
    this.earlier.hidden = first === 0;
    this.later.hidden = last === this.length;
  }

  reach(index) {
    if (index < this.first || index >= this.last) this.open(this.length, index);
  }
}

// A single word keeps its sign on its line.
const classOf = ({ value, event }, words = event.text) => (/^\S{1,30}$/.test(words) ? `${value} word` : value);

// TIMEX3 writes the 1990s as 199, and their century as 19.
const readable = (value) => value
  .replace(/^\d{2,3}$/, (digits) => `${digits.padEnd(4, "0")}–${digits.padEnd(4, "9")}`)
  .replace(/T(MO|AF|EV|NI)$/, (_, part) => ` ${{ MO: "morning", AF: "afternoon", EV: "evening", NI: "night" }[part]}`)
  .replace(/(?<=\d)T(?=\d)/, " ")
  .replace(/^(\w+)_REF$/, (_, vague) => vague.toLowerCase());

function drawRow(shown, index, hasDocuments) {
  const entry = shown[index];
  const section = sectionOf(entry);
  const [before, own, after] = lineOf(entry);
  const words = element("span", {}, before, element("mark", { class: classOf(entry, own) }, own), after);
  const source = sourceInWords(entry);
  const notes = [source && `source: ${source}`, hasDocuments && entry.source.name].filter(Boolean);
  words.append(element("small", {}, element("span", { class: `status ${entry.value}` }, VALUES[entry.value]), ...notes.map((note) => ` · ${note}`)));
  const when = element("span", { class: "when" }, ...whenInWords(entry, readable).map((line) => element("span", {}, line)));
  const row = element("button", { class: "row", type: "button", "data-entry": entry.number }, when, words);
  return index && sectionOf(shown[index - 1]) === section ? [row] : [element("h2", {}, SECTIONS[section]), row];
}

const FOUND_IN = {
  mail_header: "the mail’s header", front_matter: "its front matter", metadata: "its metadata", dateline: "its dateline", file_name: "the file’s name",
};
const datedOf = ({ date, date_source }) => (date && date_source in FOUND_IN ? `${date} (from ${FOUND_IN[date_source]})` : (date ?? "undated"));

function drawBlock(block, isShown) {
  const { result, name } = block.source;
  const paragraph = element("p", { lang: result.lang ?? "" });
  // Short lines are a list or a note, and long ones are prose that was wrapped.
  const lines = result.text.slice(block.start, block.end).trim().split("\n");
  if (lines.length > 1 && lines.every((line) => line.length < 50)) paragraph.className = "lines";
  const open = [{ node: paragraph, end: block.start + result.text.slice(block.start, block.end).trimEnd().length }];
  let position = block.start;
  const writeUpTo = (offset) => {
    while (open.length) {
      const { node, end } = open.at(-1);
      const stop = Math.max(position, Math.min(offset, end));
      node.append(result.text.slice(position, stop));
      position = stop;
      if (end > offset || open.length === 1) return;
      open.pop();
    }
  };
  for (const mention of block.mentions) {
    writeUpTo(mention.start);
    const node = mention.timex
      ? element("span", { class: "timex", title: mention.timex.value })
      : element("mark", { class: classOf(mention), "data-entry": mention.number, "aria-description": statusInWords(mention) });
    if (mention.value === "claimed") node.dataset.source = sourceInWords(mention);
    if (!mention.timex) setFiltered(node, !isShown(mention));
    open.at(-1).node.append(node);
    open.push({ node, end: Math.min(mention.end, open.at(-1).end) });
  }
  writeUpTo(block.end);
  paragraph.block = block;
  return block.start ? [paragraph] : [element("h2", {}, [name, datedOf(result)].join(" · ")), paragraph];
}

function setFiltered(mark, isFiltered) {
  mark.classList.toggle("filtered", isFiltered);
  mark.tabIndex = isFiltered ? -1 : 0;
}

// A range over a mention, if the texts' pane has drawn it.
function rangeOf(source, mention) {
  const [start, end] = [source.unit(mention.start), source.unit(mention.end)];
  const holds = ({ block }) => block?.source === source && block.start <= start && end <= block.end;
  const paragraph = [...byId("texts").children].find(holds);
  if (!paragraph) return [];
  const range = new Range();
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let position = paragraph.block.start; walker.nextNode(); position += walker.currentNode.length) {
    const past = position + walker.currentNode.length;
    if (position <= start && start < past) range.setStart(walker.currentNode, start - position);
    if (position < end && end <= past) range.setEnd(walker.currentNode, end - position);
  }
  return [range];
}
