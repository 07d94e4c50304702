// Makes the README's picture: `cargo build && npm ci && npm run picture`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { clearway, desk, launch, open, root } from "../tests/browser/support.js";

clearway("playground", "--output", "playground.html");
const [field, script] = ["map", "commands"].map((name) => readFileSync(join(desk, "bulldozer", `${name}.txt`), "utf8"));
const link = new URLSearchParams({ v: "1", exercise: "bulldozer", field, script, end: "1" });
const browser = await launch();
const { page } = await open(browser, "playground.html", { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
await page.waitForSelector("#script");
await page.evaluate((fragment) => (location.hash = fragment), link.toString());
await page.waitForSelector("#goal >> text=a bill of");
await page.click("#best");
await page.click("#last");
await page.screenshot({ path: join(root, "docs", "playground.png"), fullPage: true });
await browser.close();
