// The history of one person's work on one puzzle. Every change to a script or a field goes through it.
//
// Each version has a key of its own, and a change only adds one. So two tabs cannot erase each other's work:
// all that they share is which version is current. docs/formats.md has the format.

import { forget, isStored, keep, keysFrom, placesWith, recall, unstoredKeys } from "pages/practice/store.js";

/** What the keys of this format begin with. */
export const FORMAT = "2:";

const MOST_VERSIONS = 200;
/** This many of the latest are never thinned out, so that Undo goes back step by step. */
const LATEST_VERSIONS = 100;
/** Keys that follow each other within this time make one version. */
const TYPING_MILLISECONDS = 1000;
/** Every tab gives the first version this ID, so there is only one. */
const FIRST = "0";

/**
 * The later version has the greater ID, even if the clock has been set back.
 * @param {Version} latest
 */
function nextId(latest) {
  const time = Math.max(Date.now(), (parseInt(latest.id, 36) || 0) + 1);
  return `${time.toString(36).padStart(9, "0")}-${Math.random().toString(36).slice(2, 6)}`;
}

/** @param {Work} work */
const lengthOf = ({ script, field }) => script.length + (field?.typed ?? field?.text ?? "").length;

/**
 * @param {Rank | null | undefined} one
 * @param {Rank | null | undefined} other
 */
export const outranks = (one, other) => !!one && (!other || (one[0] - other[0] || one[1] - other[1]) > 0);

export class WorkHistory {
  /** The oldest first. @type {Version[]} */
  versions = [];
  /** The ID of the current version. */
  now = FIRST;
  /** The last key that this tab typed. @type {{ id: string, growth: number } | undefined} */
  typing;

  /** @param {string} place What its keys begin with. */
  constructor(place) {
    this.place = place;
    this.read();
  }

  /** Takes in what other tabs have done. */
  read() {
    /** Versions with one field share its record. @type {Map<string, FieldText | undefined>} */
    const fields = new Map();
    const start = `${this.place}version:`;
    this.versions = [];
    for (const key of keysFrom(start).sort()) {
      const stored = recall(key);
      if (typeof stored?.script !== "string") continue;
      const { fieldId } = stored;
      if (fieldId && !fields.has(fieldId)) fields.set(fieldId, recall(`${this.place}field:${fieldId}`));
      const field = fields.get(fieldId);
      if (!fieldId || field) this.versions.push({ ...stored, id: key.slice(start.length), field });
    }
    this.now = recall(`${this.place}now`);
  }

  get isEmpty() {
    return this.versions.length === 0;
  }

  get latest() {
    return this.versions[this.versions.length - 1];
  }

  get current() {
    return this.versions.find(({ id }) => id === this.now) ?? this.latest;
  }

  /** The best so far on the current field. */
  get best() {
    return this.bestOn(this.current.field);
  }

  /** @param {FieldText | undefined} field */
  bestOn(field) {
    /** @type {Version | undefined} */
    let best;
    for (const version of this.versions) {
      if (outranks(version.rank, best?.rank) && version.field?.text === field?.text) best = version;
    }
    return best;
  }

  /**
   * Gives it a first version, if it has none.
   * @param {Work} work
   */
  begin(work) {
    if (this.isEmpty) this.add({ ...work, id: FIRST, time: Date.now(), cause: "start", fieldId: work.field && FIRST });
    return this;
  }

  /**
   * @param {Partial<Work>} changed
   * @param {Cause} cause
   */
  change(changed, cause) {
    const before = this.current;
    const { script = before.script, field = before.field } = changed;
    const isSameField = field?.text === before.field?.text && field?.typed === before.field?.typed;
    if (isSameField && script === before.script) return;

    const id = nextId(this.latest);
    const growth = lengthOf({ script, field }) - lengthOf(before);
    const isOneKey = cause === "typed" && Math.abs(growth) === 1;
    const goesOnTyping =
      isOneKey &&
      this.typing?.id === before.id &&
      this.typing.growth === growth &&
      Date.now() - before.time < TYPING_MILLISECONDS &&
      before !== this.best;
    const parent = goesOnTyping ? before.parent : before.id;
    const ofField = isSameField ? { field: before.field, fieldId: before.fieldId } : { field, fieldId: id };
    const isSafe = this.add({ id, parent, time: Date.now(), cause, script, ...ofField });
    this.typing = isOneKey ? { id, growth } : undefined;
    if (goesOnTyping && isSafe) this.remove(before);
    if (this.versions.length > MOST_VERSIONS) this.thin(this.versions.length - MOST_VERSIONS, LATEST_VERSIONS);
  }

  /**
   * Records what the current version came to.
   * @param {string} verdict
   * @param {Rank | null} rank
   * @param {string | undefined} rules
   */
  note(verdict, rank, rules) {
    const { current } = this;
    const isNews = current.verdict !== verdict || String(current.rank) !== String(rank) || current.rules !== rules;
    if (isNews) this.write(Object.assign(current, { verdict, rank, rules }));
  }

  /**
   * What a version was made from, or the nearest before that if it has been thinned out.
   * @param {Version} version
   */
  parentOf({ parent }) {
    return parent === undefined ? undefined : this.versions.findLast(({ id }) => id <= parent);
  }

  undo() {
    this.goTo(this.parentOf(this.current));
  }

  redo() {
    const { current } = this;
    this.goTo(this.versions.findLast((version) => this.parentOf(version) === current));
  }

  /**
   * Makes a version the current one, and tells whether all of it is stored.
   * It may be new, or have been dropped from storage since this tab read it.
   * @param {Version | undefined} version
   */
  goTo(version) {
    if (!version) return false;
    [this.now, this.typing] = [version.id, undefined];
    const fieldKey = `${this.place}field:${version.fieldId}`;
    const hasField = !version.field || isStored(fieldKey) || keep(fieldKey, version.field, makeRoom);
    const hasVersion = isStored(`${this.place}version:${version.id}`) || this.write(version);
    return keep(`${this.place}now`, this.now, makeRoom) && hasField && hasVersion;
  }

  /** @param {Version} version */
  add(version) {
    this.versions.push(version);
    return this.goTo(version);
  }

  /** @param {Version} version */
  write(version) {
    return keep(`${this.place}version:${version.id}`, { ...version, id: undefined, field: undefined }, makeRoom);
  }

  /** @param {Version} version */
  remove(version) {
    this.versions = this.versions.filter((other) => other !== version);
    forget(`${this.place}version:${version.id}`);
    const { fieldId } = version;
    if (fieldId && !this.versions.some((other) => other.fieldId === fieldId)) forget(`${this.place}field:${fieldId}`);
  }

  /**
   * The versions that may be dropped, those that stood for the shortest time first.
   * @param {number} latest How many at the end are left out.
   */
  spare(latest) {
    if (this.isEmpty) return [];
    const [first] = this.versions;
    const kept = [first, this.bestOn(first.field), this.best, this.current];
    return this.versions
      .slice(0, -latest)
      .map((version, index) => ({ version, stood: this.versions[index + 1].time - version.time }))
      .filter(({ version }) => !kept.includes(version))
      .sort((one, other) => one.stood - other.stood)
      .map(({ version }) => version);
  }

  /**
   * @param {number} count
   * @param {number} latest How many at the end stay.
   */
  thin(count, latest) {
    for (const version of this.spare(latest).slice(0, count)) this.remove(version);
  }
}

/**
 * The places under `start` whose history has more than its first version. It reads only their keys.
 * @param {string} start
 */
export function touchedPlaces(start) {
  return new Set(keysFrom(start).filter(isOfAChange).map((key) => key.slice(0, key.indexOf("version:"))));
}

/** @param {string} key */
const isOfAChange = (key) => key.includes(":version:") && !key.endsWith(`:version:${FIRST}`);

/** Whether leaving the page would lose work on any puzzle. */
export const hasUnstoredWork = () => unstoredKeys().some(isOfAChange);

/** When storage is full, the history with the most to spare gives up half of that. Tells whether one could. */
function makeRoom() {
  const choices = placesWith(FORMAT, "now").map((place) => {
    const work = new WorkHistory(place);
    const spare = work.spare(2);
    return { work, count: spare.length, size: spare.reduce((sum, version) => sum + lengthOf(version), 0) };
  });
  const [largest] = choices.filter(({ count }) => count > 0).sort((one, other) => other.size - one.size);
  largest?.work.thin(Math.ceil(largest.count / 2), 2);
  return largest !== undefined;
}
