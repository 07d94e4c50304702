// The script's editor: a text area over a copy of its text, which has the line numbers and the marks.

import { find, make } from "../dom.js";

/** A longer script is not numbered, since drawing its copy would hold up typing. */
const MOST_NUMBERED_LINES = 3000;
/** Keys that follow each other within this time are undone together. */
const TYPING_MILLISECONDS = 1000;

/** @typedef {{ line: number, column: number, length: number, kind: string }} Mark */

export class Editor {
  area = /** @type {HTMLTextAreaElement} */ (find("#script"));
  text = "";
  /** @type {string[]} */
  undos = [];
  /** @type {string[]} */
  redos = [];
  lastTyped = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.area.addEventListener("input", (event) => {
      const isTyped = /^(insertText|deleteContent)/.test(/** @type {InputEvent} */ (event).inputType);
      this.change(this.area.value, isTyped && event.timeStamp - this.lastTyped < TYPING_MILLISECONDS);
      this.lastTyped = isTyped ? event.timeStamp : 0;
    });
    find("#work").addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) this.redo();
      else this.undo();
    });
  }

  /**
   * Starts on another script, with nothing to undo.
   * @param {string} text
   */
  load(text) {
    [this.undos, this.redos] = [[], []];
    this.area.value = this.text = text;
  }

  /**
   * @param {string} text
   * @param {boolean} [joinsLastChange]
   */
  change(text, joinsLastChange = false) {
    if (!joinsLastChange) this.undos.push(this.text);
    this.redos = [];
    this.show(text);
  }

  undo() {
    this.move(this.undos, this.redos);
  }

  redo() {
    this.move(this.redos, this.undos);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  move(from, to) {
    const text = from.pop();
    if (text === undefined) return;
    to.push(this.text);
    this.show(text);
  }

  /** @param {string} text */
  show(text) {
    this.lastTyped = 0;
    if (this.area.value !== text) this.area.value = text;
    this.text = this.area.value;
    this.onChange();
  }

  /** @param {Mark[]} marks */
  draw(marks) {
    const lines = this.text.split("\n");
    const isNumbered = lines.length <= MOST_NUMBERED_LINES;
    find("#editor").classList.toggle("plain", !isNumbered);
    const item = (/** @type {string} */ line, /** @type {number} */ index) =>
      markedLine(line, marks.filter((mark) => mark.line === index + 1));
    find("#lines").replaceChildren(...(isNumbered ? lines.map(item) : []));
    if (document.activeElement !== this.area) this.reveal();
  }

  /** Scrolls the editor, but not the page, to the current step. */
  reveal() {
    const [box, current] = [find("#editor"), find("#lines .current")];
    const top = (current?.offsetTop ?? box.scrollTop) - box.scrollTop;
    if (top < 0 || top > box.clientHeight - 30) box.scrollTop += top - box.clientHeight / 2;
  }

  /** @param {Fault} fault */
  select({ line, column, length }) {
    const lines = this.text.split("\n");
    const above = lines.slice(0, (line ?? 1) - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const start = above + [...lines[(line ?? 1) - 1]].slice(0, (column ?? 1) - 1).join("").length;
    this.area.focus();
    this.area.setSelectionRange(start, start + length);
  }
}

/**
 * @param {string} text
 * @param {Mark[]} marks Columns count characters, from 1.
 */
function markedLine(text, marks) {
  const item = make("li");
  const characters = [...text];
  let done = 0;
  for (const { column, length, kind } of marks.sort((one, other) => one.column - other.column)) {
    item.classList.add(`has-${kind}`);
    if (column - 1 < done) continue;
    item.append(characters.slice(done, column - 1).join(""));
    done = column - 1 + length;
    item.append(make("mark", { class: kind }, characters.slice(column - 1, done).join("")));
  }
  item.append(characters.slice(done).join(""));
  return item;
}
