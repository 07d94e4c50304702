// Makes the README's picture: `cargo build && npm ci && npm run picture`.

import { join } from "node:path";
import { clearway, launch, open, root } from "../tests/browser/support.js";

clearway("bulldozer", "replay", "bulldozer/map.txt", "bulldozer/commands.txt", "--best", "--output", "replay.html");
const browser = await launch();
const { page } = await open(browser, "replay.html", { viewport: { width: 1280, height: 620 }, deviceScaleFactor: 1.5, reducedMotion: "reduce" });
await page.fill("#slider", "13");
await page.evaluate(() => document.querySelector("input")?.blur());
await page.screenshot({ path: join(root, "docs", "replay.png"), fullPage: true });
await browser.close();
