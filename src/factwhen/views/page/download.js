// Joining the cells and the fields that Python made into the lines of its files.

function save(name, type, parts) {
  const link = element("a", { download: name, href: URL.createObjectURL(new Blob(parts, { type })) });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// The guard of formats/cells.py, for the cells of an entry that was corrected here.
function asText(cell) {
  if (/^[+-]\d+([.,]\d+)*([eE][+-]?\d+)?%?$/.test(cell)) return cell;
  return cell.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ "]*[=+\-@])/g, "'");
}

function saveCsv(readings) {
  const line = (cells) => `${cells.map((cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(",")}\r\n`;
  const lines = readings.map(({ cells, cited, dating, cell }) => {
    const own = { ...cells, ...cited, ...dating.cells, statement: cell };
    return line(content.columns.map((name) => own[name]));
  });
  save("timeline.csv", "text/csv", [`\ufeff${line(content.columns)}${lines.join("")}`]);
}

// With Python's spaces.
function asJson(value) {
  if (value instanceof Literal) return `${value}`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(asJson).join(", ")}]`;
  return `{${Object.keys(value).map((key) => `"${key}": ${asJson(value[key])}`).join(", ")}}`;
}

function saveJsonl(readings) {
  const records = (mentions) => mentions.map((own) => content.mentions[own].record);
  const lines = readings.map(({ fields, dating, statement, mentions }) => {
    const disagreements = fields.disagreements.map((own) => ({ ...own, accounts: records(own.accounts) }));
    return `${asJson(picked({ ...fields, ...dating.fields, statement, disagreements, mentions: records(mentions) }, content.fields))}\n`;
  });
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  save("timeline.jsonl", "application/jsonl", [lines.join("").replace(/[\x85\u2028\u2029]/g, escaped)]);
}
