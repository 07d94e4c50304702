// One puzzle being worked on: the editor, the buttons, the run and the mark.

import { button, find, make, withCode } from "../dom.js";
import { Player } from "../player.js";
import { Editor } from "./editor.js";
import { Searcher, ask, chosenText } from "./module.js";
import { keep, recall } from "./store.js";

const ADVICE_SECONDS = 3;

/** @param {string} text */
const sentence = (text) => withCode(text.charAt(0).toUpperCase() + text.slice(1));

/**
 * What the work on a puzzle is stored under.
 * @param {Puzzle} puzzle
 */
export function workKey(puzzle) {
  // The module's keys ignore case, which a field does not.
  const text = JSON.stringify([puzzle.exercise, puzzle.name, puzzle.field]).replace(/[A-Z]/g, "^$&");
  return `work:${ask("key", { exercise: puzzle.exercise }, { text })}`;
}

export class Desk {
  player = new Player();
  editor = new Editor(() => this.onEdit());
  adviser = new Searcher();
  /** @type {Puzzle} */
  puzzle = { exercise: "", field: "", name: "" };
  /** The action that is previewed. @type {string | null} */
  draft = null;
  /** @type {Checked | undefined} */
  checked;
  isBestShown = false;
  /** Called after the script has been checked. */
  onCheck = () => {};
  /**
   * Called with the puzzle that an opened file names, before its script is taken.
   * @type {(name: string) => void}
   */
  onNamed = () => {};
  /** The name of the file to download, and that of the puzzle for its first line. */
  naming = () => ({ file: "script.txt", puzzle: "" });

  constructor() {
    this.player.onShow = (step) => this.showStep(step);
    const pad = find("#pad");
    pad.addEventListener("click", ({ target }) => {
      const key = /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key");
      if (key) this.press(key);
    });
    pad.addEventListener("keydown", (event) => this.steerBy(event));
    find("#undo").addEventListener("click", () => this.undo());
    find("#redo").addEventListener("click", () => this.editor.redo());
    find("#download").addEventListener("click", () => this.download());
    find("#explain").addEventListener("click", () => this.trying(() => this.explain()));
    find("#hint").addEventListener("click", () => this.trying(() => this.hint()));
    const chooser = /** @type {HTMLInputElement} */ (find("#chooser"));
    find("#open").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => this.trying(async () => this.take(await chosenText(chooser))));
  }

  get subject() {
    return { ...this.puzzle, script: this.editor.text };
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    this.puzzle = puzzle;
    for (const part of document.querySelectorAll("[data-exercise]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-exercise") !== puzzle.exercise);
    }
    const buttons = /** @type {HTMLTemplateElement} */ (find(`#buttons-${puzzle.exercise}`));
    find("#actions").replaceChildren(buttons.content.cloneNode(true));
    find("main").hidden = false;
    this.editor.load(recall(workKey(puzzle)));
    this.startAfresh();
  }

  onEdit() {
    keep(workKey(this.puzzle), this.editor.text);
    this.startAfresh();
  }

  /** Drops what was about the script as it was. */
  startAfresh() {
    this.draft = null;
    this.adviser.cancel();
    this.say();
    this.check();
  }

  /** @param {(Node | string)[]} parts */
  say(...parts) {
    find("#message").replaceChildren(...parts);
  }

  /**
   * Does something that the module may refuse, and shows why if it does.
   * @param {() => unknown} act
   */
  async trying(act) {
    try {
      await act();
    } catch (error) {
      this.say(make("p", { class: "warning" }, ...sentence(/** @type {Error} */ (error).message)));
    }
  }

  check() {
    const { goal, partialCredit } = this.puzzle;
    const details = { draft: this.draft, partialCredit, goal: goal && { ...goal, script: this.isBestShown ? goal.script : undefined } };
    try {
      this.checked = ask("check", this.subject, details);
    } catch (error) {
      // The field is still shown, as it is for any other fault.
      const fault = { line: null, column: null, length: 0, text: /** @type {Error} */ (error).message };
      this.checked = { ...ask("check", this.puzzle, { goal: details.goal }), faults: [fault], percent: null };
    }
    const { replay, faults } = this.checked;
    find("#desk").classList.toggle("unjudged", faults.length > 0 || (!this.editor.text.trim() && replay.runs[0].frames.length === 1));
    find("#faults").replaceChildren(...faults.map((fault) => this.faultItem(fault)));
    this.editor.area.setAttribute("aria-invalid", String(faults.length > 0));
    this.player.load(replay, replay.runs[0], replay.runs[0].frames.length - 1);
    this.showStanding(this.checked);
    this.onCheck();
  }

  /** @param {Fault} fault */
  faultItem(fault) {
    const place = fault.line ? [button(`Line ${fault.line}`, () => this.editor.select(fault)), ": "] : [];
    return make("li", {}, ...place, ...(fault.line ? withCode(fault.text) : sentence(fault.text)));
  }

  /** @param {Checked} checked */
  showStanding({ percent }) {
    const { goal } = this.puzzle;
    if (goal) find("#goal").textContent = goalText(goal);
    const isMarked = percent !== null && this.editor.text !== "";
    find("#mark").textContent = isMarked ? `${percent}%` : "";
    find("#mark").classList.toggle("full", percent === 100);
    const confirm = /** @type {HTMLButtonElement} */ (find('#pad [data-key="Enter"]'));
    confirm.setAttribute("aria-disabled", String(this.draft === null));
    confirm.textContent = this.draft === null ? "Add" : `Add ${this.draft.trim() || "a blank line"}`;
  }

  /** @param {number} step */
  showStep(step) {
    if (!this.checked) return;
    const { faults, replay } = this.checked;
    const [run, preview] = replay.runs;
    const next = preview?.frames[run.frames.length];
    if (next && step >= run.frames.length - 1) this.player.panels[0].stage.preview(next);
    const placed = faults.flatMap(({ line, column, length }) => (line && column ? [{ line, column, length, kind: "fault" }] : []));
    this.editor.draw([...placed, ...marksOf(run, Math.min(step, run.frames.length - 1))]);
  }

  /** @param {KeyboardEvent} event */
  steerBy(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isForButton = event.target !== event.currentTarget && ["Enter", " "].includes(key);
    const isForGame = key.length === 1 || /^(Arrow|Enter|Escape|Backspace)/.test(key);
    if (isForButton || !isForGame || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (key === "u") this.undo();
    else if (key === "y") this.editor.redo();
    else this.press(key);
  }

  undo() {
    if (this.draft === null) this.editor.undo();
    else this.startAfresh();
  }

  /** @param {string} key */
  press(key) {
    this.trying(() => this.follow(ask("press", this.subject, { key, draft: this.draft })));
  }

  /** @param {Steered} steered */
  follow({ script, draft, message }) {
    if (script !== null) this.editor.change(script);
    this.draft = draft;
    this.say(...(message ? [make("p", {}, ...sentence(message))] : []));
    this.check();
  }

  sayThinking() {
    this.say(make("p", { class: "muted" }, "Thinking… ", button("Cancel", () => this.startAfresh())));
  }

  async explain() {
    this.sayThinking();
    const remarks = await this.adviser.ask("explain", this.subject, { seconds: ADVICE_SECONDS });
    this.say(make("ul", {}, ...remarks.map((remark) => make("li", {}, ...sentence(remark)))));
  }

  async hint() {
    this.sayThinking();
    this.follow(await this.adviser.ask("hint", this.subject, { seconds: ADVICE_SECONDS }));
  }

  /** @param {string | undefined} text A file's. */
  take(text) {
    if (text === undefined) return;
    const { puzzle, script } = ask("open", { ...this.puzzle, script: text }, {});
    if (puzzle !== undefined) this.onNamed(puzzle);
    this.editor.change(script);
  }

  download() {
    const { file, puzzle } = this.naming();
    const address = URL.createObjectURL(new Blob([ask("file", this.subject, { puzzle })], { type: "text/plain" }));
    /** @type {HTMLElement} */ (make("a", { href: address, download: file })).click();
    window.setTimeout(() => URL.revokeObjectURL(address), 60_000);
    const warning = this.checked?.faults.length ? " It has a fault, so it would get no marks." : "";
    this.say(make("p", {}, `Downloaded ${file}.${warning}`));
  }
}

/** @param {Goal} goal */
export function goalText({ value, bound, phrase }) {
  return value === bound ? `The best has ${phrase}.` : `The best found has ${phrase}; the bound is ${bound}, so marks are provisional.`;
}

/**
 * Where the current step is in the script, and the steps that went wrong.
 * @param {Run} run
 * @param {number} current
 */
function marksOf(run, current) {
  const kinds = new Map(run.remarks.filter(({ kind }) => kind !== "note").map(({ step, kind }) => [step, kind]));
  const marks = [];
  for (const { number: line, pieces } of run.lines) {
    let column = 1;
    for (const { text, step } of pieces) {
      const length = [...text].length;
      if (step === current) marks.push({ line, column, length, kind: "current" });
      if (step !== undefined && kinds.has(step)) marks.push({ line, column, length, kind: kinds.get(step) ?? "" });
      column += length;
    }
  }
  return marks;
}
