// The page's one dialog.

import { button, find, make } from "pages/dom.js";

/** @type {HTMLDialogElement} */
const dialog = find("#dialog");

/**
 * @param {string} title
 * @param {Node[]} parts
 */
export function showDialog(title, ...parts) {
  find("#dialog-title").textContent = title;
  find("#dialog-body").replaceChildren(...parts);
  dialog.showModal();
}

/**
 * A button that also closes the dialog.
 * @param {string} label
 * @param {() => void} act
 */
export const choice = (label, act) =>
  button(label, () => {
    dialog.close();
    act();
  });

/**
 * One line of a list to choose from.
 * @param {string[]} facts
 * @param {string} text Of which the start is shown.
 * @param {Node} action
 */
export function listItem(facts, text, action) {
  const heading = make("div", { class: "row" }, make("span", {}, facts.filter((fact) => fact).join(" · ")), action);
  return make("li", {}, heading, make("pre", {}, text.slice(0, 2000) || "(empty)"));
}

/** @param {number} time */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
