// A handout on paper: every puzzle whole, as it starts.

import { make, withCode } from "pages/dom.js";
import { Panel } from "pages/panel.js";
import { legendOf } from "pages/player.js";
import { goalText } from "pages/practice/desk.js";
import { ask } from "pages/practice/module.js";

/** The side of a square on paper. A large field takes the least, which `crates/web/src/sheet.rs` counts on. */
const [LEAST_MILLIMETRES, MOST_MILLIMETRES] = [5.6, 14];
const WIDTH_MILLIMETRES = 160;
const HEIGHT_MILLIMETRES = 130;

/** @param {Replay} replay */
function drawing(replay) {
  const panel = new Panel(replay, replay.runs[0], () => {});
  panel.show(0);
  const [width, height] = replay.view;
  const fitting = Math.min(WIDTH_MILLIMETRES / width, HEIGHT_MILLIMETRES / height, MOST_MILLIMETRES);
  const { root } = panel.stage;
  root.style.width = `${Math.max(fitting, LEAST_MILLIMETRES) * panel.stage.widthInSquares}mm`;
  root.classList.toggle("headed", replay.runs[0].frames[0].heading !== undefined);
  return root;
}

/**
 * @param {Puzzle} puzzle
 * @param {string} owner Whose own field it is, if anyone's.
 */
export function sheetOf(puzzle, owner) {
  const { caption, parts } = ask("sheet", puzzle, {});
  const whose = owner && `Own field of ${owner}.`;
  const title = [puzzle.name && `${puzzle.name}.`, puzzle.goal && goalText(puzzle.goal), whose].join(" ");
  const heading = [make("h2", {}, title), make("p", {}, ...withCode(caption))];
  if (parts.length === 0) return make("section", {}, ...heading, make("pre", {}, puzzle.field));

  const figure = (/** @type {Replay} */ part, /** @type {number} */ index) => {
    const label = parts.length > 1 ? [make("p", { class: "muted" }, `${puzzle.name} Part ${index + 1} of ${parts.length}. ${whose}`)] : [];
    return make("figure", {}, ...(index === 0 ? heading : []), ...label, drawing(part));
  };
  const figures = parts.map(figure);
  figures[0].append(make("ul", { class: "legend" }, ...legendOf(parts[0], [])));
  return make("section", {}, ...figures);
}
