// The committed WebAssembly module gives what the binary gives.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ask } from "./module.js";
import { clearway, desk } from "./support.js";

const FIELDS = 30;
const SCRIPTS_A_FIELD = 30;
const ACTIONS = {
  starfleet: ["north", "south", "east", "west", "alpha", "beta east", "south gamma", "delta", ""],
  turtle: ["m", "m", "r", "mm"],
  bulldozer: ["a 1", "a 2", "a 3", "l", "r"],
};

let state = 1;
/** @param {number} limit */
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

for (const [exercise, actions] of Object.entries(ACTIONS)) {
  test(`${exercise}: fields, solutions, transcripts and JSON`, () => {
    for (let seed = 0; seed < FIELDS; seed++) {
      const difficulty = ["easy", "medium"][seed % 2];
      const field = ask({ exercise, ask: { for: "generate", difficulty, seed } });
      assert.equal(field, clearway(exercise, "generate", "--difficulty", difficulty, "--seed", String(seed)));
      writeFileSync(join(desk, "field"), field);
      const { goal } = ask({ exercise, field, ask: { for: "solve", seconds: 60 } });
      const { value, bound, script } = JSON.parse(clearway(exercise, "solve", "field", "--time-limit", "60", "--format", "json"));
      assert.deepEqual([goal.value, goal.bound, goal.script], [value, bound, script]);

      const best = goal.script.trimEnd().split(exercise === "turtle" ? "" : "\n");
      for (let count = 0; count < SCRIPTS_A_FIELD; count++) {
        // A start of the best script, and then anything, reaches every outcome.
        const others = Array.from({ length: 1 + below(4) }, () => actions[below(actions.length)]);
        const script = `${[...best.slice(0, below(best.length + 1)), ...others].join(exercise === "turtle" ? "" : "\n")}\n`;
        writeFileSync(join(desk, "script"), script);
        const { text, json } = ask({ exercise, field, script, ask: { for: "transcript" } });
        assert.deepEqual(json, JSON.parse(clearway(exercise, "field", "script", "--format", "json")));
        // The binary's dialogue puts a welcome first.
        if (count < 3) assert.ok(text && clearway(exercise, "field", "script").endsWith(text));
      }
    }
  });
}

// These need the bounds that only a long search turns to.
for (const problem of ["starfleet/loose-60", "bulldozer/site-15x15"]) {
  test(`${problem}: the same proof and script`, () => {
    const [exercise] = problem.split("/");
    const field = readFileSync(new URL(`../../benches/problems/${problem}.txt`, import.meta.url), "utf8");
    writeFileSync(join(desk, "field"), field);
    const { status, goal } = ask({ exercise, field, ask: { for: "solve", seconds: 300 } });
    const { value, script } = JSON.parse(clearway(exercise, "solve", "field", "--time-limit", "300", "--memory-limit", "400", "--format", "json"));
    assert.deepEqual([status, goal.value, goal.script], ["optimal", value, script]);
  });
}
