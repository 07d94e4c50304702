// The handout: a tab for each puzzle, and their total.

import { button, find, make } from "../dom.js";
import { Account, clearPlace } from "./account.js";
import { Desk, goalText } from "./desk.js";
import { WorkHistory } from "./history.js";
import { ask, keyOf, unpacked } from "./module.js";
import { sheetOf } from "./sheets.js";
import { keepInTab, onStorageChange, recallInTab } from "./store.js";
import { copyOldWork, puzzleKey, takeOldNote } from "./version1.js";

/** @typedef {{ puzzle: Puzzle, weight: number, work: WorkHistory, percent: number | null }} Tab */

/** @type {Handout} */
const handout = await unpacked("handout").json();
const { exercise, settings, partialCredit, owners } = handout;
const pageKey = `handout:${keyOf(exercise + handout.title)}`;
const desk = new Desk();
/** @type {Tab[]} */
let tabs = [];

/** @param {Tab} tab */
function turnTo({ puzzle, work }) {
  keepInTab(`${pageKey}:tab`, puzzle.name);
  find("#goal").textContent = puzzle.goal ? goalText(puzzle.goal) : "";
  desk.open(puzzle, work);
}

/** @type {import("./account.js").PracticePage["show"]} */
function show(place, set) {
  tabs = (place ? handout.sets[set] : []).map(({ weight, ...sheet }) => {
    const puzzle = { ...sheet, exercise, settings, partialCredit };
    const key = puzzleKey(puzzle);
    const work = new WorkHistory(`${place}handout:${key}:`).begin({ script: "" });
    copyOldWork(key, () => work);
    return { puzzle, weight, work, percent: percentOf(puzzle, work) };
  });
  find("#puzzles").replaceChildren(...tabs.map((tab) => button("", () => turnTo(tab))));
  find("#puzzles").hidden = find("#total").hidden = tabs.length < 2;
  if (!place) return desk.close();
  const name = recallInTab(`${pageKey}:tab`) || takeOldNote(pageKey, "tab");
  turnTo(tabs.find(({ puzzle }) => puzzle.name === name) ?? tabs[0]);
}

/**
 * @param {Puzzle} puzzle
 * @param {WorkHistory} work
 */
function percentOf(puzzle, { current: { script } }) {
  try {
    return script ? ask("check", { ...puzzle, script }, { goal: puzzle.goal, partialCredit }).percent : null;
  } catch {
    // The desk says what is the matter when this tab is opened.
    return null;
  }
}

function drawTabs() {
  tabs.forEach(({ puzzle, weight, percent }, index) => {
    const element = find("#puzzles").children[index];
    element.replaceChildren(percent === null ? puzzle.name : `${puzzle.name} ${percent}%`, " ", make("small", {}, `weight ${weight}`));
    element.setAttribute("aria-pressed", String(puzzle === desk.puzzle));
  });
  const total = ask("total", { exercise }, { parts: tabs.map(({ percent, weight }) => [percent ?? 0, weight]) });
  find("#total").textContent = `Total: ${total}%`;
}

const account = new Account({ key: pageKey, owners, show, clear: () => tabs.forEach(({ work }) => clearPlace(work.place)) });
desk.fileName = handout.fileName;
desk.onCheck = () => {
  const tab = tabs.find(({ puzzle }) => puzzle === desk.puzzle);
  if (tab) tab.percent = desk.subject.script ? (desk.checked?.percent ?? null) : null;
  drawTabs();
};
desk.onNamed = (/** @type {string} */ name) => {
  const tab = tabs.find(({ puzzle }) => puzzle.name.toLowerCase() === name.toLowerCase());
  if (tab) turnTo(tab);
  else if (tabs.length > 1) throw new Error(`that file is for "${name.slice(0, 40)}", which is no puzzle of this page`);
};
onStorageChange(() => {
  if (tabs.length === 0) return;
  const others = tabs.filter(({ work }) => work !== desk.work);
  for (const { work } of others) work.read();
  if (!desk.catchUp() || others.some(({ work }) => work.isEmpty)) return account.signIn(account.name);
  for (const tab of others) tab.percent = percentOf(tab.puzzle, tab.work);
  drawTabs();
});
window.addEventListener("beforeprint", () => {
  find("#rules").setAttribute("open", "");
  const unsigned = make("p", { class: "warning" }, "Each student has fields of their own. Sign in on the page, and print it again to get yours.");
  find("#sheets").replaceChildren(...(tabs.length > 0 ? tabs.map(({ puzzle }) => sheetOf(puzzle)) : [unsigned]));
});
window.addEventListener("afterprint", () => find("#sheets").replaceChildren());
find("#hint").hidden = !handout.hasHints;
account.resume(takeOldNote(pageKey, "who"));
