// Changing the playground's field: as text, from a file, or with a brush.

import { find, withCode } from "pages/dom.js";
import { revealField } from "pages/practice/desk.js";
import { replaceText } from "pages/practice/editor.js";
import { chosenText } from "pages/practice/files.js";
import { ask } from "pages/practice/module.js";

export class Workshop {
  area = /** @type {HTMLTextAreaElement} */ (find("#field"));
  /** @type {FieldText | undefined} */
  shown;

  /** @param {import("pages/practice/desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    find("#edit").addEventListener("click", () => {
      this.setOpen(find("#workshop").hidden);
      if (!find("#workshop").hidden) revealField();
    });
    this.area.addEventListener("input", () => this.offer(() => this.area.value, "typed"));
    const chooser = /** @type {HTMLInputElement} */ (find("#field-chooser"));
    find("#open-field").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => this.offer(() => chosenText(chooser), "opened"));
    find("#brushes").addEventListener("click", ({ target }) => {
      const brush = /** @type {Element} */ (target).closest("button");
      if (brush) this.takeUp(brush === this.brush ? null : brush);
      revealField();
    });
    find("#panels").addEventListener("click", (event) => this.paint(event));
  }

  get brush() {
    return document.querySelector('#brushes [aria-pressed="true"]');
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    find("#workshop").hidden = !isOpen;
    find("#edit").setAttribute("aria-expanded", String(isOpen));
    // The field has to be in view beside the brushes.
    if (isOpen) find("#rules").removeAttribute("open");
    else this.takeUp(null);
  }

  /** @param {string} exercise */
  load(exercise) {
    const brushes = /** @type {HTMLTemplateElement} */ (find(`#brushes-${exercise}`));
    find("#brushes").replaceChildren(brushes.content.cloneNode(true));
    this.takeUp(null);
  }

  /** Shows the field of the current version. One that is half typed comes back into view. */
  show() {
    const { field } = this.desk.work.current;
    if (!field || field === this.shown) return;
    this.shown = field;
    replaceText(this.area, field.typed ?? field.text);
    this.showFault(field.typed === undefined ? undefined : this.faultIn(field.typed));
    if (field.typed !== undefined) this.setOpen(true);
  }

  /** @param {string} [fault] */
  showFault(fault) {
    find("#field-fault").replaceChildren("The field is not changed: ", ...withCode(fault ?? ""));
    find("#field-fault").hidden = fault === undefined;
  }

  /** @param {string} field */
  faultIn(field) {
    try {
      ask("check", { ...this.desk.puzzle, field }, {});
      return undefined;
    } catch (error) {
      return /** @type {Error} */ (error).message;
    }
  }

  /** @param {Element | null} chosen */
  takeUp(chosen) {
    for (const brush of find("#brushes").children) brush.setAttribute("aria-pressed", String(brush === chosen));
    find("#panels").classList.toggle("painting", chosen !== null);
  }

  /** @param {MouseEvent} event */
  paint(event) {
    const [brush, square] = [this.brush, this.desk.player.panels[0].stage.squareAt(event)];
    if (!brush || !square) return;
    const [x, y] = square;
    this.offer(() => ask("paint", this.desk.puzzle, { x, y, brush: Number(brush.getAttribute("data-brush")) }), "painted");
  }

  /**
   * Text that is no valid field is kept too, beside the last one that was.
   * @param {() => string | Promise<string | undefined>} getText
   * @param {Cause} cause
   */
  async offer(getText, cause) {
    try {
      const text = await getText();
      if (text === undefined) return;
      const field = this.faultIn(text) === undefined ? { text } : { text: this.desk.puzzle.field, typed: text };
      this.desk.change({ field }, cause);
    } catch (error) {
      this.showFault(/** @type {Error} */ (error).message);
    }
  }
}
