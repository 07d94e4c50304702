// The handout: a tab for each puzzle, and a way to one's own fields.

import { button, find, make } from "../dom.js";
import { Panel } from "../panel.js";
import { Desk, goalText, workKey } from "./desk.js";
import { ask, unpacked } from "./module.js";
import { keep, recall } from "./store.js";

/** @type {Handout} */
const handout = await unpacked("handout").json();
const { exercise, settings, partialCredit, owners } = handout;
const keyOf = (/** @type {string} */ text) => ask("key", { exercise }, { text });
/** What this handout's own notes are stored under. */
const place = `handout:${keyOf(exercise + handout.title)}`;
const desk = new Desk();
/** @type {Puzzle[]} */
let puzzles = [];

/** @param {Puzzle} puzzle */
function turnTo(puzzle) {
  keep(`${place}:tab`, puzzle.name);
  desk.open(puzzle);
}

/** @param {number} set */
function showSet(set) {
  puzzles = handout.sets[set].map((sheet) => ({ ...sheet, exercise, settings, partialCredit }));
  find("#puzzles").replaceChildren(...puzzles.map((puzzle) => button(puzzle.name, () => turnTo(puzzle))));
  find("#puzzles").hidden = puzzles.length === 1;
  puzzles.forEach(labelTab);
  turnTo(puzzles.find(({ name }) => name === recall(`${place}:tab`)) ?? puzzles[0]);
}

/** @param {Puzzle} puzzle */
function labelTab(puzzle) {
  const script = recall(workKey(puzzle));
  let percent = null;
  try {
    if (script) percent = ask("check", { ...puzzle, script }, { goal: puzzle.goal, partialCredit }).percent;
  } catch {
    // The desk says what is the matter when this tab is opened.
  }
  const tab = find("#puzzles").children[puzzles.indexOf(puzzle)];
  tab.replaceChildren(puzzle.name, ...(percent === null ? [] : [" ", make("small", {}, `${percent}%`)]));
}

/** @param {string} who A login, an e-mail address or an ID. */
function signIn(who) {
  const set = owners?.[keyOf(who)];
  find("#unknown").hidden = set !== undefined || who === "";
  find("#who").hidden = set !== undefined;
  find("#signed-in").hidden = set === undefined;
  find("#signed-in b").textContent = who;
  keep(`${place}:who`, set === undefined ? "" : who);
  if (set !== undefined) showSet(set);
  else find("main").hidden = find("#puzzles").hidden = true;
}

/** Paper gets every field as it starts. */
function drawSheets() {
  const sheets = puzzles.map((puzzle) => {
    const { replay } = ask("check", puzzle, {});
    const title = [puzzle.name && `${puzzle.name}.`, puzzle.goal && goalText(puzzle.goal)].join(" ");
    const panel = new Panel(replay, { ...replay.runs[0], title }, () => {});
    panel.show(0);
    return panel.root;
  });
  find("#sheets").replaceChildren(...sheets);
}

desk.onCheck = () => {
  labelTab(desk.puzzle);
  puzzles.forEach((puzzle, index) => find("#puzzles").children[index].setAttribute("aria-pressed", String(puzzle === desk.puzzle)));
};
desk.onNamed = (/** @type {string} */ name) => {
  const puzzle = puzzles.find((puzzle) => puzzle.name.toLowerCase() === name.toLowerCase());
  if (puzzle) turnTo(puzzle);
  else if (puzzles.length > 1) throw new Error(`that file is for "${name.slice(0, 40)}", which is no puzzle of this page`);
};
desk.naming = () => ({ file: desk.puzzle.name ? `${desk.puzzle.name}.txt` : handout.fileName, puzzle: desk.puzzle.name });
find("#hint").hidden = !handout.hasHints;
find("#who").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(/** @type {HTMLInputElement} */ (find("#who input")).value.trim());
});
find("#signed-in button").addEventListener("click", () => signIn(""));
window.addEventListener("beforeprint", () => {
  find("#rules").setAttribute("open", "");
  drawSheets();
});
window.addEventListener("afterprint", () => find("#sheets").replaceChildren());

if (owners) signIn(recall(`${place}:who`));
else showSet(0);
