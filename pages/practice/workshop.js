// Changing the playground's field: as text, from a file, or with a brush.

import { find, withCode } from "../dom.js";
import { ask, chosenText } from "./module.js";

export class Workshop {
  area = /** @type {HTMLTextAreaElement} */ (find("#field"));

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {(field: string) => void} onField Called with each new field that is valid.
   */
  constructor(desk, onField) {
    this.desk = desk;
    this.onField = onField;
    find("#edit").addEventListener("click", () => this.toggle());
    this.area.addEventListener("input", () => this.offer(() => this.area.value));
    const chooser = /** @type {HTMLInputElement} */ (find("#field-chooser"));
    find("#open-field").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", () => this.offer(() => chosenText(chooser)));
    find("#brushes").addEventListener("click", ({ target }) => {
      const brush = /** @type {Element} */ (target).closest("button");
      if (brush) this.takeUp(brush === this.brush ? null : brush);
    });
    find("#panels").addEventListener("click", (event) => this.paint(event));
  }

  get brush() {
    return document.querySelector('#brushes [aria-pressed="true"]');
  }

  toggle() {
    const isOpen = !find("#workshop").toggleAttribute("hidden");
    find("#edit").setAttribute("aria-expanded", String(isOpen));
    // The field has to be in view beside the brushes.
    if (isOpen) find("#rules").removeAttribute("open");
    this.takeUp(null);
  }

  /** Shows the desk's field. */
  load() {
    const brushes = /** @type {HTMLTemplateElement} */ (find(`#brushes-${this.desk.puzzle.exercise}`));
    find("#brushes").replaceChildren(brushes.content.cloneNode(true));
    this.takeUp(null);
    this.area.value = this.desk.puzzle.field;
    find("#field-fault").hidden = true;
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
    this.offer(() => ask("paint", this.desk.puzzle, { x, y, brush: Number(brush.getAttribute("data-brush")) }));
  }

  /**
   * Takes a new field if it is valid, and says why not otherwise.
   * @param {() => string | Promise<string | undefined>} getField
   */
  async offer(getField) {
    const fault = find("#field-fault");
    try {
      const field = await getField();
      if (field === undefined) return;
      if (this.area.value !== field) this.area.value = field;
      ask("check", { ...this.desk.puzzle, field }, {});
      this.onField(field);
      fault.hidden = true;
    } catch (error) {
      fault.replaceChildren("The field is not changed: ", ...withCode(/** @type {Error} */ (error).message));
      fault.hidden = false;
    }
  }
}
