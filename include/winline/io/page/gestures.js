// Works out how a move is made on the board, from the pictures before and after it.

/** @import { Picture, Position, Side, Tile } from "./game.js" */

/**
 * @typedef {[row: number, column: number]} Cell Also a step, down and right.
 *
 * @typedef {object} Gesture
 * @property {number} choice
 * @property {"tap" | "slide" | "bar" | "push" | "arrow"} kind
 * @property {Cell[]} cells What is tapped, or taken hold of.
 * @property {Cell} step How far that goes. It is zero for a tap.
 * @property {Cell} [walker] Of a push: where the piece stands that pushes.
 */

const PIECES = ["block", "disc", "bar"];
/** With more moves than this, a position has only the gestures that the game names. */
const MOST_COMPARED = 300;

/** @param {Cell} a @param {Cell} b */
export const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];
/** @param {Cell} a @param {Cell} b @returns {Cell} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @param {Cell} a @param {Cell} b @returns {Cell} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @param {Cell} step @returns {Cell} */
export const headingOf = (step) => [Math.sign(step[0]), Math.sign(step[1])];
/** @param {Cell[]} cells @param {Cell} cell */
export const covers = (cells, cell) => cells.some((other) => isSame(other, cell));
/** @param {Tile[][]} grid @param {Cell} cell @returns {Tile | undefined} */
export const tileAt = (grid, [row, column]) => grid[row]?.[column];

/** @param {Tile[][]} grid @param {(tile: Tile, cell: Cell) => boolean} test @returns {Cell[]} */
function cellsWhere(grid, test) {
  return grid.flatMap((tiles, row) =>
    tiles.flatMap((tile, column) => {
      const cell = /** @type {Cell} */ ([row, column]);
      return test(tile, cell) ? [cell] : [];
    }),
  );
}

/** @param {Picture} picture @returns {Tile[][]} Of a text, the lines that are not prose. */
export function gridOf(picture) {
  if (typeof picture !== "string") return picture;
  const lines = picture.includes("\n") ? picture.split("\n") : [];
  const isWord = (/** @type {string} */ letters) => new Set(letters.toLowerCase()).size >= 3;
  return lines.map((line) =>
    line.match(/\p{L}\p{Ll}+/gu)?.some(isWord)
      ? []
      : [...line].map((text) => ({ text, look: "floor", colour: 0, goal: false })),
  );
}

/**
 * @param {Tile[][]} grid
 * @returns {(tile?: Tile) => boolean} What counts as a piece. If none is drawn as one, any sign.
 */
export function pieceTest(grid) {
  const hasPieces = grid.flat().some((tile) => PIECES.includes(tile.look));
  return (tile) =>
    tile !== undefined &&
    (PIECES.includes(tile.look) ||
      (!hasPieces && tile.look === "floor" && /[^\s._\u00B7-]/.test(tile.text)));
}

/** @param {Tile} a @param {Tile} b @returns {number} 0 unless one may have become the other. */
function likeness(a, b) {
  if (a.look !== b.look || (a.look === "floor" && a.text !== b.text)) return 0;
  return 1 + Number(a.colour === b.colour) + Number(a.text === b.text);
}

/** @param {Tile[][]} before @param {Tile[][]} after @returns {Omit<Gesture, "choice"> | undefined} */
function compare(before, after) {
  const isPiece = pieceTest([...before, ...after]);
  const differs = (/** @type {Tile} */ tile, /** @type {Tile | undefined} */ other) =>
    !other || likeness(tile, other) < 3;
  const left = cellsWhere(before, (tile, at) => isPiece(tile) && differs(tile, tileAt(after, at)));
  const entered = cellsWhere(
    after,
    (tile, at) => isPiece(tile) && differs(tile, tileAt(before, at)),
  );
  const emptied = left.filter((cell) => !isPiece(tileAt(after, cell)));
  const filled = entered.filter((cell) => !isPiece(tileAt(before, cell)));
  if (filled.length > emptied.length) return { kind: "tap", cells: filled, step: [0, 0] };
  if (entered.length === 0)
    return left.length ? { kind: "tap", cells: left, step: [0, 0] } : undefined;

  const was = (/** @type {Cell} */ [row, column]) => before[row][column];
  const alike = (/** @type {Tile[][]} */ grid, /** @type {Cell} */ cell) =>
    cellsWhere(grid, (tile) => likeness(tile, was(cell)) === 3);
  if (emptied.length > 0 && was(emptied[0]).look === "bar") {
    const [cells, [first]] = [alike(before, emptied[0]), alike(after, emptied[0])];
    return first && { kind: "bar", cells, step: minus(first, cells[0]) };
  }

  const trips = entered.flatMap((to) => {
    const fit = (/** @type {Cell} */ from) => likeness(was(from), after[to[0]][to[1]]);
    const sources = left.filter((from) => !isSame(from, to) && fit(from) > 0);
    return sources
      .sort((a, b) => fit(b) - fit(a))
      .slice(0, 1)
      .map((from) => ({ from, to }));
  });
  // Of two pieces, the one that pushes is the rarer kind, or else the disc.
  const rank = (/** @type {Cell} */ from) =>
    alike(before, from).length - Number(was(from).look === "disc") / 2;
  trips.sort((a, b) => rank(a.from) - rank(b.from));
  const [first, second] =
    trips.length === 2 && !isSame(trips[0].to, trips[1].from) ? trips.reverse() : trips;
  if (!first || trips.length > 2 || (second && !isSame(first.to, second.from))) return undefined;
  // A sign that only changes places with the mover is the ground under it.
  if (!second || (was(first.from).look === "floor" && isSame(second.to, first.from))) {
    return { kind: "slide", cells: [first.from], step: minus(first.to, first.from) };
  }
  const step = headingOf(minus(second.to, second.from));
  return { kind: "push", cells: [second.from], step, walker: first.from };
}

/**
 * @param {Position} position
 * @param {Side} side
 * @param {boolean} mayCompare Not with secrets, which the next picture might show.
 * @returns {Gesture[]}
 */
export function gesturesIn(position, side, mayCompare) {
  if (position.status === "chance") return [];
  const before = gridOf(position.picture(side));
  const compares = mayCompare && position.moves.length <= MOST_COMPARED;
  return position.moves.flatMap(({ gesture }, choice) => {
    /** @type {Omit<Gesture, "choice"> | undefined} */
    let found;
    if (gesture) {
      const [row, column, down, right] = gesture;
      const kind = row < 0 ? "arrow" : down || right ? "slide" : "tap";
      found = { kind, cells: row < 0 ? [] : [[row, column]], step: [down, right] };
    } else if (compares) {
      found = compare(before, gridOf(position.after(choice).picture(side)));
    }
    return found ? [{ ...found, choice }] : [];
  });
}
