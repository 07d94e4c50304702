// Runs `clearway` in a scratch folder, and opens its pages in headless Chromium.
//
// CLEARWAY names the binary, if it is not the debug build. CHROMIUM names the browser, if it is not on the PATH.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(process.env.CLEARWAY ?? join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug", "clearway"));

export const desk = mkdtempSync(join(tmpdir(), "clearway-"));
process.on("exit", () => rmSync(desk, { recursive: true }));
for (const folder of ["examples", "tests/cases"]) cpSync(join(root, folder), desk, { recursive: true });

/** @param {string[]} words */
export const clearway = (...words) => execFileSync(binary, words, { cwd: desk, encoding: "utf8", stdio: "pipe" });

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("no Chromium on the PATH; set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/**
 * Opens a file on the desk. `complaints` collects console errors, dialogs and further requests.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(browser, file, options) {
  const page = await browser.newPage(options);
  const address = pathToFileURL(join(desk, file)).href;
  /** @type {string[]} */
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => complaints.push(dialog.message()));
  page.on("request", (request) => request.url().split("#")[0] === address || request.url().startsWith("blob:") || complaints.push(request.url()));
  await page.goto(address);
  return { page, complaints };
}
