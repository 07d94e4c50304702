// Files that a student opens and downloads.

import { make } from "pages/dom.js";
import { LONGEST_TEXT } from "pages/practice/module.js";

/**
 * The text of the file that has been chosen in an input.
 * @param {HTMLInputElement} input
 */
export async function chosenText(input) {
  const file = input.files?.[0];
  if (!file) return undefined;
  const bytes = await file.slice(0, LONGEST_TEXT + 1).arrayBuffer();
  // So that the same file can be chosen again.
  input.value = "";
  if (file.size > LONGEST_TEXT) throw new Error(`${file.name} is over the page's limit of ${LONGEST_TEXT} bytes`);
  const text = wasm_bindgen.decode(new Uint8Array(bytes));
  if (text === undefined) throw new Error(`${file.name} is not a plain text file`);
  return text;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveAs(name, text) {
  const address = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  /** @type {HTMLElement} */ (make("a", { href: address, download: name })).click();
  window.setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/**
 * Why a script is not ready to hand in, if it is not.
 * @param {Checked} checked
 */
export function whyNotReady({ faults, percent, replay }) {
  const [{ frames, passed, verdict }] = replay.runs;
  if (faults.length > 0) return "it has a fault, so it would get no marks";
  if (frames.length === 1) return "it is empty";
  if (!passed) return `it fails (${verdict})${percent === null ? "" : `, and would get ${percent}%`}`;
  return percent === 0 ? "it would get 0%" : undefined;
}
