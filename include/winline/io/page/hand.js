// Turns taps, drags and arrows in one position into a move, and remembers the steps between.

import { covers, gridOf, headingOf, isSame, minus, pieceTest, plus, tileAt } from "./gestures.js";

/** @import { Picture } from "./game.js" */
/** @import { Cell, Gesture } from "./gestures.js" */

/** @type {Cell[]} */
const HEADINGS = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** @param {Gesture} gesture @returns {Cell[]} */
const landing = ({ cells, step }) => cells.map((cell) => plus(cell, step));
/** @param {Cell} step */
const reach = (step) => Math.hypot(...step);
/** @param {Gesture[]} gestures @returns {Gesture | undefined} */
const theOnly = (gestures) => (gestures.length === 1 ? gestures[0] : undefined);

/** Each act returns the gesture that it completes, if any. */
export class Hand {
  /** @type {Cell | undefined} Tapped, while that does not yet say which move is meant. */
  held;
  /** @type {Cell | undefined} If every move is a push, the rules leave out the walk before it. */
  walker;
  /** Whether the game is known to drop its pieces, which a board that is nearly full cannot show. */
  isDropping = false;

  /** @param {Picture} picture @param {Gesture[]} gestures */
  constructor(picture, gestures) {
    this.gestures = gestures;
    this.original = picture;
    this.grid = gridOf(picture);
    this.isPiece = pieceTest(this.grid);
    const home = gestures[0]?.walker;
    if (home && gestures.every(({ walker }) => walker && isSame(walker, home))) this.walker = home;
  }

  /** @returns {boolean} Whether each arrow means one thing, with nothing held. */
  get steers() {
    const { gestures } = this;
    const headings = new Set(gestures.map(({ step }) => `${headingOf(step)}`));
    const isStraight = (/** @type {Gesture} */ { kind, step }) =>
      kind !== "bar" && covers(HEADINGS, headingOf(step));
    if (this.walker || gestures.some(({ kind }) => kind === "arrow")) return true;
    return gestures.length > 0 && headings.size === gestures.length && gestures.every(isStraight);
  }

  /** @returns {boolean} Whether every move drops a piece into a column. */
  get drops() {
    const rests = (/** @type {Gesture} */ { kind, cells: [at, ...more] }) =>
      kind === "tap" && !more.length && this.#isFree(at) && !this.#isFree(plus(at, [1, 0]));
    const falls = (/** @type {Gesture} */ { cells: [at] }) => this.#isFree(plus(at, [-1, 0]));
    return this.gestures.every(rests) && (this.isDropping || this.gestures.some(falls));
  }

  /** @returns {Picture} With the walker where it has got to. */
  get picture() {
    const [home, { walker }] = [this.gestures[0]?.walker, this];
    if (!home || !walker || isSame(home, walker)) return this.original;
    const grid = this.grid.map((tiles) => [...tiles]);
    const [piece, ground] = [grid[home[0]][home[1]], grid[walker[0]][walker[1]]];
    grid[home[0]][home[1]] = { ...ground, text: " ", goal: piece.goal };
    grid[walker[0]][walker[1]] = { ...piece, goal: ground.goal };
    if (typeof this.original !== "string") return grid;
    const lines = this.original.split("\n");
    return lines.map((line, row) => grid[row].map(({ text }) => text).join("") || line).join("\n");
  }

  /** @param {Cell} [cell] @returns {Gesture[]} Those that begin there. */
  from(cell = this.held) {
    return cell ? this.gestures.filter(({ cells }) => covers(cells, cell)) : [];
  }

  /** @returns {Cell[]} Where a second tap makes sense. */
  targets() {
    return this.from().flatMap(landing);
  }

  /** @param {Cell} cell @returns {Gesture | undefined} What a tap there would complete. */
  aim(cell) {
    const onward = this.from().filter((gesture) => covers(landing(gesture), cell));
    const [nearest, next] = onward.sort((a, b) => reach(a.step) - reach(b.step));
    const here = this.from(cell);
    const isHeld = nearest?.kind !== "tap" && here.includes(nearest);
    if (nearest && !isHeld && (!next || nearest.kind === "bar")) return nearest;
    // A tap just past the end of a bar's way, as on an exit, means all of that way.
    const endsBefore = (/** @type {Gesture} */ gesture) =>
      gesture.kind === "bar" && covers(landing(gesture), minus(cell, headingOf(gesture.step)));
    const whole = this.#isFree(cell) && this.from().find(endsBefore);
    if (whole) return whole;

    const { walker } = this;
    if (walker) return here.find(({ step }) => isSame(plus(walker, step), cell));
    // Of moves that take more and more, as from a heap, a tap means the least.
    const [least] = here.sort((a, b) => a.cells.length - b.cells.length);
    const holdsLeast = (/** @type {Gesture} */ { cells }) =>
      cells.length > least.cells.length && least.cells.every((part) => covers(cells, part));
    if (least) return least.kind !== "bar" && here.slice(1).every(holdsLeast) ? least : undefined;
    const arriving = this.gestures.filter((gesture) => covers(landing(gesture), cell));
    const inColumn = this.drops ? this.gestures.filter(({ cells }) => cells[0][1] === cell[1]) : [];
    return theOnly(arriving.filter(({ kind }) => kind !== "bar")) ?? theOnly(inColumn);
  }

  /** @param {Cell} cell @returns {Gesture | undefined} */
  tap(cell) {
    const gesture = this.aim(cell);
    if (gesture) return gesture;
    const isAgain = this.held && isSame(this.held, cell);
    this.held = this.from(cell).length > 0 && !isAgain ? cell : undefined;
    this.walkTo(cell);
    return undefined;
  }

  /** @param {Cell} cell The walker goes there, if it can. */
  walkTo(cell) {
    if (this.walker && covers(this.#room(this.walker), cell)) this.walker = cell;
  }

  /** @param {Cell} cell @returns {Gesture[]} A walker drags nothing, so a swipe is always a step. */
  draggable(cell) {
    return this.walker ? [] : this.from(cell);
  }

  /** @param {Cell} cell @param {Cell} way In tiles, and need not be whole. */
  drag(cell, way) {
    const end = plus(cell, [Math.round(way[0]), Math.round(way[1])]);
    const miss = (/** @type {Gesture} */ { step }) => reach(minus(step, way));
    const starting = this.draggable(cell);
    const [nearest] = starting
      .filter((it) => miss(it) < reach(way))
      .sort((a, b) => miss(a) - miss(b));
    return nearest ?? theOnly(starting.filter((it) => it.kind === "tap" && covers(it.cells, end)));
  }

  /** @param {Cell} heading @returns {Gesture | undefined} */
  arrow(heading) {
    const { walker, held } = this;
    const along = (held && !walker ? this.from() : this.gestures)
      .filter(({ step }) => isSame(headingOf(step), heading))
      .sort((a, b) => reach(a.step) - reach(b.step));
    if (!walker) return held ? along[0] : theOnly(along);
    const ahead = plus(walker, heading);
    this.held = undefined;
    if (this.#isFree(ahead)) this.walker = ahead;
    return along.find(({ cells }) => covers(cells, ahead));
  }

  /** @param {Cell} cell @returns {boolean} */
  #isFree(cell) {
    const [tile, home] = [tileAt(this.grid, cell), this.gestures[0]?.walker];
    return (tile?.look === "floor" && !this.isPiece(tile)) || Boolean(home && isSame(home, cell));
  }

  /** @param {Cell} start @returns {Cell[]} Where one can walk from there. */
  #room(start) {
    const room = new Map([[`${start}`, start]]);
    for (const cell of room.values()) {
      for (const next of HEADINGS.map((heading) => plus(cell, heading))) {
        if (this.#isFree(next)) room.set(`${next}`, next);
      }
    }
    return [...room.values()];
  }
}
