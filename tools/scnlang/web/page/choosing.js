// Builds a decision from clicks. Things are picked first; the action is settled once only one fits them.

const MANY_OPTIONS = 16;
const ENDINGS = ["done", "none"];

class Chooser {
  constructor() {
    this.start([]);
  }

  // `picked` holds what there was no choice about, and `soFar` the members already taken in a choice of several.
  start(offers, picked = [], soFar = []) {
    this.first = { picked, action: null, offers };
    this.soFar = soFar.map((name) => [offers[0].kind, name]);
    this.restart();
  }

  restart() {
    this.step = this.first;
    this.earlier = [];
  }

  back() {
    this.step = this.earlier.pop() ?? this.step;
  }

  offersOf([kind, name], step = this.step) {
    return step.offers.filter((offer) => offer.kind === kind && offer.options.includes(name));
  }

  decision(offer, ...more) {
    return { action: offer.action, arguments: [...offer.earlier, ...more.map(([, name]) => name)] };
  }

  // The decision that a click on the first of these that is lit would make, if it would make one.
  decisionAt(things) {
    const thing = things.find((one) => this.offersOf(one).length);
    const offers = thing ? this.offersOf(thing) : [];
    return offers.length === 1 && offers[0].is_last ? this.decision(offers[0], thing) : null;
  }

  async pick(thing, action, revision) {
    const picked = [...this.step.picked, thing];
    const { offers } = await ask("menu", { picked, action, revision });
    this.earlier.push(this.step);
    this.step = { picked, action, offers };
  }

  // Lights every element that stands for something that may be picked next, and marks what is chosen.
  mark(hinted = []) {
    const lit = this.step.offers.flatMap((offer) => offer.options.map((name) => [offer.kind, name]));
    const chosen = [...this.step.picked, ...this.soFar, ...hinted];
    const [litKeys, chosenKeys] = [lit, chosen].map((things) => new Set(things.map(String)));
    for (const one of document.querySelectorAll("[data-instance]:not(button)")) {
      const key = String([one.dataset.kind, one.dataset.instance]);
      one.classList.toggle("lit", litKeys.has(key));
      one.classList.toggle("chosen", chosenKeys.has(key));
    }
    board.light(lit, chosen);
  }

  // Each button holds the offer that it belongs to, and its thing if it has one.
  buttons(offer) {
    const button = (words, thing, className = "") => {
      const dataset = { action: offer.action ?? "", ...(thing && { kind: thing[0], instance: thing[1] }) };
      return Object.assign(element("button", { className, dataset }, words), { offer, thing });
    };
    const rule = offer.text && element("p", {}, offer.text);
    if (!offer.options.length) {
      return element("div", { className: "offer" }, button(capitalised(offer.action), null, "whole"), rule);
    }
    const options = offer.options.map((name) => {
      const [brief, text] = Object.hasOwn(offer.notes, name) ? offer.notes[name] : [];
      const made = button(spoken(name), [offer.kind, name], text ? "card" : ENDINGS.includes(name) ? "whole" : "");
      made.append(...[brief && element("small", {}, brief), text && element("span", {}, text)].filter(Boolean));
      return made;
    });
    const heading = offer.action && element("p", {}, element("b", {}, capitalised(offer.action)), ` ${spoken(offer.asks)}:`);
    const list = element("div", { className: "options", role: "group", ariaLabel: offer.action ?? offer.asks });
    for (const option of options) list.append(option);
    return element("div", { className: "offer" }, heading, rule, list);
  }

  show() {
    const { offers } = this.step;
    const back = element("p", {}, element("button", { id: "back", title: "Escape" }, "← Back"));
    const soFar = this.soFar.length && element("p", { id: "so-far" }, `So far: ${this.soFar.map(([, name]) => spoken(name)).join(", ")}`);
    // What can be done at once comes first, where a long list cannot push it out of sight.
    const sorted = offers.toSorted((a, b) => Boolean(a.options.length) - Boolean(b.options.length));
    byId("offers").replaceChildren(...sorted.map((offer) => this.buttons(offer)), ...[soFar, this.earlier.length && back].filter(Boolean));
    byId("filter").hidden = offers.reduce((count, offer) => count + offer.options.length, 0) < MANY_OPTIONS;
    byId("filter").value = "";
    this.mark();
  }

  filter(typed) {
    const wanted = spoken(typed).trim().toLowerCase();
    const buttons = [...byId("offers").querySelectorAll("button[data-action]")];
    for (const button of buttons) button.hidden = !button.firstChild.textContent.toLowerCase().includes(wanted);
    const shown = buttons.filter((button) => !button.hidden);
    const exact = shown.filter((button) => button.firstChild.textContent.toLowerCase() === wanted);
    return exact.length ? exact : shown;
  }
}

const chooser = new Chooser();
