// Rules and odds for whatever the pointer, or the keyboard's focus, rests on.

const TIP_DELAY = 160;

function oddsTable({ roll, branches }) {
  return element("div", { className: "odds" }, element("p", {}, element("b", {}, `Odds of ${roll}`)), tableOf([], branches));
}

function cardLines(cards) {
  return cards.flatMap(([name, ...rest]) => [element("b", {}, name), ...rest]).map((line) => element("p", {}, line));
}

const tips = {
  timer: 0,
  subject: null,

  hide() {
    clearTimeout(this.timer);
    this.subject = null;
    byId("tip").hidden = true;
  },

  offer(subject, request) {
    if (subject === this.subject) return;
    this.hide();
    this.subject = subject;
    this.timer = setTimeout(() => this.show(subject, request).catch(() => {}), TIP_DELAY);
  },

  async show(subject, request) {
    const { cards, odds } = await ask("about", request);
    const isButton = subject.matches("button");
    const telling = cards.filter((lines) => lines.length > 1 || !isButton);
    if (subject !== this.subject || !subject.isConnected || !(telling.length || odds)) return;
    const tip = byId("tip");
    tip.replaceChildren(...(odds ? [oddsTable(odds)] : []), ...cardLines(telling));
    Object.assign(tip.style, { left: 0, top: 0 });
    tip.hidden = false;
    // Beside the whole panel, so as not to cover the next button.
    const [near, beside] = [subject, subject.closest("#decision, #tables") ?? subject].map((one) => one.getBoundingClientRect());
    const fitsRight = beside.right + tip.offsetWidth + 16 < innerWidth;
    tip.style.left = `${Math.max(fitsRight ? beside.right + 10 : beside.left - tip.offsetWidth - 10, 4)}px`;
    tip.style.top = `${Math.max(Math.min(near.top, innerHeight - tip.offsetHeight - 6), 4)}px`;
  },
};
