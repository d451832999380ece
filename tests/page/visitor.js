// A visitor in a browser, who makes pages with the examples. BROWSER is "chrome" or "firefox".

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "puppeteer-core";

import { pack, programs } from "./builder.js";

/** @import { KeyInput } from "puppeteer-core" */

export const folder = mkdtempSync(join(tmpdir(), "winline-"));
export const DESK = { width: 1200, height: 800 };
export const PHONE = { width: 390, height: 664, hasTouch: true };

const isFirefox = process.env.BROWSER === "firefox";
const browser = await launch(
  isFirefox
    ? { browser: "firefox", executablePath: process.env.FIREFOX }
    : { executablePath: process.env.CHROMIUM, args: ["--no-sandbox", "--disable-gpu"] },
);
export const page = await browser.newPage();
page.setDefaultTimeout(60_000);

/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(`${error}`));
page.on(
  "request",
  (request) => /^(file|blob|data|about):/.test(request.url()) || faults.push(request.url()),
);
/** @type {string[]} The scripts that this test runs before each page. */
const preloads = [];
beforeEach(() => page.setViewport(DESK));
afterEach(async () => {
  for (const id of preloads.splice(0)) await page.removeScriptToEvaluateOnNewDocument(id);
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @param {string} name @param {string[]} flags @param {string} [input] */
export function run(name, flags, input = "") {
  execFileSync(join(programs, name), flags, { input, cwd: folder });
}

/** @param {string} address */
export async function visit(address) {
  await page.goto("about:blank");
  await page.goto(address);
  await until("#turn", /^(?!Loading)/);
}

/** @param {string} script It runs before each page of this test. */
export async function preload(script) {
  preloads.push((await page.evaluateOnNewDocument(script)).identifier);
}

/** Unless a test asks for another address, the answers show. */
const SHOWN = "#hide=0";

/** @param {string} name In the folder. @param {string} [hash] */
export const openFile = (name, hash = SHOWN) =>
  visit(pathToFileURL(join(folder, name)).href + hash);

/** @param {string} name Of a live page in the build folder. @param {string} [hash] */
export const openBuilt = (name, hash = SHOWN) =>
  visit(pathToFileURL(join(programs, `${name}.html`)).href + hash);

/** @param {string} example @param {string} input @param {string} [hash] */
export async function openStored(example, input, hash) {
  run(example, ["--html", "page.html"], input);
  await openFile("page.html", hash);
}

/** @param {string} example @param {string} [input] Instead of its own. @param {string} [hash] */
export async function openLive(example, input, hash) {
  const name = `examples/live/live_${example}`;
  if (input === undefined) return openBuilt(name, hash);
  pack(name, input, join(folder, "page.html"));
  return openFile("page.html", hash);
}

/** @param {string} selector @returns {Promise<string>} What can be seen of it. */
export const text = (selector) =>
  page.$eval(selector, (found) => /** @type {HTMLElement} */ (found).innerText);
/** @param {string} selector @returns {Promise<string[]>} */
export const texts = (selector) =>
  page.$$eval(selector, (all) => all.map((it) => it.textContent ?? ""));
export const board = () => page.$eval("#picture .board", (it) => it.ariaLabel);
/** @returns {Promise<string[]>} The moves so far. */
export const trail = async () => (await texts("#trail button")).slice(1);

/** @param {string} selector @param {RegExp} pattern */
export async function until(selector, pattern) {
  const matches = (/** @type {string} */ where, /** @type {string} */ source) =>
    new RegExp(source).test(document.querySelector(where)?.textContent ?? "");
  await page.waitForFunction(matches, { polling: "mutation" }, selector, pattern.source);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Lets whatever the page has planned for now happen. */
export const settle = () =>
  page.evaluate(async () => {
    for (let i = 0; i < 3; ++i) await new Promise((resolve) => setTimeout(resolve));
  });

/** Until the next page, the other side moves without its pause. */
export const hurry = () =>
  page.evaluate(() => {
    const { setTimeout } = window;
    Reflect.set(window, "setTimeout", (/** @type {() => void} */ act) => setTimeout(act, 0));
  });

/** @param {number} luck What every lot draws from now on. */
export const fixLuck = (luck) => page.evaluate((fixed) => void (Math.random = () => fixed), luck);

/** @param {...KeyInput} keys */
export async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {string} selector @returns {Promise<[x: number, y: number]>} */
export async function centre(selector) {
  return page.$eval(selector, (found) => {
    const { x, y, width, height } = found.getBoundingClientRect();
    return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
  });
}

/** @param {number} row @param {number} column @returns {string} */
export const tile = (row, column) => `#picture [data-at="${row},${column}"]`;

/** @param {"mouse" | "finger"} tool @param {string} from @param {string} to */
export async function drag(tool, from, to) {
  const [start, end] = [await centre(from), await centre(to)];
  if (tool === "mouse") {
    await page.mouse.move(...start);
    await page.mouse.down();
    await page.mouse.move(...end, { steps: 3 });
    await page.mouse.up();
  } else {
    await page.touchscreen.touchStart(...start);
    await page.touchscreen.touchMove(...end);
    await page.touchscreen.touchEnd();
  }
}

/** @param {string} selector @returns {Promise<boolean>} Whether nothing hides any of it. */
export const isInView = (selector) =>
  page.$eval(selector, (found) => {
    const { left, right, top, bottom } = found.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every((y) => found.contains(document.elementFromPoint(middle, y)));
  });

/** @param {string} selector @returns {Promise<number[][]>} Where each is, and its size. */
export const boxes = (selector) =>
  page.$$eval(selector, (all) =>
    all.map((it) => it.getBoundingClientRect()).map((box) => [box.x, box.y, box.width, box.height]),
  );

/** @returns {Promise<string[]>} What axe, the accessibility linter, finds. */
export async function barriers() {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  /** @type {import("axe-core").AxeResults["violations"]} */
  const found = await page.evaluate(
    async () => (await Reflect.get(window, "axe").run()).violations,
  );
  return found.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
}

/** A tap that is no part of a double tap. @param {string} selector */
export async function tap(selector) {
  await page.tap(selector);
  await sleep(50);
}
