// The handout: a tab for each puzzle, and their total.

import { button, find, make } from "pages/dom.js";
import { Account } from "pages/practice/account.js";
import { AssignmentWork } from "pages/practice/assignment.js";
import { Desk, goalText } from "pages/practice/desk.js";
import { ask, keyOf, unpacked } from "pages/practice/module.js";
import { sheetOf } from "pages/practice/sheets.js";
import { keepInTab, onStorageChange, recallInTab } from "pages/practice/store.js";
import { takeOldNote } from "pages/practice/version1.js";

/** @typedef {import("pages/practice/history.js").WorkHistory} WorkHistory */
/** @typedef {{ puzzle: Puzzle, weight: number, work: WorkHistory, percent: number | null }} Tab */

/** @type {Handout} */
const handout = await unpacked("handout").json();
const { exercise, settings, partialCredit, owners } = handout;
const pageKey = `handout:${handout.key}`;
/** What version 1 called the page. */
const oldPageKey = `handout:${keyOf(exercise + handout.title)}`;
const desk = new Desk();
/** @type {Tab[]} */
let tabs = [];
/** @type {AssignmentWork} */
let assignment;

/**
 * @param {string} person
 * @param {number} set
 */
function workOf(person, set) {
  const puzzles = handout.sets[set].map(({ name, field, goal }) => ({ name, field, goal, exercise, settings, partialCredit }));
  return new AssignmentWork(person, handout, puzzles);
}

/**
 * Where a puzzle has no script yet, offers the one that the student had for it elsewhere.
 * @param {Tab} tab
 */
function offerFor(tab) {
  const [other] = tab.work.current.script ? [] : assignment.elsewhere(tab.puzzle);
  if (!other) return [];
  const { work, isOfAnotherField } = other;
  const name = tab.puzzle.name || "this puzzle";
  const text = isOfAnotherField ? `The field has changed since you wrote a script for ${name}.` : `You have a script for ${name} from another page.`;
  const script = work.current.script || work.versions.findLast((version) => version.script)?.script;
  /** @type {(label: string, act: () => void) => Node} */
  const link = (label, act) =>
    button(label, () => {
      turnTo(tab);
      act();
    }, { class: "link" });
  return [make("p", {}, text, " ", link("Use that script", () => desk.change({ script }, "imported")), " ", link("See every version", () => desk.showVersions()))];
}

function showOffers() {
  const offers = tabs.flatMap(offerFor);
  find("#elsewhere").replaceChildren(...offers);
  find("#elsewhere").hidden = offers.length === 0;
}

/** Where the puzzle that is open is noted. Each person has their own. */
let lastPuzzleKey = "";

/** @param {Tab} tab */
function turnTo({ puzzle, work }) {
  keepInTab(lastPuzzleKey, puzzle.name);
  find("#goal").textContent = puzzle.goal ? goalText(puzzle.goal) : "";
  desk.open(puzzle, work);
}

/** @type {import("pages/practice/account.js").PracticePage["show"]} */
function show(person, set) {
  assignment = workOf(person ?? "", set);
  tabs = (person ? assignment.puzzles : []).map((puzzle, index) => {
    const work = assignment.open(puzzle);
    return { puzzle, weight: handout.sets[set][index].weight, work, percent: percentOf(puzzle, work) };
  });
  find("#elsewhere").hidden = true;
  find("#puzzles").replaceChildren(...tabs.map((tab) => button("", () => turnTo(tab))));
  find("#puzzles").hidden = find("#total").hidden = tabs.length < 2;
  if (!person) return desk.close();
  lastPuzzleKey = `${person}${pageKey}:tab`;
  const name = recallInTab(lastPuzzleKey) || takeOldNote(oldPageKey, "tab");
  turnTo(tabs.find(({ puzzle }) => puzzle.name === name) ?? tabs[0]);
}

/**
 * @param {Puzzle} puzzle
 * @param {WorkHistory} work
 */
function percentOf(puzzle, { current: { script } }) {
  try {
    return script ? ask("check", { ...puzzle, script }, { goal: puzzle.goal, partialCredit }).exactPercent : null;
  } catch {
    // The desk says what is the matter when this tab is opened.
    return null;
  }
}

function drawTabs() {
  tabs.forEach(({ puzzle, weight, percent }, index) => {
    const element = find("#puzzles").children[index];
    // The module rounds it, as the total of one puzzle.
    const shown = percent === null ? "" : ` ${ask("total", { exercise }, { parts: [[percent, 1]] })}%`;
    element.replaceChildren(puzzle.name + shown, " ", make("small", {}, `weight ${weight}`));
    element.setAttribute("aria-pressed", String(puzzle === desk.puzzle));
  });
  const total = ask("total", { exercise }, { parts: tabs.map(({ percent, weight }) => [percent ?? 0, weight]) });
  find("#total").textContent = `Total: ${total}%`;
}

/** @param {Section[]} sections Each goes to its own puzzle. One that names none is for the puzzle that is open. */
function takeSections(sections) {
  for (const { puzzle, script } of sections) {
    if (puzzle !== null) turnTo(tabs[puzzle]);
    desk.takeScript(script);
  }
  if (sections.length > 1) desk.say(make("p", {}, `The file had ${sections.length} scripts, and each is now under its puzzle. Undo there brings back what you had.`));
}

/** @type {(person: string) => string[]} */
const places = (person) => workOf(person, account.ownerOf(account.name)?.set ?? 0).places;
const account = new Account({ key: pageKey, owners, hasOnlyNames: handout.hasOnlyNames, show, places });
desk.fileName = handout.fileName;
desk.onCheck = () => {
  const tab = tabs.find(({ puzzle }) => puzzle === desk.puzzle);
  if (tab) tab.percent = desk.subject.script ? (desk.checked?.exactPercent ?? null) : null;
  drawTabs();
};
desk.onSections = takeSections;
desk.onVersion = showOffers;
desk.puzzleNames = handout.sets[0].map(({ name }) => name);
desk.otherWork = () => assignment.elsewhere(desk.puzzle);
onStorageChange(() => {
  if (tabs.length === 0) return;
  const others = tabs.filter(({ work }) => work !== desk.work);
  for (const { work } of others) work.read();
  if (!desk.catchUp() || others.some(({ work }) => work.isEmpty)) return account.show();
  for (const tab of others) tab.percent = percentOf(tab.puzzle, tab.work);
  drawTabs();
});
window.addEventListener("beforeprint", () => {
  find("#rules").setAttribute("open", "");
  const unsigned = make("p", { class: "warning" }, "Each student has fields of their own. Sign in on the page, and print it again to get yours.");
  find("#sheets").replaceChildren(...(tabs.length > 0 ? tabs.map(({ puzzle }) => sheetOf(puzzle, owners ? account.name : "")) : [unsigned]));
});
window.addEventListener("afterprint", () => find("#sheets").replaceChildren());
find("#hint").hidden = !handout.hasHints;
account.resume(takeOldNote(oldPageKey, "who"));
