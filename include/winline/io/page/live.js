// A game whose rules are in the page, so that it has every position.

import { Counsel } from "./counsel.js";
import { startEngine } from "./engine.js";
import { STATUSES, readMove, readTile } from "./game.js";

/** @import { LivePosition } from "./counsel.js" */
/** @import { Ask, CreateEngine, Program } from "./engine.js" */
/** @import { Game, Info, Label, PackedTile, Position } from "./game.js" */

/**
 * @typedef {object} Described As referee.hpp writes it.
 * @property {number} twin
 * @property {number} status
 * @property {string} endingText
 * @property {(string | PackedTile[][])[]} pictures One for both sides, or one for each.
 * @property {Label[]} labels
 * @property {string[][]} heard
 */

/** @implements {Game} */
export class LiveGame {
  isLive = true;
  #ask;
  #counsel;

  /** @param {string} code Emscripten's script, which has run. @param {Program} program */
  static async open(code, program) {
    const create = /** @type {CreateEngine} */ (Reflect.get(window, "createEngine"));
    return new LiveGame(await startEngine(create, program, () => {}), code, program);
  }

  /** @param {Ask} ask @param {string} code @param {Program} program */
  constructor(ask, code, program) {
    this.#ask = ask;
    /** @type {Info} */
    this.info = ask("info");
    this.start = this.#position("");
    this.#counsel = new Counsel(code, program, this.info);
  }

  get work() {
    return this.#counsel.work;
  }

  /** @param {Position} position @param {() => void} onNews */
  study(position, onNews) {
    this.#counsel.study(/** @type {LivePosition} */ (position), onNews);
  }

  /** @param {Position} position @param {string} strength */
  reply(position, strength) {
    return this.#counsel.reply(/** @type {LivePosition} */ (position), strength);
  }

  /** @param {string} path @returns {LivePosition} */
  #position(path) {
    /** @type {Described} */
    const { twin, status, endingText, pictures, labels, heard } = this.#ask("position", path);
    /** @type {Position[]} */
    const next = [];
    return {
      path,
      twin,
      status: STATUSES[status],
      endingText,
      moves: labels.map((label, i) => ({ ...readMove(label), heard: heard[i] })),
      picture: (side) => {
        const packed = pictures[side === "player" ? 0 : pictures.length - 1];
        return typeof packed === "string" ? packed : packed.map((row) => row.map(readTile));
      },
      after: (choice) =>
        (next[choice] ??= this.#position(path ? `${path}.${choice}` : `${choice}`)),
    };
  }
}
