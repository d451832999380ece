// Makes elements. A game's words only ever become text nodes.

/** @import { Tile, Picture, Rating } from "./game.js" */

/** Each is dark enough for white letters. */
const COLOURS = "#c9342c #2467c4 #a8620a #23803f #7d47b8 #0f7a85 #b5367f #5f6b1f".split(" ");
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

/** @param {HTMLElement} parent @param {HTMLElement[]} children Too many, perhaps, for one call. */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

/** @param {Rating} rating @returns {HTMLElement} */
export function valueElement({ text, tone, share }) {
  const value = element("span", `value answer ${tone}`, SIGNS[tone] + text);
  if (share >= 0) {
    const meter = value.appendChild(element("span", "meter"));
    meter.style.setProperty("--share", `${100 * share}%`);
  }
  return value;
}

/**
 * @param {Picture} picture
 * @param {Picture} [next] The tiles in which this differs get a frame.
 * @returns {HTMLElement}
 */
export function pictureElement(picture, next = picture) {
  if (typeof picture === "string") {
    return element("pre", picture.includes("\n") ? "" : "one-line", picture);
  }
  const board = element("div", "board");
  board.setAttribute("role", "img");
  const rows = picture.map((row) => row.map((tile) => tile.text || " ").join(""));
  board.setAttribute("aria-label", rows.join("\n"));
  board.style.setProperty("--rows", `${picture.length}`);
  board.style.setProperty("--columns", `${Math.max(...picture.map((row) => row.length))}`);
  picture.forEach((tiles, row) => {
    tiles.forEach((tile, column) => {
      const drawn = board.appendChild(tileElement(picture, row, column));
      drawn.classList.toggle(
        "changes",
        JSON.stringify(tile) !== JSON.stringify(next[row]?.[column]),
      );
    });
  });
  return board;
}

/** @param {Tile[][]} grid @param {number} row @param {number} column @returns {HTMLElement} */
function tileElement(grid, row, column) {
  const { text, look, colour, goal } = grid[row][column];
  const drawn = element("div", `tile ${look}${goal ? " goal" : ""}`, element("span", "", text));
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
