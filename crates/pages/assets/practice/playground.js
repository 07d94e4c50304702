// The playground: any exercise and any field, with the solver at hand.

import { find, make } from "pages/dom.js";
import { Account } from "pages/practice/account.js";
import { Desk, reveal, revealField } from "pages/practice/desk.js";
import { choice, listItem, showDialog, when } from "pages/practice/dialog.js";
import { searchForGoal } from "pages/practice/goal.js";
import { WorkHistory } from "pages/practice/history.js";
import { isOnThisComputer, linkTo, readLink } from "pages/practice/link.js";
import { ask, showTrouble } from "pages/practice/module.js";
import { Shelf, shelfPlace } from "pages/practice/shelf.js";
import { onStorageChange } from "pages/practice/store.js";
import { forgetOldPuzzles } from "pages/practice/version1.js";
import { Workshop } from "pages/practice/workshop.js";

const desk = new Desk();
const workshop = new Workshop(desk);
const difficulty = /** @type {HTMLSelectElement} */ (find("#difficulty"));
const tabs = [...find("#exercises").querySelectorAll("button")];
/** @type {Shelf} */
let shelf;

/** The difficulty of the puzzle that is open, if it was generated. */
let ownDifficulty = "";

/** @param {boolean} isShown */
function showBest(isShown) {
  desk.isBestShown = isShown;
  find("#best").setAttribute("aria-pressed", String(isShown));
}

/** @param {{ place: string, exercise: string, difficulty?: string }} puzzle */
function turnTo({ place, exercise, difficulty: own = "" }) {
  const work = new WorkHistory(place);
  if (work.isEmpty) return newPuzzle(exercise);
  shelf.noteOpening(place);
  ownDifficulty = own;
  if (own) difficulty.value = own;
  find("#harder").textContent = `Solved! On to ${own === "hard" ? "another" : "a harder"} puzzle`;
  // It would give this puzzle away.
  showBest(false);
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === exercise));
  workshop.load(exercise);
  // The field comes from the work, as every later one does.
  desk.open({ exercise, name: "", field: "" }, work);
}

/** @param {string} exercise */
function newPuzzle(exercise) {
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  const text = ask("generate", { exercise }, { difficulty: difficulty.value, seed });
  const about = { difficulty: difficulty.value };
  turnTo({ exercise, ...about, place: shelf.add(exercise, { script: "", field: { text } }, about).place });
}

/** @param {string} [exercise] */
function turnToLatest(exercise) {
  const latest = shelf.latest(exercise);
  if (latest) return turnTo(latest);
  difficulty.selectedIndex = 0;
  newPuzzle(exercise ?? tabs[0].value);
}

/** What was said of the last link that could not be opened. It stands until the student does something else. */
let badLink = "";
for (const kind of ["click", "input", "hashchange"]) {
  window.addEventListener(kind, () => find("#trouble").textContent === badLink && (find("#trouble").hidden = true), { capture: true });
}

/** A link opens as a puzzle of its own, apart from any other work on the same field. */
function followLink() {
  if (location.hash.length <= 1) return false;
  try {
    const { exercise, field, script } = readLink(location.hash);
    ask("check", { exercise, field }, {});
    turnTo(shelf.holding({ exercise, field, script }) ?? { exercise, place: shelf.add(exercise, { script, field: { text: field } }).place });
    return true;
  } catch (error) {
    badLink = `The link cannot be opened: ${/** @type {Error} */ (error).message}. Your own work is as you left it.`;
    showTrouble(badLink);
    return false;
  } finally {
    // A reload then shows the work as it stands, and not the link again.
    history.replaceState(null, "", location.href.split("#")[0]);
  }
}

function showPuzzles() {
  const item = (/** @type {import("pages/practice/shelf.js").Shelved} */ puzzle) => {
    const { current } = new WorkHistory(puzzle.place);
    const action = puzzle.place === desk.work.place ? make("b", {}, "Open now") : choice("Open", () => turnTo(puzzle));
    return listItem([puzzle.exercise, when(puzzle.made), current?.verdict ?? ""], current?.field?.text ?? "", action);
  };
  showDialog("My puzzles", make("ol", { class: "choices" }, ...shelf.puzzles.map(item)));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {Node[]} notes
 */
function showText(title, text, ...notes) {
  const area = /** @type {HTMLTextAreaElement} */ (make("textarea", { readonly: "", rows: 18, "aria-labelledby": "dialog-title" }, text));
  showDialog(title, ...notes, area);
  return area;
}

function share() {
  const warning = "This page is on your own computer, so no one else can open this link. Send them the field and the script as files, or put the page on a web site.";
  const notes = isOnThisComputer() ? [make("p", { class: "warning" }, warning)] : [];
  showText("Copy this link to the field and your script", linkTo(desk.subject), ...notes).select();
}

desk.offer({
  new: () => newPuzzle(desk.puzzle.exercise),
  harder: () => {
    if (ownDifficulty) difficulty.value = ownDifficulty;
    difficulty.selectedIndex = Math.min(difficulty.selectedIndex + 1, difficulty.length - 1);
    newPuzzle(desk.puzzle.exercise);
  },
  previous: () => {
    const { puzzles } = shelf;
    turnTo(puzzles[(puzzles.findIndex(({ place }) => place === desk.work.place) + 1) % puzzles.length]);
  },
  shelf: showPuzzles,
  best: () => {
    showBest(!desk.isBestShown);
    desk.check();
    reveal("#run .controls", "#panels .panel:last-child .stage");
  },
  classic: () => showText("The classic transcript", ask("transcript", desk.subject, {}).text),
  share,
});
for (const id of ["#new", "#harder", "#previous"]) find(id).addEventListener("click", revealField);
for (const tab of tabs) tab.addEventListener("click", () => desk.trying(() => turnToLatest(tab.value)));
desk.onCheck = () => (find("#harder").hidden = !desk.checked?.isWon);
desk.onVersion = (/** @type {boolean} */ hasNewField) => {
  workshop.show();
  if (hasNewField) desk.trying(() => searchForGoal(desk));
  // A student who is typing must keep sight of the script.
  else if (desk.checked?.isWon) reveal("#harder", ...(document.activeElement === desk.editor.area ? ["#editor"] : []));
};
window.addEventListener("hashchange", followLink);
onStorageChange(() => desk.catchUp() || turnToLatest());

const account = new Account({
  key: "playground",
  owners: null,
  show: (person = "") => {
    shelf = new Shelf(person);
    if (!followLink()) turnToLatest();
  },
  places: (person) => [shelfPlace(person)],
  onClear: forgetOldPuzzles,
});
account.resume();
