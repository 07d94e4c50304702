// The list of a puzzle's versions, from which a student goes back to any.

import { make } from "pages/dom.js";
import { choice, listItem, showDialog, when } from "pages/practice/dialog.js";

/** @typedef {import("pages/practice/history.js").WorkHistory} WorkHistory */
/** @typedef {{ work: WorkHistory, isOfAnotherField: boolean }} OtherWork */

/**
 * @param {WorkHistory} work
 * @param {OtherWork[]} others
 * @param {(version: Version) => void} restore
 */
export function showVersions(work, others, restore) {
  const { best, current } = work;
  const item = (/** @type {Version} */ version) => {
    const isOfField = version.fieldId === version.id && version.parent !== undefined;
    const facts = [when(version.time), isOfField ? `field ${version.cause}` : version.cause, version.verdict ?? "", version === best ? "your best" : ""];
    const text = isOfField ? (version.field?.typed ?? version.field?.text ?? "") : version.script;
    return listItem(facts, text, version === current ? make("b", {}, "Open now") : choice("Go back to this", () => restore(version)));
  };
  const list = (/** @type {Version[]} */ versions) => make("ol", { class: "choices" }, ...versions.map(item).reverse());
  // Work from an earlier release has been copied, so it is listed only once.
  const isNew = (/** @type {Version} */ { id, script }) => script && !work.versions.some((own) => own.id === id);
  const further = others.flatMap(({ work: { versions }, isOfAnotherField }) =>
    versions.some(isNew) ? [make("h3", {}, isOfAnotherField ? "Before the field changed" : "On another page"), list(versions.filter(isNew))] : [],
  );
  showDialog("Versions", list(work.versions), ...further);
}
