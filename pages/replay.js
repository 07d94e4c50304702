// Draws the frames in the page's data. The types are in replay.d.ts.

/** The side of a square, in the drawing's units. */
const UNIT = 20;
const STEP_MILLISECONDS = 600;

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
const find = (selector, within = document) => /** @type {T} */ (within.querySelector(selector));

/** @type {Replay} */
const replay = JSON.parse(find("#replay").textContent ?? "");

/**
 * Makes an element. Strings among the children stay text.
 * @param {string} tag An HTML tag, or an SVG one after `svg:`.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {Place} place */
const centre = ([x, y]) => [(x + 0.5) * UNIT, (y + 0.5) * UNIT];

/**
 * @param {string} name
 * @param {number} [countdown] The steps that the square has left.
 */
function sprite(name, countdown) {
  const group = make("svg:g", {}, make("svg:use", { href: `#${name}` }));
  if (countdown !== undefined) {
    const [near, urgent] = replay.urgency;
    group.classList.toggle("near", countdown <= near);
    group.classList.toggle("urgent", countdown <= urgent);
    group.append(make("svg:text", {}, String(countdown)));
    if (countdown === 0) group.prepend(make("svg:use", { href: "#alarm" }));
  }
  return group;
}

/**
 * @param {Element} drawing
 * @param {Place} place
 */
function placed(drawing, place) {
  drawing.setAttribute("transform", `translate(${centre(place)})`);
  return drawing;
}

/** The field, the vehicle and its trail. */
class Stage {
  /** The looks that the frames so far have changed, by place. @type {Map<string, number>} */
  changed = new Map();
  /** What is drawn, by place, look and countdown. @type {Map<string, Element>} */
  drawn = new Map();
  step = 0;
  angle = 0;

  /**
   * @param {SVGElement} root
   * @param {Frame[]} frames
   */
  constructor(root, frames) {
    this.root = root;
    this.frames = frames;
    const [width, height] = replay.view.map((squares) => squares * UNIT);
    // The rulers keep about the same size on screen, however many squares there are.
    this.margin = Math.max(width, height * 1.3, 5 * UNIT) / 22;
    root.setAttribute("viewBox", `${-this.margin} ${-this.margin} ${width + this.margin} ${height + this.margin}`);
    find(".window", root).setAttribute("width", String(width));
    find(".window", root).setAttribute("height", String(height));
    find(".rulers", root).setAttribute("font-size", String(this.margin * 0.5));
    find(".vehicle use", root).setAttribute("href", `#${replay.vehicle.sprite}`);
  }

  /** @param {number} step */
  show(step) {
    const [before, frame] = [this.frames[this.step], this.frames[step]];
    const hasViewJumped = frame.view.some((corner, axis) => Math.abs(corner - before.view[axis]) > 1);
    this.root.classList.toggle("gliding", Math.abs(step - this.step) === 1 && !hasViewJumped && !frame.via && !before.via);
    this.applyChanges(step);
    this.drawTiles(frame);
    this.drawRulers(frame);
    this.drawTrail();

    // The shorter way round, so that west to north is a quarter turn.
    this.angle += ((((90 * (frame.heading ?? 0) - this.angle) % 360) + 540) % 360) - 180;
    const [x, y] = centre(frame.at);
    find(".vehicle", this.root).style.transform = `translate(${x}px, ${y}px) rotate(${this.angle}deg)`;
    find(".world", this.root).style.transform = `translate(${frame.view.map((corner) => `${-corner * UNIT}px`)})`;
    find(".marks", this.root).replaceChildren(
      ...(frame.struck ?? []).map((place) => placed(sprite("struck"), place)),
      ...(frame.alarms ?? []).map((place) => placed(sprite("alarm"), place)),
    );
    const at = frame.at.map((along, axis) => coordinate(along, axis)).join(", ");
    this.root.setAttribute("aria-label", `Step ${step}: the ${replay.vehicle.label} is at (${at})`);
  }

  /** @param {number} step */
  applyChanges(step) {
    if (step < this.step) [this.changed, this.step] = [new Map(), 0];
    while (this.step < step) {
      for (const [left, top, right, bottom, look] of this.frames[++this.step].changes ?? []) {
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) this.changed.set(`${x},${y}`, look);
        }
      }
    }
  }

  /** @param {Frame} frame */
  drawTiles({ view: [left, top] }) {
    const { side, blocks } = replay.atlas;
    const stale = this.drawn;
    this.drawn = new Map();
    // One square more on each side, for when the view glides.
    for (let y = top - 1; y <= top + replay.view[1]; y++) {
      for (let x = left - 1; x <= left + replay.view[0]; x++) {
        const block = blocks[`${Math.floor(x / side)},${Math.floor(y / side)}`];
        const index = (y % side) * side + (x % side);
        if (!block || block.looks[index] === ".") continue;
        const changed = this.changed.get(`${x},${y}`);
        const look = changed ?? parseInt(block.looks[index], 36);
        const due = changed === undefined ? block.dues[index] : undefined;
        const countdown = due === undefined ? undefined : due - this.step;
        const key = `${x},${y},${look},${countdown}`;
        const tile = stale.get(key) ?? placed(sprite(replay.looks[look].sprite, countdown), [x, y]);
        if (!stale.delete(key)) find(".tiles", this.root).append(tile);
        this.drawn.set(key, tile);
      }
    }
    for (const tile of stale.values()) tile.remove();
  }

  /** @param {Frame} frame */
  drawRulers({ view }) {
    const labels = replay.view.flatMap((squares, axis) =>
      Array.from({ length: squares }, (_, index) => {
        const number = coordinate(view[axis] + index, axis);
        const text = number > 999 ? `…${String(number).slice(-2)}` : String(number);
        const [along, across] = [(index + 0.5) * UNIT, -this.margin / 2];
        const isCrowded = text.length * this.margin * 0.4 > UNIT || this.margin > UNIT * 1.2;
        const [x, y] = axis === 0 ? [along, across] : [across, along];
        return make("svg:text", { x, y }, isCrowded && number % 5n !== 0n ? "" : text);
      }),
    );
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
}

/**
 * The field's own coordinate for one of the page's.
 * @param {number} along
 * @param {number} axis 0 for x, 1 for y.
 */
function coordinate(along, axis) {
  const { side, columns, rows } = replay.atlas;
  return BigInt([columns, rows][axis][Math.floor(along / side)]) + BigInt(along % side);
}

/**
 * Sets what stands in backticks as code.
 * @param {string} text
 */
const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

/** One run: its figures, its stage, its script and its ending. */
class Panel {
  /** @param {Run} run */
  constructor(run) {
    const template = /** @type {HTMLTemplateElement} */ (find("#panel"));
    this.root = find(".panel", document.importNode(template.content, true));
    this.run = run;
    this.last = run.frames.length - 1;
    this.stage = new Stage(find(".stage", this.root), run.frames);
    Object.assign(this.root.dataset, { outcome: run.outcome, passed: run.passed, value: run.value });
    find("h2", this.root).textContent = run.title;
    for (const line of run.lines) find(".script", this.root).append(this.line(line));
  }

  /** @param {Run["lines"][number]} line */
  line({ number, pieces }) {
    const item = make("li", { "data-number": number });
    for (const [text, step] of pieces) {
      const action = make("span", { "data-step": step }, text);
      action.classList.toggle("left-over", step > this.last);
      action.classList.toggle("remarked", this.run.remarks.some((remark) => remark.step === step));
      item.append(step > 0 ? action : text);
    }
    item.addEventListener("click", ({ target }) => {
      const action = /** @type {Element} */ (target).closest("[data-step]") ?? item.querySelector("[data-step]");
      if (action) goTo(Math.min(Number(action.getAttribute("data-step")), this.last));
    });
    return item;
  }

  /** @param {number} wanted A shorter run waits at its end for a longer one. */
  show(wanted) {
    const step = Math.min(wanted, this.last);
    this.stage.show(step);
    const figure = (/** @type {string} */ value, /** @type {number} */ index) =>
      make("div", {}, make("dt", {}, replay.figures[index]), make("dd", {}, value));
    find(".figures", this.root).replaceChildren(...this.run.frames[step].figures.map(figure));

    const script = find(".script", this.root);
    script.querySelector("[aria-current]")?.removeAttribute("aria-current");
    /** @type {HTMLElement | null} */
    const current = script.querySelector(`[data-step="${step}"]`);
    current?.setAttribute("aria-current", "step");
    const top = (current?.offsetTop ?? 0) - script.scrollTop;
    if (top < 0 || top > script.clientHeight - 40) script.scrollTop += top - script.clientHeight / 2;

    if (this.hasEnded !== (step === this.last)) {
      this.hasEnded = step === this.last;
      find(".ending", this.root).replaceChildren(...(this.hasEnded ? this.ending() : this.teaser()));
    }
  }

  teaser() {
    const jump = make("button", { type: "button" }, "Go there");
    jump.addEventListener("click", () => goTo(this.last));
    return [make("p", { class: "muted" }, "The verdict comes at the end. ", jump)];
  }

  ending() {
    const { verdict, passed, remarks } = this.run;
    return [
      make("p", { class: `verdict ${passed ? "pass" : "fail"}` }, verdict),
      make("ul", {}, ...remarks.map(({ text }) => make("li", {}, ...withCode(text)))),
    ];
  }
}

function drawLegend() {
  const frames = [...replay.runs, replay.best].flatMap((run) => run?.frames ?? []);
  const [near, urgent] = replay.urgency;
  /** @type {[Element[], string][]} */
  const entries = [
    [[sprite(replay.vehicle.sprite)], replay.vehicle.label],
    [[sprite("trail")], "trail"],
  ];
  for (const { sprite: name, label } of replay.looks.filter((look) => look.label)) {
    entries.push([name === "countdown" ? [2 * near, near, urgent].map((left) => sprite(name, left)) : [sprite(name)], label]);
  }
  if (frames.some((frame) => frame.struck)) entries.push([[sprite("struck")], "under fire"]);
  if (frames.some((frame) => frame.alarms)) entries.push([[sprite("alarm")], "mishap"]);
  for (const [drawings, label] of entries) {
    const icons = drawings.map((drawing) => make("svg:svg", { viewBox: "-11 -11 22 22", "aria-hidden": "true" }, drawing));
    find(".legend").append(make("li", {}, ...icons, label));
  }
}

// The player.

const slider = /** @type {HTMLInputElement} */ (find("#slider"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const sequence = /** @type {HTMLSelectElement} */ (find("#sequence"));
/** @type {Panel[]} */
let panels = [];
/** @type {number | undefined} */
let timer;

const now = () => slider.valueAsNumber;
const end = () => Number(slider.max);

/** @param {number} step */
function show(step) {
  slider.valueAsNumber = step;
  const pace = STEP_MILLISECONDS / Number(speed.value);
  document.body.style.setProperty("--glide", `${Math.min(pace, 300)}ms`);
  find("#counter").textContent = `Step ${now()} of ${end()}`;
  for (const panel of panels) panel.show(now());
}

function pause() {
  window.clearTimeout(timer);
  timer = undefined;
  find("#play").textContent = "Play";
}

/** @param {number} step */
function goTo(step) {
  pause();
  show(step);
}

/** @param {number} step */
function playFrom(step) {
  goTo(step);
  if (step >= end()) return;
  find("#play").textContent = "Pause";
  timer = window.setTimeout(() => playFrom(step + 1), STEP_MILLISECONDS / Number(speed.value));
}

function togglePlay() {
  if (timer === undefined) playFrom(now() < end() ? now() + 1 : 0);
  else pause();
}

/** @param {number} notches */
function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + notches, speed.length - 1));
}

function chooseSequence() {
  panels = [replay.runs[sequence.selectedIndex], replay.best].flatMap((run) => (run ? [new Panel(run)] : []));
  find("#panels").replaceChildren(...panels.map((panel) => panel.root));
  slider.max = String(Math.max(...panels.map((panel) => panel.last)));
  goTo(0);
}

/** Each button, its keys and what they do. @type {[string | null, string[], () => void][]} */
const commands = [
  ["#first", ["Home"], () => goTo(0)],
  ["#back", ["ArrowLeft"], () => goTo(now() - 1)],
  ["#play", [" ", "k"], togglePlay],
  ["#forward", ["ArrowRight"], () => goTo(now() + 1)],
  ["#last", ["End"], () => goTo(end())],
  [null, ["+", "="], () => changeSpeed(1)],
  [null, ["-"], () => changeSpeed(-1)],
];
for (const [button, , act] of commands) {
  if (button) find(button).addEventListener("click", act);
}
document.addEventListener("keydown", (event) => {
  const act = commands.find(([, keys]) => keys.includes(event.key))?.[2];
  // Space presses the button or opens the list that has the focus.
  const isTaken = event.key === " " && /** @type {Element} */ (event.target).matches("button, select");
  if (!act || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  act();
});
slider.addEventListener("input", () => goTo(now()));
sequence.addEventListener("change", chooseSequence);

for (const { title, verdict } of replay.runs) sequence.append(make("option", {}, `${title}: ${verdict}`));
sequence.hidden = replay.runs.length === 1;
drawLegend();
chooseSequence();
