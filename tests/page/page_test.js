// Writes pages with the examples, and uses them as a visitor would. tests/page/run starts it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "winline-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
const page = await browser.newPage({ offline: true, hasTouch: true });
await page.clock.install();
await page.clock.pauseAt(Date.now() + 60_000);

/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => faults.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name @param {string[]} flags @param {string} [input] */
function run(name, flags, input = "") {
  execFileSync(join(process.env.WINLINE_PROGRAMS ?? "", name), flags, { input, cwd: folder });
}

/** @param {string} address */
async function visit(address) {
  await page.goto("about:blank");
  await page.goto(address);
}

/** @param {string} example @param {string} input */
async function open(example, input) {
  run(example, ["--html", "page.html"], input);
  await visit(pathToFileURL(join(folder, "page.html")).href);
}

/** @param {string} selector @returns {Promise<string>} */
const text = (selector) => page.locator(selector).innerText();
/** @param {string} selector @returns {Promise<string[]>} */
const texts = (selector) => page.locator(selector).allTextContents();
/** @returns {Promise<string | null>} */
const board = () => page.locator("#picture .board").getAttribute("aria-label");
/** @param {number} moves Lets the page make so many by itself. */
const wait = (moves) => page.clock.runFor(600 * moves);
/** @param {...string} keys */
async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const CORNER = "#######\n#@    #\n# $## #\n#   . #\n#######";
const CHASE = "1  5 4 3 1  1 2  2 3  3 4  4 5";

test("a puzzle shows its report, its board, and each move with its value", async () => {
  await open("sokoban", CORNER);
  assert.deepEqual(await texts("#report .figure"), [
    "3 moves",
    "2 of 3",
    "1 of 2",
    "60%",
    "16.67%",
    "3 moves",
  ]);
  assert.match(await text("#extent"), /^The whole game/);
  assert.equal(await board(), CORNER);
  assert.equal(await page.locator("#picture .block").count(), 1);
  assert.deepEqual(await texts("#moves button"), [
    "1Push up at row 3, column 3✗ no win",
    "2Push down at row 3, column 3★ best✓ win in 3",
  ]);
  await page.getByText("Show it").click();
  assert.ok(await page.locator("#report .board").isVisible());
});

test("one can click through a game, go back, and reopen a position by its link", async () => {
  await open("sokoban", CORNER);
  await page.click("#moves .best");
  const pushed = "#######\n#     #\n# @## #\n# $ . #\n#######";
  assert.equal(await board(), pushed);
  await visit(page.url());
  assert.equal(await board(), pushed);
  await page.click("#back");
  assert.equal(await board(), CORNER);
  await page.click("#ahead button >> nth=-1");
  assert.equal(await text("#turn"), "The player has won");
  await page.click("#trail button >> nth=1");
  assert.equal(await board(), pushed);
  await visit(`${page.url()}.7.x`);
  assert.match(await text("#notice"), /link does not fit/);
  assert.equal(await board(), pushed);
});

test("the keyboard does all of it, and the best line plays and pauses", async () => {
  await open("rush_hour", "oooooooooBooAAoBoooooCCooooooooooooo");
  await press("ArrowRight");
  assert.equal(await text("#value"), "✓ win in 1");
  await press("ArrowLeft", "ArrowDown", "Enter", "Enter", "2");
  assert.equal((await texts("#trail button")).length, 4);
  await press("Home", "p", "p");
  await wait(5);
  assert.equal(await text("#value"), "✓ win in 1");
  await press("Home", "p");
  await wait(5);
  assert.equal(await text("#turn"), "The player has won");
  assert.equal(await text("#play"), "Play line");
});

test("a loop shows as a loop, and the line stops there", async () => {
  await open("orbs", "9 11  2 2 2 2 1 3 4 4 4");
  assert.equal(await text("#value"), "✓ gains for ever");
  assert.match(await text("#ahead"), /Then again from move \d+/);
  await press("p");
  await wait(40);
  assert.match(await text("#notice"), /A loop of 1 move/);
  assert.equal(await text("#play"), "Play line");
  assert.match(await text("#moves .best >> nth=0"), /End the turn\s+gain [1-9].*back to/);
});

test("the perfect opponent delays a loss, and takes a win", async () => {
  await open("wonderland", CHASE);
  await page.selectOption("#side", "player");
  for (let left = Number((await text("#value")).split(" ").at(-1)); left > 0; --left) {
    assert.equal(await text("#value"), `✓ win in ${left}`);
    await ((await text("#turn")) === "Player to move" ? page.click("#best") : wait(1));
  }
  assert.equal(await text("#turn"), "The player has won");
  await page.click("#back");
  await page.click("#back");
  await wait(3);
  assert.equal(await text("#turn"), "Player to move");

  await page.click("#restart");
  await page.selectOption("#side", "opponent");
  await page.check("#hide");
  await visit(page.url());
  await wait(3);
  assert.match(await text("#notice"), /^The player played: Queen announces 2/);
  assert.doesNotMatch(await text("main"), /best|win in/);
});

test("chance rolls by its odds", async () => {
  await open("pig", "10");
  await press("1");
  assert.equal(await text("#moves-heading"), "6 outcomes");
  assert.equal(await page.locator("#moves .best").count(), 0);
  for (const [luck, face] of Object.entries({ 0.16: "one", 0.17: "two", 0.99: "six" })) {
    await page.evaluate((fixed) => void (Math.random = () => fixed), Number(luck));
    await page.click("#roll");
    assert.equal(await text("#notice"), `Rolled: ${face}`);
    await page.click("#back");
  }
});

test("a large game is cut to its budget, and says where", async () => {
  await open("duel", "1  1000000000000000000 1000000000000000000");
  assert.match(await text("#extent"), /^Cut to 50,000 positions around the best line/);
  assert.equal(await text("#value"), "✓ win");
  assert.ok((await page.locator("*").count()) < 500);
  for (let left = 50; left > 0 && (await texts("#moves .cut")).length === 0; --left) {
    await page.click("#moves button >> nth=-1");
  }
  const before = await text("#picture");
  assert.match(await text("#moves .cut >> nth=0"), /leaves the page\s+(★ best\s+)?✓ win/);
  await page.click("#moves .cut >> nth=0");
  assert.match(await text("#notice"), /The page was cut here/);
  assert.equal(await text("#picture"), before);
});

test("labels stay text, on the page and in JSON", async () => {
  const names = [
    "</script><script>document.title='broken'</script>",
    `<!--<script><img src=x onerror="document.title='broken'">`,
    '&lt; \\n "瓦莉拉", \u2028 GAME\nsecond line',
    "a\\xFF\x01",
    " =1+1",
  ];
  run("search_tests", ["[.awkward]"]);
  await visit(pathToFileURL(join(folder, "awkward.html")).href);
  assert.deepEqual(await texts("#moves .name"), names);
  assert.deepEqual(await texts("#picture .tile"), ["10", "<", "é"]);
  for (const [i, name] of names.entries()) {
    await press("Home", `${i + 1}`);
    assert.deepEqual(await texts("#picture .tile"), [name]);
  }
  assert.equal(await page.title(), "</title><b>");

  /** @type {{states: {picture: string}[]}} */
  const { states } = JSON.parse(readFileSync(join(folder, "awkward.json"), "utf8"));
  assert.deepEqual(
    states.slice(1).map((state) => state.picture),
    names,
  );
});

test("it fits a phone, with buttons for fingers", async () => {
  await page.setViewportSize({ width: 320, height: 640 });
  const inputs = { rogue: "1  1 6  10  3  1 5 7  0", sokoban: CORNER, wonderland: CHASE };
  for (const [example, input] of Object.entries(inputs)) {
    await open(example, input);
    await page.tap("#moves .best >> nth=0");
    assert.equal((await texts("#trail button")).length, 2);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    const heights = await page
      .locator(".card :is(#controls, #moves) button:visible")
      .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().height));
    assert.ok(heights.length > 4 && Math.min(...heights) >= 44);
  }
});
