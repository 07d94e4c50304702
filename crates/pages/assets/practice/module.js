// The WebAssembly module, which has all the rules. Quick questions are answered here, and searches in a worker.

import { find } from "pages/dom.js";

find("#no-scripts").remove();

/** The most bytes of a file or a link. The module has the same limit for a text. */
export const LONGEST_TEXT = 200_000;

/** What a worker runs after the binding script. */
const WORKER_SCRIPT = `
  self.reportProgress = (progress) => postMessage({ progress });
  onmessage = async ({ data }) => {
    try {
      await wasm_bindgen({ module_or_path: data.module });
      postMessage({ answer: wasm_bindgen.answer(data.request) });
    } catch (error) {
      postMessage({ answer: JSON.stringify({ error: "the search failed: " + error }) });
    }
  };`;

/**
 * The gzipped bytes in an element of the page.
 * @param {string} id
 */
export function unpacked(id) {
  const bytes = Uint8Array.from(atob(find(`#${id}`).textContent ?? ""), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * Says what keeps the page from doing its whole job.
 * @param {string} text
 */
export function showTrouble(text) {
  Object.assign(find("#trouble"), { textContent: text, hidden: false });
}

async function compile() {
  try {
    const module = await WebAssembly.compile(await unpacked("module").arrayBuffer());
    await wasm_bindgen({ module_or_path: module });
    return module;
  } catch (error) {
    showTrouble("This page cannot start. It needs a browser from 2023 or later, with WebAssembly turned on.");
    throw error;
  }
}

const compiled = await compile();
const workerAddress = URL.createObjectURL(new Blob([find("#glue").textContent ?? "", WORKER_SCRIPT]));

/**
 * @param {string} question
 * @param {Subject} subject
 * @param {object} details
 */
const requestFor = (question, { exercise, name, field, script, settings }, details) =>
  JSON.stringify({ exercise, name, field, script, settings, ask: { for: question, ...details } });

/** @param {string} answer */
function unwrap(answer) {
  const value = JSON.parse(answer);
  if (value.error) throw new Error(value.error);
  return value;
}

/**
 * Throws an error with a message for the student if there is no answer.
 * @template {keyof Questions} Q
 * @param {Q} question
 * @param {Subject} subject
 * @param {Questions[Q][0]} details
 * @returns {Questions[Q][1]}
 */
export const ask = (question, subject, details) => unwrap(wasm_bindgen.answer(requestFor(question, subject, details)));

/** Any exercise answers the questions that are about none. */
const anyExercise = { exercise: find("[data-exercise]").dataset.exercise ?? "" };

/**
 * What a name is filed under, whatever its case.
 * @param {string} text
 */
export const keyOf = (text) => ask("key", anyExercise, { text });

/**
 * The same for a text in which case matters.
 * @param {string} text
 */
export const digest = (text) => keyOf(text.replace(/[A-Z]/g, "^$&"));

/** One search at a time. Each has a worker of its own, since only ending the worker can stop it. */
export class Searcher {
  /** @type {Worker | undefined} */
  worker;

  /**
   * A search that is cancelled never settles.
   * @template {keyof Questions} Q
   * @param {Q} question
   * @param {Subject} subject
   * @param {Questions[Q][0]} details
   * @param {(progress: Progress) => void} [onProgress]
   * @returns {Promise<Questions[Q][1]>}
   */
  async ask(question, subject, details, onProgress) {
    this.cancel();
    const worker = (this.worker = new Worker(workerAddress));
    worker.postMessage({ module: compiled, request: requestFor(question, subject, details) });
    const answer = await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error("this browser would not start the solver"));
      worker.onmessage = ({ data }) => (data.answer ? resolve(data.answer) : onProgress?.(JSON.parse(data.progress)));
    }).finally(() => this.cancel());
    return unwrap(answer);
  }

  cancel() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = undefined;
  }
}
