// A link that carries a field and a script in its fragment, which no server sees.

import { LONGEST_TEXT } from "pages/practice/module.js";

const LINK_VERSION = "1";

export const isOnThisComputer = () => !location.protocol.startsWith("http") || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @param {{ exercise: string, field: string, script: string }} subject */
export function linkTo({ exercise, field, script }) {
  // The last key shows whether a mail program has cut the link short.
  const fragment = new URLSearchParams({ v: LINK_VERSION, exercise, field, script, end: "1" }).toString();
  if (fragment.length > LONGEST_TEXT) throw new Error("the field and the script are too long for a link");
  return `${location.href.split("#")[0]}#${fragment}`;
}

/** @param {string} fragment */
export function readLink(fragment) {
  if (fragment.length > LONGEST_TEXT + 1) throw new Error("it is too long");
  const values = new URLSearchParams(fragment.slice(1));
  const [version, exercise, field, script] = ["v", "exercise", "field", "script"].map((key) => values.get(key));
  if (version !== null && version !== LINK_VERSION) throw new Error("it is from a later release of Clearway");
  if (version === null || exercise === null || field === null || script === null || !values.has("end")) {
    throw new Error("it has been cut short or damaged");
  }
  return { exercise, field, script };
}
