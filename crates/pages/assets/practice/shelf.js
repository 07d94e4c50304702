// One person's puzzles in the playground. Each has a record of its own, so that two tabs can both add one.

import { clearPlace } from "pages/practice/account.js";
import { FORMAT, WorkHistory, touchedPlaces } from "pages/practice/history.js";
import { forget, keep, keepInTab, keysFrom, placesWith, recall, recallInTab } from "pages/practice/store.js";
import { copyOldWork, oldPuzzles, puzzleKey } from "pages/practice/version1.js";

/** Of the puzzles that were generated and never touched, so many are kept. All others always are. */
const MOST_UNTOUCHED = 30;

/**
 * @typedef {object} Shelved
 * @property {string} place What its keys begin with.
 * @property {string} exercise
 * @property {number} made
 * @property {number} opened When it last was.
 * @property {boolean} isGenerated
 * @property {string} [difficulty]
 */

/** Under this, each tab says which puzzle it has open. */
const OPEN = `${FORMAT}open:`;
const THIS_TAB = OPEN + Math.random().toString(36).slice(2);
window.addEventListener("pagehide", () => forget(THIS_TAB));

/** @param {string} person */
export const shelfPlace = (person) => `${person}playground:`;

export class Shelf {
  /** @param {string} person */
  constructor(person) {
    this.place = shelfPlace(person);
    for (const puzzle of oldPuzzles().reverse()) {
      const key = puzzleKey(puzzle);
      copyOldWork(key, () => this.add(puzzle.exercise, { script: "", field: { text: puzzle.field } }, { key }));
    }
  }

  /**
   * The newest first.
   * @returns {Shelved[]}
   */
  get puzzles() {
    const all = placesWith(this.place, "about").map((place) => ({ ...recall(`${place}about`), place }));
    return all.filter(({ exercise }) => exercise).sort((one, other) => other.made - one.made);
  }

  /**
   * The one that this tab had open, or else the one that any had last.
   * @param {string} [exercise]
   */
  latest(exercise) {
    const puzzles = this.puzzles.filter((puzzle) => !exercise || puzzle.exercise === exercise);
    return puzzles.find(({ place }) => place === recallInTab(this.place)) ?? puzzles.sort((one, other) => other.opened - one.opened)[0];
  }

  /**
   * @param {string} exercise
   * @param {Work} start
   */
  add(exercise, start, { key = Math.random().toString(36).slice(2), difficulty = "" } = {}) {
    const work = new WorkHistory(`${this.place}${key}:`).begin(start);
    const made = this.nextTime();
    keep(`${work.place}about`, { exercise, made, opened: made, isGenerated: difficulty !== "", difficulty });
    this.dropUntouched();
    return work;
  }

  /** @param {string} place */
  noteOpening(place) {
    keep(`${place}about`, { ...recall(`${place}about`), opened: this.nextTime() });
    keepInTab(this.place, place);
    keep(THIS_TAB, place);
  }

  /**
   * The one that has just this field and script now, if any has.
   * @param {Required<Pick<Subject, "exercise" | "field" | "script">>} subject
   */
  holding({ exercise, field, script }) {
    const holds = (/** @type {Version | undefined} */ version) => version?.field?.text === field && version.script === script;
    return this.puzzles.find((puzzle) => puzzle.exercise === exercise && holds(new WorkHistory(puzzle.place).current));
  }

  /** Later than any so far, even within one millisecond. */
  nextTime() {
    return Math.max(Date.now(), ...this.puzzles.map(({ opened }) => opened + 1));
  }

  dropUntouched() {
    const [touched, open] = [touchedPlaces(this.place), keysFrom(OPEN).map(recall)];
    const untouched = this.puzzles.filter(({ place, isGenerated }) => isGenerated && !touched.has(place));
    const oldest = untouched.sort((one, other) => other.opened - one.opened).slice(MOST_UNTOUCHED);
    for (const { place } of oldest.filter(({ place }) => !open.includes(place))) clearPlace(place);
  }
}
