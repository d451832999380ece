// Pages from write_html, and what they share with live ones.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, barriers, board, fixLuck, folder, hurry, isInView, openFile } from "./visitor.js";
import { openStored, page, press, run, sleep, text, texts, tile, trail } from "./visitor.js";
import { drag, until, visit } from "./visitor.js";

const CORNER = "#######\n#@    #\n# $## #\n#   . #\n#######";
const PUSHED = "#######\n#     #\n# @## #\n# $ . #\n#######";
const CARS = "oooooooooBooAAoBoooooCCooooooooooooo";
const CHASE = "1  5 4 3 1  1 2  2 3  3 4  4 5";
const RING = "1  4 4 3 1  1 2  2 3  3 4  4 1";

test("a puzzle shows its report, its board, and each move with its value", async () => {
  await openStored("sokoban", CORNER);
  const figures = ["3 pushes", "2 of 3", "1 of 2", "60%", "12.5%", "3 pushes"];
  assert.deepEqual(await texts("#report .figure"), figures);
  assert.equal(await text("#extent"), "");
  assert.equal(await board(), CORNER);
  assert.deepEqual(await texts("#moves button"), [
    "1Push up at row 3, column 3✗ no win",
    "2Push down at row 3, column 3★ best✓ win in 3",
  ]);
  await page.click("#report div:last-child summary");
  assert.equal(await text("#report figcaption"), "This position needs 3 pushes.");
  assert.deepEqual(await barriers(), []);

  await openStored("rush_hour", CARS);
  assert.doesNotMatch(await text("#report"), /100%/);
});

test("the mouse plays, goes back, and reopens a position by its link", async () => {
  await openStored("sokoban", CORNER);
  await page.click("#moves .best", { count: 2 });
  assert.equal(await board(), PUSHED);
  await visit(await page.evaluate(() => location.href));
  assert.equal(await board(), PUSHED);
  await page.click("#back");
  assert.equal(await board(), CORNER);
  await page.click("#ahead li:nth-child(3) button");
  assert.equal(await text("#turn"), "You have won!");
  await page.click("#trail li:nth-child(2) button");
  assert.equal(await board(), PUSHED);
  await visit(await page.evaluate(() => location.href.replace("&", ".7.x&")));
  assert.match(await text("#notice"), /link does not fit/);
  assert.equal(await board(), PUSHED);
});

test("the browser's Back and Forward undo and redo, and the link is copied", async () => {
  await openStored("sokoban", CORNER);
  await press("b", "b");
  await page.evaluate(() => history.back());
  await until("#value", /win in 2/);
  await page.evaluate(() => history.forward());
  await until("#value", /win in 1/);
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (copied) => void (document.title = copied);
  });
  await page.click("#link");
  await until("#copied", /Copied/);
  assert.match(await page.title(), /page\.html#moves=\d\.\d&hide=0$/);
});

test("a reload keeps 250 quick moves", async () => {
  await openStored("rush_hour", CARS);
  await page.evaluate(() => {
    for (let i = 0; i < 250; ++i)
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "1" }));
  });
  const before = await board();
  await page.reload();
  await until("#trail", /250\. /);
  assert.equal(await board(), before);
});

test("the keyboard does all of it, and the best line plays and pauses", async () => {
  await openStored("rush_hour", CARS);
  await press("ArrowRight");
  assert.equal(await text("#value"), "✓ win in 1");
  await press("ArrowLeft", "ArrowDown", "Enter", "Enter", "2");
  assert.equal((await trail()).length, 3);
  await press("Home", "p", "p");
  await sleep(800);
  assert.equal(await text("#value"), "✓ win in 1");
  await press("Home", "p");
  await until("#turn", /You have won/);
  assert.equal(await text("#play"), "Play line");
});

test("hidden answers give no help, also after the browser's Back", async () => {
  await openStored("rush_hour", CARS);
  await press("b");
  await page.click("#hide");
  await page.evaluate(() => history.back());
  await until("#trail", /^Start$/);
  await press("ArrowRight", "b", "p");
  assert.deepEqual(await trail(), []);
  assert.doesNotMatch(await text("body"), /best|win in|How hard|Play line/i);
});

test("a loop shows as a loop, and a loss is named", async () => {
  await openStored("orbs", "9 11  2 2 2 2 1 3 4 4 4");
  assert.equal(await text("#value"), "✓ gains for ever");
  assert.match(await text("#ahead"), /Then again from move \d+/);
  await hurry();
  await press("p");
  await until("#notice", /A loop of 1 move/);
  assert.equal(await text("#play"), "Play line");
  assert.match(await text("#moves .best"), /End the turn\s+Each lightning.*gain [1-9].*back to/);

  await openStored("orbs", "1 100  1");
  await press("1");
  assert.equal(await text("#turn"), "You have lost");
  assert.equal(await text("#notice"), "A block of 0 does not stop an attack of 100.");
});

test("the perfect opponent delays a loss, and each side sees its own result", async () => {
  await openStored("wonderland", CHASE);
  assert.equal((await page.$$("#picture svg path")).length, 1);
  await hurry();
  await page.select("#side", "player");
  const length = Number((await text("#value")).split(" ").at(-1));
  while ((await text("#turn")) !== "You have won!") {
    await press("b");
    await until("#turn", /^You/);
  }
  assert.equal((await trail()).length, length);

  await page.click("#restart");
  await page.select("#side", "opponent");
  await until("#turn", /Your move \(Alice\)/);
  assert.match(await text("#notice"), /^Queen played: Queen announces 2/);
  assert.equal(await text("#value .bad"), `✗ loss in ${length - 1}`);
});

test("a draw ends", async () => {
  await openStored("wonderland", RING);
  await hurry();
  await press("p");
  await until("#turn", /A draw/);
});

test("chance rolls by its odds, and no second input picks the face", async () => {
  await openStored("pig", "10");
  await press("1");
  assert.equal(await text("#moves-heading"), "6 outcomes");
  for (const [luck, face] of Object.entries({ 0.16: "⚀ 1", 0.17: "⚁ 2", 0.99: "⚅ 6" })) {
    await fixLuck(Number(luck));
    await page.click("#roll");
    assert.equal(await text("#notice"), `Rolled: ${face}`);
    await page.click("#back");
  }
  await press("Home");
  await page.select("#side", "player");
  await page.click("#moves button", { count: 2 });
  await press("2");
  await until("#notice", /Rolled/);
  assert.deepEqual(await trail(), ["1. Blue: Roll", "2. ⚅ 6"]);
  await page.click(tile(2, 0));
  await until("#turn", /You have won/);
  assert.equal(await text(tile(1, 0)), "12");
});

test("a cut page says so at the start, and ends where it is cut", async () => {
  await openStored("pig", "60");
  assert.match(await text("#extent"), /holds only 50,000 positions/);
  await page.select("#side", "player");
  await hurry();
  await fixLuck(0.2);
  while ((await text("#turn")).startsWith("Your move")) {
    await press((await text(tile(1, 1))) === "0" ? "1" : "2");
    await until("#turn", /^You|ends here/);
  }
  assert.match(await text("#turn"), /The page ends here/);
  assert.ok((await trail()).every((step) => /Roll|Hold|⚁ 2/.test(step)));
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
  await openFile("awkward.html");
  assert.deepEqual(await texts("#moves .name"), names);
  assert.deepEqual(await texts("#picture .tile"), ["10", "<", "é"]);
  for (const [i, name] of names.entries()) {
    await press("Home");
    await page.keyboard.type(`${i + 1}`);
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

test("a phone has the board, the best move and the result in view", async () => {
  await page.setViewport(PHONE);
  const inputs = {
    rogue: "1  1 6  10  3  1 5 7  0",
    rush_hour: "BBoCooDooCoEDAACoEDoFFoEooGoHHIIGooo",
    sokoban: CORNER,
  };
  for (const [example, input] of Object.entries(inputs)) {
    await openStored(example, input);
    assert.notEqual(await text("#about"), "", example);
    while ((await page.$$("#moves .best")).length > 0) {
      assert.ok((await isInView("#picture")) && (await isInView("#moves .best")), example);
      await page.click("#best");
    }
    assert.equal(await text("#turn"), "You have won!");
    assert.ok(await isInView("#turn"));
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  }
});

test("a walk counts for Restart, U and a reload, and a swipe is one step", async () => {
  await page.setViewport(PHONE);
  await openStored("sokoban", CORNER);
  const walker = () => page.$eval("#picture .disc", (it) => it.getAttribute("data-at"));
  await drag("finger", tile(2, 2), tile(3, 2));
  assert.deepEqual([await walker(), await trail()], ["2,1", []]);
  assert.ok(await page.$('#restart[aria-disabled="false"]'));
  await press("Home");
  assert.equal(await board(), CORNER);
  await press("ArrowRight", "ArrowDown", "ArrowLeft", "ArrowDown", "u");
  assert.deepEqual([await walker(), (await trail()).length], ["2,1", 1]);
  await page.reload();
  await until("#trail", /Push/);
  assert.equal(await walker(), "2,1");
  assert.equal((await texts("#picture .labels span")).join(""), "123451234567");
});

test("the board lives where every push leaves the page", async () => {
  run("search_tests", ["[.cut]"]);
  for (const name of ["cut_grid.html", "cut_text.html"]) {
    await openFile(name, "#hide=1");
    await press("ArrowRight");
    assert.equal(await text("#turn"), "Your move");
    await press("ArrowRight");
    assert.match(await text("#turn"), /The page ends here/, name);
  }
});

test("a car goes to the exit by two taps, and several arrows are one move", async () => {
  await openStored("rush_hour", CARS);
  await page.click(tile(2, 4));
  await press("ArrowUp");
  await page.click(tile(3, 1));
  await page.click(tile(3, 7));
  assert.equal(await text("#turn"), "You have won!");

  await press("Home");
  await page.focus("#open-help");
  await press("Tab", "ArrowLeft", "ArrowLeft", "ArrowLeft", "Enter", "ArrowUp", "Enter");
  await press("ArrowDown", "ArrowLeft", "ArrowLeft", "Enter");
  await press("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.deepEqual(await trail(), ["1. B up 1", "2. A right 2"]);

  await openStored("rush_hour", "oooooooooooooAAooooooooBoooooBCCDDEE", "#moves=0");
  await page.click(tile(6, 3));
  await press("ArrowLeft");
  assert.equal((await trail()).length, 1);
});

test("a drop-down keeps its keys, a bust tells its loss, and the line plays with fair rolls", async () => {
  await openStored("pig", "10", "#moves=0.5.0.0");
  assert.equal(await text("#notice"), "Rolled: ⚀ 1, losing 6");
  await page.focus("#side");
  await press("b", "Home", "ArrowLeft");
  assert.equal((await trail()).length, 4);

  await page.click("#restart");
  await hurry();
  await page.evaluate(() => {
    const lots = [0, 0, 0, 0];
    Math.random = () => lots.pop() ?? 0.17;
  });
  await press("p");
  await until("#play", /Play line/);
  assert.equal((await trail()).join("").match(/[⚀-⚅]/g)?.join(""), "⚀⚀⚀⚀⚁⚁⚁⚁⚁");
  assert.equal(await text("#turn"), "Blue has won");
});

test("the opponent moves in a frame that has no history", async () => {
  run("wonderland", ["--html", "page.html"], CHASE);
  const source = readFileSync(join(folder, "page.html"), "utf8");
  const escaped = source.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const denial =
    "<script>history.pushState = history.replaceState = () => { throw new Error(); }</script>";
  writeFileSync(
    join(folder, "framed.html"),
    `<p id="turn">Framed<iframe srcdoc="${escaped}${denial}"></iframe>`,
  );
  await openFile("framed.html");
  await page.$eval("iframe", async ({ contentDocument: inner }) => {
    const side = /** @type {HTMLSelectElement} */ (inner?.getElementById("side"));
    side.value = "opponent";
    side.dispatchEvent(new Event("change", { bubbles: true }));
  });
  await page.waitForFunction(() =>
    frames[0].document.getElementById("notice")?.textContent?.startsWith("Queen played"),
  );
});

test("a duel tells of its skills", async () => {
  await openStored("duel", "1 20 40");
  await page.click("#open-help");
  assert.match(await text("#help"), /Skill 1\s+Deals 3 damage for 1 of your health/);
  assert.deepEqual(await barriers(), []);
});
