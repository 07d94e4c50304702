// The browser's storage, which every tab shares. What it refuses is kept until the page closes.

import { LONGEST_TEXT, showTrouble } from "pages/practice/module.js";

const PREFIX = "clearway:";
/** Another tab changes several keys in a row, which are read together after this time. */
const SETTLING_MILLISECONDS = 30;

/** No work that the page can run is longer as JSON. A huge paste must not push out everything else. */
const LARGEST_WORTH_ROOM = 4 * LONGEST_TEXT;

/** What storage has refused. @type {Map<string, string>} */
const unstored = new Map();

/**
 * A browser that forbids storage throws as soon as it is named.
 * @template T
 * @param {() => T} act
 */
function unlessRefused(act) {
  try {
    return act();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export const recallText = (key) => unstored.get(key) ?? unlessRefused(() => localStorage.getItem(PREFIX + key)) ?? "";

/**
 * Undefined for what is missing or damaged.
 * @param {string} key
 */
export const recall = (key) => unlessRefused(() => JSON.parse(recallText(key)));

/**
 * Tells whether it will outlast the page.
 * @param {string} key
 * @param {unknown} value
 * @param {() => boolean} [makeRoom] Frees some storage, and tells whether it could.
 */
export function keep(key, value, makeRoom) {
  const text = JSON.stringify(value);
  unstored.delete(key);
  for (;;) {
    try {
      localStorage.setItem(PREFIX + key, text);
      return true;
    } catch (error) {
      const couldFit = /** @type {Error} */ (error).name === "QuotaExceededError" && text.length <= LARGEST_WORTH_ROOM;
      if (!couldFit || !makeRoom?.()) break;
    }
  }
  unstored.set(key, text);
  showTrouble("This browser will not store your work, so a reload would lose it. Download your script before you leave.");
  return false;
}

/** @param {string} key */
export const isStored = (key) => Boolean(unlessRefused(() => localStorage.getItem(PREFIX + key)));

/** @param {string} key */
export function forget(key) {
  unstored.delete(key);
  unlessRefused(() => localStorage.removeItem(PREFIX + key));
}

/** @param {string} start */
export function keysFrom(start) {
  const stored = unlessRefused(() => Object.keys(localStorage)) ?? [];
  const own = stored.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...own, ...unstored.keys()])].filter((key) => key.startsWith(start));
}

/**
 * The places under `start` that have a key called `name`.
 * @param {string} start
 * @param {string} name
 */
export const placesWith = (start, name) => keysFrom(start).filter((key) => key.endsWith(`:${name}`)).map((key) => key.slice(0, -name.length));

/**
 * What only this tab knows. It outlasts a reload, but not the tab.
 * @param {string} key
 */
export const recallInTab = (key) => unlessRefused(() => sessionStorage.getItem(PREFIX + key)) ?? "";

/**
 * @param {string} key
 * @param {string} text
 */
export const keepInTab = (key, text) => unlessRefused(() => sessionStorage.setItem(PREFIX + key, text));

/** @param {() => void} act Called when another tab may have changed what is stored. */
export function onStorageChange(act) {
  let timer = 0;
  window.addEventListener("storage", () => {
    window.clearTimeout(timer);
    timer = window.setTimeout(act, SETTLING_MILLISECONDS);
  });
  // A page that the Back button brings back has heard nothing meanwhile.
  window.addEventListener("pageshow", (event) => event.persisted && act());
}

/** The keys that leaving the page would lose. */
export const unstoredKeys = () => [...unstored.keys()];

/**
 * Copies each key that begins with `from`, and tells whether all are stored.
 * @param {string} from
 * @param {string} to
 */
export function copyKeys(from, to) {
  const rests = keysFrom(from).map((key) => key.slice(from.length));
  return rests.map((rest) => keep(to + rest, recall(from + rest))).every((isKept) => isKept);
}
