// What the script knows of any game, stored or live, and the parts that page_json.hpp writes.

/**
 * @typedef {"player" | "opponent"} Side
 * @typedef {{text: string, look: string, colour: number, goal: boolean}} Tile
 * @typedef {string | Tile[][]} Picture
 * @typedef {{text: string, theirs: string, tone: (typeof TONES)[number], share: number}} Rating
 *
 * @typedef {[text: string, look: number, colour: number, goal: boolean]} PackedTile
 * @typedef {[text: string, tone: number, share: number, theirs?: string]} PackedRating
 * @typedef {[name: string, stake: string, odds: number | string | null, gesture?: number[]]} Label
 *
 * @typedef {object} Info
 * @property {string} title
 * @property {string} about
 * @property {string} player
 * @property {string} opponent
 * @property {string} move What the game calls one.
 * @property {string} moves
 * @property {string} measure The kind of the values.
 * @property {string} stake What each move adds: "cost", "gain" or nothing.
 * @property {string} meaning What the values are.
 * @property {string} theirMeaning The same for the opponent.
 * @property {boolean} hidesAnswers
 * @property {boolean} hasOpponent
 * @property {boolean} hasChance
 * @property {boolean} hasSecrets
 * @property {number[][]} lines
 * @property {[term: string, text: string][]} help
 * @property {string[]} rowLabels
 * @property {string[]} columnLabels
 *
 * @typedef {object} Move
 * @property {string} name
 * @property {string} stake
 * @property {number | string | null} odds A text if they are of an exact type.
 * @property {number[]} [gesture] The game's own: a row, a column, and how far down and right.
 * @property {string[]} [heard] In a game with secrets, its name for the player and the opponent.
 *
 * @typedef {object} Advice
 * @property {Rating} rating
 * @property {boolean} isProved
 * @property {number} choice The move to take, or -1.
 * @property {boolean} isChoiceBest Or else it is only a suggestion.
 * @property {{rating: Rating, best: boolean, odds: number}[]} moves All or none.
 *
 * @typedef {object} Position
 * @property {number} twin The same for all positions that the rules count as one.
 * @property {(typeof STATUSES)[number] | "cut"} status "cut" lies beyond a stored page.
 * @property {string} [endingText] The game's own words for how it has ended.
 * @property {Move[]} moves
 * @property {(side: Side) => Picture} picture
 * @property {(choice: number) => Position} after
 * @property {Advice} [advice] As far as it is known.
 *
 * @typedef {object} Reply
 * @property {number} choice
 * @property {"a guess" | "at random"} [caveat] If it is weaker than the visitor has asked for.
 *
 * @typedef {object} Game
 * @property {Info} info
 * @property {boolean} isLive
 * @property {Position} start
 * @property {string} work What the solver is doing, or why it has stopped.
 * @property {(position: Position, onNews: () => void) => void} study Gets advice for it.
 * @property {(position: Position, strength: string) => Promise<Reply>} reply
 */

export const STATUSES = /** @type {const} */ ([
  "player",
  "opponent",
  "chance",
  "won",
  "lost",
  "stuck",
]);
const TONES = /** @type {const} */ (["unknown", "plain", "good", "even", "bad"]);
const LOOKS = ["floor", "outside", "wall", "block", "disc", "bar"];

/** @param {PackedTile} packed @returns {Tile} */
export function readTile([text, look, colour, goal]) {
  return { text, look: LOOKS[look], colour, goal };
}

/** @param {PackedRating} packed @returns {Rating} */
export function readRating([text, tone, share, theirs = text]) {
  return { text, theirs, tone: TONES[tone], share };
}

/** @param {Label} label @returns {Move} */
export function readMove([name, stake, odds, gesture]) {
  return { name, stake, odds, gesture };
}

/** @param {Position} position @returns {boolean} */
export function canRoll({ status, moves }) {
  return status === "chance" && moves.every((move) => typeof move.odds === "number");
}

/** @param {number[]} odds @returns {number} A place among them, drawn by lot. */
export function drawLot(odds) {
  let luck = Math.random();
  const drawn = odds.findIndex((share) => (luck -= share) < 0);
  return drawn >= 0 ? drawn : odds.findLastIndex((share) => share > 0);
}
