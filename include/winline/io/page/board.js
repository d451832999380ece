// The picture of the position, and the pointer and the keyboard on it.

import { Cursor } from "./cursor.js";
import { byId, pictureElement } from "./elements.js";
import { gesturesIn, gridOf, isSame, minus, plus, tileAt } from "./gestures.js";
import { Hand } from "./hand.js";

/** @import { Picture, Position } from "./game.js" */
/** @import { Cell, Gesture } from "./gestures.js" */
/** @import { Match } from "./match.js" */

/** A pointer that goes fewer tiles than this has tapped. */
const LEAST_DRAG = 0.3;

/** A move that is double-clicked is made once. @param {MouseEvent} event */
export const isSecondClick = (event) => event.detail === 2;

export class Board {
  #frame = byId("picture");
  #hand = new Hand("", []);
  /** @type {Cell | undefined} Where the pointer went down, in fractions of tiles. */
  #origin;
  #hasDragged = false;
  #cursor = new Cursor();
  /** Whether the arrow keys have made the last move, with the piece that is still held. */
  #isSliding = false;
  #isDropping = false;
  /** Whether any move so far could be made on the board. */
  isPlayed = false;

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    const first = this.#handIn(match.game.start);
    /** Whether the arrow keys belong to the game. */
    this.isSteered = first.steers;
    this.#learnFrom(first);
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#follow(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => this.#draw());
    frame.addEventListener("pointerleave", () => this.#mark("changes", []));
    frame.addEventListener("click", (event) => {
      if (this.#hasDragged || isSecondClick(event)) return;
      this.#tap(this.#cellOf(this.#pointOf(event)));
    });
    frame.addEventListener("focus", () => {
      if (frame.matches(":focus-visible")) this.#point([0, 0]);
    });
    frame.addEventListener("blur", () => this.#hideCursor());
  }

  show() {
    const { walk, isOwnTurn } = this.match;
    this.#hand = isOwnTurn ? this.#handIn(walk.here) : new Hand(this.#pictureOf(walk.here), []);
    this.#learnFrom(this.#hand);
    // A link may open where the visitor has no move, as at the end.
    const before = walk.positions.at(-2);
    if (before && !this.isPlayed && !isOwnTurn) this.#learnFrom(this.#handIn(before));
    const walker = walk.footsteps.at(-1);
    if (walker) this.#hand.walkTo(walker);
    this.#isSliding = false;
    this.#frame.classList.toggle("cut", walk.here.status === "cut");
    this.#draw();
  }

  showHint() {
    const hinted = this.#hand.gestures.find(({ choice }) => choice === this.match.hint);
    this.#mark("hinted", hinted?.cells.slice(0, 1) ?? []);
  }

  /** @param {number} choice A move whose changes to point out, or NaN. */
  preview(choice) {
    const { walk, game } = this.match;
    const isShown = walk.here.moves[choice] && !game.info.hasSecrets;
    this.#mark("changes", isShown ? this.#changes(walk.here, walk.here.after(choice)) : []);
  }

  /** @param {Cell} heading @returns {boolean} Whether the arrow was the board's to take. */
  arrow(heading) {
    const hand = this.#hand;
    // A bar goes only in a line. Another piece may need the cursor, to be told where to go.
    const carries = hand.held && (!this.#cursor.isShown || hand.from()[0]?.kind === "bar");
    if (this.isSteered) this.#act(() => hand.arrow(heading));
    else if (carries) this.#slide(heading);
    else return document.activeElement === this.#frame && this.#point(heading);
    return true;
  }

  /** Taps the tile under the cursor. */
  pick() {
    const { isShown, cell } = this.#cursor;
    if (isShown && cell) this.#tap(cell);
    else this.letGo();
  }

  letGo() {
    this.#hand.held = undefined;
    this.#draw();
  }

  /** What one position has shown of the game holds for all. @param {Hand} hand */
  #learnFrom(hand) {
    this.isPlayed ||= hand.gestures.length > 0;
    this.isSteered ||= hand.gestures.some(({ kind }) => kind === "arrow");
    hand.isDropping = this.#isDropping ||= hand.drops;
  }

  /** @param {Cell} heading @returns {boolean} Whether this game has a cursor. */
  #point(heading) {
    if (!this.isPlayed || this.isSteered) return false;
    this.#cursor.cell ??= this.#hand.gestures[0]?.cells[0];
    this.#cursor.move(heading, this.#hand.grid);
    this.#markCursor();
    return true;
  }

  #hideCursor() {
    this.#cursor.isShown = false;
    this.#markCursor();
  }

  #markCursor() {
    const { isShown, cell } = this.#cursor;
    this.#mark("cursor", isShown && cell ? [cell] : []);
  }

  /** @param {Cell} cell */
  #tap(cell) {
    this.#cursor.cell = cell;
    this.#isSliding = false;
    this.#act(() => this.#hand.tap(cell));
  }

  /** Several arrows make one move, where the rules have it. @param {Cell} heading */
  #slide(heading) {
    const { match } = this;
    const { held } = this.#hand;
    const gesture = this.#hand.arrow(heading);
    if (!gesture || !held) return;
    const before = match.walk.length;
    match.move(gesture.choice, this.#isSliding);
    if (!match.isOwnTurn || match.game.info.hasOpponent) return;
    this.#isSliding = match.walk.length >= before;
    this.#cursor.cell = this.#hand.held = plus(held, gesture.step);
    this.#draw();
  }

  /** @returns {"player" | "opponent"} */
  get #side() {
    return this.match.settings.seat === "opponent" ? "opponent" : "player";
  }

  /** @param {Position} position @returns {Picture} */
  #pictureOf(position) {
    return position.picture(this.#side);
  }

  /** @param {Position} position @returns {Hand} */
  #handIn(position) {
    const gestures = gesturesIn(position, this.#side, !this.match.game.info.hasSecrets);
    return new Hand(this.#pictureOf(position), gestures);
  }

  /** @param {Position} from @param {Position} to @returns {Cell[]} */
  #changes(from, to) {
    const [before, after] = [from, to].map((position) => gridOf(this.#pictureOf(position)));
    return before
      .flatMap((tiles, row) => tiles.map((_, column) => /** @type {Cell} */ ([row, column])))
      .filter((at) => JSON.stringify(tileAt(before, at)) !== JSON.stringify(tileAt(after, at)));
  }

  /** @param {() => Gesture | undefined} act Of the hand. */
  #act(act) {
    const { walker } = this.#hand;
    const gesture = act();
    const reached = this.#hand.walker;
    if (gesture) this.match.move(gesture.choice);
    else if (walker && reached && !isSame(walker, reached)) this.match.stepTo(reached);
    else this.#draw();
  }

  #draw() {
    const { walk, game } = this.match;
    const hand = this.#hand;
    this.#origin = undefined;
    this.#frame.replaceChildren(pictureElement(hand.picture, game.info));
    const isDragged = hand.gestures.some(({ kind, cells }) => kind !== "tap" || cells.length > 1);
    this.#frame.classList.toggle("dragged", isDragged);
    this.#mark("target", hand.targets());
    this.#mark(
      "held",
      hand.from()[0]?.kind === "bar" ? hand.from()[0].cells : [hand.held ?? [-1, -1]],
    );
    this.#markCursor();
    this.showHint();
    const before = walk.positions[walk.length - 1];
    if (before && game.info.hasOpponent) this.#mark("moved", this.#changes(before, walk.here));
  }

  /** @param {string} name @param {Cell[]} cells Only these get that class. */
  #mark(name, cells) {
    for (const tile of this.#frame.querySelectorAll(`.${name}`)) tile.classList.remove(name);
    for (const cell of cells) this.#frame.querySelector(`[data-at="${cell}"]`)?.classList.add(name);
  }

  /** @param {MouseEvent} event @returns {Cell} In tiles, from the top left corner. */
  #pointOf({ clientX, clientY }) {
    const drawn = /** @type {HTMLElement} */ (this.#frame.firstElementChild);
    const { top, left, height, width } = drawn.getBoundingClientRect();
    const count = (/** @type {string} */ name) => Number(drawn.style.getPropertyValue(name));
    return [
      ((clientY - top) / height) * count("--rows"),
      ((clientX - left) / width) * count("--columns"),
    ];
  }

  /** @param {Cell} point @returns {Cell} */
  #cellOf([row, column]) {
    return [Math.floor(row), Math.floor(column)];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#origin = this.#pointOf(event);
    this.#hasDragged = false;
    this.#hideCursor();
    if (this.#hand.gestures.length > 0) this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const [origin, point] = [this.#origin, this.#pointOf(event)];
    if (!origin) {
      const cell = this.#cellOf(point);
      const aimed = this.#hand.aim(cell);
      this.#mark("changes", aimed?.cells ?? []);
      this.#frame.style.cursor = aimed
        ? "pointer"
        : this.#hand.draggable(cell).length
          ? "grab"
          : "";
      return;
    }
    // The piece follows the pointer, as far as its moves go.
    const gestures = this.#hand
      .draggable(this.#cellOf(origin))
      .filter(({ kind }) => kind !== "tap");
    const [down, right] = minus(point, origin).map((way, axis) => {
      const steps = gestures.map(({ step }) => step[axis]);
      return Math.max(Math.min(way, Math.max(0, ...steps)), Math.min(0, ...steps));
    });
    this.#frame.style.setProperty("--shift", `${100 * right}cqw ${100 * down}cqh`);
    this.#mark("lifted", gestures[0]?.cells ?? []);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const origin = this.#origin;
    if (!origin) return;
    const way = minus(this.#pointOf(event), origin);
    this.#origin = undefined;
    this.#mark("lifted", []);
    this.#hasDragged = Math.hypot(...way) >= LEAST_DRAG;
    if (!this.#hasDragged) return;
    const gesture = this.#hand.drag(this.#cellOf(origin), way);
    if (gesture || !this.isSteered) return this.#act(() => gesture);
    const isUpright = Math.abs(way[0]) > Math.abs(way[1]);
    this.arrow(isUpright ? [Math.sign(way[0]), 0] : [0, Math.sign(way[1])]);
  }
}
