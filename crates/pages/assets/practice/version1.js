// Brings in work that was stored in version 1. It is copied once, and the original stays until it is cleared.

import { FORMAT } from "pages/practice/history.js";
import { digest } from "pages/practice/module.js";
import { forget, keep, keysFrom, recall, recallText } from "pages/practice/store.js";

/** Under this and a puzzle's key: whose history its script was copied into. */
const COPIED = `${FORMAT}copied:`;

/**
 * Tells a puzzle from any other.
 * @param {Pick<Puzzle, "exercise" | "name" | "field">} puzzle
 */
export const puzzleKey = ({ exercise, name, field }) => digest(JSON.stringify([exercise, name, field]));

/**
 * Version 1 kept no one's work apart, so a script goes to the first who opens its puzzle, and to no one after.
 * @param {string} key The puzzle's.
 * @param {() => import("pages/practice/history.js").WorkHistory} openHistory
 */
export function copyOldWork(key, openHistory) {
  const script = recallText(`1:work:${key}`);
  if (recall(COPIED + key)) return;
  const work = openHistory();
  if (script) work.change({ script }, "imported");
  keep(COPIED + key, { place: work.place });
}

/**
 * Forgets the originals of what was copied to `place`, and tells whether there were any.
 * @param {string} place
 */
export function forgetOldWork(place) {
  const copies = keysFrom(COPIED).filter((key) => recall(key)?.place.startsWith(place));
  for (const key of copies) {
    forget(`1:work:${key.slice(COPIED.length)}`);
    forget(key);
  }
  return copies.length > 0;
}

/**
 * The playground's, the latest first.
 * @returns {Puzzle[]}
 */
export function oldPuzzles() {
  const puzzles = recall("1:playground");
  return Array.isArray(puzzles) ? puzzles.filter((puzzle) => typeof puzzle?.field === "string") : [];
}

export const forgetOldPuzzles = () => forget("1:playground");

/**
 * What a handout noted, which is of use only once.
 * @param {string} page
 * @param {"who" | "tab"} name
 */
export function takeOldNote(page, name) {
  const text = recallText(`1:${page}:${name}`);
  forget(`1:${page}:${name}`);
  return text;
}
