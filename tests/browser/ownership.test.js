// Whose work it is, which assignment it belongs to, and what a phone shows of it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, follow, holds, launch, pagesIn, shows, signIn } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());
const withPage = pagesIn(browser);
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(desk, name), text);
/** @type {(exercise: string, folder: string) => void} */
const issue = (exercise, folder) => void clearway(exercise, "handout", folder, "--output", `${folder}.html`);

clearway("playground", "--output", "playground.html");
write("q1.txt", "z.z\n");
write("q2.txt", "z\n");
for (const folder of ["shared", "twin", "corrected"]) {
  clearway("starfleet", "assign", folder, "q1.txt", "q2.txt");
  issue("starfleet", folder);
}

/** @param {Page} page */
async function clear(page) {
  await page.click("#clear");
  await page.getByText("Delete it all").click();
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function signInAs(page, name) {
  await page.click("#sign-in");
  await signIn(page, name);
}

/**
 * @param {Page} page
 * @param {string} selector
 */
const isInView = (page, selector) =>
  page.locator(selector).last().evaluate((element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= -1 && bottom <= window.innerHeight + 1;
  });

test("a sign-out holds for every tab, after a reload too", () =>
  withPage("shared.html", async (page, newTab) => {
    const other = await newTab();
    for (const tab of [page, other]) await signInAs(tab, "ann");
    await page.fill("#script", "gamma");
    await holds(other, "#script", "gamma");
    await page.click("#sign-out");
    await holds(other, "#script", "");
    await other.reload();
    await holds(other, "#script", "");
    await signInAs(other, "ann");
    await holds(other, "#script", "gamma");
  }));

test("work from before a sign-in is taken along, or cleared with the rest", () =>
  withPage("shared.html", async (page) => {
    for (const act of [() => page.click("#take-along").then(() => holds(page, "#script", "gamma")), () => clear(page)]) {
      await page.fill("#script", "gamma");
      await signInAs(page, "ann");
      await act();
      await page.click("#sign-out");
      await holds(page, "#script", "");
    }
  }));

test("clearing one assignment leaves another with the same puzzle", () =>
  withPage("shared.html", async (page, newTab) => {
    await page.fill("#script", "gamma");
    const twin = await newTab("twin.html");
    await holds(twin, "#script", "");
    await twin.fill("#script", "beta");
    await clear(twin);
    await page.reload();
    await holds(page, "#script", "gamma");
  }));

test("a corrected field is said to be so, and offers the script", () =>
  withPage("corrected.html", async (page) => {
    await page.fill("#script", "gamma");
    write("corrected/fields/q1.txt", "zzz\n");
    issue("starfleet", "corrected");
    await page.reload();
    await shows(page, "#elsewhere", "The field has changed");
    await page.getByText("Use that script").click();
    await holds(page, "#script", "gamma");
    await clear(page);
    assert.ok(!JSON.stringify(await page.evaluate(() => ({ ...localStorage }))).includes("gamma"));
  }));

test("the best is judged by today's options", async () => {
  write("site.txt", "oo\nrr\n");
  clearway("bulldozer", "assign", "site", "site.txt");
  issue("bulldozer", "site");
  await withPage("site.html", async (page) => {
    for (const script of ["a 2", "a 1\nr\na 1\nl\na 1\nl\na 1"]) await page.fill("#script", script);
    await page.locator("#my-best").waitFor();
    write("site/assignment.toml", readFileSync(join(desk, "site/assignment.toml"), "utf8").replace("[options]", "[options]\nclear-all = true"));
    issue("bulldozer", "site");
    await page.reload();
    await shows(page, "#mark", "%");
    assert.ok(await page.locator("#my-best").isHidden());
  });
});

test("a file is read as grade reads it", () =>
  withPage("shared.html", async (page) => {
    await page.fill("#script", "# Name: Ann\n# puzzle: q1\ngamma");
    await shows(page, "#mark", "100%");
    write("both.txt", "# Name: Ann\n\n# puzzle: Q1\ngamma\n\n# puzzle: q2\ndelta\n");
    await page.setInputFiles("#chooser", join(desk, "both.txt"));
    await shows(page, "#total", "100%");
  }));

test("where storage is refused, leaving asks while any puzzle has work", () =>
  withPage("shared.html", async (page) => {
    await page.waitForSelector("#script");
    await page.evaluate(() => (Storage.prototype.setItem = () => JSON.parse("refused")));
    await page.fill("#script", "gamma");
    await page.click("#puzzles button:last-child");
    assert.ok(await page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  }));

test("a puzzle that is open in another tab is never dropped, and one link makes one puzzle", () =>
  withPage("playground.html", async (page, newTab) => {
    await page.click("#edit");
    const field = await page.inputValue("#field");
    const other = await newTab();
    for (let count = 0; count < 33; count++) await other.click("#new");
    await page.waitForTimeout(200);
    await holds(page, "#field", field);

    const counts = [];
    while (counts.length < 2) {
      await follow(other, "starfleet", "z\n", "gamma");
      counts.push(await other.evaluate(() => Object.keys(localStorage).filter((key) => key.endsWith(":about")).length));
    }
    assert.equal(counts[0], counts[1]);
  }));

test("a roster of names only takes a name in either order", async () => {
  write("names.csv", 'name\n"Lee, Ann"\n"Ray, Bob"\n');
  clearway("starfleet", "assign", "named", "--difficulty", "easy", "--seed", "1", "--roster", "names.csv", "--own-fields");
  issue("starfleet", "named");
  await withPage("named.html", async (page) => {
    await shows(page, "#who label", "full name");
    await signIn(page, "Ann Lee");
    await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
    assert.match(String(await page.textContent("#sheets")), /Ann Lee/);
  });
});

test("on a phone, depths can be read, and what a tap causes is in view", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "starfleet", clearway("starfleet", "generate", "--difficulty", "hard", "--seed", "1"));
    const pixels = await page.locator(".tiles text").first().evaluate((text) => {
      return parseFloat(getComputedStyle(text).fontSize) * Number(/** @type {SVGTextElement} */ (text).getScreenCTM()?.a);
    });
    assert.ok(pixels >= 9, `${pixels}`);
    await shows(page, "#goal", "The best");
    await page.tap("#best");
    for (const part of [".stage", "#forward"]) assert.ok(await isInView(page, part), part);

    await follow(page, "starfleet", "z\n");
    await shows(page, "#goal", "The best");
    await page.tap("#hint");
    await page.locator(".marks .ghost").waitFor({ state: "attached" });
    for (const part of [".stage", "#message"]) assert.ok(await isInView(page, part), part);
    await page.tap('[data-key="Enter"]');
    assert.ok(await isInView(page, "#harder"));
  }, PHONE));
