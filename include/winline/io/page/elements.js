// Makes elements. A game's words only ever become text nodes.

/** @import { Info, Tile, Picture, Rating } from "./game.js" */

/** Each is dark enough for white letters. */
const COLOURS = "#c9342c #2467c4 #a8620a #23803f #7d47b8 #0f7a85 #b5367f #5f6b1f".split(" ");
/** In a longer text, single signs are not pointed out. */
const MOST_SIGNS = 4000;
const SIGNS = { unknown: "? ", plain: "", good: "\u2713 ", even: "= ", bad: "\u2717 " };

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no element "${id}".`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** A screen reader speaks whatever is written. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {HTMLElement} parent @param {HTMLElement[]} children Too many, perhaps, for one call. */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/** @param {Rating} rating @param {boolean} [isProved] @returns {HTMLElement} */
export function valueElement({ text, tone, share }, isProved = true) {
  const value = isProved
    ? element("span", `value answer ${tone}`, SIGNS[tone] + text)
    : element("span", "value answer estimate", `\u2248 ${text}`);
  if (share >= 0) {
    const meter = value.appendChild(element("span", "meter"));
    meter.style.setProperty("--share", `${100 * share}%`);
  }
  return value;
}

/** @param {Picture} picture @param {Info} info @returns {HTMLElement} */
export function pictureElement(picture, { lines, rowLabels, columnLabels }) {
  if (typeof picture === "string") return textElement(picture);
  const board = element("div", "board");
  board.setAttribute("role", "img");
  const rows = picture.map((row) => row.map((tile) => tile.text || " "));
  const gap = rows.flat().some((text) => [...text].length > 1) ? " " : "";
  const label = rows.map((row) => row.join(gap)).join("\n");
  board.setAttribute("aria-label", label.trim() ? label : "An empty board");
  const [height, width] = setShape(board, picture);
  if (lines.length > 0) board.append(linesElement(lines, height, width));
  picture.forEach((tiles, row) => {
    tiles.forEach((_, column) => board.append(tileElement(picture, row, column)));
  });
  const labels = { rows: rowLabels.slice(0, height), columns: columnLabels.slice(0, width) };
  for (const [axis, texts] of Object.entries(labels)) {
    if (texts.length === 0) continue;
    board.classList.add(`labelled-${axis}`);
    board.append(
      element("div", `labels ${axis}`, ...texts.map((text) => element("span", "", text))),
    );
  }
  return board;
}

/** @param {HTMLElement} drawn @param {unknown[][]} rows @returns {number[]} */
function setShape(drawn, rows) {
  const shape = [rows.length, rows.reduce((most, row) => Math.max(most, row.length), 1)];
  drawn.style.setProperty("--rows", `${shape[0]}`);
  drawn.style.setProperty("--columns", `${shape[1]}`);
  return shape;
}

/** @param {string} text @returns {HTMLElement} */
function textElement(text) {
  const rows = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => [...line]);
  const drawn = element("pre", rows.length > 1 ? "" : "one-line");
  setShape(drawn, rows);
  if (rows.length === 1 || text.length > MOST_SIGNS) {
    drawn.append(text);
    return drawn;
  }
  rows.forEach((signs, row) => {
    signs.forEach((sign, column) => {
      drawn.appendChild(element("span", "", sign)).dataset.at = `${row},${column}`;
    });
    drawn.append("\n");
  });
  return drawn;
}

/** @param {number[][]} lines @param {number} height @param {number} width @returns {Element} */
function linesElement(lines, height, width) {
  const make = (/** @type {string} */ tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag);
  const drawn = make("svg");
  drawn.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
  const path = lines.map(([y, x, toY, toX]) => `M${x} ${y}L${toX} ${toY}`).join("");
  drawn.appendChild(make("path")).setAttribute("d", path);
  return drawn;
}

/** @param {Tile[][]} grid @param {number} row @param {number} column @returns {HTMLElement} */
function tileElement(grid, row, column) {
  const { text, look, colour, goal } = grid[row][column];
  const drawn = element("div", `tile ${look}${goal ? " goal" : ""}`, element("span", "", text));
  drawn.dataset.at = `${row},${column}`;
  drawn.style.gridArea = `${row + 1} / ${column + 1}`;
  drawn.style.setProperty("--piece", COLOURS[colour % COLOURS.length]);
  drawn.style.setProperty("--letters", `${Math.max(text.length, 1)}`);
  const neighbours = {
    left: grid[row][column - 1],
    right: grid[row][column + 1],
    up: grid[row - 1]?.[column],
    down: grid[row + 1]?.[column],
  };
  for (const [side, other] of Object.entries(neighbours)) {
    const joins = look === "bar" && other?.look === look && other.text === text;
    drawn.classList.toggle(`joins-${side}`, joins);
  }
  return drawn;
}
