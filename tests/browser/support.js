// Runs `clearway` in a scratch folder, and opens its pages in a headless browser.
//
// CLEARWAY names the binary, if it is not the debug build. CHROMIUM and FIREFOX name the browsers, if they are not on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = resolve(process.env.CLEARWAY ?? join(resolve(root, process.env.CARGO_TARGET_DIR ?? "target"), "debug", "clearway"));

export const desk = mkdtempSync(join(tmpdir(), "clearway-"));
process.on("exit", () => rmSync(desk, { recursive: true }));
for (const folder of ["examples", "tests/cases"]) cpSync(join(root, folder), desk, { recursive: true });

/** @param {string[]} words */
export const clearway = (...words) => execFileSync(binary, words, { cwd: desk, encoding: "utf8", stdio: "pipe" });

/** @param {string[]} names */
function onThePath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? onThePath(["chromium", "chromium-browser", "google-chrome"]);
  if (!executablePath) throw new Error("no Chromium on the PATH; set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** Undefined where there is no Firefox, except in CI. */
export function launchFirefox() {
  const executablePath = process.env.FIREFOX ?? onThePath(["firefox-esr", "firefox"]);
  if (!executablePath && process.env.CLEARWAY_CI) throw new Error("no Firefox on the PATH");
  // This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright is pinned, since 1.66 needs
  // a command that Debian's Firefox lacks.
  return executablePath ? firefox.launch({ executablePath, channel: "moz-firefox" }) : undefined;
}

/**
 * Opens a file on the desk. `complaints` collects console errors, dialogs and further requests.
 * @param {import("playwright-core").Browser} browser
 * @param {string} file
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(browser, file, options) {
  const context = await browser.newContext(options);
  /** @type {string[]} */
  const complaints = [];
  /** Opens a tab that shares its storage with the others. */
  const newTab = async (name = file) => {
    const page = await context.newPage();
    const address = pathToFileURL(join(desk, name)).href;
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()));
    page.on("request", (request) => request.url().split("#")[0] === address || /^(blob|data):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(address);
    return page;
  };
  return { page: await newTab(), newTab, complaints };
}

/** @typedef {import("playwright-core").Page} Page */

/**
 * Makes a function that opens a page for `use`, and then sees that it has had no complaint.
 * @param {import("playwright-core").Browser} browser
 * @returns {(file: string, use: (page: Page, newTab: (file?: string) => Promise<Page>) => Promise<void>, options?: import("playwright-core").BrowserContextOptions) => Promise<void>}
 */
export const pagesIn = (browser) => async (file, use, options) => {
  const { page, newTab, complaints } = await open(browser, file, options);
  try {
    await use(page, newTab);
    assert.deepEqual(complaints, []);
  } finally {
    await page.context().close();
  }
};

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/**
 * Waits until a text area is in view with this text.
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export async function holds(page, selector, text) {
  await page.waitForSelector(selector);
  for (let tries = 0; tries < 200 && (await page.inputValue(selector)) !== text; tries++) await page.waitForTimeout(50);
  assert.equal(await page.inputValue(selector), text);
}

/**
 * Clicks on the last square of the first field.
 * @param {Page} page
 */
export async function paint(page) {
  const square = page.locator(".panel:first-child .tiles > *").last();
  // The click is forced, as the vehicle may cover the square, so it would not wait for the square to stand still.
  await square.scrollIntoViewIfNeeded();
  await square.click({ force: true });
}

/**
 * Follows a link in the playground.
 * @param {Page} page
 * @param {string} exercise
 * @param {string} field
 */
export async function follow(page, exercise, field, script = "") {
  await page.waitForSelector("#script");
  await page.evaluate((fragment) => (location.hash = fragment), new URLSearchParams({ v: "1", exercise, field, script, end: "1" }).toString());
  await page.waitForFunction(() => location.hash === "");
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function signIn(page, name) {
  await page.fill("#login", name);
  await page.press("#login", "Enter");
}

/**
 * Waits until the page has started afresh.
 * @param {Page} page
 */
export async function signOut(page) {
  await Promise.all([page.waitForEvent("load"), page.click("#sign-out")]);
  await page.waitForSelector("#script:visible, #login:visible");
}

/**
 * @param {Page} page
 * @param {string} folder
 */
export async function download(page, folder) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await file.saveAs(join(desk, folder, file.suggestedFilename()));
}
