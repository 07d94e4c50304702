// The handout and the playground, used as a student would.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { clearway, desk, download, follow, launch, pagesIn, paint, shows, signIn } from "./support.js";

const browser = await launch();
after(() => browser.close());
const withPage = pagesIn(browser);
clearway("playground", "--output", "playground.html");
writeFileSync(join(desk, "field.txt"), "z.z\n");
clearway("starfleet", "handout", "field.txt", "--output", "handout.html");

for (const exercise of ["starfleet", "turtle", "bulldozer"]) {
  test(`a student's whole job with ${exercise}, through to the mark that grade gives`, async () => {
    clearway(exercise, "assign", `week-${exercise}`, "--difficulty", "easy,easy", "--seed", "1", "--roster", "canvas/export.csv", "--own-fields", "--partial-credit", "30", "--weights", "1,3");
    clearway(exercise, "handout", `week-${exercise}`, "--output", "week.html");
    const best = clearway(exercise, "solve", `week-${exercise}/fields/102/q1.${exercise === "turtle" ? "json" : "txt"}`);
    const html = readFileSync(join(desk, "week.html"), "utf8");
    const held = gunzipSync(Buffer.from(html.match(/id="handout"[^>]*>([^<]*)/)?.[1] ?? "", "base64")).toString();
    assert.doesNotMatch(held, /Student|s102|"two"|"script"/);

    await withPage("week.html", async (page) => {
      await signIn(page, "nobody");
      await shows(page, "#unknown", "No one");
      await signIn(page, " TWO ");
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
      const { puzzles, percent } = submissions.find((/** @type {{ id: string }} */ row) => row.id === "102");
      assert.deepEqual([puzzles[0].percent, `${puzzles[1].percent}%`], [100, mark]);
      assert.equal(await page.textContent("#total"), `Total: ${percent}%`);
      await shows(page, "#puzzles", "weight 3");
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
    // A student cannot choose a file until the page has started.
    await page.waitForSelector("#script");
    await choose(Buffer.from("\ufeffbeta\r\n", "utf16le"));
    await shows(page, "#mark", "100%");
    await choose(Buffer.alloc(300_000, "m"));
    await shows(page, "#message", "<b>.txt is over the page's limit");
    assert.equal(await page.inputValue("#script"), "beta\n");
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
    await paint(page);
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

test("typing goes on during a long search, and stopping it keeps its best script", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "bulldozer", readFileSync(new URL("../../benches/problems/bulldozer/site-30x30.txt", import.meta.url), "utf8"));
    await shows(page, "#goal", "gap");
    await page.fill("#script", "r");
    await shows(page, ".verdict", "");
    await page.click("#goal >> text=Stop");
    await shows(page, "#goal", "The best found has a bill of");
    await page.click("#best");
    const bill = await page.getAttribute(".panel:last-child", "data-value");
    await shows(page, "#goal", `a bill of ${bill};`);
    await shows(page, ".panel:last-child h2", "The best found");
  }));

test("the best bulldozer wins though it leaves a square, and one worth 0% does not though it leaves none", () =>
  withPage("playground.html", async (page) => {
    await follow(page, "bulldozer", "ooo\nTTr\n", "a 3\n");
    await shows(page, "#mark", "100%");
    assert.equal(await page.isVisible("#harder"), true);
    await follow(page, "bulldozer", "oo\n", "a 2\nl\nl\nl\n");
    await shows(page, "#goal", "a bill of 3");
    assert.deepEqual([await page.textContent("#mark"), await page.isVisible("#harder")], ["0%", false]);
  }));

test("the rules have every option that changes a mark", async () => {
  const options = ["--clear-all", "--partial-credit", "30", "--late-penalty", "15", "--points", "20", "--several", "best", "--missing-mark", "2"];
  clearway("bulldozer", "assign", "strict", "--difficulty", "easy,easy", "--weights", "1,2", "--seed", "1", ...options);
  clearway("bulldozer", "handout", "strict", "--output", "strict.html");
  await withPage("strict.html", async (page) => {
    for (const words of ["every square within reach", "up to 30%", "loses 15%", "20 points", "the best counts", "a mark of 2", "1 for q1, 2 for q2"]) {
      await shows(page, "#rules", words);
    }
  });
  clearway("starfleet", "handout", "field.txt", "--ignore-trailing-blanks", "--output", "blanks.html");
  await withPage("blanks.html", (page) => shows(page, "#rules", "at the end of a script are not steps"));
  await withPage("handout.html", async (page) => assert.doesNotMatch((await page.textContent("#rules")) ?? "", /are not steps|Late/));
});

test("a line has one number in the editor, in the page's messages and in grade's", async () => {
  clearway("starfleet", "assign", "lines", "field.txt");
  clearway("starfleet", "handout", "lines", "--output", "lines.html");
  await withPage("lines.html", async (page) => {
    for (const script of ["north\ngama\n", "# puzzle: field\nnorth\ngama\n", "```\ngama\n```\n"]) {
      await page.fill("#script", script);
      await shows(page, "#faults", "Line 3");
      const linesAbove = await page.locator("#heading:visible, #lines li:has(~ .has-fault)").count();
      assert.equal(linesAbove, 2);
      await page.click("#faults button");
      assert.equal(await page.locator("#script").evaluate((/** @type {HTMLTextAreaElement} */ area) => area.value.slice(area.selectionStart, area.selectionEnd)), "gama");
      await download(page, "lines-class/ann");
      assert.match(clearway("starfleet", "grade", "lines", "lines-class"), /line 3, column 1/);
    }
  });
});

test("downloading warns of a script that is empty, fails or has a fault", () =>
  withPage("handout.html", async (page) => {
    for (const [script, words] of [["", "it is empty"], ["# later", "it is empty"], ["north", "it fails"], ["nort", "it has a fault"]]) {
      await page.fill("#script", script);
      await download(page, "warned");
      await shows(page, "#message .warning", words);
    }
    await page.fill("#script", "beta");
    await download(page, "warned");
    assert.equal(await page.textContent("#message"), "Downloaded script.txt.");
  }));

test("a link from a file on disk warns, and one from a site does not", () =>
  withPage("playground.html", async (page) => {
    await page.click("#share");
    await shows(page, "#dialog .warning", "no one else can open");
    const hosted = await page.context().newPage();
    // The test answers the request itself.
    await hosted.route("**/*", (route) => route.fulfill({ path: join(desk, "playground.html") }));
    await hosted.goto("https://course.example/playground.html");
    await hosted.waitForSelector("#script");
    await hosted.click("#share");
    assert.match(await hosted.inputValue("#dialog textarea"), /^https:\/\/course.example\/playground.html#v=1/);
    assert.equal(await hosted.locator("#dialog .warning").count(), 0);
  }));

test("where scripts are off or blocked, the page says to download it", async () => {
  await withPage("handout.html", (page) => shows(page, "#no-scripts", "download the file"), { javaScriptEnabled: false });
  const page = await browser.newPage();
  await page.route("**/*", (route) => route.fulfill({ path: join(desk, "handout.html"), headers: { "Content-Security-Policy": "script-src 'none'" } }));
  await page.goto("https://course.example/preview.html");
  await shows(page, "#no-scripts", "download the file");
  await shows(page, "#rules", "Destroy every mine");
});

test("the page shows whether keys steer, type or play", () =>
  withPage("handout.html", async (page) => {
    const shown = () => page.locator("#keyboard b:visible").allTextContents();
    await page.waitForSelector("#script");
    assert.deepEqual(await shown(), ["Keys play the run:"]);
    await page.click("#script");
    assert.deepEqual(await shown(), ["Keys type."]);
    await page.click(".stage");
    assert.deepEqual(await shown(), ["Keys steer."]);
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.inputValue("#script"), "north\n");
  }));
