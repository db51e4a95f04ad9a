// Under `factwhen serve`: the form, and cues on demand.

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => {
    throw new Error("The service did not answer. Is factwhen serve still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

function listenToForm(show) {
  const form = byId("ask");
  const say = (message) => (byId("message").textContent = `${byId("message").textContent} ${message}`.trim());
  const reporting = (work) => async (event) => {
    event.preventDefault();
    if (byId("analyse").disabled) return;
    Object.assign(byId("analyse"), { disabled: true, textContent: "Analysing…" });
    byId("message").textContent = "";
    await work(event).catch((error) => say(error.message));
    Object.assign(byId("analyse"), { disabled: false, textContent: "Analyse" });
  };
  const analyse = async (id) => {
    const asked = { id, text: byId("text").value, date: byId("date").value || null, lang: byId("lang").value || null };
    const result = await post("v1/analyze", JSON.stringify(asked));
    show([result]);
    if (!result.date && result.timexes.some((timex) => timex.value.startsWith("XXXX") && ["DATE", "TIME"].includes(timex.type))) {
      throw new Error("Give the day of writing, so that dates such as “yesterday” can be worked out.");
    }
  };
  const drop = reporting(async ({ dataTransfer: { files } }) => {
    const [file, ...others] = files;
    if (others.length || /\.(pdf|docx?|xlsx?|x?html?|csv|tsv|jsonl?|ndjson|eml|mbox|xml|tml|rtf)$/i.test(file.name)) {
      throw new Error("Drop one plain text file. For other formats and many files: factwhen analyze FILES -o page.html");
    }
    const { text, warnings } = await post("page/text", file);
    byId("text").value = text;
    for (const warning of warnings) say(`${file.name}: ${warning}.`);
    await analyse(file.name);
  });
  form.hidden = false;
  form.onsubmit = reporting(() => analyse(null));
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => void (event.dataTransfer.files.length && drop(event));
}

// An event is read with a little of the text before it, so that is all that is sent.
async function fetchCues({ source, event }) {
  const characters = [...source.result.text];
  const shift = Math.max(0, event.start - 1000);
  const text = characters.slice(shift, event.end + 1000).join("");
  const asked = { text, lang: source.result.lang, events: [{ start: event.start - shift, end: event.end - shift }] };
  const { events } = await post("v1/analyze?explain=true", JSON.stringify(asked));
  event.cues = events[0].cues.map((cue) => ({ ...cue, start: cue.start + shift, end: cue.end + shift }));
}
