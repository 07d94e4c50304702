// The controls that move one run, and the best beside it, through their frames.

import { find, make } from "pages/dom.js";
import { Panel } from "pages/panel.js";
import { countdown, sprite } from "pages/stage.js";

const STEP_MILLISECONDS = 600;

/**
 * @param {Element} drawing
 * @param {number} [squares] How many squares a side it shows.
 */
export function icon(drawing, squares = 1) {
  const half = 10 * squares + 1;
  return make("svg:svg", { viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" }, drawing);
}

export class Player {
  /** @type {Panel[]} */
  panels = [];
  /** @type {number | undefined} */
  timer;
  slider = /** @type {HTMLInputElement} */ (find("#slider"));
  speed = /** @type {HTMLSelectElement} */ (find("#speed"));
  /** Called after each step is drawn. @type {(step: number) => void} */
  onShow = () => {};

  constructor() {
    /** @type {{ id?: string, keys: string[], act: () => void }[]} */
    const commands = [
      { id: "first", keys: ["Home"], act: () => this.goTo(0) },
      { id: "back", keys: ["ArrowLeft"], act: () => this.goTo(this.now - 1) },
      { id: "play", keys: [" ", "k"], act: () => this.togglePlay() },
      { id: "forward", keys: ["ArrowRight"], act: () => this.goTo(this.now + 1) },
      { id: "last", keys: ["End"], act: () => this.goTo(this.end) },
      { keys: ["+", "="], act: () => this.changeSpeed(1) },
      { keys: ["-"], act: () => this.changeSpeed(-1) },
    ];
    for (const { id, act } of commands.filter(({ id }) => id)) {
      find(`#${id}`).addEventListener("click", (event) => {
        // Space presses the button that has the focus, and after a click it should still play.
        if (event.detail > 0) find("#play").focus({ preventScroll: true });
        act();
      });
    }
    document.addEventListener("keydown", (event) => {
      const act = commands.find(({ keys }) => keys.includes(event.key))?.act;
      const target = /** @type {Element} */ (event.target);
      const isTyped = target.matches("textarea, input:not(#slider)");
      const isTaken = event.key === " " && target.matches("button, select, summary");
      if (!act || isTyped || isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    });
    this.slider.addEventListener("input", () => this.goTo(this.now));
  }

  get now() {
    return this.slider.valueAsNumber;
  }

  get end() {
    return Number(this.slider.max);
  }

  /**
   * @param {Replay} replay
   * @param {Run} run One of its runs.
   * @param {number} step
   * @param {Replay} [ofTheBest] What has the best run, if `replay` does not.
   */
  load(replay, run, step, ofTheBest = replay) {
    const runs = ofTheBest.best ? [run, ofTheBest.best] : [run];
    for (const panel of this.panels.splice(runs.length)) panel.root.remove();
    runs.forEach((run, index) => {
      const own = index === 0 ? replay : ofTheBest;
      // The best run only keeps up with an edit. To glide it too would slow the next key.
      if (this.panels[index]?.run === run) return this.panels[index].stage.skipGlide();
      if (index < this.panels.length) return this.panels[index].load(own, run);
      const panel = new Panel(own, run, (step) => this.goTo(step));
      this.panels.push(panel);
      find("#panels").append(panel.root);
    });
    this.slider.max = String(Math.max(...this.panels.map((panel) => panel.last)));
    const [legend, entries] = [find(".legend"), legendOf(replay, runs)];
    if (legend.textContent !== entries.map((entry) => entry.textContent).join("")) legend.replaceChildren(...entries);
    this.goTo(step);
  }

  /** @param {number} step */
  goTo(step) {
    this.pause();
    this.slider.valueAsNumber = step;
    const pace = STEP_MILLISECONDS / Number(this.speed.value);
    find("#panels").style.setProperty("--glide", `${Math.min(pace, 300)}ms`);
    find("#counter").textContent = `Step ${this.now} of ${this.end}`;
    for (const panel of this.panels) panel.show(this.now);
    this.onShow(this.now);
  }

  pause() {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    find("#play").textContent = "Play";
  }

  /** @param {number} step */
  playFrom(step) {
    this.goTo(step);
    if (step >= this.end) return;
    find("#play").textContent = "Pause";
    this.timer = window.setTimeout(() => this.playFrom(step + 1), STEP_MILLISECONDS / Number(this.speed.value));
  }

  togglePlay() {
    if (this.timer === undefined) this.playFrom(this.now < this.end ? this.now + 1 : 0);
    else this.pause();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + notches, this.speed.length - 1));
  }
}

/**
 * @param {Replay} replay
 * @param {Run[]} runs
 */
export function legendOf(replay, runs) {
  /**
   * @param {string} label
   * @param {Element[]} drawings
   */
  const entry = (label, ...drawings) => make("li", {}, ...drawings.map((drawing) => icon(drawing)), label);
  const entries = [entry(replay.vehicle.label, sprite(replay.vehicle.sprite))];
  if (runs.length > 0) entries.push(entry("trail", sprite("trail")));
  for (const { sprite: name, label } of replay.styles.filter((style) => style.label)) {
    const stages = [2 * replay.near, replay.near, replay.urgent];
    entries.push(name === "countdown" ? entry(label, ...stages.map((left) => countdown(replay, left))) : entry(label, sprite(name)));
  }
  const frames = runs.flatMap((run) => run.frames);
  if (frames.some((frame) => frame.struck)) entries.push(entry("under fire", sprite("struck")));
  if (frames.some((frame) => frame.alarms)) entries.push(entry("went wrong here", sprite("alarm")));
  return entries;
}
