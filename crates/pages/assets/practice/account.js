// Whose work is shown. A sign-in ends with its tab, so the next student at the computer finds no one signed in.

import { find, make } from "../dom.js";
import { choice, showDialog } from "./dialog.js";
import { FORMAT } from "./history.js";
import { keyOf } from "./module.js";
import { forget, keepInTab, keysFrom, recallInTab } from "./store.js";
import { forgetOldWork } from "./version1.js";

const WITH_OWN_FIELDS = "Each student has fields of their own. Type your login, e-mail address or ID to get yours.";
const WITH_ANY_NAME = "Type a name of your own, and this browser keeps your work under it. Type the same next time. Work from before you sign in stays where it is.";

/**
 * @typedef {object} PracticePage
 * @property {string} key Tells it from other pages.
 * @property {Handout["owners"]} owners Who may sign in. With none, anyone may, and no one must.
 * @property {(place: string | undefined, set: number) => void} show Shows the work whose keys begin with `place`, or none.
 * @property {() => void} clear Forgets the work that is shown.
 */

export class Account {
  login = /** @type {HTMLInputElement} */ (find("#login"));
  name = "";

  /** @param {PracticePage} page */
  constructor(page) {
    this.page = page;
    find("#who label").textContent = page.owners ? WITH_OWN_FIELDS : WITH_ANY_NAME;
    find("#who").addEventListener("submit", (event) => {
      event.preventDefault();
      this.signIn(this.login.value.trim());
    });
    find("#sign-in").addEventListener("click", () => {
      find("#who").toggleAttribute("hidden");
      this.login.focus();
    });
    find("#sign-out").addEventListener("click", () => this.signIn(""));
    find("#clear").addEventListener("click", () => this.askToClear());
  }

  /** @param {string} [otherwise] Who is signed in if this tab knows of no one. */
  resume(otherwise = "") {
    this.signIn(recallInTab(`${this.page.key}:who`) || otherwise);
  }

  /** @param {string} name Empty for no one. */
  signIn(name) {
    const { key, owners, show } = this.page;
    const owner = owners ? owners[keyOf(name)] : { set: 0, person: name ? keyOf(name) : "anyone" };
    this.name = owner ? name : "";
    keepInTab(`${key}:who`, this.name);
    if (owner) this.login.value = "";
    find("#unknown").hidden = owner !== undefined || name === "";
    find("#who").hidden = owner !== undefined;
    find("#account").hidden = owner === undefined;
    find("#account span").textContent = name ? `Signed in as ${name}.` : "Whoever uses this browser can see this work.";
    find("#sign-in").hidden = name !== "";
    find("#sign-out").hidden = name === "";
    show(owner && `${FORMAT}${owner.person}:`, owner?.set ?? 0);
  }

  askToClear() {
    const text = "This deletes every version of your work on this page from this browser, for good. Files that you have downloaded stay.";
    const clear = () => {
      this.page.clear();
      this.signIn(this.name);
    };
    showDialog("Clear my work?", make("p", {}, text), make("p", { class: "row" }, choice("Delete it all", clear)));
  }
}

/**
 * Forgets all that is kept under `place`, and tells whether some of it had come from version 1.
 * @param {string} place
 */
export function clearPlace(place) {
  keysFrom(place).forEach(forget);
  return forgetOldWork(place);
}
