// Whose work is shown. A sign-in ends with its tab, or with a sign-out on any page, so the next student at the
// computer finds no one signed in.

import { find, make } from "pages/dom.js";
import { choice, showDialog } from "pages/practice/dialog.js";
import { FORMAT, WorkHistory, hasUnstoredWork, outranks, touchedPlaces } from "pages/practice/history.js";
import { keyOf } from "pages/practice/module.js";
import { copyKeys, forget, keep, keepInTab, keysFrom, onStorageChange, recallInTab, recallText } from "pages/practice/store.js";
import { forgetOldWork } from "pages/practice/version1.js";

const WITH_OWN_FIELDS = "Each student has fields of their own. Type your login, e-mail address or ID to get yours.";
const WITH_ONLY_NAMES = "Each student has fields of their own. Type your full name to get yours.";
const WITH_ANY_NAME = "Type a name of your own, and this browser keeps your work under it. Type the same next time.";
/** What the keys begin with of work that was done with no one signed in. */
const ANYONE = `${FORMAT}anyone:`;

/**
 * @typedef {object} PracticePage
 * @property {string} key Tells it from other pages.
 * @property {Handout["owners"]} owners Who may sign in. With none, anyone may, and no one must.
 * @property {boolean} [hasOnlyNames]
 * @property {(person: string | undefined, set: number) => void} show Shows the work whose keys begin with `person`, or none.
 * @property {(person: string) => string[]} places What the keys of a person's work on this page begin with.
 * @property {() => void} [onClear] Called when work has been cleared that had come from version 1.
 */

/** It changes at each sign-out, which tells the other tabs. */
const SIGNED_OUT = `${FORMAT}signed-out`;

/** Its value always has one length, so that a full storage still takes it. */
const noteSignOut = () => keep(SIGNED_OUT, Date.now());

/** @param {string} text */
const lettersOf = (text) => text.toLowerCase().replace(/[^\p{Alphabetic}\p{N}]/gu, "");

export class Account {
  login = /** @type {HTMLInputElement} */ (find("#login"));
  name = "";

  /** @param {PracticePage} page */
  constructor(page) {
    this.page = page;
    find("#who label").textContent = page.hasOnlyNames ? WITH_ONLY_NAMES : page.owners ? WITH_OWN_FIELDS : WITH_ANY_NAME;
    find("#who").addEventListener("submit", (event) => {
      event.preventDefault();
      this.signIn(this.login.value.trim());
    });
    const actions = {
      "sign-in": () => {
        find("#who").toggleAttribute("hidden");
        this.login.focus();
      },
      "sign-out": () => (hasUnstoredWork() ? this.askToSignOut() : this.signOut()),
      clear: () => this.askToClear(),
      "take-along": () => this.takeAlong(),
      "leave-behind": () => this.offerWork(false),
    };
    for (const [id, act] of Object.entries(actions)) find(`#${id}`).addEventListener("click", act);
    onStorageChange(() => this.name && this.hasSignedOut && this.startAfresh());
    window.addEventListener("beforeunload", (event) => hasUnstoredWork() && !document.documentElement.hidden && event.preventDefault());
  }

  /** @param {string} name */
  ownerOf(name) {
    const { owners } = this.page;
    if (!owners) return { set: 0, person: name ? keyOf(name) : "anyone" };
    // A name counts as it is typed, and then without its accents.
    const asNames = [name.normalize("NFC"), name.normalize("NFD")].map((text) => `name:${lettersOf(text)}`);
    return [name, ...asNames].map((text) => owners[keyOf(text)]).find((owner) => owner);
  }

  /** What the keys of the work that is shown begin with. */
  get person() {
    return `${FORMAT}${this.ownerOf(this.name)?.person}:`;
  }

  get hasSignedOut() {
    return recallText(SIGNED_OUT) !== recallInTab(`${this.page.key}:since`);
  }

  /** @param {string} [otherwise] Who is signed in if this tab knows of no one. */
  resume(otherwise = "") {
    if (otherwise) this.signIn(otherwise);
    else this.show(this.hasSignedOut ? "" : recallInTab(`${this.page.key}:who`));
  }

  /** @param {string} name */
  signIn(name) {
    if (!recallText(SIGNED_OUT)) noteSignOut();
    keepInTab(`${this.page.key}:since`, recallText(SIGNED_OUT));
    this.offerWork(!this.page.owners);
    this.show(name);
  }

  askToSignOut() {
    const text = "This browser has not stored all of your work, and signing out loses that part. Download your script first.";
    showDialog("Sign out?", make("p", {}, text), make("p", { class: "row" }, choice("Sign out anyway", () => this.signOut())));
  }

  signOut() {
    noteSignOut();
    this.startAfresh();
  }

  /** A reload leaves nothing of them in a dialog, a search or the editor's own undo. */
  startAfresh() {
    document.documentElement.hidden = true;
    keepInTab(`${this.page.key}:who`, "");
    location.reload();
  }

  /** @param {string} name Empty for no one. */
  show(name = this.name) {
    const owner = this.ownerOf(name);
    this.name = owner ? name : "";
    keepInTab(`${this.page.key}:who`, this.name);
    if (owner) this.login.value = "";
    find("#unknown").hidden = owner !== undefined || name === "";
    find("#who").hidden = owner !== undefined;
    find("#account").hidden = owner === undefined;
    find("#account span").textContent = name ? `Signed in as ${name}.` : "Whoever uses this browser can see this work.";
    find("#sign-in").hidden = name !== "";
    find("#sign-out").hidden = name === "";
    this.page.show(owner && this.person, owner?.set ?? 0);
    this.offerWork(this.name !== "" && recallInTab(`${this.page.key}:offer`) !== "");
  }

  /** @param {boolean} isOpen Whether work from before the sign-in, if there is any, may still be theirs. */
  offerWork(isOpen) {
    const isOffered = isOpen && this.page.places(ANYONE).some((place) => touchedPlaces(place).size > 0);
    keepInTab(`${this.page.key}:offer`, isOffered ? "open" : "");
    find("#offer").hidden = !isOffered;
  }

  takeAlong() {
    for (const place of this.page.places(ANYONE)) {
      const touched = [...touchedPlaces(place)];
      const isMoved = (/** @type {string} */ from) => addVersions(from, this.person + from.slice(ANYONE.length));
      if (touched.every(isMoved)) clearPlace(place);
    }
    this.show();
  }

  askToClear() {
    const people = find("#offer").hidden ? [this.person] : [this.person, ANYONE];
    const also = people.length > 1 ? ", and the work from before you signed in," : "";
    const text = `This deletes every version of your work on this page${also} from this browser, for good. Files that you have downloaded stay.`;
    const clear = () => {
      if (people.flatMap(this.page.places).map(clearPlace).includes(true)) this.page.onClear?.();
      this.show();
    };
    showDialog("Clear my work?", make("p", {}, text), make("p", { class: "row" }, choice("Delete it all", clear)));
  }
}

/**
 * Adds one history to another, and tells whether all of it is stored. The better script stays the current one.
 * @param {string} from
 * @param {string} to
 */
function addVersions(from, to) {
  const own = new WorkHistory(to).current;
  const isStored = copyKeys(from, to);
  const both = new WorkHistory(to);
  if (own?.script && (!both.current.script || outranks(own.rank, both.current.rank))) both.goTo(own);
  return isStored;
}

/**
 * Forgets all that is kept under `place`, and tells whether some of it had come from version 1.
 * @param {string} place
 */
export function clearPlace(place) {
  keysFrom(place).forEach(forget);
  return forgetOldWork(place);
}
