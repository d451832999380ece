// A game as page_writer.hpp writes it. Whatever repeats stands once, in a list of its own, and a
// position is unpacked only when it is looked at.

import { STATUSES, readMove, readRating, readTile } from "./game.js";

/** @import { Game, Info, Label, PackedRating, PackedTile } from "./game.js" */
/** @import { Picture, Position, Rating } from "./game.js" */
/** @import { Report } from "./report.js" */

/**
 * @typedef {number | [changes: number[], rowLengths?: number[]]} PackedPicture
 *   A text's index, or a row, a column and a tile for each place that differs from the first grid.
 * @typedef {[picture: PackedPicture, twin: number, status: number, rating: number, choice: number,
 *   moves: number[], endingText?: number]} PackedPosition
 *   Each move is four numbers: its label, where it leads, its rating, and 1 if it is among the best.
 *   One that leaves the page leads to -1, -2, ..., which are the `cuts`.
 *
 * @typedef {object} Stored
 * @property {Info} info
 * @property {Report | null} report
 * @property {PackedPicture | null} hardest
 * @property {number[][]} firstGrid
 * @property {string[]} texts
 * @property {PackedTile[]} tiles
 * @property {Label[]} labels
 * @property {PackedRating[]} ratings
 * @property {number[][]} cuts How each changes a grid; or a text, with whole lines for tiles.
 * @property {PackedPosition[]} positions The start comes first.
 */

/** @implements {Game} */
export class StoredGame {
  isLive = false;
  work = "";
  /** @type {Map<number, Position>} */
  #unpacked = new Map();

  /** @param {Stored} data */
  constructor(data) {
    this.data = data;
    this.info = data.info;
    this.start = this.#position(0);
  }

  study() {}

  /** A side that cannot win has no best move, so it takes its first. @param {Position} position */
  async reply(position) {
    return { choice: Math.max(position.advice?.choice ?? 0, 0) };
  }

  /** @returns {boolean} */
  isCut() {
    return this.data.cuts.length > 0;
  }

  /** @param {PackedPicture} packed @returns {Picture} */
  picture(packed) {
    const { texts, firstGrid, tiles } = this.data;
    if (typeof packed === "number") return texts[packed];
    const [changes, lengths = firstGrid.map((row) => row.length)] = packed;
    const rows = lengths.map((length, row) => firstGrid[row]?.slice(0, length) ?? []);
    return this.#changed(
      rows.map((row) => row.map((index) => readTile(tiles[index]))),
      changes,
    );
  }

  /** @param {Picture} picture It is used up. @param {number[]} changes @returns {Picture} */
  #changed(picture, changes) {
    const { texts, tiles } = this.data;
    const lines = typeof picture === "string" ? picture.split("\n") : [];
    for (let i = 0; i < changes.length; i += 3) {
      const [row, column, index] = changes.slice(i, i + 3);
      if (typeof picture === "string") lines[row] = texts[index];
      else picture[row][column] = readTile(tiles[index]);
    }
    return typeof picture === "string" ? lines.join("\n") : picture;
  }

  /** @param {number} id @returns {Position} */
  #position(id) {
    const position = this.#unpacked.get(id) ?? this.#unpack(this.data.positions[id]);
    this.#unpacked.set(id, position);
    return position;
  }

  /** @param {PackedPosition} packed @returns {Position} */
  #unpack([packedPicture, twin, status, rating, choice, numbers, endingText]) {
    const { labels, ratings, texts, cuts } = this.data;
    const exits = Array.from({ length: numbers.length / 4 }, (_, i) => {
      const [label, to, worth, best] = numbers.slice(4 * i, 4 * i + 4);
      return { label, to, rating: readRating(ratings[worth]), best: best === 1, odds: -1 };
    });
    const picture = () => this.picture(packedPicture);
    const sure = { isProved: true, isChoiceBest: true };
    /** @param {{to: number, rating: Rating}} exit @returns {Position} */
    const beyond = (exit) => ({
      twin: NaN,
      status: "cut",
      moves: [],
      picture: () => this.#changed(picture(), cuts[-1 - exit.to]),
      after: () => beyond(exit),
      advice: { ...sure, rating: exit.rating, choice: -1, moves: [] },
    });
    return {
      twin,
      status: STATUSES[status],
      endingText: endingText === undefined ? "" : texts[endingText],
      moves: exits.map(({ label }) => readMove(labels[label])),
      picture,
      after: (i) => (exits[i].to < 0 ? beyond(exits[i]) : this.#position(exits[i].to)),
      advice: { ...sure, rating: readRating(ratings[rating]), choice, moves: exits },
    };
  }
}
