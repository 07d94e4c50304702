// Shows where the keys go, which depends on what has the focus.

import { find, make } from "pages/dom.js";

/** What the open exercise's own keys do. */
let ownKeys = "";

const steering = () => ["Keys steer.", `\n${ownKeys}Enter confirms, and U undoes.`];
const TYPING = ["Keys type.", "To steer with them, click the field or an arrow."];
const PLAYING = ["Keys play the run:", "Space, ← and →. Click the field to steer, or the script to type."];

/** @param {EventTarget | null} focus */
function showKeysFor(focus) {
  const isWithin = (/** @type {string} */ selector) => focus instanceof Element && focus.closest(selector);
  const [lead, rest] = isWithin("#pad") ? steering() : isWithin("textarea, #login") ? TYPING : PLAYING;
  find("#keyboard").replaceChildren(make("span", {}, make("b", {}, lead), " ", rest));
  find("#keyboard").setAttribute("data-longest", steering().join(" "));
}

document.addEventListener("focusin", ({ target }) => showKeysFor(target));
document.addEventListener("focusout", ({ relatedTarget }) => showKeysFor(relatedTarget));

/** Call it when an exercise's buttons have been put in. */
export function showKeys() {
  ownKeys = find("#own-keys").textContent ?? "";
  showKeysFor(document.activeElement);
}
