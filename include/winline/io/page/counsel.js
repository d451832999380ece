// Keeps a live page's two workers on the position in view. A worker cannot be interrupted, so each
// works in rounds that start short and grow.

import { Thinker } from "./engine.js";
import { drawLot, readRating } from "./game.js";

/** @import { Info, PackedRating, Position } from "./game.js" */

/**
 * @typedef {object} News As advice.hpp writes it.
 * @property {boolean} isFinal More time would add nothing.
 * @property {boolean} isFull The solver has run out of memory.
 * @property {PackedRating | null} rating
 * @property {boolean} isProved
 * @property {number} choice
 * @property {boolean} isChoiceBest
 * @property {[rating: PackedRating, best: boolean, odds: number][]} moves
 *
 * @typedef {"solve" | "guess"} Task
 * @typedef {Position & {path: string, roundsLeft?: Record<Task, number[]>}} LivePosition
 */

/** In seconds. A search with chance keeps nothing of a round that is too short. */
const ROUNDS = {
  solve: [0.25, 1, 2, 4, 8],
  solveChance: [0.25, 15],
  guess: [0.2, 0.8],
  guessAlone: [0.2, 0.8, 3],
};
/** A small game is solved within this, and needs no guess. */
const HEAD_START_MS = 100;

/**
 * How many states a weaker opponent looks at or, in a game with secrets, how often it moves at
 * random.
 *
 * @type {Record<string, {states: number, noise: number}>}
 */
const HANDICAPS = {
  beginner: { states: 100, noise: 0.5 },
  casual: { states: 3000, noise: 0.2 },
  strong: { states: 100000, noise: 0.05 },
};

const newSeed = () => Math.floor(Math.random() * 2 ** 31);

export class Counsel {
  work = "";
  /** @type {LivePosition | undefined} */
  #wanted;
  #onNews = () => {};
  /** @type {Partial<Record<Task, Promise<void>>>} */
  #running = {};
  #isFull = false;

  /** @param {string} code @param {string} input @param {Info} info */
  constructor(code, input, info) {
    this.info = info;
    const progress = (/** @type {number} */ states) => this.#tell(states);
    this.thinkers = {
      solve: new Thinker(code, input, progress),
      guess: new Thinker(code, input, progress),
    };
  }

  /** @param {LivePosition} position @param {() => void} onNews */
  study(position, onNews) {
    const { hasOpponent, hasChance, hasSecrets } = this.info;
    const solve = hasChance ? ROUNDS.solveChance : ROUNDS.solve;
    const guess = hasSecrets ? [] : hasOpponent ? ROUNDS.guess : ROUNDS.guessAlone;
    position.roundsLeft ??= { solve: [...solve], guess: [...guess] };
    this.#wanted = position;
    this.#onNews = onNews;
    for (const task of /** @type {const} */ (["solve", "guess"])) {
      this.#running[task] ??= this.#workOn(task).finally(() => delete this.#running[task]);
    }
  }

  /** @param {LivePosition} position It is being studied. @param {string} strength */
  async reply(position, strength) {
    const handicap = HANDICAPS[strength];
    const anyMove = () => Math.floor(Math.random() * position.moves.length);
    if (this.info.hasSecrets) {
      if (!position.advice) await this.#running.solve;
      if (!position.advice || Math.random() < handicap?.noise) return anyMove();
      return drawLot(position.advice.moves.map((move) => move.odds));
    }
    let choice;
    if (handicap) {
      const question = /** @type {const} */ (["dabble", position.path, handicap.states, newSeed()]);
      choice = (await this.thinkers.guess.ask(...question))?.choice;
    } else {
      await this.#running.guess;
      choice = position.advice?.choice;
    }
    return choice >= 0 ? choice : anyMove();
  }

  /** @param {Task} task */
  async #workOn(task) {
    if (task === "guess") await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    for (let position; (position = this.#wanted)?.roundsLeft?.[task].length;) {
      const rounds = position.roundsLeft;
      const seconds = rounds[task].shift();
      /** @type {News | null} */
      const news = await this.thinkers[task].ask(task, position.path, seconds, newSeed());
      if (!news || news.isFinal || news.isFull) rounds[task] = [];
      if (task === "solve" && (news?.isFull || news?.rating)) this.#isFull = news.isFull;
      if (news?.rating && (task === "solve" || !position.advice?.moves.length)) {
        const moves = news.moves.map(([rating, best, odds]) => ({
          rating: readRating(rating),
          best,
          odds,
        }));
        position.advice = { ...news, rating: readRating(news.rating), moves };
        if (task === "solve") rounds.guess = [];
      }
      this.#tell();
    }
  }

  /** @param {number} [states] Of a round that is under way. */
  #tell(states) {
    const { fault } = this.thinkers.solve;
    const { advice, roundsLeft } = this.#wanted ?? {};
    if (fault) {
      this.work = `The solver has stopped (${fault}). Play goes on without its values.`;
    } else if (this.#isFull) {
      this.work = "The solver has run out of memory. Play goes on without its values.";
    } else if (states) {
      this.work = `Solving\u2026 ${states.toLocaleString("en")} positions`;
    } else if (roundsLeft?.solve.length) {
      this.work ||= "Solving\u2026";
    } else {
      this.work = advice?.moves.length || advice?.isProved ? "" : "Too large to solve from here.";
    }
    this.#onNews();
  }
}
