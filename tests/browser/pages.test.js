// The replay page and the marks page, driven as a reader would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, launch, open } from "./support.js";

const browser = await launch();
after(() => browser.close());

/**
 * Writes a replay, opens it for `check`, and then sees that the page has had no complaint.
 * @param {string[]} words The exercise, then the arguments.
 * @param {(page: import("playwright-core").Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function withReplay([exercise, ...words], check, options) {
  clearway(exercise, "replay", ...words, "--output", "replay.html");
  const { page, complaints } = await open(browser, "replay.html", options);
  await check(page);
  assert.deepEqual(complaints, []);
  await page.close();
}

/**
 * @param {import("playwright-core").Page} page
 * @param {string} sprite
 */
const countTiles = (page, sprite) => page.locator(`.tiles use[href="#${sprite}"]`).count();

/** @param {import("playwright-core").Page} page */
async function stepToTheEnd(page) {
  const steps = Number(await page.getAttribute("#slider", "max"));
  for (let step = 0; step < steps; step++) {
    assert.equal(await page.locator(".verdict").count(), 0);
    await page.keyboard.press("ArrowRight");
  }
  return steps;
}

for (const number of [1, 2, 3, 4, 5]) {
  test(`Starfleet's example ${number} steps to the verdict of run`, () => {
    const words = ["starfleet", `starfleet/example-${number}.field`, `starfleet/example-${number}.script`];
    const result = JSON.parse(clearway(...words, "--format", "json"));
    return withReplay(words, async (page) => {
      assert.equal(await countTiles(page, "countdown"), result.mines);
      assert.equal(await stepToTheEnd(page), result.steps);
      assert.equal(await page.textContent(".verdict"), clearway(...words, "--quiet").trim());
      assert.equal(await countTiles(page, "countdown"), result.mines_left);
    });
  });
}

test("each of the turtle's sequences steps to the verdict of run", () => {
  const words = ["turtle", "turtle/classic.json", "turtle/classic.actions"];
  const verdicts = clearway(...words, "--quiet").trim().split("\n");
  const { sequences } = JSON.parse(clearway(...words, "--format", "json"));
  return withReplay(words, async (page) => {
    for (const [index, { x, y }] of sequences.entries()) {
      await page.selectOption("#sequence", { index });
      await stepToTheEnd(page);
      assert.equal(`Sequence ${index + 1}: ${await page.textContent(".verdict")}`, verdicts[index]);
      assert.match((await page.getAttribute(".stage", "aria-label")) ?? "", new RegExp(`\\(${x}, ${y}\\)`));
    }
  });
});

test("the bulldozer steps to the bill of run, and back to the map", () => {
  const words = ["bulldozer", "bulldozer/standard.map", "bulldozer/standard.commands"];
  const { outcome, total, items } = JSON.parse(clearway(...words, "--format", "json"));
  return withReplay(words, async (page) => {
    const uncleared = async () => (await countTiles(page, "scrub")) + (await countTiles(page, "rock")) + (await countTiles(page, "tree"));
    await stepToTheEnd(page);
    assert.equal(await page.textContent(".verdict"), `${outcome}, total ${total}`);
    assert.equal(await uncleared(), items.uncleared.quantity);
    await page.keyboard.press("Home");
    assert.equal(await uncleared(), 48);
  });
});

test("lines, the slider and playing all move both runs", () =>
  withReplay(["starfleet", "starfleet/example-2.field", "starfleet/example-2.script", "--best"], async (page) => {
    await page.click('.script li[data-number="2"]');
    assert.equal(await page.textContent("[aria-current]"), "delta south");
    assert.equal(await page.locator(".panel").first().locator('.marks use[href="#struck"]').count(), 3);
    assert.equal(await page.textContent(".panel .tiles text"), "50");
    await page.fill("#slider", "4");
    assert.equal(await page.textContent("#counter"), "Step 4 of 8");
    for (const key of ["+", "+", "+", " "]) await page.keyboard.press(key);
    await page.waitForSelector(".panel:first-child .verdict");
    assert.deepEqual(await page.locator(".verdict").allTextContents(), ["pass (8)", "pass (18)"]);
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("the view follows a turtle through a portal to the far corner of the largest field", () => {
  const far = 2n ** 63n - 2n;
  const square = (/** @type {bigint} */ x, y = x) => `{"X": ${x}, "Y": ${y}}`;
  const settings = `{"FieldWidth": ${far + 1n}, "FieldHeight": ${far + 1n}, "InitCoordinate": ${square(0n)}, "InitDirection": "E",
    "ExitCoordinate": ${square(far)}, "PortalCoordinates": [[${square(30n, 0n)}, ${square(far - 40n, far)}]]}`;
  writeFileSync(join(desk, "huge.json"), settings);
  writeFileSync(join(desk, "huge.txt"), "m".repeat(70));
  return withReplay(["turtle", "huge.json", "huge.txt"], async (page) => {
    await stepToTheEnd(page);
    assert.equal(await page.getAttribute(".stage", "aria-label"), `Step 70: the turtle is at (${far}, ${far})`);
    assert.deepEqual([await countTiles(page, "exit"), await countTiles(page, "portal")], [1, 0]);
  });
});

test("file names and comments stay text", () => {
  const [name, comment] = ["<img src=x onerror=alert(1)>", "# </script><script>alert(2)</script><!--"];
  writeFileSync(join(desk, name), `gamma ${comment}\n`);
  return withReplay(["starfleet", "starfleet/example-1.field", name], async (page) => {
    assert.ok((await page.textContent("h1"))?.includes(name));
    assert.equal(await page.textContent(".script"), `gamma ${comment}`);
  });
});

test("a phone needs no scrolling sideways, and reduced motion stops the gliding", () =>
  withReplay(
    ["turtle", "turtle/classic.json", "turtle/classic.actions", "--best"],
    async (page) => {
      await page.click("#forward");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
      assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
    },
    { viewport: { width: 340, height: 700 }, reducedMotion: "reduce" },
  ));

test("the marks page sorts its rows", async () => {
  writeFileSync(join(desk, "field.txt"), clearway("starfleet", "generate", "--seed", "7"));
  clearway("starfleet", "grade", "field.txt", "class", "--output", "marks.html");
  const { page, complaints } = await open(browser, "marks.html");
  for (let click = 0; click < 2; click++) await page.getByRole("button", { name: "Percent" }).click();
  assert.deepEqual((await page.locator("tbody td:nth-child(4)").allTextContents()).slice(0, 4), ["100.0", "90.6", "73.6", "1.9"]);
  assert.deepEqual(complaints, []);
});

test("the marks page reads in full on paper and on a phone", async () => {
  writeFileSync(join(desk, "field.txt"), clearway("starfleet", "generate", "--seed", "7"));
  const { submissions } = JSON.parse(clearway("starfleet", "grade", "field.txt", "class", "--format", "json"));
  clearway("starfleet", "grade", "field.txt", "class", "--output", "marks.html");
  const { page } = await open(browser, "marks.html", { viewport: { width: 390, height: 800 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  const letters = (/** @type {string} */ text) => text.normalize("NFKC").replace(/\W/g, "");
  const printed = letters(execFileSync("pdftotext", ["-layout", "-", "-"], { input: await page.pdf({ format: "A4" }), encoding: "utf8" }));
  for (const { feedback } of submissions) assert.ok(printed.includes(letters(feedback)), feedback);
});

test("a replay of an empty script gives no answer away, and a long script prints whole", async () => {
  writeFileSync(join(desk, "pair.txt"), "z.z\n");
  writeFileSync(join(desk, "empty.txt"), "");
  assert.doesNotMatch(clearway("starfleet", "replay", "pair.txt", "empty.txt", "--output", "-"), /beta|gamma/);
  writeFileSync(join(desk, "deep.txt"), "Z\n");
  writeFileSync(join(desk, "long.txt"), `${"north\nsouth\n".repeat(20)}gamma # the last line\n`);
  await withReplay(["starfleet", "deep.txt", "long.txt"], async (page) => {
    const text = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf(), encoding: "utf8" });
    assert.equal(text.match(/north/g)?.length, 20);
    assert.doesNotMatch(text, /Play/);
  });
});
