// Whole games on live pages, played on their boards.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, barriers, board, drag, fixLuck, hurry, isInView, openLive } from "./visitor.js";
import { openBuilt, page, press, tap, text, texts, tile, trail, until, visit } from "./visitor.js";
import { boxes, settle } from "./visitor.js";
import { release, troubleWorkers } from "./workers.js";

const CORNER = "#######\n#@    #\n# $## #\n#   . #\n#######";
const CARS = "oooooooooBooAAoBoooooCCooooooooooooo";
const OVER = /You have|A draw/;

/** @param {() => Promise<unknown>} move @returns {Promise<string>} How the game ends. */
async function playOut(move) {
  await hurry();
  for (;;) {
    await until("#turn", /^You|A draw/);
    const turn = await text("#turn");
    if (OVER.test(turn)) return turn;
    await move();
  }
}

/** @returns {Promise<number>} The number in the name of the best move, once that is known. */
async function bestNumber() {
  await until("#moves", /★/);
  return Number((await text("#moves .best .name")).match(/\d+/)?.[0]);
}

test("every page tells its goal, a puzzle hides its answers, and the accessibility linter finds nothing", async () => {
  for (const name of "connect_four kalah liars_dice pig rogue rush_hour sokoban spire".split(" ")) {
    await openLive(name, undefined, "");
    await until("#turn", /Your move/);
    assert.notEqual(await text("#about"), "", name);
    assert.equal(!!(await page.$("#hide:checked")), /rogue|rush|soko/.test(name), name);
    assert.deepEqual(await barriers(), [], name);
  }
});

test("Spire: each card shows its cost and effect, and its value once that is solved", async () => {
  await openLive("spire", "20 40 6", "");
  await until("#turn", /Your move/);
  await until("#value", /proved/);
  assert.match(await text("#moves"), /1 energy\. (Deal 6 damage|Gain 5 block)\./);
  assert.match(await text("#picture"), /Monster 20\s+It will Chomp, damage 11/);
});

test("Sokoban: the arrows walk and push, also into a corner", async () => {
  await openLive("sokoban", CORNER);
  await until("#value", /win in 3.*proved/);
  await press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp");
  await until("#value", /no win/);
  await press("u", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowRight");
  await press("ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight");
  assert.equal(await text("#turn"), "You have won!");
  assert.equal(await text("#notice"), "It took 3 pushes.");
});

test("Sokoban: taps and swipes do the same", async () => {
  await page.setViewport(PHONE);
  await openLive("sokoban", CORNER);
  for (const [row, column] of [
    [1, 2],
    [2, 2],
    [3, 1],
    [3, 2],
  ])
    await tap(tile(row, column));
  await drag("finger", tile(1, 3), tile(1, 5));
  assert.equal(await text("#turn"), "You have won!");
  assert.ok(await isInView("#turn"));
});

for (const tool of /** @type {const} */ (["mouse", "finger"])) {
  test(`Rush Hour: cars are dragged with the ${tool}`, async () => {
    await openLive("rush_hour", CARS);
    assert.equal(await text(tile(3, 7)), "Exit");
    await drag(tool, tile(3, 4), tile(2, 4));
    assert.deepEqual(await trail(), ["1. B up 1"]);
    await drag(tool, tile(3, 1), tile(3, 6));
    assert.equal(await text("#turn"), "You have won!");
  });
}

test("Connect Four: a click drops a stone, any column is offered, and the opponent wins", async () => {
  await openLive("connect_four");
  await page.click(tile(0, 0), { count: 2 });
  await until("#notice", /Blue played/);
  assert.equal((await trail()).length, 2);
  assert.match((await board()) ?? "", /\nR.*$/);
  await page.select("#strength", "strong");
  await playOut(async () => {
    const names = await texts("#moves .name");
    const open = (await board())?.split("\n")[0].match(/ /g)?.length;
    assert.equal(names.length, open);
    await page.click(tile(0, Number(names[0].at(-1)) - 1));
  });
  assert.equal(await text("#turn"), "You have lost");
  assert.match(await text("#notice"), /Blue has four in a line/);
  assert.ok((await texts("#picture .goal")).join("").match(/^B{4,}$/));
  await page.select("#side", "opponent");
  assert.doesNotMatch(await text("#turn"), OVER);
});

test("Kalah: a large game has estimates, and a small one ends as it was proved to", async () => {
  await openLive("kalah");
  await until("#value", /≈ about .*an estimate/);
  await until("#work", /Solving… [\d,]+ positions/);

  await page.setViewport(PHONE);
  await openLive("kalah", "4 2");
  await until("#value", /score \+\d+.*proved/);
  const margin = (await text("#value")).match(/\d+/)?.[0];
  assert.equal(await playOut(async () => tap(tile(3, await bestNumber()))), "You have won!");
  const [, south, north] = (await text("#notice")).match(/South wins (\d+) to (\d+)\./) ?? [];
  assert.deepEqual([+south + +north, +south - +north], [16, Number(margin)]);
});

test("Pig: a game to 100 has its values, and comes to an end", async () => {
  await openLive("pig");
  await until("#value", /53\.06%.*proved/);
  await fixLuck(0.99);
  await page.select("#side", "opponent");
  assert.equal(await playOut(() => press("1")), "You have won!");
  assert.equal(await text(tile(1, 2)), "102");
});

test("play goes on when the solver is out of memory, and the game's words stay text", async () => {
  await openBuilt("tests/cramped_pig");
  await until("#work", /out of memory/);
  assert.deepEqual(await texts("#title, .labels, #moves .aside, #rules p"), [
    "</script><!--",
    "<b>",
    "<img src=x>",
    "Roll<img src=x>",
  ]);
  await page.click(tile(2, 0));
  await until("#notice", /Rolled/);
});

test("Liar's dice: the other die is nowhere until the call", async () => {
  /** @param {number} luck For the other side's die. @returns {Promise<string>} All one can see. */
  const seen = async (luck) => {
    await openLive("liars_dice", "3 0");
    await page.evaluate((second) => {
      const rolled = () => document.querySelectorAll("#trail button").length > 1;
      Math.random = () => (rolled() ? second : 0);
    }, luck);
    await press("Home");
    await until("#moves", /%/);
    return page.evaluate(() => location.href + document.querySelector("main")?.innerHTML);
  };
  assert.equal(await seen(0), await seen(0.99));
  assert.equal(await text(tile(0, 2)), "?");
  assert.match(await playOut(() => page.click("#moves li:last-child button")), /You have/);
  assert.equal(await text(tile(0, 2)), "3");
  assert.match(await text("#notice"), /The dice show 1 and 3, so the bid of .* was/);
});

test("Rogue: the best line is lethal", async () => {
  await openLive("rogue");
  assert.match(await text("#moves"), /Deadly Poison\s+1 mana\. Dagger \+2\./);
  await page.click("#open-help");
  await press("1");
  assert.match(await text("#help"), /Sap\s+2 mana\. Remove a taunt\./);
  assert.deepEqual(await trail(), []);
  await page.click("#close-help");
  const best = async () => {
    await until("#moves", /★/);
    await press("b");
  };
  assert.equal(await playOut(best), "You have won!");
});

test("the manual's game is played by clicks, and drawn", async () => {
  await visit(process.env.WINLINE_NOUGHTS ?? "");
  const best = async () => {
    await until("#moves", /★/);
    const [column, row] = await text("#moves .best .name");
    await page.click(tile(Number(row) - 1, "abc".indexOf(column)));
  };
  assert.equal(await playOut(best), "A draw");
  assert.equal((await trail()).length, 9);
});

test("Liar's dice: rough odds are marked, and no way leads back into a round", async () => {
  await troubleWorkers("late");
  await openLive("liars_dice", "3 0");
  await until("#moves", /≈ \d+%/);
  assert.match(await text("#meaning"), /^Unfinished/);
  await release();
  await until("#meaning", /^Each value/);
  assert.doesNotMatch(await text("#moves"), /≈/);

  const entries = await page.evaluate(() => history.length);
  await playOut(() => page.click("#moves li:last-child button"));
  const round = await trail();
  await press("u", "Backspace");
  await page.click("#trail li:nth-child(3) button");
  assert.deepEqual(await trail(), round);
  assert.equal(await page.evaluate(() => history.length), entries);
});

test("Pig: the best opponent waits for the solver, and its whole turn is told", async () => {
  await troubleWorkers("late");
  await openLive("pig", "10");
  await hurry();
  await fixLuck(0.99);
  await page.select("#side", "opponent");
  await until("#value", /an estimate|proved/);
  await settle();
  assert.deepEqual(await trail(), []);
  await release();
  await until("#turn", /You have lost/);
  assert.equal(await text("#notice"), "Blue played: Roll → ⚅ 6, Roll → ⚅ 6. Blue wins 12 to 0.");
  assert.equal(await text("#die"), "⚅");
});

test("without workers the opponent says that it plays at random, and the focus stays", async () => {
  await troubleWorkers("blocked");
  await openLive("connect_four");
  await hurry();
  await press("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await until("#notice", /Blue played: Column \d \(at random\)/);
  assert.equal(await text(":focus .name"), "Column 3");
});

test("a level that is only guessed is too large, and hidden answers do not tell", async () => {
  await troubleWorkers("beaten");
  await openLive("sokoban", CORNER);
  await until("#value", /or less/);
  await until("#work", /Too large/);
  await page.click("#hide");
  assert.doesNotMatch(await text("body"), /Too large|Solving/);
});

test("an opponent without the solver says that it guesses", async () => {
  await troubleWorkers("beaten");
  await openLive("pig", "30", "#side=opponent&moves=0.1");
  await until("#notice", /^Blue played: .*\(a guess\)/);
});

test("Kalah: North sees its own gains, and the line says who moved", async () => {
  await openLive("kalah", undefined, "#side=opponent&moves=2.0");
  assert.match(await text("#moves"), /Pit 3\s+gain 1/);
  assert.deepEqual(await trail(), ["1. South: Pit 3", "2. South: Pit 1"]);
  assert.equal(await text("#notice"), "South played: Pit 3, Pit 1");
  assert.equal(await text("#total"), "North's gain so far -1");
  assert.deepEqual(await texts(`${tile(0, 1)}, ${tile(1, 0)}, ${tile(4, 1)}`), ["6", "North", "1"]);
});

test("Connect Four for two: values are the mover's, and keys and taps mean columns", async () => {
  await openLive("connect_four", undefined, "#side=all&moves=0.3.0.3.1.3.1");
  await until("#value", /^Blue wins/);
  await until("#moves .best", /Column 4.*✓ win/);
  assert.ok(await page.$(`${tile(2, 3)}.hinted`));
  assert.deepEqual(await texts(".labels.columns span"), [..."1234567"]);

  // Five full rows, without a line of four.
  const moves = [..."22436434603156336125620450154501021"].join(".");
  await openLive("connect_four", undefined, `#side=all&moves=${moves}`);
  await page.click(tile(4, 1));
  await press("5");
  assert.deepEqual((await trail()).slice(35), ["36. Blue: Column 2", "37. Red: Column 5"]);
});

test("a phone shows the choice of opponent, and its buttons are large and stay still", async () => {
  await page.setViewport(PHONE);
  await troubleWorkers("late");
  await openLive("pig", "10");
  for (const selector of ["#side", "#strength", "#hide", "#picture", "#moves button"])
    assert.ok(await isInView(selector), selector);
  const before = await boxes("#table button, #table select, #picture");
  await release();
  await until("#value", /%.*proved/);
  assert.deepEqual(await boxes("#table button, #table select, #picture"), before);
  for (const [, , ...sizes] of await boxes("main :is(button, select, label)"))
    assert.ok(
      sizes.every((size) => size === 0 || size >= 44),
      `${sizes}`,
    );
});
