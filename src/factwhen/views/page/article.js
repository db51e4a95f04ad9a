// A document with its mentions marked, and the details of the one under the pointer or in focus.

let marked = { article: null, spans: [] };
let described = null;
const paragraphs = new Pane(byId("paragraphs"), byId("text-earlier"), byId("text-later"), 30, drawParagraph);

const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;
const markOf = (mention) => paragraphs.node.querySelector(`[data-mention="${mention}"]`);

// The mentions of `own` stand out. Those of the other listed entries lead to them.
function drawArticle(mention, own) {
  const { article: number, start } = content.mentions[mention];
  const article = content.articles[number];
  const mentions = new Set([mention, ...own, ...listed.flatMap((entry) => entry.mentions)].filter((each) => content.mentions[each].article === number));
  const spans = [
    ...[...mentions].map((each) => ({ ...picked(content.mentions[each], ["start", "end"]), mention: each, isOwn: each === mention || own.includes(each) })),
    ...article.timexes.map(([from, to, words]) => ({ start: from, end: to, words })),
  ];
  marked = { article, spans: spans.sort((a, b) => a.start - b.start || b.end - a.end) };
  filled(byId("article-title"), [article.title, element("small", {}, [article.written, article.name !== article.title && article.name].filter(Boolean).join(" · "))]);
  paragraphs.node.lang = article.lang ?? "";
  paragraphs.open(article.paragraphs.length, article.paragraphs.findLastIndex(([from]) => from <= start) - paragraphs.step / 2);
  describe(mention);
}

function drawSpan({ mention, isOwn, words }) {
  if (words) return element("span", { class: "timex", title: words });
  const status = content.mentions[mention].record.status ?? "none";
  return element("mark", { class: `${status}${isOwn ? " own" : ""}`, tabindex: isOwn ? 0 : -1, "data-mention": mention, "aria-describedby": "detail" });
}

function drawParagraph(index) {
  const { text, paragraphs: all } = marked.article;
  const [start, look] = all[index];
  const end = start + text.slice(start, all[index + 1]?.[0]).trimEnd().length;
  if (end === start) return [];
  const paragraph = Object.assign(element("p", { class: look }), { start, end });
  const open = [{ node: paragraph, end }];
  let position = start;
  const writeUpTo = (offset) => {
    for (;;) {
      const { node, end: close } = open.at(-1);
      const stop = Math.max(position, Math.min(offset, close));
      node.append(text.slice(position, stop));
      position = stop;
      if (close > offset || open.length === 1) return;
      open.pop();
    }
  };
  for (const span of marked.spans.filter((own) => own.start < end && start < own.end)) {
    writeUpTo(span.start);
    const node = open.at(-1).node.appendChild(drawSpan(span));
    open.push({ node, end: Math.min(span.end, open.at(-1).end) });
  }
  writeUpTo(end);
  return [paragraph];
}

function describe(mention) {
  const { record, facts, lit } = content.mentions[(described = mention)];
  const cues = content.mentions[mention].cues ?? cuesOnDemand(mention);
  const isFound = Array.isArray(cues);
  const words = isFound ? cues.map(([start, end, effect]) => `${marked.article.text.slice(start, end)} (${signed(effect)})`).join(", ") || "no single word" : cues;
  const all = { [`“${record.text}”`]: statusBadge(record.status), ...facts, Cues: words };
  filled(byId("detail"), Object.entries(all).map(([name, fact]) => fact && element("div", {}, element("dt", {}, name), element("dd", {}, fact))));
  for (const [name, spans] of Object.entries({ ...lit, cue: isFound ? cues : [] })) CSS.highlights?.set(name, new Highlight(...spans.flatMap(rangeOf)));
}

// A range over some words, if they are drawn.
function rangeOf([start, end]) {
  const paragraph = [...paragraphs.node.children].find((own) => own.start <= start && end <= own.end);
  if (!paragraph) return [];
  const range = new Range();
  const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
  for (let position = paragraph.start; walker.nextNode(); position += walker.currentNode.length) {
    const past = position + walker.currentNode.length;
    if (position <= start && start < past) range.setStart(walker.currentNode, start - position);
    if (position < end && end <= past) range.setEnd(walker.currentNode, end - position);
  }
  return [range];
}

function listenToArticle(open) {
  const { node } = paragraphs;
  const onMark = (act) => (event) => {
    const mark = event.target.closest("mark");
    if (mark) act(Number(mark.dataset.mention), event, mark);
  };
  for (const type of ["pointermove", "focusin"]) node.addEventListener(type, onMark((mention) => mention !== described && describe(mention)));
  node.onclick = onMark((mention, _, mark) => mark.matches(".own") || open(mention));
  node.onkeydown = onMark((_, event, mark) => {
    const marks = [...node.querySelectorAll("mark")];
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) marks[marks.indexOf(mark) + step]?.focus();
    if (event.key === "Enter") mark.click();
  });
}
