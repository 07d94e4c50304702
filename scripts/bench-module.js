// Prints the table of the module's solves in docs/performance.md: `cargo build --release && npm run bench`.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { ask } from "../tests/browser/module.js";

const PROBLEMS = ["starfleet/loose-40", "starfleet/tight-90", "bulldozer/site-10x10", "bulldozer/site-12x12", "bulldozer/site-20x20"];
const LARGE_TURTLE = JSON.stringify({
  FieldWidth: 1000,
  FieldHeight: 1000,
  InitCoordinate: { X: 5, Y: 5 },
  InitDirection: "N",
  ExitCoordinate: { X: 500, Y: 500 },
  RandomMines: true,
  NumberOfMines: 200_000,
  Seed: 1,
});

/** @param {() => number} measure */
const median = (measure) => Array.from({ length: 5 }, measure).sort((one, other) => one - other)[2];

/**
 * @param {string} name
 * @param {string} field
 */
function printRow(name, field) {
  const [exercise] = name.split("/");
  const options = { input: field, env: { ...process.env, RAYON_NUM_THREADS: "1" } };
  // The page's own limit, so that both choose the same method.
  const words = [exercise, "solve", "-", "--format", "json", "--memory-limit", "400"];
  const binary = median(() => JSON.parse(execFileSync(process.env.CLEARWAY ?? "target/release/clearway", words, options).toString()).seconds);
  const module = median(() => {
    const start = performance.now();
    ask({ exercise, field, ask: { for: "solve", seconds: 10 } });
    return (performance.now() - start) / 1000;
  });
  console.log(`| ${name} | ${module.toFixed(3)} | ${binary.toFixed(3)} | ${(module / binary).toFixed(2)} |`);
}

console.log("| field | module, seconds | binary, seconds | ratio |\n|---|--:|--:|--:|");
for (const name of PROBLEMS) printRow(name, readFileSync(`benches/problems/${name}.txt`, "utf8"));
printRow("turtle/200,000 random mines", LARGE_TURTLE);
