// Draws the field, the vehicle and its trail. The types are in replay.d.ts.

import { find, make } from "pages/dom.js";

/** The side of a square, in the drawing's units. */
export const UNIT = 20;

/** @param {Place} place */
const centre = ([x, y]) => [(x + 0.5) * UNIT, (y + 0.5) * UNIT];

/**
 * @param {string} name
 * @param {string} [label] Written on it.
 */
export function sprite(name, label) {
  const group = make("svg:g", { class: `sprite-${name}` }, make("svg:use", { href: `#${name}` }));
  if (label !== undefined) group.append(make("svg:text", {}, label));
  return group;
}

/**
 * A tile that counts down.
 * @param {Replay} replay
 * @param {number} left The steps that the square has left.
 */
export function countdown(replay, left) {
  const group = sprite("countdown", "");
  countDown(group, replay, left);
  return group;
}

/**
 * @param {Element} tile
 * @param {Replay} replay
 * @param {number} left
 */
function countDown(tile, replay, left) {
  const text = /** @type {Element} */ (tile.lastElementChild);
  if (text.textContent === String(left)) return;
  text.textContent = String(left);
  tile.classList.toggle("near", left <= replay.near);
  tile.classList.toggle("urgent", left <= replay.urgent);
  tile.querySelector('[href="#alarm"]')?.remove();
  if (left === 0) tile.prepend(make("svg:use", { href: "#alarm" }));
}

/**
 * @param {Element} drawing
 * @param {Place} place
 */
export function placed(drawing, place) {
  drawing.setAttribute("transform", `translate(${centre(place)})`);
  return drawing;
}

export class Stage {
  /** The styles that the frames so far have changed, by place. @type {Map<string, number>} */
  changed = new Map();
  /** What is drawn, by place and look. A new run redraws only the tiles that differ. @type {Map<string, Element>} */
  drawn = new Map();
  step = 0;
  angle = 0;
  margin = 0;
  /** The size and the vehicle, and the rulers, that were last drawn. */
  outline = "";
  ruled = "";
  mayGlide = false;
  /** @type {Frame[]} */
  frames = [];

  /**
   * @param {SVGSVGElement} root
   * @param {Replay} replay
   */
  constructor(root, replay) {
    this.root = root;
    this.replay = replay;
  }

  /**
   * @param {Replay} replay
   * @param {Frame[]} frames
   */
  load(replay, frames) {
    const { root } = this;
    [this.replay, this.frames, this.changed, this.step] = [replay, frames, new Map(), 0];
    // Setting the same size again would lay out every tile afresh.
    const outline = String([replay.view, replay.vehicle.sprite]);
    if (this.outline === outline) return;
    this.outline = outline;
    this.skipGlide();
    find(".vehicle use", root).setAttribute("href", `#${replay.vehicle.sprite}`);
    const [width, height] = replay.view.map((squares) => squares * UNIT);
    // The rulers keep about the same size on screen, however many squares there are.
    this.margin = Math.max(width, height * 1.3, 5 * UNIT) / 22;
    root.setAttribute("viewBox", `${-this.margin} ${-this.margin} ${width + this.margin} ${height + this.margin}`);
    find(".window", root).setAttribute("width", String(width));
    find(".window", root).setAttribute("height", String(height));
    find(".rulers", root).setAttribute("font-size", String(this.margin * 0.5));
  }

  /** The next frame is shown at once. */
  skipGlide() {
    this.mayGlide = false;
  }

  /** @param {number} step */
  show(step) {
    const [before, frame] = [this.frames[this.step], this.frames[step]];
    const hasViewJumped = frame.view.some((corner, axis) => Math.abs(corner - before.view[axis]) > 1);
    const isOneStep = Math.abs(step - this.step) === 1 && this.mayGlide;
    this.root.classList.toggle("gliding", isOneStep && !hasViewJumped && !frame.via && !before.via);
    this.mayGlide = true;
    this.applyChanges(step);
    this.drawTiles(frame);
    this.drawRulers(frame);
    this.drawTrail();

    // The shorter way round, so that west to north is a quarter turn.
    this.angle += ((((90 * (frame.heading ?? 0) - this.angle) % 360) + 540) % 360) - 180;
    const [x, y] = centre(frame.at);
    find(".vehicle", this.root).style.transform = `translate(${x}px, ${y}px) rotate(${this.angle}deg)`;
    find(".world", this.root).style.transform = `translate(${frame.view.map((corner) => `${-corner * UNIT}px`)})`;
    this.drawMarks(frame);
    const at = frame.at.map((along, axis) => this.coordinate(along, axis)).join(", ");
    this.root.setAttribute("aria-label", `Step ${step}: the ${this.replay.vehicle.label} is at (${at})`);
  }

  /**
   * Shows what one more step would do.
   * @param {Frame} next
   */
  preview(next) {
    const way = make("svg:path", { class: "planned", d: `M${centre(this.frames[this.step].at)}L${centre(next.via ?? next.at)}` });
    const ghost = placed(sprite(this.replay.vehicle.sprite), next.at);
    ghost.setAttribute("transform", `${ghost.getAttribute("transform")} rotate(${90 * (next.heading ?? 0)})`);
    ghost.classList.add("ghost");
    this.drawMarks(next);
    find(".marks", this.root).append(way, ghost);
  }

  /** @param {Frame} frame */
  drawMarks({ struck = [], alarms = [] }) {
    find(".marks", this.root).replaceChildren(
      ...struck.map((place) => placed(sprite("struck"), place)),
      ...alarms.map((place) => placed(sprite("alarm"), place)),
    );
  }

  /** @param {number} step */
  applyChanges(step) {
    if (step < this.step) [this.changed, this.step] = [new Map(), 0];
    while (this.step < step) {
      for (const { from, to, style } of this.frames[++this.step].changes ?? []) {
        for (let y = from[1]; y <= to[1]; y++) {
          for (let x = from[0]; x <= to[0]; x++) this.changed.set(`${x},${y}`, style);
        }
      }
    }
  }

  /** @param {Frame} frame */
  drawTiles({ view: [left, top] }) {
    const { atlas: { side, blocks }, view, styles } = this.replay;
    const [layer, stale] = [find(".tiles", this.root), this.drawn];
    this.drawn = new Map();
    // One square more on each side, for when the view glides.
    for (let y = top - 1; y <= top + view[1]; y++) {
      for (let x = left - 1; x <= left + view[0]; x++) {
        const block = blocks[`${Math.floor(x / side)},${Math.floor(y / side)}`];
        const index = (y % side) * side + (x % side);
        if (!block || block.styles[index] === ".") continue;
        const changed = this.changed.get(`${x},${y}`);
        const style = changed ?? parseInt(block.styles[index], 36);
        const due = changed === undefined ? block.dues[index] : undefined;
        const name = due === undefined ? styles[style].sprite : "countdown";
        const label = due === undefined ? block.pairs[index]?.toString() : "";
        const key = `${x},${y},${name},${label}`;
        let tile = stale.get(key);
        if (!tile) {
          tile = placed(sprite(name, label), [x, y]);
          layer.append(tile);
        }
        if (due !== undefined) countDown(tile, this.replay, due - this.step);
        stale.delete(key);
        this.drawn.set(key, tile);
      }
    }
    for (const tile of stale.values()) tile.remove();
  }

  /** @param {Frame} frame */
  drawRulers({ view }) {
    const ruled = String([this.corner, this.outline]);
    if (this.ruled === ruled) return;
    this.ruled = ruled;
    const labels = this.replay.view.flatMap((squares, axis) => {
      const numbers = Array.from({ length: squares }, (_, index) => this.coordinate(view[axis] + index, axis));
      const texts = numbers.map((number) => (number > 999 ? `…${String(number).slice(-2)}` : String(number)));
      const widest = axis === 0 ? Math.max(...texts.map((text) => text.length)) : 1;
      const isCrowded = widest * this.margin * 0.4 > UNIT || this.margin > UNIT * 1.2;
      return texts.map((text, index) => {
        const [along, across] = [(index + 0.5) * UNIT, -this.margin / 2];
        const [x, y] = axis === 0 ? [along, across] : [across, along];
        return make("svg:text", { x, y }, isCrowded && numbers[index] % 5n !== 0n ? "" : text);
      });
    });
    find(".rulers", this.root).replaceChildren(...labels);
  }

  drawTrail() {
    let [trail, jumps] = [`M${centre(this.frames[0].at)}`, ""];
    for (const { at, via } of this.frames.slice(1, this.step + 1)) {
      trail += via ? `L${centre(via)}M${centre(at)}` : `L${centre(at)}`;
      if (via) jumps += `M${centre(via)}L${centre(at)}`;
    }
    find(".trail", this.root).setAttribute("d", trail);
    find(".jumps", this.root).setAttribute("d", jumps);
  }

  /**
   * The field's own coordinate for one of the page's.
   * @param {number} along
   * @param {number} axis 0 for x, 1 for y.
   */
  coordinate(along, axis) {
    const { side, columns, rows } = this.replay.atlas;
    return BigInt([columns, rows][axis][Math.floor(along / side)]) + BigInt(along % side);
  }

  /** The top-left square in view, in the field's own coordinates. */
  get corner() {
    return this.frames[this.step].view.map((along, axis) => this.coordinate(along, axis));
  }

  /** With the ruler. */
  get widthInSquares() {
    return this.replay.view[0] + this.margin / UNIT;
  }

  get pixelsASquare() {
    return UNIT * (this.root.getScreenCTM()?.a ?? 1);
  }

  /**
   * The field's square under a point of the screen, if it is in view.
   * @param {{ clientX: number, clientY: number }} point
   */
  squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.root.getScreenCTM()?.inverse());
    const offsets = [x, y].map((along) => Math.floor(along / UNIT));
    if (offsets.some((offset, axis) => offset < 0 || offset >= this.replay.view[axis])) return undefined;
    return offsets.map((offset, axis) => Number(this.coordinate(this.frames[this.step].view[axis] + offset, axis)));
  }
}
