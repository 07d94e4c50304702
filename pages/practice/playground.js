// The playground: any exercise and any field, with the solver at hand.

import { button, find } from "../dom.js";
import { Desk, workKey } from "./desk.js";
import { linkTo, readLink } from "./link.js";
import { Searcher, ask, showTrouble } from "./module.js";
import { keep, recall } from "./store.js";
import { Workshop } from "./workshop.js";

const SOLVE_SECONDS = 10;
/** How many puzzles "Previous" can go back through. */
const MOST_RECENT = 30;

const desk = new Desk();
const workshop = new Workshop(desk, changeField);
const solver = new Searcher();
const difficulty = /** @type {HTMLSelectElement} */ (find("#difficulty"));
const tabs = [...find("#exercises").querySelectorAll("button")];
/** The puzzles that have been open, the latest first. */
let recent = recallPuzzles();
/** Whether the open field has been edited, so that a further edit need not keep it. */
let isEdited = false;

/** @returns {Puzzle[]} */
function recallPuzzles() {
  try {
    return JSON.parse(recall("playground") || "[]").filter((/** @type {Puzzle} */ puzzle) => ask("check", puzzle, {}));
  } catch {
    return [];
  }
}

/** @param {Puzzle} puzzle */
function openPuzzle({ exercise, field, name }) {
  const isOther = (/** @type {Puzzle} */ old) => old.exercise !== exercise || old.field !== field || old.name !== name;
  recent = [{ exercise, field, name }, ...recent.filter(isOther)].slice(0, MOST_RECENT);
  keep("playground", JSON.stringify(recent));
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === exercise));
  find("#previous").toggleAttribute("disabled", recent.length === 1);
  desk.open({ exercise, field, name });
  desk.trying(solve);
}

/** @param {Puzzle} puzzle */
function turnTo(puzzle) {
  isEdited = false;
  openPuzzle(puzzle);
  workshop.load();
}

/**
 * The script goes with the field. The field as it was before the first edit stays under "Previous".
 * @param {string} field
 */
function changeField(field) {
  const { exercise, name } = desk.puzzle;
  const puzzle = { exercise, field, name: isEdited ? name : `edit ${Date.now()}` };
  if (isEdited) keep(workKey(recent.shift() ?? puzzle), "");
  keep(workKey(puzzle), desk.editor.text);
  isEdited = true;
  openPuzzle(puzzle);
}

/** @param {string} exercise */
function newPuzzle(exercise) {
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  turnTo({ exercise, name: "", field: ask("generate", { exercise }, { difficulty: difficulty.value, seed }) });
}

async function solve() {
  const goal = find("#goal");
  const progress = document.createTextNode("Searching… ");
  const stop = () => {
    solver.cancel();
    goal.replaceChildren("The search was stopped. ", button("Search again", () => desk.trying(solve), { class: "link" }));
  };
  goal.replaceChildren(progress, button("Stop", stop, { class: "link" }));
  const found = await solver.ask("solve", desk.puzzle, { seconds: SOLVE_SECONDS }, (text) => (progress.data = `Searching: ${text}. `));
  if (!found.goal) {
    goal.textContent = `${found.status === "unsolvable" ? "This field cannot be solved" : "There is no best to show"}: ${found.reason}.`;
    return;
  }
  desk.puzzle.goal = found.goal;
  desk.check();
}

/**
 * @param {string} title
 * @param {string} text
 */
function showText(title, text) {
  find("#dialog-title").textContent = title;
  const area = /** @type {HTMLTextAreaElement} */ (find("#dialog textarea"));
  area.value = text;
  /** @type {HTMLDialogElement} */ (find("#dialog")).showModal();
  return area;
}

/** A link's script is filed apart from any other work on the same field. */
function followLink() {
  if (location.hash.length <= 1) return false;
  try {
    const { exercise, field, script } = readLink(location.hash);
    ask("check", { exercise, field }, {});
    const puzzle = { exercise, field, name: `link ${Date.now()}` };
    keep(workKey(puzzle), script);
    find("#trouble").hidden = true;
    turnTo(puzzle);
    return true;
  } catch (error) {
    showTrouble(`The link cannot be opened: ${/** @type {Error} */ (error).message}. Your own work is as you left it.`);
    return false;
  } finally {
    // A reload then shows the work as it stands, and not the link again.
    history.replaceState(null, "", location.href.split("#")[0]);
  }
}

const actions = {
  new: () => newPuzzle(desk.puzzle.exercise),
  harder: () => {
    difficulty.selectedIndex = Math.min(difficulty.selectedIndex + 1, difficulty.length - 1);
    newPuzzle(desk.puzzle.exercise);
  },
  previous: () => {
    // The open one goes to the back, so that all come round in turn.
    recent.push(...recent.splice(0, 1));
    turnTo(recent[0]);
  },
  best: () => {
    desk.isBestShown = !desk.isBestShown;
    find("#best").setAttribute("aria-pressed", String(desk.isBestShown));
    desk.check();
  },
  classic: () => showText("The classic transcript", ask("transcript", desk.subject, {}).text),
  share: () => showText("Copy this link to the field and your script", linkTo(desk.subject)).select(),
};
for (const [id, act] of Object.entries(actions)) find(`#${id}`).addEventListener("click", () => desk.trying(act));
for (const tab of tabs) {
  tab.addEventListener("click", () => {
    const latest = recent.find(({ exercise }) => exercise === tab.value);
    if (latest) turnTo(latest);
    else newPuzzle(tab.value);
  });
}
desk.onCheck = () => (find("#harder").hidden = !desk.checked?.isWon);
window.addEventListener("hashchange", followLink);

if (!followLink()) {
  if (recent.length > 0) turnTo(recent[0]);
  else newPuzzle(tabs[0].value);
}
