// Looking around a field that is larger than its view: by dragging it, or with Shift and the arrows.

import { find } from "pages/dom.js";

/** A pointer that moves by fewer pixels is clicking. */
const LEAST_DRAG = 6;
const SQUARES_A_KEY = 5;
/** @type {Record<string, number[] | undefined>} */
const DIRECTIONS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

export class Pan {
  /** The top-left square in view, or null while the view follows the vehicle. @type {string[] | null} */
  look = null;
  /** @type {{ start: number[], corner: bigint[], pixels: number } | undefined} */
  drag;
  hasDragged = false;

  /**
   * @param {import("../player.js").Player} player
   * @param {() => void} onMove
   */
  constructor(player, onMove) {
    this.player = player;
    this.onMove = onMove;
    const panels = find("#panels");
    panels.addEventListener("pointerdown", (event) => this.takeHold(event));
    window.addEventListener("pointermove", (event) => this.dragTo(event));
    for (const end of ["pointerup", "pointercancel"]) window.addEventListener(end, () => (this.drag = undefined));
    // The end of a drag must not paint.
    panels.addEventListener("click", (event) => this.hasDragged && event.stopPropagation(), { capture: true });
    window.addEventListener("keydown", (event) => this.moveBy(event), { capture: true });
    find("#follow").addEventListener("click", () => {
      this.look = null;
      onMove();
    });
  }

  /** @param {Replay} replay */
  show({ isCropped, vehicle }) {
    find("#panels").classList.toggle("cropped", isCropped);
    find("#looking").hidden = !isCropped;
    Object.assign(find("#follow"), { textContent: `Follow the ${vehicle.label}`, hidden: this.look === null });
  }

  /** @param {PointerEvent} event */
  takeHold({ target, button, clientX, clientY }) {
    const stage = this.player.panels.find(({ stage }) => stage.root.contains(/** @type {Node} */ (target)))?.stage;
    this.hasDragged = false;
    if (stage?.replay.isCropped && button === 0) this.drag = { start: [clientX, clientY], corner: stage.corner, pixels: stage.pixelsASquare };
  }

  /** @param {PointerEvent} event */
  dragTo({ clientX, clientY }) {
    if (!this.drag) return;
    const { start, corner, pixels } = this.drag;
    const moved = [start[0] - clientX, start[1] - clientY];
    this.hasDragged ||= Math.hypot(...moved) >= LEAST_DRAG;
    if (this.hasDragged) this.lookFrom(corner, moved.map((along) => Math.round(along / pixels)));
  }

  /** @param {KeyboardEvent} event */
  moveBy(event) {
    const [direction, stage] = [DIRECTIONS[event.key], this.player.panels[0]?.stage];
    const isTyped = /** @type {Element} */ (event.target).matches("textarea, input, select");
    if (!direction || !event.shiftKey || isTyped || !stage?.replay.isCropped) return;
    event.preventDefault();
    event.stopPropagation();
    this.lookFrom(stage.corner, direction.map((along) => along * SQUARES_A_KEY));
  }

  /**
   * @param {bigint[]} corner
   * @param {number[]} offset
   */
  lookFrom(corner, offset) {
    const look = corner.map((along, axis) => String(along + BigInt(offset[axis])));
    if (String(look) === String(this.look)) return;
    this.look = look;
    this.onMove();
  }
}
