// Shows how to play, and finds the part of that which tells of a move.

import { byId, element, fill } from "./elements.js";

/** @import { Info } from "./game.js" */

/** @param {Info} info */
export function showHelp({ about, help }) {
  const paragraphs = [["", about], ...help].filter(([, text]) => text);
  fill(
    byId("rules"),
    paragraphs.map(([term, text]) =>
      term ? element("p", "entry", element("b", "", term), text) : element("p", "", text),
    ),
  );
}

/**
 * @param {string} name
 * @param {Info} info
 * @returns {string} The text of the longest term that stands in the name as whole words.
 */
export function helpOnMove(name, { help }) {
  const words = (/** @type {string} */ text) =>
    ` ${text.match(/[\p{L}\p{N}]+|\S/gu)?.join(" ") ?? ""} `;
  const found = help.filter(([term]) => term && words(name).includes(words(term)));
  return found.sort(([a], [b]) => b.length - a.length)[0]?.[1] ?? "";
}
