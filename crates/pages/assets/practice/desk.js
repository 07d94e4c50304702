// One puzzle being worked on: the editor, the buttons, the run and the mark. All of it shows the current version.

import { button, find, make, withCode } from "pages/dom.js";
import { Player } from "pages/player.js";
import { Editor, marksOf } from "pages/practice/editor.js";
import { chosenText, saveAs, whyNotReady } from "pages/practice/files.js";
import { WorkHistory, outranks } from "pages/practice/history.js";
import { showKeys } from "pages/practice/keyboard.js";
import { Searcher, ask, digest } from "pages/practice/module.js";
import { Pan } from "pages/practice/pan.js";
import { showVersions } from "pages/practice/versions.js";

const ADVICE_SECONDS = 3;
/** As in phone.css, which also gives the field this share of the screen's height. */
const PHONE = matchMedia("screen and (width < 52rem)");
const SHARE_OF_A_PHONE = 0.4;
/** In a smaller square, a mine's depth cannot be read. */
const LEAST_PIXELS = 18;

/** @param {string} text */
const sentence = (text) => withCode(text.charAt(0).toUpperCase() + text.slice(1));

/** @param {string} text */
const warning = (text) => make("p", { class: "warning" }, ...sentence(text));

export class Desk {
  player = new Player();
  editor = new Editor();
  pan = new Pan(this.player, () => this.check(this.player.now));
  adviser = new Searcher();
  /** @type {Puzzle} */
  puzzle = { exercise: "", field: "", name: "" };
  work = new WorkHistory("nowhere:");
  /** The action that is previewed. @type {string | null} */
  draft = null;
  /** @type {Checked | undefined} */
  checked;
  isBestShown = false;
  /** The name of the file to download, if the puzzle has none. */
  fileName = "script.txt";
  /** Those that a file may be for. @type {string[]} */
  puzzleNames = [];
  /** The puzzle's histories on other fields and pages. @type {() => import("pages/practice/versions.js").OtherWork[]} */
  otherWork = () => [];
  /** The key that made the draft. @type {string | undefined} */
  lastKey;
  /**
   * Called when a version has been shown.
   * @type {(hasNewField: boolean) => void}
   */
  onVersion = () => {};
  /** Called after the script has been checked. */
  onCheck = () => {};
  /**
   * Called with the scripts of a file that has been opened.
   * @type {(sections: Section[]) => void}
   */
  onSections = ([first]) => this.takeScript(first.script);
  /** The best run, which no key changes, and what it was drawn for. @type {{ key: string, replay: Replay } | undefined} */
  bestRun;

  constructor() {
    this.player.onShow = (step) => this.showStep(step);
    this.editor.area.addEventListener("input", () => this.change({ script: this.editor.area.value }, "typed"));
    const pad = find("#pad");
    pad.addEventListener("click", ({ target }) => {
      const key = /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key");
      if (key) this.press(key);
    });
    pad.addEventListener("keydown", (event) => this.steerBy(event));
    find("#panels").addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest(".stage")) pad.focus({ preventScroll: true });
    });
    document.addEventListener("keydown", (event) => this.undoBy(event));
    PHONE.addEventListener("change", () => this.checked && this.check(this.player.now));

    const chooser = /** @type {HTMLInputElement} */ (find("#chooser"));
    chooser.addEventListener("change", () => this.trying(async () => this.take(chooser.files?.[0]?.name ?? "", await chosenText(chooser))));
    this.offer({
      undo: () => this.undo(),
      redo: () => this.redo(),
      versions: () => this.showVersions(),
      "my-best": () => this.change({ script: this.work.best?.script }, "restored"),
      download: () => this.download(),
      open: () => chooser.click(),
      explain: () => this.explain(),
      hint: () => this.hint(),
    });
  }

  /** @param {Record<string, () => unknown>} actions By the ID of their button. */
  offer(actions) {
    for (const [id, act] of Object.entries(actions)) find(`#${id}`).addEventListener("click", () => this.trying(act));
  }

  showVersions() {
    showVersions(this.work, this.otherWork(), (version) => this.change(version, "restored"));
  }

  get subject() {
    return { ...this.puzzle, script: this.work.current.script };
  }

  /**
   * @param {Puzzle} puzzle
   * @param {WorkHistory} work
   */
  open(puzzle, work) {
    [this.puzzle, this.work, this.pan.look] = [puzzle, work, null];
    for (const part of document.querySelectorAll("[data-exercise]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-exercise") !== puzzle.exercise);
    }
    const buttons = /** @type {HTMLTemplateElement} */ (find(`#buttons-${puzzle.exercise}`));
    find("#actions").replaceChildren(buttons.content.cloneNode(true));
    showKeys();
    find("#desk").hidden = false;
    this.judgeAfresh();
    this.showVersion();
  }

  /** A digest of the options that a verdict rests on. The playground has none. */
  get rules() {
    const { settings, partialCredit } = this.puzzle;
    return settings && digest(JSON.stringify([settings, partialCredit]));
  }

  /** An instructor may change the options, and the best so far must be the best by today's. */
  judgeAfresh() {
    const { rules, puzzle } = this;
    for (const version of this.work.versions.filter((version) => version.rules !== rules)) {
      try {
        const checked = ask("check", { ...puzzle, script: version.script }, { goal: puzzle.goal, partialCredit: puzzle.partialCredit, room: [1, 1] });
        Object.assign(version, { verdict: verdictOf(checked), rank: checked.rank, rules });
      } catch {
        Object.assign(version, { verdict: "has a fault", rank: null, rules });
      }
    }
  }

  close() {
    this.adviser.cancel();
    this.player.pause();
    find("#desk").hidden = true;
  }

  /**
   * The one way in which a script or a field changes.
   * @param {Partial<Work>} changed
   * @param {Cause} cause
   */
  change(changed, cause) {
    this.work.change(changed, cause);
    this.showVersion();
  }

  undo() {
    if (this.draft === null) this.work.undo();
    this.showVersion();
  }

  redo() {
    this.work.redo();
    this.showVersion();
  }

  /** Shows what other tabs have done. Tells whether there is still work to show, as one may have cleared it. */
  catchUp() {
    const shown = this.work.current?.id;
    this.work.read();
    if (this.work.isEmpty) return false;
    this.judgeAfresh();
    if (this.work.current.id !== shown) this.showVersion({ isOwn: false });
    return true;
  }

  /** Drops what was about the work as it was. Another tab records the results of its own versions. */
  showVersion({ isOwn = true } = {}) {
    const { script, field } = this.work.current;
    const hasNewField = field !== undefined && field.text !== this.puzzle.field;
    if (hasNewField) this.puzzle = { ...this.puzzle, field: field.text, goal: undefined };
    this.editor.show(script, ask("heading", { ...this.subject, field: "" }, {}));
    this.draft = null;
    this.adviser.cancel();
    this.say();
    const checked = this.check();
    const { rank } = checked;
    if (isOwn) this.work.note(verdictOf(checked), rank, this.rules);
    const { best } = this.work;
    Object.assign(find("#my-best"), { textContent: `Go back to your best: ${best?.verdict}`, hidden: !outranks(best?.rank, rank) });
    this.onVersion(hasNewField);
  }

  /** @param {(Node | string)[]} parts */
  say(...parts) {
    find("#message").replaceChildren(...parts);
    if (parts.length > 0) reveal("#message");
  }

  /** @param {string} text */
  warn(text) {
    this.say(warning(text));
  }

  /**
   * Does something that the module may refuse, and shows why if it does.
   * @param {() => unknown} act
   */
  async trying(act) {
    try {
      await act();
    } catch (error) {
      this.warn(/** @type {Error} */ (error).message);
    }
  }

  /** @param {number} [step] The one to show, if not the last. */
  check(step) {
    const { goal, partialCredit } = this.puzzle;
    const view = { look: this.pan.look, room: this.room, goal: goal && { ...goal, script: undefined } };
    try {
      this.checked = ask("check", this.subject, { ...view, draft: this.draft, partialCredit });
    } catch (error) {
      // The field is still shown, as it is for any other fault.
      const fault = { line: null, column: null, length: 0, text: /** @type {Error} */ (error).message };
      this.checked = { ...ask("check", this.puzzle, view), faults: [fault], percent: null, exactPercent: null };
    }
    const { replay, faults, percent } = this.checked;
    const [run] = replay.runs;
    const isBlank = !this.subject.script.trim() && run.frames.length === 1;
    find("#desk").classList.toggle("unjudged", faults.length > 0 || isBlank);
    find("#faults").replaceChildren(...faults.map((fault) => this.faultItem(fault)));
    this.editor.area.setAttribute("aria-invalid", String(faults.length > 0));
    find("#mark").textContent = percent === null || isBlank ? "" : `${percent}%`;
    find("#mark").classList.toggle("full", percent === 100);
    const confirm = find('#pad [data-key="Enter"]');
    confirm.setAttribute("aria-disabled", String(this.draft === null));
    confirm.textContent = this.draft === null ? "Add" : `Add ${this.draft.trim() || "a blank line"}`;
    this.pan.show(replay);
    // The editor is the listing of the student's own script.
    this.player.load(replay, { ...run, lines: [] }, step ?? run.frames.length - 1, this.bestReplay());
    this.onCheck();
    return this.checked;
  }

  /** The most columns and rows that can be read on a phone. Beside the best run there is half the width. */
  get room() {
    if (!PHONE.matches) return undefined;
    const { clientWidth, clientHeight } = document.documentElement;
    const width = (clientWidth - 40) / (this.isBestShown ? 2 : 1);
    return [width, clientHeight * SHARE_OF_A_PHONE].map((pixels) => Math.floor((0.94 * pixels) / LEAST_PIXELS));
  }

  bestReplay() {
    const { goal } = this.puzzle;
    if (!this.isBestShown || !goal?.script) return undefined;
    const view = { look: this.pan.look, room: this.room, goal };
    const key = JSON.stringify([this.puzzle.field, view]);
    if (this.bestRun?.key !== key) this.bestRun = { key, replay: ask("check", this.puzzle, view).replay };
    return this.bestRun.replay;
  }

  /** @param {Fault} fault */
  faultItem(fault) {
    const place = fault.line ? [button(`Line ${fault.line}`, () => this.editor.select(fault)), ": "] : [];
    return make("li", {}, ...place, ...(fault.line ? withCode(fault.text) : sentence(fault.text)));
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
  undoBy(event) {
    const key = event.key?.toLowerCase();
    const isElsewhere = find("#desk").hidden || /** @type {Element} */ (event.target).closest("dialog, #who");
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isElsewhere) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.redo();
    else this.undo();
  }

  /** @param {KeyboardEvent} event */
  steerBy(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isForButton = event.target !== event.currentTarget && ["Enter", " "].includes(key);
    const isForGame = key.length === 1 || /^(Arrow|Enter|Escape|Backspace)/.test(key);
    if (isForButton || !isForGame || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (key === "u") this.undo();
    else if (key === "y") this.redo();
    else this.press(key);
  }

  /**
   * The page does not scroll to what this says, since the next tap may be on its way.
   * @param {string} key
   */
  press(key) {
    try {
      this.follow(ask("press", this.subject, { key, previous: this.lastKey, draft: this.draft }));
      this.lastKey = key;
    } catch (error) {
      find("#message").replaceChildren(warning(/** @type {Error} */ (error).message));
    }
  }

  /** @param {Steered} steered */
  follow({ script, draft, message }) {
    this.pan.look = null;
    if (script !== null) this.change({ script }, "steered");
    this.draft = draft;
    find("#message").replaceChildren(...(message ? [make("p", {}, ...sentence(message))] : []));
    if (script === null || draft !== null) this.check();
  }

  sayThinking() {
    this.say(make("p", { class: "muted" }, "Thinking… ", button("Cancel", () => this.showVersion())));
  }

  async explain() {
    this.sayThinking();
    const remarks = await this.adviser.ask("explain", this.subject, { seconds: ADVICE_SECONDS });
    this.say(make("ul", {}, ...remarks.map((remark) => make("li", {}, ...sentence(remark)))));
  }

  async hint() {
    this.sayThinking();
    this.follow(await this.adviser.ask("hint", this.subject, { seconds: ADVICE_SECONDS }));
    reveal("#message", "#panels .stage");
  }

  /**
   * @param {string} file Its name.
   * @param {string | undefined} text
   */
  take(file, text) {
    if (text !== undefined) this.onSections(ask("open", { ...this.puzzle, script: text }, { file, puzzles: this.puzzleNames }));
  }

  /** @param {string} script */
  takeScript(script) {
    const replacesWork = ![script, ""].includes(this.subject.script);
    this.change({ script }, "opened");
    if (replacesWork) this.say(make("p", {}, "The file has replaced your script. Undo brings that back."));
  }

  download() {
    const file = this.puzzle.name ? `${this.puzzle.name}.txt` : this.fileName;
    saveAs(file, ask("heading", this.subject, {}) + this.subject.script);
    const trouble = this.checked && whyNotReady(this.checked);
    if (trouble) this.warn(`Downloaded ${file}, but ${trouble}.`);
    else this.say(make("p", {}, `Downloaded ${file}.`));
  }
}

/** @param {Checked} checked */
function verdictOf({ faults, replay: { runs: [run] } }) {
  return faults.length > 0 ? "has a fault" : run.frames.length > 1 ? run.verdict : "";
}

/**
 * Scrolls no more than it takes to bring each into view. Where they do not all fit, the last wins.
 * @param {string[]} selectors
 */
export function reveal(...selectors) {
  for (const selector of selectors) find(selector).scrollIntoView({ block: "nearest" });
}

/** On a phone, the toolbar and the rules push the field off the screen. */
export function revealField() {
  if (PHONE.matches) reveal("#pad", "#panels .stage");
}

/** @param {Goal} goal */
export function goalText({ value, bound, phrase }) {
  return value === bound ? `The best has ${phrase}.` : `The best found has ${phrase}; the bound is ${bound}, so marks are provisional.`;
}
