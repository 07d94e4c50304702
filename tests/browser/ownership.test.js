// Whose work it is, which assignment it belongs to, and what a phone shows of it.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, follow, holds, launch, pagesIn, shows, signIn, signOut } from "./support.js";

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

test("work that is taken along does not displace a better script", () =>
  withPage("shared.html", async (page) => {
    await signInAs(page, "ann");
    await page.fill("#script", "gamma");
    await signOut(page);
    await page.fill("#script", "north");
    await signInAs(page, "ann");
    await page.click("#take-along");
    await page.click("#versions");
    await shows(page, "#dialog pre", "north");
    await holds(page, "#script", "gamma");
  }));

test("work from before a sign-in is taken along, or cleared with the rest", () =>
  withPage("shared.html", async (page) => {
    for (const act of [() => page.click("#take-along").then(() => holds(page, "#script", "gamma")), () => clear(page)]) {
      await page.fill("#script", "gamma");
      await signInAs(page, "ann");
      await act();
      await signOut(page);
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

test("after a field is corrected in a renamed folder, any tab says so, and every version can be reached", () =>
  withPage("corrected.html", async (page) => {
    for (const script of ["gamma", "north"]) await page.fill("#script", script);
    await page.click("#puzzles button:last-child");
    await page.fill("#script", "delta");
    renameSync(join(desk, "corrected"), join(desk, "renamed"));
    write("renamed/fields/q1.txt", "zzz\n");
    clearway("handout", "renamed/.", "--output", "corrected.html");
    await page.reload();
    await holds(page, "#script", "delta");
    await shows(page, "#elsewhere", "The field has changed since you wrote a script for q1");
    await page.emulateMedia({ media: "print" });
    assert.ok(await page.locator("#elsewhere").isHidden());
    await page.emulateMedia({ media: "screen" });

    await page.getByText("See every version").click();
    await page.locator("#dialog li", { hasText: "gamma" }).getByRole("button").click();
    await holds(page, "#script", "gamma");
    await clear(page);
    assert.ok(!JSON.stringify(await page.evaluate(() => ({ ...localStorage }))).includes("gamma"));
  }));

test("generated puzzles keep their work when the instructor edits a stored best", () => {
  clearway("starfleet", "assign", "drawn", "--difficulty", "easy");
  issue("starfleet", "drawn");
  return withPage("drawn.html", async (page) => {
    await page.fill("#script", "gamma");
    write("drawn/fields/q1.txt", "zzz\n");
    write("drawn/assignment.toml", readFileSync(join(desk, "drawn/assignment.toml"), "utf8").replace(/^(best|checksum) = .*$/gm, ""));
    issue("starfleet", "drawn");
    await page.reload();
    await shows(page, "#elsewhere", "The field has changed since you wrote a script for q1");
  });
});

test("under a new title, the page offers the work from the old one", () =>
  withPage("twin.html", async (page) => {
    await signInAs(page, "ann");
    await page.fill("#script", "gamma");
    write("twin/assignment.toml", readFileSync(join(desk, "twin/assignment.toml"), "utf8").replace('"twin"', '"Week 2"'));
    issue("starfleet", "twin");
    await page.reload();
    await signInAs(page, "ann");
    await page.getByText("Use that script").click();
    await holds(page, "#script", "gamma");
  }));

/**
 * @param {string} first
 * @param {string} second
 */
async function shareNoWork(first, second) {
  await withPage(first, async (page, newTab) => {
    await page.fill("#script", "gamma");
    const other = await newTab(second);
    await holds(other, "#script", "");
    assert.ok(await other.locator("#elsewhere").isHidden());
    await clear(other);
    await page.reload();
    await holds(page, "#script", "gamma");
  });
}

test("two fields with files of one name share no work", async () => {
  for (const [week, field] of [["w1", "z\n"], ["w2", "z.z\n"]]) {
    mkdirSync(join(desk, week));
    write(`${week}/field.txt`, field);
    clearway("starfleet", "handout", `${week}/field.txt`, "--output", `${week}.html`);
  }
  await shareNoWork("w1.html", "w2.html");
});

test("two courses' assignments of one name share no work", async () => {
  for (const [course, field] of [["cs1", "z\n"], ["cs2", "z.z\n"]]) {
    mkdirSync(join(desk, course));
    write(`${course}/q1.txt`, field);
    clearway("starfleet", "assign", `${course}/week1`, `${course}/q1.txt`);
    issue("starfleet", `${course}/week1`);
  }
  await shareNoWork("cs1/week1.html", "cs2/week1.html");
});

test("the next person starts at the first puzzle", () =>
  withPage("shared.html", async (page) => {
    await signInAs(page, "ann");
    await page.click("#puzzles button:last-child");
    await signOut(page);
    await signInAs(page, "bob");
    await page.fill("#script", "gamma");
    await shows(page, "#puzzles button:first-child", "100%");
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

    await page.click("#puzzles button:first-child");
    write("Q2 final.txt", "alpha\n");
    await page.setInputFiles("#chooser", join(desk, "Q2 final.txt"));
    await holds(page, "#script", "alpha\n");
    await shows(page, '#puzzles [aria-pressed="true"]', "q2");
    await shows(page, "#puzzles button", "q1 100%");
  }));

test("where storage is refused, leaving asks while any puzzle has work", () =>
  withPage("shared.html", async (page) => {
    await page.waitForSelector("#script");
    await page.evaluate(() => (Storage.prototype.setItem = () => JSON.parse("refused")));
    await page.fill("#script", "gamma");
    await page.locator("#download").scrollIntoViewIfNeeded();
    assert.ok(await isInView(page, "#trouble"));
    await page.click("#puzzles button:last-child");
    assert.ok(await page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true }))));
  }, PHONE));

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

test("a roster of names takes them as grade does", async () => {
  write("names.csv", 'name\nLi Wei\n"Núñez, José"\nO’Neil\n');
  clearway("starfleet", "assign", "named", "--difficulty", "easy", "--seed", "1", "--roster", "names.csv", "--own-fields");
  issue("starfleet", "named");
  await withPage("named.html", async (page) => {
    await shows(page, "#who label", "full name");
    for (const name of ["Wei Li", "Jose Nunez", "José Nunez", "O'Neil"]) {
      await signIn(page, name);
      await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
      assert.ok((await page.textContent("#sheets"))?.includes(name), name);
      await signOut(page);
    }
    await signIn(page, "Wei");
    await page.waitForSelector("#unknown");
  });
});

test("on a phone, nothing moves under a finger, and the field is in view with its tools", () =>
  withPage("playground.html", async (page) => {
    const places = () => page.locator("#pad, #harder, #editor").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top));
    await follow(page, "turtle", '{"FieldWidth":2,"FieldHeight":1,"InitCoordinate":{"X":0,"Y":0},"InitDirection":"E","ExitCoordinate":{"X":1,"Y":0}}');
    await shows(page, "#goal", "The best");
    await page.fill("#script", "m");
    await page.waitForSelector("#harder");
    await page.locator("#pad").scrollIntoViewIfNeeded();
    const before = await places();
    await page.tap('[data-key="ArrowRight"]');
    await shows(page, "#message", "The run is over");
    assert.deepEqual(await places(), before);

    await page.focus("#script");
    await page.tap("#harder");
    await holds(page, "#script", "");
    await page.tap("#new");
    assert.ok(await isInView(page, ".stage"));
    await page.tap("#edit");
    for (const part of [".stage", "#brushes"]) assert.ok(await isInView(page, part), part);
    await page.tap("#edit");
    await shows(page, "#goal", "The best");
    await page.tap("#best");
    assert.equal(await page.locator(".panel h2:visible").count(), 2);
  }, PHONE));

test("a typed length replaces the planned one", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "bulldozer", "oooooooooooooo\n");
    for (const key of ["a", "4", "Enter", "a", "1", "0", "Enter"]) await page.press("#pad", key);
    await holds(page, "#script", "a 4\na 10\n");
  }));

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
