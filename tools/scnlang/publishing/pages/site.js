// What the site offers, and what the visitor's browser keeps for it.

import { element } from "./elements.js";

export const site = await (await fetch("site.json", { cache: "no-cache" })).json();

// Several sites may share one origin, as on GitHub Pages.
const keyOf = (name) => `scnlang ${new URL(".", location).pathname} ${name}`;

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

// False if the browser keeps nothing, or has no more room.
export function keep(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function onChangedElsewhere(name, listener) {
  addEventListener("storage", ({ key }) => key === keyOf(name) && listener());
}

export function download(name, content) {
  element("a", { href: URL.createObjectURL(new Blob([content])), download: name }).click();
}

const BOTS = { planner: "a good bot", greedy: "a simple bot", mcts: "a slow, careful bot", busy: "a bot that plays at random" };

// Who plays whom, and the button that begins. A game is kept under the name of its slot.
export function beginning(slot, { sides }, project) {
  const option = ([value, words]) => element("option", { value }, words);
  const everyone = ["", sides.length > 1 ? "Everyone, at one screen" : "Alone"];
  const side = element(
    "select",
    { name: "side", ariaLabel: "Who you play" },
    [...sides, everyone].map(option),
  );
  const bot = element("select", { name: "bot", ariaLabel: "Opponent" }, Object.entries(BOTS).map(option));
  const against = element("span", {}, " against ", bot);
  side.onchange = () => (against.hidden = !side.value);
  const address = `play.html#${encodeURIComponent(slot)}`;
  const kept = () => recall(`game ${slot}`);
  const onclick = () => {
    const isLost = kept()?.is_unfinished && !confirm("Begin again? Your unfinished game will be gone.");
    if (isLost) return;
    const record = { project: project(), side: sides.length > 1 ? side.value : "", bot: bot.value };
    if (keep(`game ${slot}`, record)) location = address;
    else alert("This browser will not keep a game for this site. Allow it to store data, and try again.");
  };
  const isGoing = Boolean(kept()?.save);
  return element(
    "div",
    { className: "beginning" },
    isGoing && element("a", { className: "button primary", href: address }, "Go on with your game"),
    element(
      "button",
      { className: isGoing ? "begin" : "begin primary", onclick },
      isGoing ? "New game" : "Play",
    ),
    sides.length > 1 && element("span", {}, side, against),
  );
}
