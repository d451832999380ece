// Keeps a live page's two workers on the position in view. A worker cannot be interrupted, so each
// works in rounds that start short and grow.

import { Thinker } from "./engine.js";
import { drawLot, readRating } from "./game.js";

/** @import { Program } from "./engine.js" */
/** @import { Info, PackedRating, Position, Reply } from "./game.js" */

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
 * @typedef {Position & {path: string, roundsLeft?: Record<Task, number[]>,
 *   isSolved?: boolean}} LivePosition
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
  /** Whether the solver has failed on any position. */
  #hasGivenUp = false;

  /** @param {string} code @param {Program} program @param {Info} info */
  constructor(code, program, info) {
    this.info = info;
    const progress = (/** @type {number} */ states) => this.#tell(states);
    this.thinkers = {
      solve: new Thinker(code, program, progress),
      guess: new Thinker(code, program, progress),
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
    this.#describeWork();
    for (const task of /** @type {const} */ (["solve", "guess"])) {
      this.#running[task] ??= this.#workOn(task).finally(() => delete this.#running[task]);
    }
  }

  /**
   * @param {LivePosition} position It is being studied.
   * @param {string} strength
   * @returns {Promise<Reply>}
   */
  async reply(position, strength) {
    const { hasChance, hasSecrets } = this.info;
    const handicap = HANDICAPS[strength];
    const anyMove = Math.floor(Math.random() * position.moves.length);
    /** @type {Reply} */
    const helpless = { choice: anyMove, caveat: "at random" };
    if (handicap && !hasSecrets) {
      const question = /** @type {const} */ (["dabble", position.path, handicap.states, newSeed()]);
      const choice = (await this.thinkers.guess.ask(...question))?.choice;
      return choice >= 0 ? { choice } : helpless;
    }
    // Such a game is solved as a whole, so one wait serves all the moves that follow.
    if (hasSecrets || (hasChance && !this.#hasGivenUp)) await this.#running.solve;
    await this.#running.guess;
    const { advice } = position;
    if (!advice) return helpless;
    if (advice.choice < 0) return advice.isProved ? { choice: anyMove } : helpless;
    const isSure = hasSecrets ? advice.isProved : advice.isChoiceBest;
    const choice = hasSecrets ? drawLot(advice.moves.map((move) => move.odds)) : advice.choice;
    return {
      choice: Math.random() < handicap?.noise ? anyMove : choice,
      caveat: isSure ? undefined : "a guess",
    };
  }

  /** @param {Task} task */
  async #workOn(task) {
    if (task === "guess") await new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
    for (let position; (position = this.#wanted)?.roundsLeft?.[task].length;) {
      const rounds = position.roundsLeft;
      const [seconds] = rounds[task];
      /** @type {News | null} */
      const news = await this.thinkers[task].ask(task, position.path, seconds, newSeed());
      rounds[task] = !news || news.isFinal || news.isFull ? [] : rounds[task].slice(1);
      if (task === "solve" && (news?.isFull || news?.rating)) this.#isFull = news.isFull;
      if (news?.rating && (task === "solve" || !position.advice?.moves.length)) {
        const moves = news.moves.map(([rating, best, odds]) => ({
          rating: readRating(rating),
          best,
          odds,
        }));
        position.advice = { ...news, rating: readRating(news.rating), moves };
        if (task === "solve") rounds.guess = [];
        // A guess can prove that there is no win, but not that a win is the shortest.
        position.isSolved ||= news.isProved && (task === "solve" || news.choice < 0);
      }
      if (task === "solve" && rounds.solve.length === 0) this.#hasGivenUp ||= !position.isSolved;
      this.#tell();
    }
  }

  /** @param {number} [states] Of a round that is under way. */
  #tell(states) {
    this.#describeWork(states);
    this.#onNews();
  }

  /** @param {number} [states] */
  #describeWork(states) {
    const { fault } = this.thinkers.solve;
    const { isSolved, roundsLeft } = this.#wanted ?? {};
    if (fault) {
      this.work = `The solver has stopped (${fault}). Play goes on without its values.`;
    } else if (this.#isFull) {
      this.work = "The solver has run out of memory. Play goes on without its values.";
    } else if (!roundsLeft?.solve.length) {
      this.work = isSolved ? "" : "Too large to solve from here.";
    } else if (states) {
      this.work = `Solving\u2026 ${states.toLocaleString("en")} positions`;
    } else if (!this.work.startsWith("Solving")) {
      this.work = "Solving\u2026";
    }
  }
}
