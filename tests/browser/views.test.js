// The practice pages on a phone, on paper and on a large field.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, follow, launch, pagesIn, shows, signIn } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
after(() => browser.close());
const withPage = pagesIn(browser);
clearway("playground", "--output", "playground.html");

/** @param {Page} page */
const printed = async (page) => execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });

/**
 * Settings for a turtle that starts at the top left, facing east.
 * @param {number | bigint} side
 * @param {number[][]} mines
 */
const minefield = (side, mines) =>
  `{"FieldWidth": ${side}, "FieldHeight": ${side}, "InitCoordinate": {"X": 0, "Y": 0}, "InitDirection": "E",
    "ExitCoordinate": {"X": 2, "Y": 0}, "MineCoordinates": ${JSON.stringify(mines.map(([X, Y]) => ({ X, Y })))}}`;

for (const [exercise, script] of Object.entries({ starfleet: "north\n", turtle: "r\n", bulldozer: "a 99\n" })) {
  test(`at 360 px, ${exercise}'s field, buttons and whole verdict are in view together`, () =>
    withPage("playground.html", async (page) => {
      await follow(page, exercise, clearway(exercise, "generate", "--seed", "1"), script);
      await shows(page, "#goal", "The best has");
      await page.locator("#desk").evaluate((element) => element.scrollIntoView());
      for (const selector of ["#mark", ".stage", "#play", "#pad", ".verdict", ".ending li"]) {
        const box = await page.locator(selector).first().boundingBox();
        assert.ok(box && box.x >= 0 && box.y >= 0 && box.x + box.width <= 360 && box.y + box.height <= 640, `${selector}: ${JSON.stringify(box)}`);
      }
      assert.equal(await page.locator(".ending").evaluate((element) => element.scrollHeight - element.clientHeight), 0);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }, { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }));
}

test("a handout with own fields prints its rules, and after a sign-in every puzzle", async () => {
  clearway("turtle", "assign", "own", "--difficulty", "easy,easy", "--seed", "1", "--roster", "canvas/export.csv", "--own-fields");
  clearway("turtle", "handout", "own", "--output", "own.html");
  await withPage("own.html", async (page) => {
    await page.waitForSelector("#login");
    assert.match(await printed(page), /Walk the turtle[^]*Sign in on the page/);
    await signIn(page, "one");
    await page.fill("#script", "# my own words");
    const text = await printed(page);
    assert.match(text, /Walk the turtle[^]*q1\. The best has[^]*facing \w+[^]*q2\. The best has[^]*facing \w+/);
    assert.doesNotMatch(text, /Download|my own words|Sign in/);
  });
});

test("a large field prints whole, and one too large to draw prints as its file", async () => {
  const mines = [[59, 0], [0, 59], [59, 59], [30, 31]];
  writeFileSync(join(desk, "large.json"), minefield(60, mines));
  clearway("turtle", "handout", "large.json", "--output", "large.html");
  await withPage("large.html", async (page) => {
    await page.waitForSelector("#script");
    assert.match(await printed(page), /60 x 60\. The turtle starts at \(0, 0\), facing east[^]*Part 6 of 6/);
    await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
    assert.equal(await page.locator("#sheets .tiles .sprite-mine").count(), mines.length);
  });
  writeFileSync(join(desk, "huge.json"), minefield(5000, [[4321, 1234]]));
  clearway("turtle", "handout", "huge.json", "--output", "huge.html");
  await withPage("huge.html", async (page) => {
    await page.waitForSelector("#script");
    assert.match(await printed(page), /too large to draw[^]*4321/);
  });
});

/**
 * Drags the field, so that the view goes this many squares east and south.
 * @param {Page} page
 * @param {number} squares
 */
async function drag(page, squares) {
  await page.locator(".stage").scrollIntoViewIfNeeded();
  const [x, y, pixels] = await page.locator(".stage").evaluate((/** @type {SVGSVGElement} */ stage) => {
    const box = stage.getBoundingClientRect();
    return [box.x + box.width / 2, box.bottom - 5, 20 * (stage.getScreenCTM()?.a ?? 0)];
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - squares * pixels, y - squares * pixels, { steps: 3 });
  await page.mouse.up();
}

/** @param {Page} page */
const firstColumn = (page) => page.locator(".rulers text").filter({ hasText: /./ }).first().textContent();

test("a large field is dragged, painted where it is seen, and follows the vehicle again", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "turtle", minefield(100, []));
    await page.click("#edit");
    await page.click("#brushes >> text=mine");
    await drag(page, 10);
    assert.equal(await firstColumn(page), "10");
    assert.doesNotMatch(await page.inputValue("#field"), /"X": \d\d/);
    // The middle of 25 x 17, which the ruler shifts by half a square.
    const box = await page.locator(".stage").boundingBox();
    await page.locator(".stage").click({ position: { x: (box?.width ?? 0) / 2 + 12, y: (box?.height ?? 0) / 2 + 12 } });
    assert.match(await page.inputValue("#field"), /"MineCoordinates": \[\{"X": 22, "Y": 18\}\]/);
    assert.equal(await firstColumn(page), "10");
    await page.click("#follow");
    assert.equal(await firstColumn(page), "0");
  }));

test("the keys look around the largest field there is, without steering", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "turtle", minefield(2n ** 63n - 1n, [[44, 3]]));
    await page.click(".stage");
    for (const key of ["Left", "Right", "Right", "Right", "Right", "Right"]) await page.keyboard.press(`Shift+Arrow${key}`);
    assert.deepEqual([await firstColumn(page), await page.locator(".tiles .sprite-mine").count(), await page.inputValue("#script")], ["25", 1, ""]);
  }));
