// An event's source and participants in words, as in chronology/wording.py.

const ROLES = { agent: "Agent", patient: "Patient", place: "Place", content: "Content" };
const LONGEST_PARTY = 200;

function partyInWords({ source: { result, unit } }, { name, start, end }) {
  const words = [...(name ?? result.text.slice(unit(start), unit(end))).replace(/\s+/g, " ").trim()];
  return words.slice(0, LONGEST_PARTY).join("") + (words.length > LONGEST_PARTY ? "…" : "");
}

// Null is the writer, whose claim it never is.
function sourceInWords(entry) {
  const { source, status } = entry.event;
  if (!source) return status === "claimed" ? "unnamed" : null;
  return source.unnamed ? `unnamed ("${partyInWords(entry, source)}")` : partyInWords(entry, source);
}

const roleInWords = (entry, role) =>
  entry.event.participants.filter((party) => party.role === role).map((party) => partyInWords(entry, party)).join("; ") || null;

const statusInWords = (entry) => [VALUES[entry.value], sourceInWords(entry)].filter(Boolean).join(" · source: ");
