// Shows where the keys go, which depends on what has the focus.

import { find, make } from "../dom.js";

const STEERING = ["Keys steer.", "Arrows and first letters add actions, Enter confirms, and U undoes."];
const TYPING = ["Keys type.", "To steer with them, click the field or an arrow."];
const PLAYING = ["Keys play the run:", "Space, ← and →. Click the field to steer, or the script to type."];

/** @param {EventTarget | null} focus */
function showKeysFor(focus) {
  const isWithin = (/** @type {string} */ selector) => focus instanceof Element && focus.closest(selector);
  const [lead, rest] = isWithin("#pad") ? STEERING : isWithin("textarea, #login") ? TYPING : PLAYING;
  find("#keyboard").replaceChildren(make("b", {}, lead), " ", rest);
}

document.addEventListener("focusin", ({ target }) => showKeysFor(target));
document.addEventListener("focusout", ({ relatedTarget }) => showKeysFor(relatedTarget));
showKeysFor(null);
