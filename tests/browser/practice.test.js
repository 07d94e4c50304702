// The handout and the playground, used as a student would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { clearway, desk, launch, open } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());
clearway("playground", "--output", "playground.html");
writeFileSync(join(desk, "field.txt"), "z.z\n");
clearway("starfleet", "handout", "field.txt", "--output", "handout.html");

/**
 * Opens a page for `use`, and then sees that it has had no complaint.
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function withPage(file, use, options) {
  const { page, complaints } = await open(browser, file, options);
  await use(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/**
 * @param {Page} page
 * @param {string} folder
 */
async function download(page, folder) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await file.saveAs(join(desk, folder, file.suggestedFilename()));
}

for (const exercise of ["starfleet", "turtle", "bulldozer"]) {
  test(`a student's whole job with ${exercise}, through to the mark that grade gives`, async () => {
    clearway(exercise, "assign", `week-${exercise}`, "--difficulty", "easy,easy", "--seed", "1", "--roster", "canvas/export.csv", "--own-fields", "--partial-credit", "30");
    clearway(exercise, "handout", `week-${exercise}`, "--output", "week.html");
    const best = clearway(exercise, "solve", `week-${exercise}/fields/102/q1.${exercise === "turtle" ? "json" : "txt"}`);
    const html = readFileSync(join(desk, "week.html"), "utf8");
    const held = gunzipSync(Buffer.from(html.match(/id="handout"[^>]*>([^<]*)/)?.[1] ?? "", "base64")).toString();
    assert.doesNotMatch(held, /Student|s102|"two"|"script"/);

    await withPage("week.html", async (page) => {
      await page.fill("#login", "nobody");
      await page.press("#login", "Enter");
      await shows(page, "#unknown", "No one");
      await page.fill("#login", " TWO ");
      await page.press("#login", "Enter");
      await page.fill("#script", best);
      await shows(page, "#mark", "100%");
      await download(page, `${exercise}-class/102`);
      await page.click("#puzzles >> text=q2");
      assert.equal(await page.inputValue("#script"), "");
      for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.press("#pad", key);
      const [script, mark] = [await page.inputValue("#script"), await page.textContent("#mark")];
      await page.reload();
      await shows(page, "#puzzles", "q1 100%");
      assert.equal(await page.inputValue("#script"), script);
      await download(page, `${exercise}-class/102`);

      const { submissions } = JSON.parse(clearway(exercise, "grade", `week-${exercise}`, `${exercise}-class`, "--layout", "folders", "--format", "json"));
      const { puzzles } = submissions.find((/** @type {{ id: string }} */ row) => row.id === "102");
      assert.deepEqual([puzzles[0].percent, `${puzzles[1].percent}%`], [100, mark]);
    });
  });
}

test("a fault is marked at its place, with the near miss", () =>
  withPage("handout.html", async (page) => {
    await page.fill("#script", "# <img src=x onerror=alert(1)>\nnorth gama");
    await shows(page, "#faults", "did you mean gamma?");
    assert.equal(await page.textContent("#lines li:nth-child(2) mark.fault"), "gama");
  }));

test("buttons preview, add and undo, on a narrow phone", () =>
  withPage("handout.html", async (page) => {
    await page.tap("#pad >> text=beta");
    assert.equal(await page.locator(".marks [href='#struck']").count(), 4);
    assert.equal(await page.inputValue("#script"), "");
    await page.tap("text=Add beta");
    await shows(page, ".verdict", "pass (15)");
    await page.tap("#undo");
    assert.equal(await page.inputValue("#script"), "");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  }, { viewport: { width: 320, height: 640 }, hasTouch: true }));

test("a handout gives a nudge, and a hint only with --hints", async () => {
  await withPage("handout.html", async (page) => {
    await page.fill("#script", "north");
    await page.click("#explain");
    await shows(page, "#message", "can still clear the field");
    assert.doesNotMatch((await page.textContent("#message")) ?? "", /alpha/);
    assert.equal(await page.isVisible("#hint"), false);
  });
  clearway("starfleet", "handout", "field.txt", "--hints", "--output", "hints.html");
  await withPage("hints.html", async (page) => {
    await page.click("#hint");
    await shows(page, "#pad", "Add beta");
  });
});

test("a file opens as it was saved, and a huge one loses no work", () =>
  withPage("handout.html", async (page) => {
    const choose = (/** @type {Buffer} */ buffer) => page.setInputFiles("#chooser", { name: "<b>.txt", mimeType: "text/plain", buffer });
    await choose(Buffer.from("\ufeffbeta\r\n", "utf16le"));
    await shows(page, "#mark", "100%");
    await choose(Buffer.alloc(300_000, "m"));
    await shows(page, "#message", "<b>.txt is over the page's limit");
    assert.equal(await page.inputValue("#script"), "beta\n");
  }));

test("without storage the page works, and says so", () =>
  withPage("handout.html", async (page) => {
    await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("refused") }));
    await page.reload();
    await page.fill("#script", "beta");
    await shows(page, "#mark", "100%");
    await shows(page, "#trouble", "will not store");
  }));

test("work that was stored in version 1 opens", () =>
  withPage("handout.html", async (page) => {
    await page.evaluate(() => localStorage.setItem("clearway:1:work:fada4711f98f6788", "beta\n"));
    await page.reload();
    await shows(page, "#mark", "100%");
  }));

test("a handout prints as rules and field", () =>
  withPage("handout.html", async (page) => {
    await page.fill("#script", "# my own words");
    const text = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
    assert.match(text, /Destroy every mine[^]*The best has a score of 15/);
    assert.doesNotMatch(text, /Download|my own words/);
  }));

test("the playground opens a link of version 1, solves, paints, and goes on after a win", () =>
  withPage("playground.html", async (page) => {
    assert.ok(statSync(join(desk, "playground.html")).size < 1_200_000);
    await page.evaluate(() => (location.hash = "v=1&exercise=bulldozer&field=oo%0A&script=a+2&end=1"));
    await shows(page, "#goal", "The best has a bill of 3");
    await page.click("#best");
    await shows(page, ".panel h2", "The best script");
    await page.click("#classic");
    assert.match(await page.inputValue("#dialog textarea"), /advance 2, quit/);
    await page.keyboard.press("Escape");

    await page.click("#edit");
    await page.click("#brushes >> text=rock");
    await page.locator(".panel:first-child .tiles > *").last().click({ force: true });
    await shows(page, "#goal", "a bill of 4");
    await page.fill("#field", "o?");
    await shows(page, "#field-fault", "is not changed");
    await page.click("#share");
    assert.match(await page.inputValue("#dialog textarea"), /#v=1&exercise=bulldozer&field=(or|ro)%0A&script=a\+2&end=1$/);
    await page.keyboard.press("Escape");
    await page.click("#harder");
    assert.deepEqual([await page.inputValue("#difficulty"), await page.inputValue("#script")], ["medium", ""]);
    await page.click("#previous");
    assert.equal(await page.inputValue("#script"), "a 2");
  }));

test("a broken link gets a message, and loses no work", () =>
  withPage("playground.html", async (page) => {
    await page.fill("#script", "north");
    const start = "v=1&exercise=starfleet&field=";
    for (const [fragment, words] of [
      [`${start}z&scr`, "cut short"],
      ["v=2", "later release"],
      [`${start}<img src=x>&script=&end=1`, "line 1"],
      ["v=1&exercise=%ff&field=&script=&end=1", "no such exercise"],
      [start + "z".repeat(300_000), "too long"],
    ]) {
      await page.evaluate((fragment) => (location.hash = fragment), fragment);
      await shows(page, "#trouble", words);
    }
    await page.reload();
    await page.waitForSelector("#script");
    assert.equal(await page.inputValue("#script"), "north");
  }));

test("typing goes on during a long search, which can be stopped", () =>
  withPage("playground.html", async (page) => {
    const field = clearway("bulldozer", "generate", "--seed", "1", "--size", "30x30");
    await page.evaluate((field) => (location.hash = `v=1&exercise=bulldozer&field=${encodeURIComponent(field)}&script=&end=1`), field);
    await shows(page, "#goal", "bound");
    await page.fill("#script", "r");
    await shows(page, ".verdict", "");
    await page.click("#goal >> text=Stop");
    await shows(page, "#goal", "was stopped");
  }));
