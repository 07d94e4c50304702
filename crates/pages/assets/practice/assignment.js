// One person's work on one assignment. Each field of each puzzle has a history of its own, so a corrected
// field hides nothing, and another assignment with the same puzzle is never touched.

import { WorkHistory, touchedPlaces } from "pages/practice/history.js";
import { keyOf } from "pages/practice/module.js";
import { copyKeys, keysFrom } from "pages/practice/store.js";
import { copyOldWork, puzzleKey } from "pages/practice/version1.js";

export class AssignmentWork {
  /**
   * @param {string} person What the keys of all their work begin with.
   * @param {string} assignment
   * @param {Puzzle[]} puzzles
   */
  constructor(person, assignment, puzzles) {
    this.handouts = `${person}handout:`;
    this.place = `${this.handouts}${assignment}:`;
    this.puzzles = puzzles;
  }

  /** @param {Puzzle} puzzle */
  placeOf(puzzle) {
    return `${this.place}${keyOf(puzzle.name)}:${puzzleKey(puzzle)}:`;
  }

  /** Where pages kept a puzzle's history before they told assignments apart. */
  oldPlaceOf(/** @type {Puzzle} */ puzzle) {
    return `${this.handouts}${puzzleKey(puzzle)}:`;
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    const place = this.placeOf(puzzle);
    if (keysFrom(place).length === 0) copyKeys(this.oldPlaceOf(puzzle), place);
    const work = new WorkHistory(place).begin({ script: "" });
    copyOldWork(puzzleKey(puzzle), () => work);
    return work;
  }

  /**
   * The latest script for this puzzle on another field, or for this field in another assignment.
   * @param {Puzzle} puzzle
   */
  elsewhere(puzzle) {
    const ofThisPuzzle = `${this.place}${keyOf(puzzle.name)}:`;
    const isAlike = (/** @type {string} */ place) => place.startsWith(ofThisPuzzle) || place.endsWith(`:${puzzleKey(puzzle)}:`);
    const own = [this.placeOf(puzzle), this.oldPlaceOf(puzzle)];
    const places = [...touchedPlaces(this.handouts)].filter((place) => isAlike(place) && !own.includes(place));
    const histories = places.map((place) => new WorkHistory(place)).filter(({ current }) => current?.script);
    const [work] = histories.sort((one, other) => other.current.time - one.current.time);
    return work && { work, isOfAnotherField: work.place.startsWith(ofThisPuzzle) };
  }

  /** What the keys of this work begin with. Pages of one field may share a name, as `field.txt`, and nothing else. */
  get places() {
    const own = this.puzzles.every(({ name }) => name) ? [this.place] : this.puzzles.map((puzzle) => this.placeOf(puzzle));
    return [...own, ...this.puzzles.map((puzzle) => this.oldPlaceOf(puzzle))];
  }
}
