// One entry beside its documents, where it is corrected. It is known by a mention, since corrections remake the entries.

let opened = { mention: null, previous: null, next: null };

const openedEntry = () => review.homes[opened.mention];

function openEntry(mention) {
  const index = listed.indexOf(review.homes[mention]);
  opened = { mention, previous: listed[index - 1]?.reading.mentions[0], next: listed[index + 1]?.reading.mentions[0] };
  byId("previous").disabled = opened.previous === undefined;
  byId("next").disabled = opened.next === undefined;
  if (!byId("reader").open) byId("reader").showModal();
  drawEntry();
  byId("entry").scrollTop = 0;
  showMention(mention).focus({ preventScroll: true });
}

// It has its date whatever the filter on dates, for that is what is to be confirmed or changed.
function drawEntry() {
  const entry = openedEntry();
  const reading = review.readingOf(entry);
  const isDropped = Boolean(entry.correction?.drop);
  Object.assign(byId("statement"), { textContent: reading.what, className: isDropped ? "dropped" : "" });
  const facts = [reading.dating.when || "No date", reading.source && `Source: ${reading.source}`].filter(Boolean);
  const notes = isDropped ? [element("p", { class: "note reviewed" }, "Dropped.")] : notesOf(reading);
  filled(byId("verdict"), [element("p", {}, statusBadge(reading.status), ` · ${facts.join(" · ")}`), ...notes]);
  const hidden = {
    acts: false,
    editor: true,
    confirm: isDropped || Boolean(entry.correction?.confirm),
    edit: isDropped,
    "drop-entry": isDropped,
    restore: !isDropped,
    revert: isDropped || !review.concerning(entry).length,
    split: isDropped || reading.mentions.length < 2,
  };
  for (const [id, isHidden] of Object.entries(hidden)) byId(id).hidden = isHidden;

  const cited = [...new Set([...reading.mentions, ...reading.fields.disagreements.flatMap((own) => own.accounts)])];
  byId("mentions").hidden = cited.length < 2;
  byId("mentions").querySelector("summary").textContent = reading.also || "The accounts that differ";
  filled(byId("mentions").querySelector("ul"), cited.map((own) => drawMention(own, !hidden.split && review.homes[own] === entry)));
  byId("split").disabled = true;
}

function drawMention(mention, canSplit) {
  const { place, record, facts } = content.mentions[mention];
  const words = facts.Statement ?? record.quote;
  const link = element("button", { class: "link", type: "button", value: mention }, element("cite", {}, place), `: ${words} `, statusBadge(record.status));
  link.onclick = () => showMention(mention);
  return element("li", {}, canSplit && element("input", { type: "checkbox", value: mention, "aria-label": `Split off ${place}: ${words}` }), link);
}

function showMention(mention) {
  for (const link of byId("mentions").querySelectorAll(".link")) {
    Number(link.value) === mention ? link.setAttribute("aria-current", "true") : link.removeAttribute("aria-current");
  }
  drawArticle(mention, openedEntry().mentions);
  const [mark, pane] = [markOf(mention), byId("article")];
  pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 3;
  return mark;
}

function afterCorrection() {
  update({ keepsPlace: true });
  drawEntry();
  showMention(opened.mention);
  byId(byId("next").disabled ? "close" : "next").focus();
}

function correct(changes, mentions) {
  review.correct(openedEntry(), changes, mentions);
  afterCorrection();
}

function openEditor() {
  const { statement, status, dating } = review.readingOf(openedEntry());
  const value = dating.fields.when?.value ?? "";
  const choices = { ...(status ? {} : { "": "No status" }), ...STATUSES };
  filled(byId("new-status"), Object.entries(choices).map(([own, name]) => element("option", { value: own }, name))).value = status ?? "";
  Object.assign(byId("new-statement"), { value: statement, maxLength: content.corrections_file.statement });
  byId("new-date").value = typedDate(value) ? value.replace("T", " ") : "";
  byId("no-date").checked = !dating.when;
  byId("editor-error").textContent = "";
  [byId("acts").hidden, byId("editor").hidden] = [true, false];
  byId("new-statement").focus();
}

function applyEdits(event) {
  event.preventDefault();
  const { statement, status, dating } = review.readingOf(openedEntry());
  const date = byId("new-date").value.trim().replace(/\s+/, "T");
  const wording = oneLine(byId("new-statement").value).toWellFormed();
  const fault = !wording ? "The wording cannot be empty. To remove the entry, drop it."
    : date && !typedDate(date) ? "There is no such date. Write it as 2024, 2024-03, 2024-03-12 or 2024-03-12 06:30." : "";
  if ((byId("editor-error").textContent = fault)) return;
  const changes = {
    ...(byId("no-date").checked ? dating.when && { date: null } : date && date !== dating.fields.when?.value && { date }),
    ...(byId("new-status").value !== (status ?? "") && { status: byId("new-status").value }),
    ...(wording !== oneLine(statement) && { statement: wording }),
  };
  Object.keys(changes).length ? correct(changes) : byId("cancel").click();
}

function listenToReader() {
  const reader = byId("reader");
  const ticked = () => [...byId("mentions").querySelectorAll(":checked")].map((box) => Number(box.value));
  const withdraw = (corrections) => {
    review.withdraw(corrections);
    afterCorrection();
  };
  for (const id of ["previous", "next"]) {
    byId(id).onclick = () => {
      openEntry(opened[id]);
      if (!byId(id).disabled) byId(id).focus();
    };
  }
  byId("close").onclick = () => reader.close();
  // Its parts fill it, so this is the backdrop.
  reader.onpointerdown = ({ target }) => void (reader.isLeft = target === reader);
  reader.onclick = ({ target }) => void (target === reader && reader.isLeft && reader.close());
  reader.onclose = () => {
    const entry = [opened.mention, opened.next, opened.previous].map((own) => review?.homes[own]).find((own) => listed.includes(own) && own.section !== DROPPED);
    entry ? focusRow(entry, "nearest") : byId("search").focus();
  };
  byId("confirm").onclick = () => correct({ confirm: true });
  byId("drop-entry").onclick = () => correct({ drop: true });
  byId("restore").onclick = () => withdraw(review.concerning(openedEntry()).filter((own) => own.drop && own.mentions.includes(opened.mention)));
  byId("revert").onclick = () => withdraw(review.concerning(openedEntry()));
  byId("edit").onclick = openEditor;
  byId("editor").onsubmit = applyEdits;
  byId("cancel").onclick = () => {
    drawEntry();
    byId("edit").focus();
  };
  byId("new-date").oninput = () => (byId("no-date").checked = false);
  byId("no-date").onchange = () => (byId("new-date").value = "");
  byId("mentions").onchange = () => (byId("split").disabled = [0, openedEntry().mentions.length].includes(ticked().length));
  byId("split").onclick = () => correct({ split: true }, ticked());
  listenToArticle(openEntry);
}
