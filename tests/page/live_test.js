// Whole games on live pages, played on their boards.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, barriers, board, drag, fixLuck, hurry, isInView, openLive } from "./visitor.js";
import { openBuilt, page, press, tap, text, texts, tile, trail, until, visit } from "./visitor.js";

const CORNER = "#######\n#@    #\n# $## #\n#   . #\n#######";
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

test("every page opens, and the accessibility linter finds nothing", async () => {
  for (const name of "connect_four kalah liars_dice pig rogue rush_hour sokoban".split(" ")) {
    await openLive(name);
    await until("#turn", /Your move/);
    assert.deepEqual(await barriers(), [], name);
  }
});

test("bad input stops the making of a page", async () => {
  await assert.rejects(openLive("pig", "many"), /the goal/);
});

test("Sokoban: the arrows walk and push, also into a corner", async () => {
  await openLive("sokoban", CORNER);
  await until("#value", /win in 3.*proved/);
  await press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowUp");
  await until("#value", /no win/);
  await press("u", "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowRight");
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
    await openLive("rush_hour", "oooooooooBooAAoBoooooCCooooooooooooo");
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
});

test("Kalah: a large game has estimates, and a small one ends as it was proved to", async () => {
  await openLive("kalah");
  await until("#value", /≈ about .*an estimate/);
  await until("#work", /Solving… [\d,]+ positions/);

  await page.setViewport(PHONE);
  await openLive("kalah", "4 2");
  await until("#value", /score \+\d+.*proved/);
  const margin = (await text("#value")).match(/\d+/)?.[0];
  assert.equal(await playOut(async () => tap(tile(2, await bestNumber()))), "You have won!");
  assert.match(await text("#notice"), new RegExp(`South is ahead by ${margin}\\.`));
});

test("Pig: a game to 100 has its values, and comes to an end", async () => {
  await openLive("pig");
  await until("#value", /53\.06%.*proved/);
  await fixLuck(0.99);
  await page.select("#side", "opponent");
  assert.equal(await playOut(() => press("1")), "You have won!");
  assert.equal(await text(tile(1, 2)), "102");
});

test("play goes on when the solver is out of memory", async () => {
  await openBuilt("tests/cramped_pig");
  await until("#work", /out of memory/);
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
});

test("Rogue: the best line is lethal", async () => {
  await openLive("rogue");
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
