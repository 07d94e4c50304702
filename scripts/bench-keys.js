// Prints the table of the time from key to paint in docs/performance.md: `cargo build && npm run bench:keys`.

import { clearway, follow, launch, open } from "../tests/browser/support.js";

/** The largest field that can be painted, and the largest that is shown whole. */
const SIDES = [100, 40];
const KEYS = 41;

/**
 * @param {number} side
 * @param {(x: number, y: number) => string} square
 */
const grid = (side, square) => Array.from({ length: side }, (_, y) => `${Array.from({ length: side }, (_, x) => square(x, y)).join("")}\n`).join("");

/** For each exercise: a crowded field, a script that is under way, a key that steers, and an action to type. */
const CASES = {
  starfleet: {
    field: (/** @type {number} */ side) => grid(side, (x, y) => ((x * 7 + y * 3) % 4 ? "." : "Z")),
    script: "north\nsouth\n".repeat(2),
    steer: ["ArrowUp", "ArrowDown"],
    type: ["Enter"],
  },
  turtle: {
    field: (/** @type {number} */ side) => clearway("turtle", "generate", "--seed", "1", "--size", `${side}x${side}`, "--difficulty", "hard"),
    script: "rrrr\n".repeat(100),
    steer: ["r"],
    type: ["r"],
  },
  bulldozer: {
    field: (/** @type {number} */ side) => grid(side, (x, y) => "oort"[(x * 7 + y * 3) % 4]),
    script: `a 9\n${"r\na 5\n".repeat(100)}`,
    steer: ["l", "r"],
    type: ["l", "Enter"],
  },
};

/**
 * The median milliseconds from a key's event to the end of the frame that shows it.
 * @param {import("playwright-core").Page} page
 * @param {string} selector
 * @param {string[]} keys
 */
async function keyToPaint(page, selector, keys) {
  await page.focus(selector);
  await page.keyboard.press("Control+End");
  const times = [];
  for (let count = 0; count < KEYS; count++) {
    const timing = await page.evaluateHandle(() => ({
      done: new Promise((resolve) => {
        const afterPaint = (/** @type {Event} */ key) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - key.timeStamp)));
        window.addEventListener("keydown", afterPaint, { once: true, capture: true });
      }),
    }));
    await page.keyboard.press(keys[count % keys.length]);
    times.push(Number(await timing.evaluate(({ done }) => done)));
    // A quick typist's pace.
    await page.waitForTimeout(100);
  }
  return times.sort((one, other) => one - other)[(KEYS - 1) / 2].toFixed(0);
}

clearway("playground", "--output", "playground.html");
const browser = await launch();
console.log("| exercise | field | steering, ms | typing, ms | steering beside the best run, ms |\n|---|---|--:|--:|--:|");
for (const [exercise, { field, script, steer, type }] of Object.entries(CASES)) {
  for (const side of SIDES) {
    const { page } = await open(browser, "playground.html", { viewport: { width: 1280, height: 1000 } });
    const times = [];
    for (const [selector, keys] of /** @type {const} */ ([["#pad", steer], ["#script", type]])) {
      await follow(page, exercise, field(side), script);
      await page.locator("#goal", { hasNotText: "Searching" }).waitFor();
      times.push(await keyToPaint(page, selector, keys));
    }
    await page.click("#best");
    const hasBestRun = (await page.locator(".panel").count()) === 2;
    times.push(hasBestRun ? await keyToPaint(page, "#pad", steer) : "no best run");
    console.log(`| ${exercise} | ${side} x ${side} | ${times.join(" | ")} |`);
    await page.context().close();
  }
}
await browser.close();
