// One person's puzzles in the playground. Each has a record of its own, so that two tabs can both add one.

import { clearPlace } from "./account.js";
import { WorkHistory, touchedPlaces } from "./history.js";
import { keep, keepInTab, placesWith, recall, recallInTab } from "./store.js";
import { copyOldWork, forgetOldPuzzles, oldPuzzles, puzzleKey } from "./version1.js";

/** Of the puzzles that were generated and never touched, so many are kept. All others always are. */
const MOST_UNTOUCHED = 30;

/**
 * @typedef {object} Shelved
 * @property {string} place What its keys begin with.
 * @property {string} exercise
 * @property {number} made
 * @property {number} opened When it last was.
 * @property {boolean} isGenerated
 */

export class Shelf {
  /** @param {string} place */
  constructor(place) {
    this.place = `${place}playground:`;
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
  add(exercise, start, { key = Math.random().toString(36).slice(2), isGenerated = false } = {}) {
    const work = new WorkHistory(`${this.place}${key}:`).begin(start);
    const made = this.nextTime();
    keep(`${work.place}about`, { exercise, made, opened: made, isGenerated });
    this.dropUntouched();
    return work;
  }

  /** @param {string} place */
  noteOpening(place) {
    keep(`${place}about`, { ...recall(`${place}about`), opened: this.nextTime() });
    keepInTab(this.place, place);
  }

  /** Later than any so far, even within one millisecond. */
  nextTime() {
    return Math.max(Date.now(), ...this.puzzles.map(({ opened }) => opened + 1));
  }

  dropUntouched() {
    const touched = touchedPlaces(this.place);
    const untouched = this.puzzles.filter(({ place, isGenerated }) => isGenerated && !touched.has(place));
    for (const { place } of untouched.sort((one, other) => other.opened - one.opened).slice(MOST_UNTOUCHED)) clearPlace(place);
  }

  clear() {
    if (clearPlace(this.place)) forgetOldPuzzles();
  }
}
