// The list of moves beside the board, with their values.

import { byId, element, fill, valueElement } from "./elements.js";
import { helpOnMove } from "./help.js";
import { counted, moment, seenFrom, stakeFor, viewpoint } from "./words.js";

/** @import { Advice, Move } from "./game.js" */
/** @import { Match } from "./match.js" */

/** @type {Advice | undefined} The advice that the list shows. */
let listedAdvice;
/** Where the keyboard was among the visitor's own moves. */
let focusedChoice = 0;

/**
 * @param {Move[]} moves
 * @returns {number[]} The key of each: the digit in its name, if each has its own, or else its place.
 */
export function digitsOf(moves) {
  const named = moves.map(({ name }) => Number(name.match(/^\D*\b([1-9])\b\D*$/)?.[1]));
  const isClear = named.every((digit, i) => named.indexOf(digit) === i);
  return isClear ? named : moves.slice(0, 9).map((_, i) => i + 1);
}

/** @param {Match} match */
export function showList(match) {
  const { walk, ending, isOwnTurn } = match;
  const { info } = match.game;
  const isListed = !ending && (isOwnTurn || !info.hasSecrets);
  const moves = isListed ? walk.here.moves : [];
  const heading =
    walk.here.status === "chance"
      ? counted(moves.length, "outcome")
      : counted(moves.length, info.move, info.moves);
  byId("moves-heading").textContent = isListed ? heading : ending ? "Game over" : "Please wait";

  const list = byId("moves");
  const focused = document.activeElement;
  const hasKeyboard = list.contains(focused) && focused?.matches(":focus-visible");
  if (focused instanceof HTMLElement && focused.ariaDisabled === "false" && hasKeyboard) {
    focusedChoice = Number(focused.dataset.choice);
  }
  const digits = digitsOf(moves);
  const buttons = moves.map((move, choice) => moveButton(match, move, choice, digits[choice]));
  fill(
    list,
    buttons.map((button) => element("li", "", button)),
  );
  list.scrollTo(0, 0);
  listedAdvice = undefined;
  showValues(match);
  // Later news never scrolls the list, as a finger may be on its way.
  const best = buttons[walk.here.status === "chance" ? -1 : match.hint];
  if (best) reveal(best);
  if (hasKeyboard) (buttons[focusedChoice] ?? buttons[0] ?? list).focus();
}

/** Keeps every button. @param {Match} match */
export function showValues({ walk, game, settings }) {
  const { advice, status } = walk.here;
  if (!advice || advice === listedAdvice) return;
  const side = game.info.hasSecrets ? "player" : viewpoint(walk, settings.seat);
  const buttons = [...byId("moves").querySelectorAll("button")];
  buttons.forEach((button, choice) => {
    const { rating, best = false } = advice.moves[choice] ?? {};
    const isPicked = advice.moves.length === 0 && choice === advice.choice && status !== "chance";
    const badge = best || advice.isChoiceBest ? "\u2605 best" : "\u2606 suggested";
    button.classList.toggle("best", best || isPicked);
    button.lastElementChild?.replaceChildren(
      best || isPicked ? element("span", "badge", badge) : "",
      rating ? valueElement(seenFrom(rating, side), advice.isProved) : "",
    );
  });
  listedAdvice = advice;
}

/** Scrolls the list, and not the page. @param {HTMLElement} button */
function reveal(button) {
  const list = byId("moves");
  const [inner, outer] = [button.getBoundingClientRect(), list.getBoundingClientRect()];
  const shift = (/** @type {number} */ start, /** @type {number} */ end) =>
    start < 0 ? Math.floor(start) : Math.max(Math.ceil(Math.min(start, end)), 0);
  list.scrollBy(
    shift(inner.left - outer.left, inner.right - outer.right),
    shift(inner.top - outer.top, inner.bottom - outer.bottom),
  );
}

/**
 * @param {Match} match
 * @param {Move} move
 * @param {number} choice
 * @param {number} [digit]
 * @returns {HTMLElement}
 */
function moveButton({ walk, game, settings, isOwnTurn }, { name, odds, stake }, choice, digit) {
  const { info } = game;
  const notes = [helpOnMove(name, info)];
  if (odds !== null) {
    notes.push(
      `odds ${typeof odds === "number" ? `${Number((100 * odds).toPrecision(4))}%` : odds}`,
    );
  }
  const next = info.hasSecrets ? undefined : walk.here.after(choice);
  if (next && stake && stake !== "0") {
    notes.push(`${info.stake} ${stakeFor(stake, info, viewpoint(walk, settings.seat))}`);
  }
  const visit = next ? walk.lastVisit(next, walk.length + 1) : -1;
  if (visit >= 0) notes.push(`\u21BB back to ${moment(visit)}`);
  const aside = element("span", "aside", notes.filter(Boolean).join(" \u00B7 "));
  const isCut = next?.status === "cut";
  // Lost positions are the first to be cut, so this mark is an answer too.
  if (isCut) aside.append(element("span", "answer", " \u2702 leaves the page"));

  const button = element("button", isCut ? "cut" : "");
  button.dataset.choice = `${choice}`;
  button.ariaDisabled = `${!isOwnTurn}`;
  if (digit) button.append(element("kbd", "", `${digit}`));
  button.append(element("span", "name", name, aside), element("span", "worth answer"));
  return button;
}
