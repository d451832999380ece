// The picture of the position, and the pointer on it.

import { byId, pictureElement } from "./elements.js";
import { gesturesIn, gridOf, minus, plus, tileAt } from "./gestures.js";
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

  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    /** Whether the arrow keys belong to the game. */
    this.isSteered = this.#handIn(match.game.start).steers;
    const frame = this.#frame;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#follow(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => this.#draw());
    frame.addEventListener("pointerleave", () => this.#mark("changes", []));
    frame.addEventListener("click", (event) => {
      if (this.#hasDragged || isSecondClick(event)) return;
      this.#finish(this.#hand.tap(this.#cellOf(this.#pointOf(event))));
    });
  }

  show() {
    const { walk, isOwnTurn } = this.match;
    this.#hand = isOwnTurn ? this.#handIn(walk.here) : new Hand(this.#pictureOf(walk.here), []);
    this.isSteered ||= this.#hand.gestures.some(({ kind }) => kind === "arrow");
    this.#frame.classList.toggle("cut", walk.here.status === "cut");
    this.#draw();
  }

  /** @param {number} choice A move whose changes to point out, or NaN. */
  preview(choice) {
    const { walk, game } = this.match;
    const isShown = walk.here.moves[choice] && !game.info.hasSecrets;
    this.#mark("changes", isShown ? this.#changes(walk.here, walk.here.after(choice)) : []);
  }

  /** @param {Cell} heading @returns {boolean} Whether the arrow was the board's to take. */
  arrow(heading) {
    const { held } = this.#hand;
    if (!this.isSteered && !held) return false;
    const gesture = this.#hand.arrow(heading);
    this.#finish(gesture);
    if (gesture && held && !this.isSteered && this.match.isOwnTurn) {
      this.#hand.held = plus(held, gesture.step);
      this.#draw();
    }
    return true;
  }

  letGo() {
    this.#hand.held = undefined;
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

  /** @param {Gesture} [gesture] */
  #finish(gesture) {
    if (gesture) this.match.move(gesture.choice);
    else this.#draw();
  }

  #draw() {
    const { walk, game } = this.match;
    const hand = this.#hand;
    this.#origin = undefined;
    this.#frame.replaceChildren(pictureElement(hand.picture, game.info.lines));
    const isDragged = hand.gestures.some(({ kind, cells }) => kind !== "tap" || cells.length > 1);
    this.#frame.classList.toggle("dragged", isDragged);
    this.#mark("target", hand.targets());
    this.#mark(
      "held",
      hand.from()[0]?.kind === "bar" ? hand.from()[0].cells : [hand.held ?? [-1, -1]],
    );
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
    if (this.#hand.gestures.length > 0) this.#frame.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const [origin, point] = [this.#origin, this.#pointOf(event)];
    if (!origin) {
      const cell = this.#cellOf(point);
      const aimed = this.#hand.aim(cell);
      this.#mark("changes", aimed?.cells ?? []);
      this.#frame.style.cursor = aimed ? "pointer" : this.#hand.from(cell).length ? "grab" : "";
      return;
    }
    // The piece follows the pointer, as far as its moves go.
    const gestures = this.#hand.from(this.#cellOf(origin)).filter(({ kind }) => kind !== "tap");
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
    if (gesture || !this.isSteered) return this.#finish(gesture);
    const isUpright = Math.abs(way[0]) > Math.abs(way[1]);
    this.arrow(isUpright ? [Math.sign(way[0]), 0] : [0, Math.sign(way[1])]);
  }
}
