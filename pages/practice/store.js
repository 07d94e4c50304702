// Work that is kept in the browser. Without storage, it is kept until the page closes.

import { showTrouble } from "./module.js";

/** The number is the version of what is stored. */
const PREFIX = "clearway:1:";

/** What storage has refused. @type {Map<string, string>} */
const unstored = new Map();

function warnOfNoStorage() {
  showTrouble("This browser will not store your work, so a reload would lose it. Download your script before you leave.");
}

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "";
  } catch {
    warnOfNoStorage();
    return "";
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function keep(key, text) {
  try {
    if (text) localStorage.setItem(PREFIX + key, text);
    else localStorage.removeItem(PREFIX + key);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
    warnOfNoStorage();
  }
}
