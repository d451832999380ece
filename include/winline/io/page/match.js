// Decides who may move, and makes the moves that are not the visitor's.

import { canRoll, drawLot } from "./game.js";
import { Walk } from "./walk.js";
import { endingOf } from "./words.js";

/** @import { Game, Position } from "./game.js" */
/** @import { Cell } from "./gestures.js" */
/** @import { Seat } from "./words.js" */

/**
 * @typedef {{seat: Seat, strength: string, hide: boolean}} Settings
 * @typedef {"visitor" | "page" | "link"} Cause Of a change.
 */

const PAUSE_MS = 600;
/** Before a side moves again, so that one can see what its last move did. */
const AGAIN_MS = 1200;

export class Match {
  /** Why a link was not followed to its end. */
  notice = "";
  /** While the best line plays by itself, the length of the walk when it began. Otherwise -1. */
  playingFrom = -1;
  /** Counts the changes, so that a move that was planned before one is dropped. */
  #changes = 0;

  /**
   * @param {Game} game
   * @param {(cause: Cause) => void} onChange
   * @param {() => void} onNews Of the solver.
   */
  constructor(game, onChange, onNews) {
    this.game = game;
    this.walk = new Walk(game.start);
    this.onChange = onChange;
    this.onNews = onNews;
    /** @type {Settings} */
    this.defaults = {
      seat: game.isLive ? "player" : "all",
      strength: "best",
      hide: game.info.hidesAnswers,
    };
    this.settings = this.defaults;
  }

  get ending() {
    return endingOf(this.walk, this.game.info, this.settings.seat);
  }

  /** @returns {boolean} Whether the visitor may move now. */
  get isOwnTurn() {
    return !this.ending && !this.#isAutomatic(this.walk.here);
  }

  /** @returns {number} The move that the visitor may ask for, or -1. */
  get hint() {
    return this.settings.hide || !this.isOwnTurn ? -1 : (this.walk.here.advice?.choice ?? -1);
  }

  /** @returns {number} After how many moves the visitor last chose, or -1. */
  get lastChoice() {
    return this.walk.positions.slice(0, -1).findLastIndex((met) => !this.#isAutomatic(met));
  }

  /** @returns {boolean} Never with secrets, as the moves since may have given them away. */
  get canGoBack() {
    return !this.game.info.hasSecrets && (this.lastChoice >= 0 || this.walk.footsteps.length > 0);
  }

  /** @returns {boolean} */
  get canPlayLine() {
    const rolls = this.isOwnTurn && !this.settings.hide && canRoll(this.walk.here);
    return !this.game.info.hasSecrets && (rolls || this.hint >= 0);
  }

  /** @param {number} choice @param {boolean} [goesOn] With the last move, if the rules allow. */
  move(choice, goesOn = false) {
    if (!this.isOwnTurn || !this.walk.play(choice)) return;
    this.#changed(goesOn && this.walk.joinLastTwo() ? "page" : "visitor");
  }

  /** @param {Cell} cell Where the visitor has walked, which is no move by the rules. */
  stepTo(cell) {
    this.walk.footsteps.push(cell);
    this.#changed("page");
  }

  roll() {
    if (canRoll(this.walk.here)) this.move(this.#lot());
  }

  /** @param {number} steps Within the walk, or beyond it along the best line. */
  goTo(steps) {
    const { walk } = this;
    if (steps === walk.length && walk.footsteps.length === 0) return;
    if (steps > 0 && this.game.info.hasSecrets) return;
    this.#rewind(Math.min(steps, walk.length));
    while (walk.length < steps && walk.playBest());
    this.#changed("visitor");
  }

  /** One move would not do, as the page would only repeat its reply. */
  back() {
    if (!this.canGoBack) return;
    if (this.walk.footsteps.pop()) return this.#changed("page");
    this.walk.rewind(this.lastChoice);
    this.#changed("visitor");
  }

  togglePlay() {
    if (this.playingFrom >= 0) return this.#changed("link");
    if (!this.canPlayLine) return;
    const from = this.walk.length;
    this.walk.play(canRoll(this.walk.here) ? this.#lot() : this.hint);
    this.#changed("visitor", "", from);
  }

  /** @param {Settings} settings */
  change(settings) {
    const { hasOpponent, hasSecrets } = this.game.info;
    const takesSide = hasOpponent && ![this.settings.seat, "all"].includes(settings.seat);
    // The visitor would know both sides' secrets, or be told of a win that was a loss.
    const restarts = takesSide && (hasSecrets || this.ending);
    if (restarts) this.#rewind(0);
    this.settings = settings;
    this.#changed(restarts ? "visitor" : "page");
  }

  /** @param {Settings} settings @param {number[]} choices @param {Cell[]} footsteps */
  restore(settings, choices, footsteps) {
    this.settings = settings;
    this.#rewind(0);
    const fits = choices.every((choice) => this.walk.play(choice));
    if (fits) this.walk.footsteps.push(...footsteps);
    this.#changed(
      "link",
      fits ? "" : "The link does not fit this page. This is as far as it leads.",
    );
  }

  /** @param {number} steps The position is as that move left it. */
  #rewind(steps) {
    this.walk.rewind(steps);
    this.walk.footsteps.length = 0;
  }

  /** @param {Position} position @returns {boolean} Whether the page moves by itself there. */
  #isAutomatic(position) {
    const { seat } = this.settings;
    if (seat === "all" || position.status === seat || position.moves.length === 0) return false;
    return position.status !== "chance" || canRoll(position);
  }

  #lot() {
    return drawLot(this.walk.here.moves.map((move) => Number(move.odds)));
  }

  /** @param {Cause} cause @param {string} [notice] @param {number} [playingFrom] */
  #changed(cause, notice = "", playingFrom = -1) {
    const { walk } = this;
    const change = ++this.#changes;
    const isLost = this.isOwnTurn && !canRoll(walk.here) && walk.here.advice?.choice === -1;
    const stops = this.ending || isLost || walk.loopStart() >= playingFrom;
    this.playingFrom = stops ? -1 : playingFrom;
    this.notice = notice;
    this.game.study(walk.here, this.onNews);
    this.onChange(cause);
    if (!this.ending && (this.playingFrom >= 0 || !this.isOwnTurn)) this.#goOn(change);
  }

  /** @param {number} change */
  async #goOn(change) {
    const { walk, isOwnTurn } = this;
    const { here } = walk;
    const isDeal = walk.length < 100 && walk.positions.every((met) => met.status === "chance");
    const movesAgain = !isOwnTurn && walk.positions.at(-2)?.status === here.status;
    const delay = isDeal ? 0 : movesAgain && here.status !== "chance" ? AGAIN_MS : PAUSE_MS;
    const pause = new Promise((resolve) => setTimeout(resolve, delay));
    const strength = isOwnTurn ? "best" : this.settings.strength;
    const reply = canRoll(here) ? { choice: this.#lot() } : await this.game.reply(here, strength);
    await pause;
    if (change !== this.#changes) return;
    if (this.ending) return this.#changed("page");
    const hasMoved =
      isOwnTurn && !canRoll(here) ? walk.playBest() : walk.play(reply.choice, reply.caveat);
    this.#changed("page", "", hasMoved ? this.playingFrom : -1);
  }
}
