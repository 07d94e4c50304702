// The pages that are only read: a class's report, a statement and a replay.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { clearway, desk, launch, pagesIn } from "./support.js";

const browser = await launch();
after(() => browser.close());
const withPage = pagesIn(browser);
const PHONE = { viewport: { width: 360, height: 640 } };

/** @type {(name: string, text: string | Buffer) => void} */
const write = (name, text) => {
  mkdirSync(dirname(join(desk, name)), { recursive: true });
  writeFileSync(join(desk, name), text);
};
/** @param {import("playwright-core").Page} page */
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

const LONG_NAME = "Wolfeschlegelsteinhausen Bergerdorff";
const filler = Array.from({ length: 120 }, (_, line) => `# remark ${line + 1}\n`).join("");
write("work/ann/a_table.py", `TABLE = """\n${"0123456789\n".repeat(4000)}"""\n`);
write("work/ann/main.py", `import a_table\nif __name__ == "__main__":\n\traise ValueError("oops")\n${filler}`);
write("work/bob/main.py", readFileSync(join(desk, "submissions/onestudent_101_9001_main.py")));
write(`work/${LONG_NAME}/main.c`, "int main(void) { return }\n");
write("names.csv", `name\nann\nbob\n${LONG_NAME}\ndan\n`);
clearway("starfleet", "assign", "week", "--task", "program", "--stage", "1", "--seed", "1");
clearway("grade", "week", "work", "--roster", "names.csv", "--missing-mark", "0", "--no-sandbox", "--output", "marks.html");

test("source opens at full width, entry first, with its tabs and its crash marked, and prints whole", () =>
  withPage("marks.html", async (page) => {
    await page.locator(".work summary").first().click();
    const source = page.locator(".source").first();
    assert.ok(Number((await source.boundingBox())?.width) > 900);
    assert.equal(await source.locator(".marked").textContent(), '\traise ValueError("oops")\n');
    const printed = execFileSync("pdftotext", ["-layout", "-", "-"], { input: await page.pdf({ format: "A4" }), encoding: "utf8" });
    assert.match(printed, /123 +# remark 120/);
    await page.setViewportSize(PHONE.viewport);
    assert.equal(await widthOf(page), 360);
  }, { viewport: { width: 1024, height: 800 } }));

test("the report's figures agree, and every column sorts", () =>
  withPage("marks.html", async (page) => {
    assert.deepEqual(await page.locator("tbody .percent").allTextContents(), ["0.0", "100.0", "0.0", "0.0"]);
    assert.match(await page.locator(".figures").innerText(), /Mean\s+25\.0%/);
    assert.equal(await page.locator(".histogram li").first().getAttribute("title"), "0% to under 10%: 3 students");
    assert.deepEqual(await page.locator(".matrix tbody th").allTextContents(), ["Failed by", "ann", "bob", LONG_NAME]);
    assert.ok(await page.locator(".matrix tbody th").last().evaluate((cell) => cell.scrollWidth <= cell.clientWidth));
    assert.match(await page.locator(".mistakes").innerText(), /ValueError: oops/);

    for (let click = 0; click < 2; click++) await page.getByRole("button", { name: "Cases" }).click();
    const rows = await page.locator(".rows tbody > tr").allInnerTexts();
    assert.ok(rows[0].startsWith("bob") && rows[1].trim() === "main.py" && rows[2].startsWith("ann"), rows.join());
  }));

test("a percent that waits for a criterion looks so", async () => {
  clearway("starfleet", "assign", "styled", "--seed", "7");
  write("styled/assignment.toml", `${readFileSync(join(desk, "styled/assignment.toml"))}\n[[criterion]]\nname = "style"\npoints = 5\n`);
  clearway("grade", "styled", "class/student-01.txt", "--output", "styled.html");
  await withPage("styled.html", async (page) => assert.match(await page.locator("tbody .percent").innerText(), /not final/));
});

const INTRO = `1. First\n2. Second\n\n![](dot.svg) [Site](HTTPS://example.org/a) [Notes](notes.html?t=9:00)\n\nhttps://example.org/${"long".repeat(30)}\n`;
for (const [exercise, task] of [["starfleet", "program"], ["turtle", "tests"], ["bulldozer", "program"], ["starfleet", "scripts"]]) {
  test(`Markdown shows as it was written, and no text widens the page, for ${exercise}'s ${task}`, async () => {
    const [folder, puzzle] = [`${exercise}-${task}`, `${"puzzle".repeat(9)}.txt`];
    for (const name of [puzzle, "other.txt"]) write(name, "z\n");
    clearway(exercise, "assign", folder, "--task", task, ...(task === "scripts" ? [puzzle, "other.txt"] : []));
    write(`${folder}/intro.md`, INTRO);
    write(`${folder}/dot.svg`, '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"/>');
    clearway("handout", folder, "--output", task === "scripts" ? `${folder}.html` : `${folder}-kit`);
    await withPage(task === "scripts" ? `${folder}.html` : `${folder}-kit/statement.html`, async (page) => {
      if (task === "scripts") await page.fill("#script", "gamma");
      assert.equal(await page.locator(".intro ol").evaluate((list) => getComputedStyle(list).listStyleType), "decimal");
      assert.equal(await page.locator(".intro img").evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth), 900);
      const links = await page.locator(".intro a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
      assert.deepEqual(links, ["HTTPS://example.org/a", "notes.html?t=9:00"]);
      assert.equal(await widthOf(page), 360);
    }, PHONE);
  });
}

test("after Back, a replay's controls agree with its picture", async () => {
  clearway("turtle", "replay", "turtle/settings.json", "turtle/actions.txt", "--output", "replay.html");
  await withPage("replay.html", async (page) => {
    await page.selectOption("#sequence", { index: 1 });
    await page.click("#forward");
    await page.goto("about:blank");
    await page.goBack();
    await page.waitForSelector(".panel h2:not(:empty)");
    const chosen = await page.locator("#sequence option:checked").innerText();
    assert.ok(chosen.startsWith(await page.locator(".panel h2").innerText()), chosen);
    assert.ok((await page.locator("#counter").innerText()).startsWith(`Step ${await page.inputValue("#slider")} `));
  });
});
