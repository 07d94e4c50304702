// One person's work on one assignment. Each field of each puzzle has a history of its own, so a corrected
// field hides nothing, and another assignment with the same puzzle is never touched.

import { WorkHistory, touchedPlaces } from "pages/practice/history.js";
import { keyOf } from "pages/practice/module.js";
import { copyKeys } from "pages/practice/store.js";
import { copyOldWork, puzzleKey } from "pages/practice/version1.js";

/** @param {Iterable<string>} places */
function latestFirst(places) {
  const histories = [...places].map((place) => new WorkHistory(place)).filter(({ versions }) => versions.some(({ script }) => script));
  return histories.sort((one, other) => other.latest.time - one.latest.time);
}

export class AssignmentWork {
  /**
   * @param {string} person What the keys of all their work begin with.
   * @param {Pick<Handout, "key" | "formerKeys">} assignment
   * @param {Puzzle[]} puzzles
   */
  constructor(person, { key, formerKeys }, puzzles) {
    this.handouts = `${person}handout:`;
    this.place = `${this.handouts}${key}:`;
    this.formerPlaces = formerKeys.map((former) => `${this.handouts}${former}:`);
    this.puzzles = puzzles;
  }

  /** @param {Puzzle} puzzle */
  placeOf(puzzle, assignment = this.place) {
    return `${assignment}${keyOf(puzzle.name)}:${puzzleKey(puzzle)}:`;
  }

  /**
   * Where earlier releases kept a puzzle's history.
   * @param {Puzzle} puzzle
   */
  formerPlacesOf(puzzle) {
    return [...this.formerPlaces.map((former) => this.placeOf(puzzle, former)), `${this.handouts}${puzzleKey(puzzle)}:`];
  }

  /** The assignment's places, present and former. Pages of one field once shared theirs with any file of that name. */
  get ownPlaces() {
    return this.puzzles.every(({ name }) => name) ? [this.place, ...this.formerPlaces] : [this.place];
  }

  /** @param {Puzzle} puzzle */
  open(puzzle) {
    const place = this.placeOf(puzzle);
    const [former] = touchedPlaces(place).size === 0 ? latestFirst(this.formerPlacesOf(puzzle)) : [];
    if (former) copyKeys(former.place, place);
    const work = new WorkHistory(place).begin({ script: "" });
    copyOldWork(puzzleKey(puzzle), () => work);
    return work;
  }

  /**
   * The work on this puzzle's earlier fields, and on this field in other assignments.
   * @param {Puzzle} puzzle
   */
  elsewhere(puzzle) {
    const [own, name, ending] = [this.placeOf(puzzle), keyOf(puzzle.name), `:${puzzleKey(puzzle)}:`];
    const isAlike = (/** @type {string} */ place) => place.endsWith(ending) || this.ownPlaces.some((start) => place.startsWith(`${start}${name}:`));
    const histories = latestFirst([...touchedPlaces(this.handouts)].filter((place) => place !== own && isAlike(place)));
    return histories.map((work) => ({ work, isOfAnotherField: !work.place.endsWith(ending) }));
  }

  /** What the keys of all this work begin with. */
  get places() {
    return [...this.ownPlaces, ...this.puzzles.flatMap((puzzle) => this.formerPlacesOf(puzzle))];
  }
}
