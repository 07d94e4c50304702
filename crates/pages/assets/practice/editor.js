// The script's editor: a text area over a copy of its text, which has the line numbers and the marks.

import { find, make } from "pages/dom.js";

/** A longer script is not numbered, since drawing its copy would hold up typing. */
const MOST_NUMBERED_LINES = 3000;

/** @typedef {{ line: number, column: number, length: number, kind: string }} Mark */

export class Editor {
  area = /** @type {HTMLTextAreaElement} */ (find("#script"));
  /** The number that messages give its first line. */
  firstLine = 1;
  /** What each numbered line shows, so that only those that change are drawn again. @type {string[]} */
  drawn = [];

  /**
   * @param {string} text
   * @param {string} heading The line that the script's file has above it, if any.
   */
  show(text, heading) {
    replaceText(this.area, text);
    this.firstLine = heading ? 2 : 1;
    Object.assign(find("#heading"), { textContent: heading.trim(), hidden: !heading });
    find("#lines").style.counterReset = `line ${this.firstLine - 1}`;
  }

  /** @param {Mark[]} marks */
  draw(marks) {
    const all = this.area.value.split("\n");
    const lines = all.length <= MOST_NUMBERED_LINES ? all : [];
    find("#editor").classList.toggle("plain", lines.length === 0);
    const list = find("#lines");
    const items = [...list.children];
    this.drawn = lines.map((line, index) => {
      const own = marks.filter((mark) => mark.line === this.firstLine + index);
      const shown = JSON.stringify([line, own]);
      if (index >= items.length) list.append(markedLine(line, own));
      else if (shown !== this.drawn[index]) items[index].replaceWith(markedLine(line, own));
      return shown;
    });
    for (const item of items.slice(lines.length)) item.remove();
    if (document.activeElement !== this.area) this.reveal();
  }

  /** Scrolls the editor, but not the page, to the current step. */
  reveal() {
    const [box, current] = [find("#editor"), find("#lines .current")];
    if (!current) return;
    const top = current.offsetTop - box.scrollTop;
    if (top < 0 || top > box.clientHeight - 30) box.scrollTop += top - box.clientHeight / 2;
  }

  /** @param {Fault} fault */
  select({ line, column, length }) {
    const lines = this.area.value.split("\n");
    const index = (line ?? this.firstLine) - this.firstLine;
    const above = lines.slice(0, index).reduce((sum, text) => sum + text.length + 1, 0);
    const start = above + [...lines[index]].slice(0, (column ?? 1) - 1).join("").length;
    this.area.focus();
    this.area.setSelectionRange(start, start + length);
  }
}

/**
 * Changes only the part that differs, and leaves the cursor at its end.
 * @param {HTMLTextAreaElement} area
 * @param {string} text
 */
export function replaceText(area, text) {
  const old = area.value;
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === text[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  area.setRangeText(text.slice(start, text.length - end), start, old.length - end, "end");
}

/**
 * Where the current step is in the script, and the steps that went wrong.
 * @param {Run} run
 * @param {number} current
 */
export function marksOf(run, current) {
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
