// Runs a program on many cases in one process. Each line that comes in is a run, and so is each that goes out.

import { createInterface } from "node:readline";
import { format } from "node:util";
import { compileFunction } from "node:vm";

for await (const line of createInterface({ input: process.stdin })) {
  const { source, field, script } = JSON.parse(line);
  const files = { 0: script, field, script };
  let [out, errors] = ["", ""];
  try {
    const program = compileFunction(source, ["require", "process", "console"], { filename: "main.js" });
    const log = (...values) => (out += `${format(...values)}\n`);
    program(() => ({ readFileSync: (name) => files[name] }), { argv: ["node", "main.js", "field", "script"] }, { log });
  } catch (error) {
    errors = error.stack;
  }
  console.log(JSON.stringify([out, errors]));
}
