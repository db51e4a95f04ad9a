// A reviewer's corrections, and the entries that they leave.
// A correction is as in its file, but that its `mentions` are numbers if the page has them all.

const ACTS = ["confirm", "drop", "split"];

const isResolved = ({ mentions }) => typeof mentions[0] === "number";
const spotOf = ({ document, start, end, quote }) => JSON.stringify([String(document), start, end, quote]);
const oneLine = (text) => text.replace(/[\s\x1c-\x1f\x85]+/g, " ").trim();

// As `Correction.then`.
function followedBy(earlier, later) {
  if (!earlier) return later;
  const seen = later.confirm || !earlier.confirm ? { ...earlier.seen, ...later.seen } : earlier.seen;
  return { ...picked(earlier, [...VALUES, "confirm", "split"]), ...later, seen };
}

class Review {
  constructor() {
    this.key = `factwhen ${content.key}`;
    this.history = [];
    this.recall();
  }

  // Writing is tried at once, so that the reviewer is told before any work is lost.
  recall() {
    let made = [];
    try {
      made = JSON.parse(localStorage.getItem(this.key)) ?? [];
      localStorage.setItem("factwhen", "");
      localStorage.removeItem("factwhen");
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    this.replay(made);
  }

  keep(made) {
    try {
      made.length ? localStorage.setItem(this.key, JSON.stringify(made)) : localStorage.removeItem(this.key);
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    this.replay(made);
  }

  change(made) {
    this.history.push(this.made);
    this.keep(made);
  }

  undo() {
    this.keep(this.history.pop() ?? this.made.slice(0, -1));
  }

  correct(entry, changes, mentions) {
    const reading = this.readingOf(mentions ? { origin: entry.origin, mentions, isTouched: true } : entry);
    const statement = [...reading.statement].slice(0, content.corrections_file.statement).join("");
    const seen = { date: reading.dating.fields.when?.value ?? null, status: reading.status, statement };
    this.change([...this.made, { mentions: reading.mentions, seen, ...changes }]);
  }

  // Those made here of an entry, and of all that it was split from or into.
  concerning({ origin }) {
    return this.made.filter((own) => isResolved(own) && this.homes[own.mentions[0]]?.origin === origin);
  }

  withdraw(corrections) {
    this.change(this.made.filter((own) => !corrections.includes(own)));
  }

  replay(made) {
    const homes = [];
    const entries = [];
    const add = (entry) => {
      for (const own of entry.mentions) homes[own] = entry;
      entries.push(Object.assign(entry, { number: entries.length }));
      return entry;
    };
    for (const origin of content.entries) add({ origin, mentions: origin.readings[0].mentions, correction: origin.correction });
    this.misfits = made.filter((correction) => {
      const named = new Set(correction.mentions);
      let entry = isResolved(correction) && homes[correction.mentions[0]];
      if (!entry || correction.mentions.some((own) => homes[own] !== entry)) return true;
      if (named.size < entry.mentions.length) {
        if (!correction.split) return true;
        const taken = entry.correction?.mentions.every((own) => named.has(own) || homes[own] !== entry) ? entry.correction : null;
        Object.assign(entry, { mentions: entry.mentions.filter((own) => !named.has(own)), isTouched: true }, taken && { correction: null });
        entry = add({ origin: entry.origin, mentions: [...named], correction: taken });
      }
      Object.assign(entry, { correction: followedBy(entry.correction, correction), isTouched: true });
      return false;
    });
    const dropped = new Set(entries.flatMap((entry) => (entry.correction?.drop ? entry.mentions : [])));
    Object.assign(this, { made, homes, entries, dropped, level: null });
  }

  readingOf(entry, level = 0) {
    return readingOf(entry, level, this.dropped);
  }

  // Each with its `reading` at this level, in the order of chronology/timeline.py.
  inOrder(level) {
    if (level === this.level) return this.entries;
    this.level = level;
    for (const entry of this.entries) {
      const { status, dating } = (entry.reading = this.readingOf(entry, level));
      const rank = entry.mentions.reduce((least, own) => Math.min(least, content.mentions[own].rank), Infinity);
      entry.order = status && dating.place ? [0, dating.place[0], -dating.place[1], rank] : [status ? 1 : 2, 0, 0, rank];
    }
    return this.entries.sort(({ order: a, number: i }, { order: b, number: j }) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3] || i - j);
  }

  // With those that the page was made with.
  get all() {
    const referred = (own) => picked(content.mentions[own].record, content.reference_fields);
    return [...content.corrections, ...this.made.map((own) => (isResolved(own) ? { ...own, mentions: own.mentions.map(referred) } : own))];
  }

  asFile() {
    return `{"format": ${content.corrections_file.format}, "corrections": [\n${this.all.map((own) => JSON.stringify(own)).join(",\n")}\n]}\n`;
  }

  // Adds those that the page lacks, and says how many they were.
  load(text) {
    const identity = (own) => JSON.stringify([own.mentions.map(spotOf), picked(own, [...ACTS, ...VALUES])]);
    const present = new Map();
    for (const own of this.all.map(identity)) present.set(own, (present.get(own) ?? 0) + 1);
    const added = correctionsIn(text).filter((own) => {
      const times = present.get(identity(own));
      if (times) present.set(identity(own), times - 1);
      return !times;
    });
    const numbers = new Map();
    content.mentions.forEach(({ record }, number) => numbers.set(spotOf(record), [...(numbers.get(spotOf(record)) ?? []), number]));
    const resolved = (own) => {
      const found = own.mentions.map((reference) => numbers.get(spotOf(reference)));
      return found.every(Boolean) ? { ...own, mentions: [...new Set(found.flat())] } : own;
    };
    if (added.length) this.change([...this.made, ...added.map(resolved)]);
    return added.length;
  }
}

// What formats/corrections.py would refuse must not get into a file that is saved here.
function correctionsIn(text) {
  const refuse = (why) => {
    throw new Error(`${why}. Nothing was loaded.`);
  };
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    refuse("This is not a file of corrections, or it is damaged");
  }
  if (!Array.isArray(file?.corrections)) refuse("This is not a file of corrections");
  if (file.format !== content.corrections_file.format) refuse("These corrections are from another version of factwhen");
  const isText = (value) => typeof value === "string" && oneLine(value) !== "";
  const isReference = (own) => own?.document != null && Number.isInteger(own.start) && Number.isInteger(own.end) && isText(own.text) && isText(own.quote);
  const isStatus = (value) => Object.keys(STATUSES).includes(value);
  const isStatement = (value) => isText(value) && [...oneLine(value)].length <= content.corrections_file.statement;
  const checks = {
    mentions: (value) => Array.isArray(value) && value.length && value.every(isReference),
    seen: (value) => typeof value === "object" && Object.entries({ date: isText, status: isStatus, statement: isStatement })
      .every(([key, check]) => value?.[key] == null || check(value[key])),
    date: (value) => value === null || (isText(value) && typedDate(value)),
    status: isStatus,
    statement: isStatement,
    ...Object.fromEntries(ACTS.map((act) => [act, (value) => value === null || typeof value === "boolean"])),
  };
  return file.corrections.map((given, i) => {
    const fault = ["mentions", ...Object.keys(given ?? {})].find((key) => !Object.hasOwn(checks, key) || !checks[key](given?.[key]));
    if (fault) refuse(`Correction ${i + 1} has a “${fault.slice(0, 40)}” that cannot be read`);
    const own = Object.fromEntries(Object.entries(given).filter(([key, value]) => value || key === "date"));
    if (own.confirm && own.drop) refuse(`Correction ${i + 1} both confirms and drops its entry`);
    if (![...ACTS, ...VALUES].some((key) => key in own)) refuse(`Correction ${i + 1} changes nothing`);
    return own.statement ? { ...own, statement: oneLine(own.statement) } : own;
  });
}
