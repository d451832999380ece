// The moves that have been played, and what lies ahead of them.

/** @import { Move, Position, Reply } from "./game.js" */
/** @import { Cell } from "./gestures.js" */

export class Walk {
  /** @type {number[]} Each move's place among those of its position. */
  choices = [];
  /** @type {Reply["caveat"][]} Of each move. */
  caveats = [];
  /** @type {Cell[][]} For each position, the steps that the rules leave out before a push. */
  #footsteps = [];

  /** @param {Position} start */
  constructor(start) {
    /** After 0, 1, 2, ... moves. */
    this.positions = [start];
  }

  /** @returns {number} */
  get length() {
    return this.choices.length;
  }

  /** @returns {Position} */
  get here() {
    return this.positions[this.length];
  }

  /** @returns {Cell[]} Since the last move. */
  get footsteps() {
    return (this.#footsteps[this.length] ??= []);
  }

  /** @param {number} step From 1. @returns {Move} */
  move(step) {
    return this.positions[step - 1].moves[this.choices[step - 1]];
  }

  /**
   * @param {number} choice
   * @param {Reply["caveat"]} [caveat]
   * @returns {boolean} False if there is no such move.
   */
  play(choice, caveat) {
    if (!this.here.moves[choice]) return false;
    this.caveats[this.length] = caveat;
    this.positions.push(this.here.after(choice));
    this.choices.push(choice);
    return true;
  }

  /** @returns {boolean} */
  playBest() {
    return this.play(this.here.advice?.choice ?? -1);
  }

  /** @param {number} steps */
  rewind(steps) {
    this.choices.length = steps;
    this.positions.length = this.#footsteps.length = steps + 1;
  }

  /** @returns {boolean} Whether one move, or none, does what the last two did, and replaces them. */
  joinLastTwo() {
    const [before, , after] = this.positions.slice(-3);
    const shown = (/** @type {Position} */ position) => JSON.stringify(position.picture("player"));
    const isAfter = (/** @type {Position} */ it) =>
      it.twin === after.twin && shown(it) === shown(after);
    const choice = before.moves.findIndex((_, i) => isAfter(before.after(i)));
    if (choice < 0 && !isAfter(before)) return false;
    this.rewind(this.length - 2);
    this.play(choice);
    return true;
  }

  /** @returns {number} Of the moves' costs or gains, or NaN if that is too large to be exact. */
  total() {
    const total = this.choices.reduce((sum, _, i) => sum + Number(this.move(i + 1).stake), 0);
    if (!(Math.abs(total) <= Number.MAX_SAFE_INTEGER)) return NaN;
    return Number.isInteger(total) ? total : Number(total.toPrecision(10));
  }

  /**
   * @param {Position} position
   * @param {number} before
   * @returns {number} After how many moves play was last at this position, or -1. A visit before
   *   a roll does not count, as play need not repeat from there.
   */
  lastVisit({ twin }, before) {
    for (let steps = before - 1; steps >= 0; --steps) {
      if (this.positions[steps].status === "chance") break;
      if (this.positions[steps].twin === twin) return steps;
    }
    return -1;
  }

  /** @returns {number} Where the loop began that the last move has closed, or -1. */
  loopStart() {
    return this.lastVisit(this.here, this.length);
  }

  /**
   * @param {number} most
   * @returns {{line: Walk, loopStart: number}} This walk, with up to `most` best moves added.
   */
  continued(most) {
    const line = new Walk(this.here);
    line.choices = [...this.choices];
    line.positions = [...this.positions];
    while (line.length < this.length + most && line.playBest()) {
      const loopStart = line.loopStart();
      if (loopStart >= this.length) return { line, loopStart };
    }
    return { line, loopStart: -1 };
  }
}
