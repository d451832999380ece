// Shows a level report, with a sentence for each figure.

import { byId, element } from "./elements.js";
import { counted } from "./words.js";

/** @import { Info } from "./game.js" */

/**
 * @typedef {object} Report As level_summary.hpp writes it.
 * @property {number | "infinity"} length
 * @property {number | "too many"} solutions
 * @property {number} forced
 * @property {number} first_moves
 * @property {number} states
 * @property {number} dead_ends
 * @property {number} dead_end_share
 * @property {number} random_chance
 * @property {number} [random_chance_lower]
 * @property {number} [random_chance_upper]
 * @property {number} random_best_chance
 * @property {number | "infinity"} hardest_length
 * @property {string[]} losing_moves
 */

/** @param {number} share @returns {string} With as many digits as tell it from a certainty. */
function percent(share) {
  for (let digits = share < 1e-4 ? 2 : 4; ; ++digits) {
    const number = Number((100 * share).toPrecision(digits));
    if (number !== 100 || share === 1 || digits === 10) return `${number}%`;
  }
}

/** @param {Report} report @param {Info} info @param {HTMLElement} [hardest] Its picture. */
export function showReport(report, { move, moves }, hardest) {
  const { length, solutions, losing_moves: losing, states } = report;
  const many = (/** @type {number | string} */ count) => counted(Number(count), move, moves);
  /** @param {string} label @param {string} figure @param {...(Node | string)} remark */
  const add = (label, figure, ...remark) => {
    const parts = [element("dd", "figure", figure), element("dd", "aside", ...remark)];
    byId("report").append(element("div", "", element("dt", "", label), ...parts));
  };
  /** @param {string} summary @param {Node | string} content */
  const folded = (summary, content) =>
    element("details", "", element("summary", "", summary), content);

  if (length === "infinity") {
    add("Best solution", "none", "The level cannot be won.");
  } else {
    const count = solutions === "too many" ? "Countless solutions" : counted(solutions, "solution");
    add("Best solution", many(length), `${count} ${solutions === 1 ? "is" : "are"} that short.`);
    const forced = `${report.forced} of ${length}`;
    add(`Forced ${moves}`, forced, `At so many steps of it, any other ${move} loses.`);
  }
  add(
    `Losing first ${moves}`,
    `${losing.length} of ${report.first_moves}`,
    "After such a start the level cannot be won.",
    losing.length > 0 ? folded("Show them", losing.join("; ")) : "",
  );
  add(
    "Dead ends",
    percent(report.dead_end_share),
    `Of the ${counted(states, "position")} that play can reach, ` +
      `${report.dead_ends.toLocaleString("en")} cannot be won.`,
  );
  if (length !== "infinity") {
    const { random_chance_lower: lower, random_chance_upper: upper = 1 } = report;
    const ever =
      lower === undefined
        ? percent(report.random_chance)
        : `${percent(lower)} to ${percent(upper)}`;
    add(
      "Solved by luck",
      percent(report.random_best_chance),
      `The chance that ${many(length)} at random win. `,
      report.dead_ends > 0 ? `With no limit on ${moves} it is ${ever}.` : "",
    );
  }
  if (hardest) {
    const caption = `This position needs ${many(report.hardest_length)}.`;
    const figure = element("figure", "", hardest, element("figcaption", "", caption));
    add(
      "Hardest start",
      many(report.hardest_length),
      "The longest best solution from any position.",
      folded("Show it", figure),
    );
  }
  byId("report-part").hidden = false;
}
