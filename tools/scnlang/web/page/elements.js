// The files of this folder are joined into one script. A game's words enter the page only as text nodes.

const byId = (id) => document.getElementById(id);
const spoken = (name) => name.replaceAll("_", " ");
const capitalised = (name) => spoken(name).replace(/^./u, (first) => first.toUpperCase());

function element(tag, properties = {}, ...children) {
  const { dataset = {}, style = {}, ...rest } = properties;
  const made = Object.assign(document.createElement(tag), rest);
  Object.assign(made.dataset, dataset);
  Object.assign(made.style, style);
  made.append(...children.filter(Boolean));
  return made;
}

function tableOf(header, rows, properties = () => ({})) {
  const head = element("tr", {}, ...header.map((words) => element("th", { scope: "col" }, spoken(words))));
  const body = rows.map((row, at) => element("tr", properties(at), ...row.map((cell) => element("td", {}, `${cell}`))));
  return element("table", {}, header.length ? head : null, ...body);
}

function showText(id, words) {
  byId(id).textContent = words;
  byId(id).hidden = !words;
}

// A thing is [kind, name]. These are the ones at an element, nearest first: a counter, then its sector.
function thingsAt(target) {
  const found = target.closest("[data-instance], [data-sector]");
  if (!found) return [];
  const { kind, instance, at, sector } = found.dataset;
  return [instance && [kind, instance], (at ?? sector) && ["sector", at ?? sector]].filter(Boolean);
}

class Refusal extends Error {}

async function ask(question, request = {}) {
  const response = await fetch(question, { method: "POST", body: JSON.stringify(request) });
  if (response.ok) return response.json();
  const isJson = response.headers.get("content-type")?.includes("json");
  throw new Refusal(isJson ? (await response.json()).error : await response.text());
}
