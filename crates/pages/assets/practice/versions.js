// The list of a puzzle's versions, from which a student goes back to any.

import { make } from "pages/dom.js";
import { choice, listItem, showDialog, when } from "pages/practice/dialog.js";

/**
 * @param {import("pages/practice/history.js").WorkHistory} work
 * @param {(version: Version) => void} restore
 */
export function showVersions(work, restore) {
  const { best, current } = work;
  const item = (/** @type {Version} */ version) => {
    const isOfField = version.fieldId === version.id && version.parent !== undefined;
    const facts = [when(version.time), isOfField ? `field ${version.cause}` : version.cause, version.verdict ?? "", version === best ? "your best" : ""];
    const text = isOfField ? (version.field?.typed ?? version.field?.text ?? "") : version.script;
    return listItem(facts, text, version === current ? make("b", {}, "Open now") : choice("Go back to this", () => restore(version)));
  };
  showDialog("Versions", make("ol", { class: "choices" }, ...work.versions.map(item).reverse()));
}
