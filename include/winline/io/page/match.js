// Decides who may move, and makes the moves that are not the visitor's.

import { canRoll, drawLot } from "./game.js";
import { Walk } from "./walk.js";
import { endingOf, nameOfStep } from "./words.js";

/** @import { Game, Position } from "./game.js" */
/** @import { Seat } from "./words.js" */

/**
 * @typedef {{seat: Seat, strength: string, hide: boolean}} Settings
 * @typedef {"visitor" | "page" | "link"} Cause Of a change.
 */

const PAUSE_MS = 600;

export class Match {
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

  /** @param {number} choice */
  move(choice) {
    if (this.isOwnTurn && this.walk.play(choice)) this.#changed("visitor");
  }

  roll() {
    if (this.isOwnTurn && canRoll(this.walk.here)) this.#announce(this.#lot(), "visitor");
  }

  /** @param {number} steps Within the walk, or beyond it along the best line. */
  goTo(steps) {
    if (steps === this.walk.length) return;
    if (steps < this.walk.length) this.walk.rewind(steps);
    while (this.walk.length < steps && this.walk.playBest());
    this.#changed("visitor");
  }

  /** @returns {number} After how many moves the visitor last chose, or -1. */
  get lastChoice() {
    return this.walk.positions.slice(0, -1).findLastIndex((met) => !this.#isAutomatic(met));
  }

  /** One move would not do, as the page would only repeat its reply. */
  back() {
    if (this.lastChoice >= 0) this.goTo(this.lastChoice);
  }

  togglePlay() {
    if (this.playingFrom >= 0) return this.#changed("link");
    const from = this.walk.length;
    if (this.walk.play(this.hint)) this.#changed("visitor", "", from);
  }

  /** @param {Settings} settings */
  change(settings) {
    // Whoever changed sides in a game with secrets would know both.
    if (this.game.info.hasSecrets && settings.seat !== this.settings.seat) this.walk.rewind(0);
    this.settings = settings;
    this.#changed("page");
  }

  /** @param {Settings} settings @param {number[]} choices */
  restore(settings, choices) {
    this.settings = settings;
    this.walk.rewind(0);
    const fits = choices.every((choice) => this.walk.play(choice));
    this.#changed(
      "link",
      fits ? "" : "The link does not fit this page. This is as far as it leads.",
    );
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

  /** @param {number} choice @param {Cause} cause */
  #announce(choice, cause) {
    const { info } = this.game;
    const { status } = this.walk.here;
    this.walk.play(choice);
    const who = status === "player" || status === "opponent" ? `${info[status]} played` : "Rolled";
    const name = nameOfStep(this.walk, this.walk.length, info, this.settings.seat);
    const notice = info.hasSecrets && status === "chance" ? "" : `${who}: ${name}`;
    this.#changed(cause, notice, cause === "page" ? this.playingFrom : -1);
  }

  /** @param {Cause} cause @param {string} [notice] @param {number} [playingFrom] */
  #changed(cause, notice = "", playingFrom = -1) {
    const { walk } = this;
    const change = ++this.#changes;
    const isLost = this.isOwnTurn && walk.here.advice?.choice === -1;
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
    const pause = new Promise((resolve) => setTimeout(resolve, isDeal ? 0 : PAUSE_MS));
    const strength = isOwnTurn ? "best" : this.settings.strength;
    const rolls = here.status === "chance" && !isOwnTurn;
    const choice = rolls ? this.#lot() : await this.game.reply(here, strength);
    await pause;
    if (change !== this.#changes) return;
    if (this.ending) return this.#changed("page");
    if (!isOwnTurn) return this.#announce(choice, "page");
    this.#changed("page", "", walk.playBest() ? this.playingFrom : -1);
  }
}
