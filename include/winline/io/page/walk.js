// The moves that have been played, and what lies ahead of them.

import { CUT } from "./game.js";

/** @import { Game, Move, Position } from "./game.js" */

export class Walk {
  /** @type {number[]} Each move's place among those of its position. */
  choices = [];
  /** The positions after 0, 1, 2, ... moves. */
  ids = [0];

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @returns {number} */
  get length() {
    return this.choices.length;
  }

  /** @returns {Position} */
  get here() {
    return this.after(this.length);
  }

  /** @param {number} steps @returns {Position} */
  after(steps) {
    return this.game.position(this.ids[steps]);
  }

  /** @param {number} step From 1. @returns {Move} */
  move(step) {
    return this.after(step - 1).moves[this.choices[step - 1]];
  }

  /** @param {number} choice @returns {boolean} False if there is no such move on the page. */
  play(choice) {
    const to = this.here.moves[choice]?.to ?? CUT;
    if (to === CUT) return false;
    this.choices.push(choice);
    this.ids.push(to);
    return true;
  }

  /** @param {number} steps */
  rewind(steps) {
    this.choices.length = steps;
    this.ids.length = steps + 1;
  }

  /**
   * @param {number} id
   * @param {number} before
   * @returns {number} After how many moves play was last at this position, or -1.
   */
  lastVisit(id, before) {
    const { twin } = this.game.position(id);
    let steps = before - 1;
    while (steps >= 0 && this.after(steps).twin !== twin) --steps;
    return steps;
  }

  /** @returns {number} Where the loop began that the last move has closed, or -1. */
  loopStart() {
    return this.lastVisit(this.ids[this.length], this.length);
  }

  /**
   * @param {number} most
   * @returns {{line: Walk, loopStart: number}} This walk, with up to `most` best moves added.
   */
  continued(most) {
    const line = new Walk(this.game);
    line.choices = [...this.choices];
    line.ids = [...this.ids];
    while (line.length < this.length + most && line.play(line.here.choice)) {
      const loopStart = line.loopStart();
      if (loopStart >= this.length) return { line, loopStart };
    }
    return { line, loopStart: -1 };
  }

  /** @returns {boolean} */
  canRoll() {
    const { status, moves } = this.here;
    return status === "chance" && moves.every((move) => typeof move.odds === "number");
  }

  /** @param {number} luck From 0 to 1. @returns {number} The outcome that it stands for. */
  outcome(luck) {
    const odds = this.here.moves.map((move) => Number(move.odds));
    const drawn = odds.findIndex((share) => (luck -= share) < 0);
    return drawn >= 0 ? drawn : odds.findLastIndex((share) => share > 0);
  }
}
