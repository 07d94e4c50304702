// Each way in which a student could lose work. The main ones run in Firefox too.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, follow, holds, launch, launchFirefox, pagesIn, paint, shows, signIn, signOut } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */

const browsers = { Chromium: await launch(), Firefox: await launchFirefox() };
after(() => Promise.all(Object.values(browsers).map((browser) => browser?.close())));
const withPage = pagesIn(browsers.Chromium);

clearway("playground", "--output", "playground.html");
writeFileSync(join(desk, "q1.txt"), "z.z\n");
writeFileSync(join(desk, "q2.txt"), "z\n");
clearway("starfleet", "assign", "shared", "q1.txt", "q2.txt");
clearway("starfleet", "handout", "shared", "--output", "shared.html");
clearway("starfleet", "assign", "own", "--difficulty", "easy,easy", "--seed", "1", "--roster", "canvas/export.csv", "--own-fields");
clearway("starfleet", "handout", "own", "--output", "own.html");

/**
 * @param {string} name
 * @param {string} file
 * @param {Parameters<typeof withPage>[1]} use
 */
function testInBoth(name, file, use) {
  for (const [make, browser] of Object.entries(browsers)) {
    test(`${name}, in ${make}`, { skip: !browser && `${make} is not installed` }, () => browser && pagesIn(browser)(file, use));
  }
}

/**
 * The text of each line of the list that a button opens.
 * @param {Page} page
 * @param {string} button
 */
async function listed(page, button) {
  await page.click(button);
  const texts = await page.locator("#dialog pre").allTextContents();
  await page.click("#dialog form button");
  return texts;
}

/** @param {Page} page */
async function clear(page) {
  await page.click("#clear");
  await page.click("text=Delete it all");
}

/** @param {Page} page */
const stored = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

testInBoth("two tabs share one script and one Undo", "shared.html", async (one, newTab) => {
  const other = await newTab();
  await other.waitForSelector("#script");
  await one.fill("#script", "north\n");
  await holds(other, "#script", "north\n");
  await other.fill("#script", "beta\n");
  await holds(one, "#script", "beta\n");
  await one.click("#undo");
  await holds(other, "#script", "north\n");
  await other.click("#puzzles >> text=q2");
  await other.fill("#script", "gamma\n");
  await shows(one, "#puzzles", "q2 100%");
  await holds(one, "#script", "north\n");
});

testInBoth("a tab that has not heard of the other's work erases none of it", "shared.html", async (one, newTab) => {
  const other = await newTab();
  await other.addInitScript(() => window.addEventListener("storage", (event) => event.stopImmediatePropagation()));
  await other.reload();
  await other.waitForSelector("#script");
  await one.fill("#script", "# first tab\n");
  await other.fill("#script", "# second tab\n");
  await holds(one, "#script", "# second tab\n");
  await one.reload();
  assert.deepEqual(await listed(one, "#versions"), ["# second tab\n", "# first tab\n", "(empty)"]);
});

testInBoth("two tabs of the playground keep each other's puzzles", "playground.html", async (one, newTab) => {
  await one.waitForSelector("#script");
  const other = await newTab();
  await follow(one, "starfleet", "z\n", "gamma\n");
  await follow(other, "bulldozer", "oo\n", "a 2\n");
  await one.fill("#script", "delta\n");
  await Promise.all([one.reload(), other.reload()]);
  await holds(one, "#script", "delta\n");
  await holds(other, "#script", "a 2\n");
  assert.deepEqual((await listed(one, "#shelf")).slice(0, 2), ["oo\n", "z\n"]);
});

testInBoth("a script that Open has replaced comes back, after a change of puzzle and a reload", "shared.html", async (page) => {
  await page.fill("#script", "# an hour's work\n");
  writeFileSync(join(desk, "mine.txt"), "# puzzle: q1\nsouth\n");
  await page.setInputFiles("#chooser", join(desk, "mine.txt"));
  await holds(page, "#script", "south\n");
  for (const name of ["q2", "q1", "q1"]) await page.click(`#puzzles >> text=${name}`);
  await page.reload();
  await page.click("#undo");
  await holds(page, "#script", "# an hour's work\n");
  await page.click("#redo");
  await holds(page, "#script", "south\n");
});

testInBoth("the best so far and any version come back after a reload", "shared.html", async (page) => {
  for (const script of ["alpha\nbeta\n", "beta\n", "north\n"]) await page.fill("#script", script);
  await page.click("#undo");
  await page.click("#undo");
  // This leaves the best on a branch that Undo and Redo no longer reach.
  await page.fill("#script", "east\n");
  await page.reload();
  await page.click("#my-best >> text=pass (15)");
  await holds(page, "#script", "beta\n");
  await page.click("#versions");
  await page.click("#dialog li:has-text('north') button");
  await holds(page, "#script", "north\n");
});

testInBoth("painting is undone, and a half-typed field outlasts another puzzle and a reload", "playground.html", async (page) => {
  await follow(page, "bulldozer", "o\n", "a 1\n");
  await page.click("#edit");
  for (const brush of ["rock", "tree"]) {
    await page.click(`#brushes >> text="${brush}"`);
    await paint(page);
  }
  await holds(page, "#field", "t\n");
  await page.keyboard.press("Control+z");
  await holds(page, "#field", "r\n");
  await shows(page, "#goal", "a bill of 3");
  await page.fill("#field", "roo\nr");
  await page.click("#new");
  await page.reload();
  await page.waitForSelector("#script");
  await page.click("#previous");
  await holds(page, "#field", "roo\nr");
  await shows(page, "#field-fault", "is not changed");
  await page.click("#undo");
  await page.click("#undo");
  await holds(page, "#field", "o\n");
  await holds(page, "#script", "a 1\n");
});

testInBoth("each student sees and clears only their own work", "own.html", async (page, newTab) => {
  await signIn(page, "one");
  await page.fill("#script", "# by one\n");
  const next = await newTab();
  await next.waitForSelector("#login");
  assert.equal(await next.isVisible("#script"), false);
  await signIn(next, "two");
  await next.fill("#script", "# by two\n");
  await clear(next);
  await holds(next, "#script", "");
  assert.doesNotMatch(await stored(next), /by two/);
  await next.click("#sign-out");
  // Another of the same student's handles.
  await signIn(next, "101");
  await holds(next, "#script", "# by one\n");
});

test("where all have the same fields, a name keeps work apart, and clearing reaches other tabs", () =>
  withPage("shared.html", async (page, newTab) => {
    await page.click("#sign-in");
    await signIn(page, "Ann");
    await page.fill("#script", "# by Ann\n");
    const other = await newTab();
    await holds(other, "#script", "");
    await other.click("#sign-in");
    await signIn(other, "ann");
    await holds(other, "#script", "# by Ann\n");
    await clear(other);
    await holds(page, "#script", "");
    await page.click("#undo");
    assert.doesNotMatch(await stored(page), /by Ann/);
  }));

test("a run of keys is undone at once, but a best script within it stays", () =>
  withPage("shared.html", async (page) => {
    await page.clock.setFixedTime(0);
    await page.locator("#script").pressSequentially("beta west");
    await page.press("#script", "Backspace");
    await page.press("#script", "Backspace");
    assert.deepEqual(await listed(page, "#versions"), ["beta we", "beta west", "beta", "(empty)"]);
  }));

test("of many puzzles, only the oldest of those never touched are dropped", () =>
  withPage("playground.html", async (page) => {
    await page.fill("#script", "# the oldest\n");
    const fields = await page.evaluate(() =>
      Array.from({ length: 34 }, () => {
        /** @type {HTMLElement} */ (document.querySelector("#new")).click();
        return /** @type {HTMLTextAreaElement} */ (document.querySelector("#field")).value;
      }),
    );
    await page.reload();
    await page.waitForSelector("#script");
    assert.deepEqual((await listed(page, "#shelf")).slice(0, -1), fields.slice(4).reverse());
    await page.click("#shelf");
    await page.click("#dialog li:last-child button");
    await holds(page, "#script", "# the oldest\n");
  }));

/**
 * Puts each script in the editor in turn.
 * @param {Page} page
 * @param {string[]} scripts
 */
const enter = (page, scripts) =>
  page.locator("#script:visible").evaluate((/** @type {HTMLTextAreaElement} */ area, scripts) => {
    for (const script of scripts) Object.assign(area, { value: script }).dispatchEvent(new Event("input"));
  }, scripts);

test("a long history is thinned, but keeps its latest and its best", () =>
  withPage("shared.html", async (page) => {
    const tries = Array.from({ length: 260 }, (_, index) => `# try ${1000 + index}\n`);
    await enter(page, ["beta\n", ...tries]);
    await page.reload();
    const versions = await listed(page, "#versions");
    assert.deepEqual([versions.length, versions.slice(0, 100), versions.slice(-2)], [200, tries.slice(-100).reverse(), ["beta\n", "(empty)"]]);
  }));

test("when storage is full, old versions make room for the new one", () =>
  withPage("shared.html", async (page) => {
    const tries = Array.from({ length: 60 }, (_, index) => `# ${1000 + index}${"x".repeat(150_000)}`);
    await enter(page, ["beta\n", ...tries]);
    assert.equal(await page.isVisible("#trouble"), false);
    await page.reload();
    await holds(page, "#script", tries[59]);
    await page.click("#my-best");
    await holds(page, "#script", "beta\n");
  }));

test("a paste far too long to run pushes nothing out of a full storage", () =>
  withPage("shared.html", async (page) => {
    const tries = ["# one\n", "# two.\n", "# three..\n", "# four.....\n", "# five.......\n"];
    await page.evaluate(() => localStorage.setItem("of another page", "x".repeat(4_500_000)));
    await enter(page, [...tries, `#${"x".repeat(900_000)}`]);
    await shows(page, "#trouble", "will not store");
    const kept = await stored(page);
    assert.deepEqual(tries.filter((script) => !kept.includes(script.trim())), []);
  }));

test("without storage the page works, says so, and asks before it is left", async () => {
  const page = await browsers.Chromium.newPage();
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("refused") }));
  await page.goto(`file://${join(desk, "shared.html")}`);
  await page.fill("#script", "beta");
  await shows(page, "#trouble", "will not store");
  for (const name of ["q2", "q1"]) await page.click(`#puzzles >> text=${name}`);
  await shows(page, "#mark", "100%");
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();
  await holds(page, "#script", "beta");
});

testInBoth("a sign-out on one page leaves nothing of that person on another", "own.html", async (page, newTab) => {
  await signIn(page, "two");
  const other = await newTab("shared.html");
  await other.click("#sign-in");
  await signIn(other, "Student Two");
  await other.fill("#script", "# private");
  await other.click("#versions");
  await shows(other, "#dialog pre", "private");

  await Promise.all([other.waitForEvent("load"), signOut(page)]);
  await holds(other, "#script", "");
  assert.doesNotMatch(await other.locator("body").innerText(), /private|Student Two/);
  await other.click("#sign-in");
  await signIn(other, "Student Two");
  await holds(other, "#script", "# private");
});

// Each sample is all that a browser held after the same work on the pages of a release.
for (const version of [1, 2]) {
  /** @param {Page} page */
  const restore = async (page) => {
    const sample = JSON.parse(readFileSync(join(desk, `browser-v${version}.json`), "utf8"));
    await page.waitForSelector("#script:visible, #login:visible");
    await page.evaluate((sample) => {
      localStorage.clear();
      sessionStorage.clear();
      Object.assign(localStorage, sample);
    }, sample);
    await page.reload();
  };

  testInBoth(`a handout's work of version ${version} opens`, "own.html", async (page) => {
    await restore(page);
    // Version 1 stored the sign-in.
    if (version > 1) await signIn(page, "two");
    for (const name of ["q1", "q2"]) {
      await page.click(`#puzzles >> text=${name}`);
      await holds(page, "#script", `# ${name} by two\nnorth\n`);
    }
    await page.fill("#script", "south\n");
    await page.reload();
    await holds(page, "#script", "south\n");
  });

  test(`the playground's work of version ${version} opens, and can be cleared for good`, () =>
    withPage("playground.html", async (page) => {
      await restore(page);
      await holds(page, "#script", "gamma\n");
      await page.reload();
      await page.waitForSelector("#script");
      await page.click("#previous");
      await holds(page, "#script", "a 2\n");
      assert.equal(await page.inputValue("#field"), "oT\nro\n");
      await clear(page);
      await page.reload();
      await holds(page, "#script", "");
      assert.doesNotMatch(await stored(page), /gamma|a 2|oT/);
    }));
}
