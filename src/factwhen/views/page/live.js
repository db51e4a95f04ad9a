// Under `factwhen serve`: from files and pasted text to a timeline, and cues on demand.
// The service keeps nothing, so documents and results wait here, as lines of JSON that the page never parses.

const limits = JSON.parse(document.body.dataset.limits);
const BATCH = 8000; // characters that are analysed between two signs of progress
const CUE_REACH = 1000;
const foundCues = new WeakMap();

const megabytes = (bytes) => `${(bytes / 1e6).toLocaleString("en")} MB`;
const asArray = (lines) => `[${lines.join(",")}]`;

// A full queue is waited for.
async function post(path, body, signal) {
  for (;;) {
    const response = await fetch(path, { method: "POST", body, signal }).catch(() => {
      throw new Error("The service did not answer. It may have been stopped.");
    });
    if (response.ok) return response.text();
    if (response.status !== 503) {
      const { detail = "The service failed." } = await response.json().catch(() => ({}));
      throw new Error(detail);
    }
    await new Promise((resolve) => setTimeout(resolve, 1000 * (response.headers.get("Retry-After") ?? 1)));
  }
}

// As with the command, what cannot be read is named and skipped.
async function readAll(inputs, signal, say, progress) {
  const options = [...byId("options").querySelectorAll("[name]")].flatMap(({ name, value }) => (value ? [[name, value]] : []));
  const documents = [];
  for (const [number, input] of inputs.entries()) {
    const name = input.name ?? "The pasted text";
    progress(`Reading ${name}`, number / inputs.length);
    if (input.size > limits.file_bytes) {
      say(`${name} was left out: it is over the limit of ${megabytes(limits.file_bytes)} for one file.`);
      continue;
    }
    const bytes = await input.arrayBuffer().catch(() => say(`${name} was left out: it is a folder, or it has changed since it was chosen.`));
    if (!bytes) continue;
    const query = new URLSearchParams([...options, ...(input.name ? [["name", input.name]] : [])]);
    const answer = JSON.parse(await post(`page/documents?${query}`, bytes, signal));
    answer.notes.forEach(say);
    documents.push(...answer.documents);
    if (documents.length > limits.documents || documents.reduce((sum, own) => sum + own.characters, 0) > limits.characters) {
      throw new Error(`With ${name} there is too much for one timeline. ${byId("limits").textContent} Choose fewer files.`);
    }
  }
  if (!documents.length) throw new Error("No document could be read, so there is no timeline.");
  return documents;
}

async function analyseAll(documents, signal, say, progress) {
  const waiting = documents.filter((own) => !own.is_result);
  for (let first = 0, last = 0; first < waiting.length; first = last) {
    for (let size = 0; last < waiting.length && size < BATCH; last++) size += waiting[last].characters;
    progress(`Analysing document ${figure(first + 1)} of ${figure(waiting.length)}`, first / waiting.length);
    const answer = JSON.parse(await post("page/results", asArray(waiting.slice(first, last).map((own) => own.line)), signal));
    answer.notes.forEach(say);
    answer.results.forEach((line, i) => (waiting[first + i].line = line));
  }
}

// The tab keeps its timeline through a reload, if the browser has room.
function keepTimeline(kept) {
  try {
    sessionStorage.removeItem("factwhen");
    if (kept) sessionStorage.setItem("factwhen", JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

function keptTimeline() {
  try {
    return JSON.parse(sessionStorage.getItem("factwhen"));
  } catch {
    return null;
  }
}

function listenToForm(show) {
  const form = byId("ask");
  let [running, notes] = [null, new Set()];
  const say = (note) => void filled(byId("problems"), [...notes.add(note)].map((own) => element("li", {}, own)));
  const progress = (stage = "", share) => {
    byId("stage").textContent = stage;
    byId("progress").hidden = !stage;
    share === undefined ? byId("progress").removeAttribute("value") : (byId("progress").value = share);
  };
  const clear = () => {
    running?.abort();
    notes = new Set();
    filled(byId("problems"), []);
    progress();
    keepTimeline(null);
    history.replaceState(null, "", location.pathname);
    show(null);
  };
  const run = async () => {
    clear();
    const { signal } = (running = new AbortController());
    // A run that was given up must not speak over the next.
    const unlessGivenUp = (act) => (...given) => void (signal.aborted || act(...given));
    const tools = [signal, unlessGivenUp(say), unlessGivenUp(progress)];
    try {
      const inputs = [...(byId("text").value.trim() ? [new Blob([byId("text").value])] : []), ...byId("files").files];
      if (!inputs.length) throw new Error("Choose some files, or paste a text.");
      if (byId("files").files.length > limits.files) throw new Error(`These are too many files. ${byId("limits").textContent}`);
      const documents = await readAll(inputs, ...tools);
      await analyseAll(documents, ...tools);
      unlessGivenUp(progress)("Merging the documents");
      const packed = await post("page/timeline", asArray(documents.map((own) => own.line)), signal);
      signal.throwIfAborted();
      if (!keepTimeline({ packed, notes: [...notes] })) say("After a reload, give the same files again to get this timeline and your corrections back.");
      show(JSON.parse(packed));
    } catch (error) {
      unlessGivenUp(say)(error.message);
    }
    unlessGivenUp(progress)();
  };

  byId("limits").textContent = `The limits are ${count(limits.files, "file")} of ${megabytes(limits.file_bytes)} each, `
    + `with ${count(limits.documents, "document")} and ${count(limits.characters, "character")} of text in all.`;
  form.hidden = false;
  form.onreset = clear;
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  byId("files").onchange = () => byId("files").files.length && run();
  const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");
  document.ondragover = (event) => {
    if (hasFiles(event)) event.preventDefault();
    byId("drop").classList.toggle("awaiting", hasFiles(event));
  };
  document.ondragleave = () => byId("drop").classList.remove("awaiting");
  document.ondrop = (event) => {
    byId("drop").classList.remove("awaiting");
    if (!hasFiles(event)) return;
    event.preventDefault();
    byId("files").files = event.dataTransfer.files;
    run();
  };
  const kept = keptTimeline();
  kept?.notes.forEach(say);
  show(kept && JSON.parse(kept.packed));
}

// Its cues, or else words that stand for them meanwhile. Only a mention on which the reader rests is explained.
function cuesOnDemand(mention) {
  const own = content.mentions[mention];
  if (!limits || foundCues.has(own)) return foundCues.get(own);
  const isDescribed = () => byId("reader").open && content.mentions[described] === own;
  setTimeout(async () => {
    if (!isDescribed() || foundCues.has(own)) return;
    foundCues.set(own, "looking…");
    foundCues.set(own, await fetchCues(own).catch(() => "not found"));
    if (isDescribed()) describe(described);
  }, 250);
  return "looking…";
}

// An event is read with a little of the text around it, so that is all that is sent. The service counts code points.
async function fetchCues({ article, record: { start, end } }) {
  const { text, lang } = content.articles[article];
  const characters = [...text];
  const shift = Math.max(0, start - CUE_REACH);
  const asked = { text: characters.slice(shift, end + CUE_REACH).join(""), lang, events: [{ start: start - shift, end: end - shift }] };
  const { events } = JSON.parse(await post("v1/analyze?explain=true", JSON.stringify(asked)));
  const units = (offset) => characters.slice(0, shift + offset).join("").length;
  return events[0].cues.map((cue) => [units(cue.start), units(cue.end), cue.effect]);
}
