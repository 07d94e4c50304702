// One run: its figures, its stage, its script and its ending.

import { button, find, make, withCode } from "pages/dom.js";
import { Stage } from "pages/stage.js";

/** The kinds of remark, from the one whose mark matters most. @type {RemarkKind[]} */
const KINDS = ["ending", "lost", "waste", "note"];

/** @param {Remark} remark */
const remarkItem = ({ kind, text }) => make("li", { "data-kind": kind }, make("span", {}, ...withCode(text)));

export class Panel {
  /** What the ending is about. @type {number | string | undefined} */
  shown;

  /**
   * @param {Replay} replay
   * @param {Run} run
   * @param {(step: number) => void} goTo
   */
  constructor(replay, run, goTo) {
    const template = /** @type {HTMLTemplateElement} */ (find("#panel"));
    this.root = find(".panel", document.importNode(template.content, true));
    this.replay = replay;
    this.run = run;
    this.goTo = goTo;
    this.stage = new Stage(find(".stage", this.root), replay);
    this.load(replay, run);
  }

  get last() {
    return this.run.frames.length - 1;
  }

  /**
   * @param {Replay} replay
   * @param {Run} run
   */
  load(replay, run) {
    [this.replay, this.run, this.shown] = [replay, run, undefined];
    this.stage.load(replay, run.frames);
    Object.assign(this.root.dataset, { outcome: run.outcome, passed: run.passed, value: run.value });
    find("h2", this.root).textContent = run.title;
    find(".script", this.root).replaceChildren(...run.lines.map((line) => this.line(line)));
  }

  /** @param {number} step */
  remarksOn(step) {
    return this.run.remarks.filter((remark) => remark.step === step);
  }

  /** @param {Line} line */
  line({ number, pieces }) {
    const item = make("li", { "data-number": number });
    /** @type {Remark[]} */
    const remarks = [];
    for (const { text, step } of pieces) {
      if (step === undefined) {
        item.append(text);
        continue;
      }
      const action = make("span", { "data-step": step }, text);
      action.classList.toggle("left-over", step > this.last);
      action.classList.toggle("remarked", this.remarksOn(step).length > 0);
      remarks.push(...this.remarksOn(step));
      item.append(action);
    }
    const kind = KINDS.find((kind) => remarks.some((remark) => remark.kind === kind));
    if (kind) {
      item.setAttribute("data-kind", kind);
      item.setAttribute("title", remarks.map((remark) => remark.text).join("\n"));
    }
    item.addEventListener("click", ({ target }) => {
      const action = /** @type {Element} */ (target).closest("[data-step]") ?? item.querySelector("[data-step]");
      if (action) this.goTo(Math.min(Number(action.getAttribute("data-step")), this.last));
    });
    return item;
  }

  /** @param {number} wanted A shorter run waits at its end for a longer one. */
  show(wanted) {
    const step = Math.min(wanted, this.last);
    this.stage.show(step);
    const figure = (/** @type {string} */ value, /** @type {number} */ index) =>
      make("div", {}, make("dt", {}, this.replay.figures[index]), make("dd", {}, value));
    find(".figures", this.root).replaceChildren(...this.run.frames[step].figures.map(figure));

    const script = find(".script", this.root);
    script.querySelector("[aria-current]")?.removeAttribute("aria-current");
    /** @type {HTMLElement | null} */
    const current = script.querySelector(`[data-step="${step}"]`);
    current?.setAttribute("aria-current", "step");
    if (script.hasChildNodes()) {
      const top = (current?.offsetTop ?? 0) - script.scrollTop;
      if (top < 0 || top > script.clientHeight - 30) script.scrollTop += top - script.clientHeight / 2 + 12;
    }

    // The ending is read aloud, so it changes only when it has something new to say.
    const remarks = this.remarksOn(step);
    const shown = step === this.last ? "ending" : remarks.length > 0 ? step : "nothing";
    if (this.shown !== shown) {
      this.shown = shown;
      find(".ending", this.root).replaceChildren(...(step === this.last ? this.ending() : this.soFar(remarks)));
    }
  }

  /** @param {Remark[]} remarks */
  soFar(remarks) {
    const jump = button("Go there", () => this.goTo(this.last));
    return [make("ul", {}, ...remarks.map(remarkItem)), make("p", { class: "muted teaser" }, "The verdict comes at the end. ", jump)];
  }

  ending() {
    const { verdict, passed, remarks } = this.run;
    return [make("p", { class: `verdict ${passed ? "pass" : "fail"}` }, verdict), make("ul", {}, ...remarks.map(remarkItem))];
  }
}
