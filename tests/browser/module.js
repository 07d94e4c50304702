// The committed WebAssembly module, loaded into Node.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

const read = (/** @type {string} */ name) => readFileSync(new URL(`../../crates/pages/assets/module/${name}`, import.meta.url));
const bound = new Function("reportProgress", `${read("clearway.js")}; return wasm_bindgen;`)(() => {});
await bound({ module_or_path: gunzipSync(read("clearway.wasm.gz")) });

/** @param {object} request */
export const ask = (request) => JSON.parse(bound.answer(JSON.stringify(request)));
