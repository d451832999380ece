// Reads the game as detail/page_writer.hpp writes it. Whatever repeats stands once, in a list of
// its own, and a position is unpacked only when it is looked at.

/**
 * @typedef {number | [changes: number[], rowLengths?: number[]]} PackedPicture
 *   A text's index, or a row, a column and a tile for each place that differs from the first grid.
 * @typedef {[picture: PackedPicture, twin: number, status: number, rating: number, choice: number,
 *   moves: number[]]} PackedPosition
 *   Each move is four numbers: its label, where it leads, its rating, and 1 if it is among the best.
 *
 * @typedef {object} Data
 * @property {string} title
 * @property {string} meaning What the values are.
 * @property {string} stake What each move adds: "cost", "gain" or nothing.
 * @property {[label: string, figure: string, remark: string][]} facts
 * @property {PackedPicture | null} hardest
 * @property {number[][]} firstGrid
 * @property {string[]} texts
 * @property {[text: string, look: number, colour: number, goal: boolean][]} tiles
 * @property {[name: string, stake: string, odds: number | string | null][]} labels
 * @property {[text: string, tone: number, share: number][]} ratings
 * @property {PackedPosition[]} positions The start comes first.
 *
 * @typedef {{text: string, look: string, colour: number, goal: boolean}} Tile
 * @typedef {string | Tile[][]} Picture
 * @typedef {{text: string, tone: (typeof TONES)[number], share: number}} Rating
 *
 * @typedef {object} Move
 * @property {string} name
 * @property {string} stake
 * @property {number | string | null} odds A text if they are of an exact type.
 * @property {number} to A position, or `CUT`.
 * @property {Rating} rating
 * @property {boolean} best
 *
 * @typedef {object} Position
 * @property {number} twin The same for all positions that the rules count as one.
 * @property {(typeof STATUSES)[number]} status
 * @property {Rating} rating
 * @property {number} choice The move of the best line, or -1.
 * @property {Move[]} moves
 */

const STATUSES = /** @type {const} */ (["player", "opponent", "chance", "won", "lost", "stuck"]);
const TONES = /** @type {const} */ (["unknown", "plain", "good", "even", "bad"]);
const LOOKS = ["floor", "outside", "wall", "block", "disc", "bar"];

/** Where a move leads if that position is not on the page. */
export const CUT = -1;

export class Game {
  /** @type {Map<number, Position>} */
  #unpacked = new Map();

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
  }

  /** @param {number} id @returns {Position} */
  position(id) {
    const position = this.#unpacked.get(id) ?? this.#unpack(this.data.positions[id]);
    this.#unpacked.set(id, position);
    return position;
  }

  /** @param {number} id @returns {Picture} */
  pictureOf(id) {
    return this.picture(this.data.positions[id][0]);
  }

  /** @param {PackedPicture} packed @returns {Picture} */
  picture(packed) {
    const { texts, firstGrid, tiles } = this.data;
    if (typeof packed === "number") return texts[packed];
    const [changes, lengths = firstGrid.map((row) => row.length)] = packed;
    const rows = lengths.map((length, row) => firstGrid[row]?.slice(0, length) ?? []);
    for (let i = 0; i < changes.length; i += 3) rows[changes[i]][changes[i + 1]] = changes[i + 2];
    return rows.map((row) =>
      row.map((index) => {
        const [text, look, colour, goal] = tiles[index];
        return { text, look: LOOKS[look], colour, goal };
      }),
    );
  }

  /** @param {Position["status"]} status @returns {boolean} */
  has(status) {
    return this.data.positions.some((packed) => STATUSES[packed[2]] === status);
  }

  /** @returns {number} How many of the positions the rules tell apart. */
  countStates() {
    return this.data.positions.filter((packed, id) => packed[1] === id).length;
  }

  /** @returns {number} How many positions have a move that leaves the page. */
  countCuts() {
    return this.data.positions.filter((packed) => packed[5].includes(CUT)).length;
  }

  /** @param {PackedPosition} packed @returns {Position} */
  #unpack([, twin, status, rating, choice, numbers]) {
    const moves = Array.from({ length: numbers.length / 4 }, (_, i) => {
      const [label, to, worth, best] = numbers.slice(4 * i, 4 * i + 4);
      const [name, stake, odds] = this.data.labels[label];
      return { name, stake, odds, to, rating: this.#rating(worth), best: best === 1 };
    });
    return { twin, status: STATUSES[status], rating: this.#rating(rating), choice, moves };
  }

  /** @param {number} index @returns {Rating} */
  #rating(index) {
    const [text, tone, share] = this.data.ratings[index];
    return { text, tone: TONES[tone], share };
  }
}
