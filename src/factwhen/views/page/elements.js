// Making the page's nodes. A user's text only ever becomes text nodes and attributes.

const STATUSES = { happened: "Happened", claimed: "Claimed", planned: "Planned", uncertain: "Uncertain", denied: "Denied" };

const byId = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const count = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
const countEntries = (number, kind = "") => count(number, `${kind}entry`, `${kind}entries`);

// A child that is false or empty is left out.
function element(name, attributes = {}, ...children) {
  const node = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return filled(node, children);
}

function filled(node, children) {
  node.replaceChildren();
  for (const child of children) if (child) node.append(child);
  return node;
}

const statusBadge = (status) => element("span", { class: `status ${status ?? "none"}` }, STATUSES[status] ?? "No status");
const quotation = (quote) => element("span", { class: "quote" }, `“${quote}”`);
