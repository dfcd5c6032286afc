// The map: pan, zoom, counters, and the glow on what may be clicked.

const SVG = "http://www.w3.org/2000/svg";
const DRAG_PIXELS = 5;
const CLOSEST = 4; // pixels to a unit of the picture
const READABLE = 1;
const ZOOM_REST = 150;
const SLIDE_TIME = 220;

class Board {
  constructor(frame) {
    this.frame = frame;
    this.sectors = new Map();
    this.pointers = new Map();
    frame.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.onPress(event));
    frame.addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("pointermove", (event) => this.onDrag(event));
    for (const name of ["pointerup", "pointercancel"]) {
      addEventListener(name, (event) => this.pointers.delete(event.pointerId));
    }
    new ResizeObserver(() => (this.isFitted ? this.fit() : this.draw())).observe(frame);
  }

  // The markup comes from the renderer, which has escaped every word in it.
  load(markup) {
    this.frame.innerHTML = markup;
    this.svg = this.frame.querySelector("svg");
    this.sectors = new Map([...this.frame.querySelectorAll("[data-sector]")].map((g) => [g.dataset.sector, g]));
    if (!this.svg) return;
    this.dropTitles(this.svg);
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = { x, y, width, height };
    this.glows = document.createElementNS(SVG, "g");
    this.trails = document.createElementNS(SVG, "g");
    // Counters have a layer of their own, so that a move does not paint every hex again.
    this.position = this.svg.querySelector(".position");
    const overlay = this.svg.cloneNode();
    overlay.append(this.position);
    this.paper = element("div", { className: "paper" }, this.svg, overlay);
    this.frame.append(this.paper);
    this.drawnScale = null;
    if (this.centre && !this.isFitted) this.draw();
    else this.fit();
  }

  dropTitles(root) {
    for (const title of root.querySelectorAll("title")) title.remove();
  }

  counters() {
    const all = [...this.position.querySelectorAll(".counter")];
    return new Map(all.map((one) => [String([one.dataset.kind, one.dataset.instance]), one]));
  }

  // A counter that has moved slides there, and leaves a trail until `forgetTrails`.
  showPosition(markup) {
    if (!this.svg) return;
    const before = this.counters();
    this.position.innerHTML = markup;
    this.dropTitles(this.position);
    const drawn = this.position.firstElementChild;
    for (const layer of [this.glows, this.trails]) drawn.insertBefore(layer, drawn.querySelector(".counter"));
    for (const [key, counter] of this.counters()) {
      const old = before.get(key);
      if (old && old.dataset.at !== counter.dataset.at) this.trace(old, counter);
    }
  }

  trace(old, counter) {
    const [from, to] = [old, counter].map((one) => one.transform.baseVal.consolidate().matrix);
    const trail = document.createElementNS(SVG, "path");
    trail.setAttribute("d", `M${from.e} ${from.f}L${to.e} ${to.f}`);
    trail.setAttribute("class", "trail");
    this.trails.append(trail);
    if (matchMedia("(prefers-reduced-motion)").matches) return;
    counter.animate({ translate: [`${from.e - to.e}px ${from.f - to.f}px`, "0 0"] }, SLIDE_TIME);
  }

  forgetTrails() {
    this.trails?.replaceChildren();
  }

  light(lit, chosen) {
    if (!this.svg) return;
    for (const sector of this.litSectors ?? []) sector.classList.remove("lit");
    const sectorsOf = (things) => [...new Set(things.flatMap(([kind, name]) => (kind === "sector" && this.sectors.get(name)) || []))];
    const glow = (sector, className) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("d", sector.querySelector(".cell").getAttribute("d"));
      path.setAttribute("class", className);
      return path;
    };
    this.litSectors = sectorsOf(lit);
    for (const sector of this.litSectors) sector.classList.add("lit");
    this.glows.replaceChildren(
      ...this.litSectors.map((sector) => glow(sector, "glow")),
      ...sectorsOf(chosen).map((sector) => glow(sector, "glow chosen")),
    );
  }

  // Shows where the thing that a button or a row names is.
  pointAt(thing) {
    this.pointed?.remove();
    if (!this.svg || !thing) return;
    const found = thing[0] === "sector" ? this.sectors.get(thing[1]) : this.counters().get(String(thing));
    const shape = found?.querySelector(".cell, .face");
    if (!shape) return;
    this.pointed = document.createElementNS(SVG, "path");
    this.pointed.setAttribute("class", "pointed");
    this.pointed.setAttribute("d", shape.getAttribute("d"));
    this.pointed.setAttribute("transform", found.getAttribute("transform") ?? "");
    this.position.append(this.pointed);
  }

  get widest() {
    const { clientWidth, clientHeight } = this.frame;
    return Math.min(clientWidth / this.whole.width, clientHeight / this.whole.height, 1.6);
  }

  fit() {
    if (!this.svg || !this.frame.clientWidth) return;
    this.centre = { x: this.whole.x + this.whole.width / 2, y: this.whole.y + this.whole.height / 2 };
    this.scale = this.widest;
    this.draw();
    this.isFitted = true;
  }

  draw() {
    if (!this.svg || !this.centre || !this.frame.clientWidth) return;
    const { x, y, width, height } = this.whole;
    this.isFitted = false;
    const [across, down] = [this.frame.clientWidth / this.scale, this.frame.clientHeight / this.scale];
    // Close up, the view stops a little past the map's edge.
    const within = (centre, start, length, seen) => {
      const inset = this.scale > 1.05 * this.widest ? Math.min(0.42 * seen, length / 2) : 0;
      return Math.min(Math.max(centre, start + inset), start + length - inset);
    };
    this.centre = { x: within(this.centre.x, x, width, across), y: within(this.centre.y, y, height, down) };
    // The browser slides and stretches what it has drawn, and draws it sharp once the zooming stops.
    if (this.drawnScale === null) this.sharpen();
    clearTimeout(this.timer);
    if (this.drawnScale !== this.scale) this.timer = setTimeout(() => (this.sharpen(), this.place()), ZOOM_REST);
    this.place();
  }

  sharpen() {
    this.drawnScale = this.scale;
    this.paper.style.width = `${this.whole.width * this.scale}px`;
    this.paper.style.height = `${this.whole.height * this.scale}px`;
  }

  place() {
    const left = Math.round(this.frame.clientWidth / 2 - (this.centre.x - this.whole.x) * this.scale);
    const top = Math.round(this.frame.clientHeight / 2 - (this.centre.y - this.whole.y) * this.scale);
    this.paper.style.transform = `translate(${left}px, ${top}px) scale(${this.scale / this.drawnScale})`;
  }

  pan(east, south) {
    this.centre = { x: this.centre.x + east / this.scale, y: this.centre.y + south / this.scale };
    this.draw();
  }

  // What is under the point stays there.
  zoom(factor, point) {
    if (!this.svg) return;
    const box = this.frame.getBoundingClientRect();
    const east = point ? point.x - box.left - box.width / 2 : 0;
    const south = point ? point.y - box.top - box.height / 2 : 0;
    const scale = Math.min(Math.max(this.scale * factor, this.widest * 0.8), CLOSEST);
    const shift = 1 / this.scale - 1 / scale;
    this.centre = { x: this.centre.x + east * shift, y: this.centre.y + south * shift };
    this.scale = scale;
    this.draw();
  }

  showsAny(selector) {
    const frame = this.frame.getBoundingClientRect();
    return [...this.frame.querySelectorAll(selector)].some((one) => {
      const box = one.getBoundingClientRect();
      return box.left >= frame.left && box.right <= frame.right && box.top >= frame.top && box.bottom <= frame.bottom;
    });
  }

  // Brings these into view, if they are out of it or too small to read.
  reveal(selector) {
    const boxes = [...this.frame.querySelectorAll(selector)].map((one) => one.getBoundingClientRect());
    if (!boxes.length) return;
    const frame = this.frame.getBoundingClientRect();
    const [left, top] = ["left", "top"].map((edge) => Math.min(...boxes.map((box) => box[edge])));
    const [right, bottom] = ["right", "bottom"].map((edge) => Math.max(...boxes.map((box) => box[edge])));
    const room = 0.9 * Math.min(frame.width / (right - left), frame.height / (bottom - top));
    // A map that can be read whole is left whole.
    const closer = this.widest < 0.5 * READABLE ? Math.max(READABLE / this.scale, 1) : 1;
    const factor = Math.min(room, closer);
    const isInside = left >= frame.left && right <= frame.right && top >= frame.top && bottom <= frame.bottom;
    if (isInside && factor < 1.3) return;
    this.centre.x += (left + right - frame.left - frame.right) / 2 / this.scale;
    this.centre.y += (top + bottom - frame.top - frame.bottom) / 2 / this.scale;
    this.zoom(factor);
  }

  onWheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), event);
  }

  onPress(event) {
    if (event.button) return;
    this.pointers.set(event.pointerId, event);
    this.wasDragged = false;
  }

  onDrag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last || !this.svg) return;
    const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!this.wasDragged && apart(last, event) < DRAG_PIXELS) return;
    this.wasDragged = true;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    if (other) this.zoom(apart(event, other) / (apart(last, other) || 1), other);
    else this.pan(last.x - event.x, last.y - event.y);
  }

  onKey(event) {
    const step = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[event.key];
    if (!step) return;
    event.preventDefault();
    this.pan(...step);
  }
}

const board = new Board(byId("map"));
