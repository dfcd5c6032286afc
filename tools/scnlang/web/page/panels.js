// Dice, tables, the scorecard and the log.

const closedPanels = new Set();

function panel(title, content) {
  const made = element("details", { open: !closedPanels.has(title) }, element("summary", {}, title), content);
  made.addEventListener("toggle", () => closedPanels[made.open ? "delete" : "add"](title));
  return made;
}

function showDice(dice) {
  const hasOwners = new Set(dice.map((die) => die.owner)).size > 1;
  const tiles = dice.flatMap((die, at) => {
    const isShort = die.face.length <= 2 && !die.sign;
    const tile = element(
      "div",
      {
        className: "die",
        dataset: { kind: die.kind, instance: die.name },
        style: { background: die.colour, color: die.ink },
      },
      element("b", {}, isShort ? die.face : die.sign),
      isShort ? null : spoken(die.face),
    );
    const heading = hasOwners && die.owner !== dice[at - 1]?.owner ? [element("h3", {}, capitalised(die.owner))] : [];
    return [...heading, element("div", {}, tile, die.tags.map(spoken).join(", ") || "\u00a0")];
  });
  byId("dice").replaceChildren(...tiles);
}

function showListings(listings) {
  const panels = listings.map(({ title, kind, header, rows }) => {
    const properties = (row) => (kind ? { dataset: { kind, instance: row[0] } } : {});
    const table = tableOf(header, rows, properties);
    for (const cell of table.querySelectorAll("td")) cell.textContent = spoken(cell.textContent);
    return panel(capitalised(title), table);
  });
  byId("listings").replaceChildren(...panels);
}

function showScores(scores) {
  const rows = scores.flatMap(({ side, lines }) => [
    [lines.reduce((total, [points]) => total + points, 0), capitalised(side), true],
    ...lines,
  ]);
  const table = tableOf([], rows.map((row) => row.slice(0, 2)));
  rows.forEach((row, at) => (table.rows[at].style.fontWeight = row[2] ? "bold" : ""));
  byId("scores").replaceChildren(...(rows.length ? [panel("Scorecard", table)] : []));
}

function showPosition(frame) {
  byId("moment").textContent = spoken(frame.moment);
  board.showPosition(frame.position);
  showDice(frame.dice);
  showListings(frame.listings);
  showScores(frame.scores);
}

function extendLog({ start, entries }) {
  const log = byId("log");
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  while (log.children.length > start) log.lastElementChild.remove();
  for (const [className, words] of entries) log.append(element("li", { className }, words));
  if (wasAtEnd || !start) log.scrollTop = log.scrollHeight;
}

// In a replay, what is still to come is faint.
function markLog(count) {
  const log = byId("log");
  log.querySelector(".now")?.classList.remove("now");
  const last = count === null ? null : log.children[count - 1];
  last?.classList.add("now");
  log.scrollTop = last ? last.offsetTop - log.offsetTop - log.clientHeight * 0.7 : count === null ? log.scrollHeight : 0;
}

function say(words, ...more) {
  byId("message").replaceChildren(...(words ? [words, ...more] : []));
}
